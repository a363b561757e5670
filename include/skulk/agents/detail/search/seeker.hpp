#pragma once

#include <skulk/agents/detail/search/activity.hpp>
#include <skulk/agents/detail/search/goal_filter.hpp>
#include <skulk/agents/detail/search/head.hpp>
#include <skulk/agents/detail/search/party_api.hpp>
#include <skulk/agents/detail/search/search_mode.hpp>
#include <skulk/agents/detail/search/strategy/agenda.hpp>
#include <skulk/core/slot_map.hpp>
#include <skulk/maps/detail/perception/sight_cache.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace skulk::detail {

/// What the party's phase asks of one seeker.
struct Assignment {
    SearchMode mode = SearchMode::sweep;
    bool answers_alert = false;
    /// A node where the target was seen that it cannot get to.
    std::optional<NodeId> cannot_chase = std::nullopt;
};

/// A walk along one of the game's links.
struct LinkPassage {
    LinkId link{};
    NodeId from{};
    NodeId to{};
    /// How far it last was from the end.
    double left = 0.0;

    static std::optional<LinkPassage> along(const Gate* gate) {
        return gate != nullptr && gate->link
                   ? std::optional{LinkPassage{*gate->link, gate->from, gate->to}}
                   : std::nullopt;
    }

    /// Whether feet have left its start and are still on the way. They may stop short of its end.
    bool follow(const Graph& graph, const Point& feet) {
        const Frame& frame = graph.frame();
        const Point& start = graph.point(from);
        const Point& end = graph.point(to);
        if (!is_sound(feet) || frame.is_same_place(feet, start) || frame.is_same_place(feet, end)) {
            return false;
        }
        const double before = std::exchange(left, glm::distance(feet, end));
        return (left < before || left >= 0.9 * graph.spacing()) &&
               is_on_line(graph, feet, start, end, 1.0);
    }

    void transfer(auto& archive) { archive(link, from, to, left); }
};

/// One seeker, in the order that a frame goes through it.
struct Seeker {
    SeekerId id{};
    SeekerSettings settings;
    GoalFilter filter;
    Time last_update = 0;
    SightCache sight;
    Assignment assignment;
    Activity activity;
    Agenda agenda;
    /// The link that its last order named.
    std::optional<LinkPassage> passage;
    Head head;

    /// So that no later frame has to allocate.
    void make_room(const Graph& graph) {
        filter.make_room();
        activity.make_room(graph);
        agenda.make_room();
    }

    SearchMode mode() const { return assignment.mode; }
    bool is_on_level() const { return sight.location().has_value(); }
    /// Where it last was, once it has been on the level.
    const NodeLocation& at() const { return *sight.location(); }

    PathFilter path_filter() const { return {settings.abilities, filter.zone()}; }

    float range(const Graph& graph) const {
        return (std::min)(settings.range.value_or(greatest_measure), graph.frame().sight_range);
    }

    void transfer_snapshot(auto& archive) {
        archive(sight, assignment.mode, assignment.cannot_chase, activity, agenda, passage, head);
        archive.require(is_on_level() || !activity.has_trip());
    }
};

inline constexpr std::uint32_t most_seekers = 4096;
using Seekers = SlotMap<SeekerId, Seeker, most_seekers>;

inline Seekers no_seekers() {
    return {"seeker", SeekerId{0}};
}

inline Status inspect(const Graph& graph, SeekerSettings settings) {
    Ranges ranges;
    limit(ranges, settings);
    if (settings.range) {
        ranges.within("range", *settings.range, 0.0F, graph.frame().sight_range);
    }
    return ranges.status();
}

} // namespace skulk::detail
