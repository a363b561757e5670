#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/search/head.hpp>
#include <skulk/agents/detail/search/search_mode.hpp>
#include <skulk/agents/search_settings.hpp>
#include <skulk/level/detail/path/path_corridor.hpp>
#include <skulk/maps/detail/perception/sight_cache.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace skulk::detail {

/// How soon a seeker on a fresh trail, or one with nowhere to go, thinks again.
inline constexpr Time rethinking_time = 3 * one_second / 4;

/// A walk to a goal and the pause at its end.
struct Trip {
    NodeId goal{};
    SearchMode duty = SearchMode::patrol;
    Time began = 0;
    std::optional<Time> arrived;
    /// It goes on to the goal even when there is nothing left to see there.
    bool is_dogged = false;
    /// It stopped on the way, as there was nothing left to see.
    bool is_cut_short = false;

    void transfer(auto& archive) {
        archive(goal, duty, arrived, is_dogged, is_cut_short);
        archive.times(began);
        archive.require(duty <= SearchMode::patrol && arrived.value_or(0) >= 0 &&
                        arrived.value_or(0) <= end_of_time);
    }
};

/// The stops that a seeker means to make after its trip, or instead of it.
struct Plan {
    std::vector<NodeId> stops;
    SearchMode duty = SearchMode::patrol;
    /// False while `stops` is only what is left of the plan before.
    bool is_ready = false;
    /// It starts from where the seeker was, not from its goal.
    bool is_immediate = false;
    bool is_aimless = false;
    std::vector<Candidate> candidates;
};

struct Blocked {
    NodeId goal{};
    Time until = 0;

    void transfer(auto& archive) {
        archive(goal);
        archive.times(until);
    }
};

/// All that a party knows of one seeker.
struct Seeker {
    static constexpr std::size_t most_blocked = 256;
    static constexpr std::size_t most_past_goals = 64;

    SeekerId id{};
    SeekerSettings settings;
    std::optional<Zone> zone;
    std::vector<Blocked> blocked;
    /// It answers the present alarm.
    bool is_alerted = false;
    bool is_giving_up = false;
    SearchMode duty = SearchMode::sweep;
    /// A node where the target was seen that it cannot get to.
    std::optional<NodeId> cannot_chase;

    SightCache gaze;
    Head head;
    Time last_update = 0;
    /// Where it last made headway, and when.
    Point headway{0.0};
    Time headway_time = 0;

    std::optional<Trip> trip;
    PathCorridor walker;
    Plan plan;
    /// The duty that it last had to settle for; as urgent as can be until it has tried.
    SearchMode settled_for = SearchMode::chase;
    /// It does not think again before then.
    Time rests_until = 0;
    bool has_nowhere_to_go = false;
    /// Newest first.
    std::vector<NodeId> past_goals;
    /// What the choice of its present goal weighed.
    std::vector<Candidate> candidates;

    /// So that no later frame has to allocate.
    void make_room(const Graph& graph) {
        walker.route().reserve((std::min)(graph.node_count(), 4096U));
        plan.stops.reserve(most_stops + 1);
        plan.candidates.reserve(most_candidates + 1);
        candidates.reserve(most_candidates + 1);
        past_goals.reserve(most_past_goals + 1);
        blocked.reserve(16);
    }

    bool is_walking() const { return trip && !trip->arrived; }

    void block_goal(Time now) {
        if (trip) {
            if (blocked.size() == most_blocked) {
                blocked.erase(blocked.begin());
            }
            blocked.push_back({trip->goal, now + 30 * one_second});
        }
    }

    bool is_blocked(NodeId node) const {
        return std::any_of(blocked.begin(), blocked.end(),
                           [&](const Blocked& entry) { return entry.goal == node; });
    }

    bool may_enter(const Graph& graph, NodeId node) const {
        return !zone || zone->contains(graph, node);
    }

    float range(const Graph& graph) const {
        return (std::min)(settings.range.value_or(greatest_measure), graph.frame().sight_range);
    }

    void end_trip() {
        trip.reset();
        walker.stop();
    }

    /// Lets it think again now, in its turn.
    void wake(Time now) { rests_until = (std::min)(rests_until, now); }

    void remember_goal(NodeId goal) {
        past_goals.insert(past_goals.begin(), goal);
        past_goals.resize((std::min)(past_goals.size(), most_past_goals));
    }

    void transfer(auto& archive) {
        archive(id, settings, zone, blocked, is_alerted, is_giving_up, duty, cannot_chase, gaze,
                head, headway, trip, walker, plan.stops, plan.duty, plan.is_ready,
                plan.is_immediate, plan.is_aimless, plan.candidates, settled_for, has_nowhere_to_go,
                past_goals, candidates);
        archive.times(last_update, headway_time, rests_until);
        archive.require_valid(settings);
        archive.require(blocked.size() <= most_blocked && plan.stops.size() <= most_stops &&
                        duty <= SearchMode::patrol && plan.duty <= SearchMode::patrol &&
                        trip.has_value() != walker.ahead().empty() && (!trip || gaze.location()));
    }
};

/// Null if there is none. `seekers` are in rising order of id.
inline auto* find_seeker(auto&& seekers, SeekerId id) {
    const auto found = std::partition_point(seekers.begin(), seekers.end(),
                                            [&](const Seeker& seeker) { return seeker.id < id; });
    return found != seekers.end() && found->id == id ? &*found : nullptr;
}

} // namespace skulk::detail
