#pragma once

// Which rays a change can have altered. Rays run between eyes, and only the adapter knows how high
// those are above the feet. But where floors lie above one another, a character fits between them.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/shapes.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// What may have changed since the graph's sight was found. Boxes are in local coordinates.
struct SightChange {
    /// The nodes that will be walkable.
    NodeSet walkable;
    /// Those that were walkable, and have not moved. The rest are asked about in full.
    NodeSet settled;
    /// Only for a repair. A pair is asked about again if the line between their feet crosses it.
    std::optional<Box> box;
    /// Where the walkable nodes that have moved were.
    std::optional<Box> vacated;
};

/// The usual height, in spacings, from one of some nodes up to the next floor, if any has one.
inline std::optional<double> storey_height(const Graph& graph, std::span<const NodeId> nodes) {
    // No character is as squat as this, so such a pair is no two storeys.
    constexpr double least = 1.5;
    const Frame& frame = graph.frame();
    std::vector<double> heights;
    for (const NodeId node : nodes) {
        const Point& point = graph.point(node);
        std::optional<double> lowest;
        graph.for_each_in(
            frame.column(point), frame.layers_near(point.z, frame.headroom()), [&](NodeId other) {
                const double rise = (graph.point(other).z - point.z) / frame.spacing;
                if (rise >= least && graph.is_walkable(node) && graph.is_walkable(other) &&
                    frame.overlaps(point, graph.point(other))) {
                    lowest = (std::min)(rise, lowest.value_or(rise));
                }
            });
        if (lowest) {
            heights.push_back(*lowest);
        }
    }
    std::sort(heights.begin(), heights.end());
    return heights.empty() ? std::nullopt : std::optional{heights[heights.size() / 2]};
}

/// A box that the line between two pairs of feet crosses if the line between the eyes crosses
/// `box`. `around` are the nodes above, below and beside it.
inline Box box_for_feet(const Graph& graph, const Box& box, std::span<const NodeId> around) {
    constexpr double rounding = 1.0 / 64.0;
    Box feet = box.widened(Point{rounding, rounding, graph.local_sight_range() + 1.0});
    // A flat box is a footprint, and waypoints may be the rungs of a ladder.
    const bool tells_height = box.high.z - box.low.z > rounding && !graph.config().has_waypoints();
    if (const auto storey = tells_height ? storey_height(graph, around) : std::nullopt) {
        const double highest_eye = 0.95 * *storey;
        feet.low.z = (std::max)(feet.low.z, box.low.z - highest_eye);
        // A low box may be the foot of something as tall as its storey.
        const bool is_low = box.high.z - box.low.z < *storey / 2.0;
        feet.high.z = (std::min)(feet.high.z, is_low ? box.low.z + highest_eye : box.high.z);
    }
    return feet;
}

/// For a repair that has found `floor`, round the box from `box_for_feet`.
inline SightChange sight_change_of(const Graph& graph, const GraphDelta& floor, const Box& box) {
    SightChange change{floor.walkable, graph.walkable(), box, std::nullopt};
    for (const NodeMove& move : floor.moves) {
        if (graph.is_walkable(move.node)) {
            const Box here = Box::around(graph.nodes().local(move.node));
            change.vacated = here.joined(change.vacated.value_or(here));
            change.settled.erase(move.node);
        }
    }
    return change;
}

} // namespace skulk::detail
