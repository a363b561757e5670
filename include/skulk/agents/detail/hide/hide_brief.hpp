#pragma once

#include <skulk/agents/detail/hide/hide_api.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/snap.hpp>

#include <optional>

namespace skulk::detail {

/// A `HideRequest` that has been checked, in skulk's own terms.
struct HideBrief {
    NodeLocation hider;
    NodeLocation seeker;
    float seeker_speed = 0.0F;
    /// The longest walk from the hider's node that there is time for.
    Cost reach = greatest_cost;
    Traveller traveller = {};
};

inline Result<HideBrief> brief_of(const Graph& graph, const HideRequest<Point>& request) {
    if (const Status status = validate(request); !status) {
        return status.error();
    }
    const Point& from = request.from;
    const Point& start = request.seeker_start;
    const Result<NodeId> hider = node_under(graph, from, "from");
    if (!hider) {
        return hider.error();
    }
    const Result<NodeId> seeker = node_under(graph, start, "seeker_start");
    if (!seeker) {
        return seeker.error();
    }
    HideBrief brief{{from, *hider}, {start, *seeker}, request.seeker_speed};
    brief.traveller.abilities = request.abilities;
    if (request.seconds_allowed) {
        const double speed = request.speed.value_or(request.seeker_speed);
        const double to_first_node = glm::length(ground(graph.point(*hider) - from));
        brief.reach = graph.to_cost(speed * *request.seconds_allowed - to_first_node);
    }
    return brief;
}

} // namespace skulk::detail
