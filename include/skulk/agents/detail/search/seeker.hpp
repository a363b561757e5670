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

namespace skulk::detail {

/// What the party's phase asks of one seeker.
struct Assignment {
    SearchMode mode = SearchMode::sweep;
    bool answers_alert = false;
    /// A node where the target was seen that it cannot get to.
    std::optional<NodeId> cannot_chase = std::nullopt;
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

    float range(const Graph& graph) const {
        return (std::min)(settings.range.value_or(greatest_measure), graph.frame().sight_range);
    }

    void transfer_snapshot(auto& archive) {
        archive(sight, assignment.mode, assignment.cannot_chase, activity, agenda, head);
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
