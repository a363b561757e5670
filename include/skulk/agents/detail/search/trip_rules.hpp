#pragma once

// When a seeker's walk, or its pause, has done what it was for. All are for one that has a trip.

#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/seeker.hpp>

#include <cstddef>
#include <span>

namespace skulk::detail {

/// Whether the rest of the way has nothing left to show.
inline bool is_trip_spent(const Knowledge& known, const Seeker& seeker) {
    const Goal& goal = seeker.activity.trip().goal;
    if (goal.is_dogged || (known.wanted(goal.mode, block_of(goal.node)) & bit_of(goal.node)) != 0) {
        return false;
    }
    const std::span<const NodeId> route = seeker.activity.corridor().remaining();
    const std::size_t stride = route.size() / 16 + 1;
    for (std::size_t back = 0; back < route.size(); back += stride) {
        if (known.would_show(goal.mode, route[route.size() - 1 - back], seeker.range(known.graph()),
                             known.now())) {
            return false;
        }
    }
    return true;
}

inline bool is_at_locker(const Knowledge& known, const Seeker& seeker) {
    return seeker.activity.state() == SeekerState::pausing &&
           known.marks.needs_inspection(seeker.activity.trip().goal.node);
}

inline bool is_pause_over(const Knowledge& known, const Seeker& seeker) {
    const auto& [goal, began, arrived] = seeker.activity.trip();
    const SeekerSettings& settings = seeker.settings;
    const double paused = static_cast<double>(known.now() - arrived) * 1e-9 + 1e-6;
    const bool is_hurried = is_urgent(goal.mode) && !is_at_locker(known, seeker);
    if (goal.mode == SearchMode::chase || (is_at_locker(known, seeker) && arrived == known.now()) ||
        paused < (is_hurried ? 0.0F : settings.pause_seconds)) {
        return false;
    }
    // Even with no pause, it stays for long enough to see what it came for.
    const double full_turn =
        settings.cone_degrees < 360.0F ? 720.0 / settings.turn_degrees_per_second : 0.0;
    return seeker.activity.state() == SeekerState::stopped_short || paused > full_turn + 0.05 ||
           !known.would_show(goal.mode, goal.node, seeker.range(known.graph()), began);
}

} // namespace skulk::detail
