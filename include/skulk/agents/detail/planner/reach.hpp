#pragma once

#include <skulk/level/detail/graph/graph.hpp>

#include <concepts>

namespace skulk::detail {

/// From how far a node can be cleared, in world units between nodes.
using Reach = float;
inline constexpr Reach any_reach = 1e18F;
/// No look will do: it takes a stop on the node itself.
inline constexpr Reach inspection_only = -1.0F;

inline bool is_in_reach(const Graph& graph, NodeId eye, NodeId node, Reach reach) {
    return reach >= 0.0F &&
           length_squared(graph.point(eye) - graph.point(node)) <= 1.000001 * reach * reach;
}

/// Calls `visit(patch)` for what a node's baked sight holds within a range.
template <std::invocable<Patch> Visit>
void for_each_patch_within(const Graph& graph, NodeId eye, double range, Visit visit) {
    const bool is_whole = range >= graph.frame().sight_range;
    const Ball ball = ball_around(graph.nodes().local(eye), range / graph.spacing());
    for (const Patch patch : graph.sight(eye)) {
        const Block& block = graph.nodes().block(patch.block());
        visit(is_whole ? patch : Patch{patch.block(), block.within(ball, patch.mask())});
    }
}

} // namespace skulk::detail
