#pragma once

// When a seeker on a fresh trail keeps its trip instead of planning afresh.

#include <skulk/agents/detail/planner/plan_area.hpp>
#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/seeker.hpp>

namespace skulk::detail {

/// A plan counts all round its origin as seen, which a view cone takes time to make true. So a
/// young trip stands while there is ground to face, or the seeker would pace to and fro beside it.
inline bool is_about_to_look(const Interest& interest, const Seeker& seeker) {
    if (seeker.settings.cone_degrees >= 360.0F || !seeker.trip ||
        seeker.trip->duty != SearchMode::investigate) {
        return false;
    }
    const Trip& trip = *seeker.trip;
    return trip.arrived.value_or(interest.heat.now()) - trip.began < 2 * rethinking_time &&
           interest.would_show(trip.duty, seeker.gaze.location()->node,
                               seeker.range(interest.graph), trip.began);
}

/// From so far off, a new goal would take a long search and change only the end of the way.
inline bool is_bound_for_far_trail(const Interest& interest, const Seeker& seeker,
                                   const PlanArea& window) {
    if (!seeker.trip || !is_urgent(seeker.trip->duty)) {
        return false;
    }
    const NodeId goal = seeker.trip->goal;
    return !window.nodes().contains(goal) &&
           (goal == interest.alarm.node || interest.belief.support().contains(goal));
}

} // namespace skulk::detail
