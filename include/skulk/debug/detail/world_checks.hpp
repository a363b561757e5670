#pragma once

#include <skulk/debug/detail/sight_checks.hpp>
#include <skulk/debug/detail/wall_follower.hpp>
#include <skulk/debug/detail/world_probe.hpp>

#include <concepts>
#include <cstdint>
#include <span>

namespace skulk::detail {

/// Visits the walkable nodes until the queries are spent, in an order that is spread over the level
/// wherever it stops.
template <std::invocable<NodeId> Visit>
void sample_nodes(const WorldProbe& probe, Visit visit) {
    constexpr std::uint64_t prime_above_any_count = 2'654'435'761;
    const Graph& graph = probe.graph();
    for (std::uint64_t turn = 0; turn < graph.node_count() && !probe.is_spent(); ++turn) {
        const NodeId node{
            static_cast<std::uint32_t>(turn * prime_above_any_count % graph.node_count())};
        if (graph.is_walkable(node)) {
            visit(node);
        }
    }
}

inline WorldReport<Point> run_checks(const Graph& graph, std::span<const Point> characters,
                                     std::uint64_t max_queries, bool has_batches) {
    WorldProbe probe{graph};
    probe.allow(max_queries / 4);
    for (const Point& feet : characters) {
        look_round_character(probe, feet);
    }
    sample_nodes(probe, [&](NodeId node) {
        look_round(probe, graph.point(node));
        if (graph.world().has_low_cover()) {
            crouch_round(probe, node);
        }
    });

    probe.allow(max_queries / 2);
    if (has_batches || probe.is_symmetric()) {
        sample_nodes(probe, [&](NodeId node) { compare_rays(probe, node, has_batches); });
    }

    probe.allow(max_queries);
    if (!graph.config().has_waypoints()) {
        WallFollower follower{probe};
        sample_nodes(probe, [&](NodeId node) { follower.start_from(node); });
    }
    WorldReport<Point> report = probe.report();
    report.followed_every_wall = !probe.is_spent();
    return report;
}

} // namespace skulk::detail
