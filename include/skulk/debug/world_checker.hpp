#pragma once

#include <skulk/debug/detail/sight_checks.hpp>
#include <skulk/debug/detail/wall_follower.hpp>
#include <skulk/debug/detail/world_probe.hpp>
#include <skulk/debug/world_fault.hpp>
#include <skulk/level/level.hpp>

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk {

template <WorldPosition Position>
struct CheckSettings {
    /// Where characters stand now, to see whether the queries run into them.
    std::vector<Position> characters = {};
    /// The world is asked no more than this. The default covers some thousands of nodes whole, and
    /// samples more.
    std::uint64_t max_queries = 2'000'000;
};

namespace detail {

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

inline WorldReport<Point> check_world(const Graph& graph, std::span<const Point> characters,
                                      std::uint64_t max_queries, bool has_batches) {
    WorldProbe probe{graph};
    probe.allow(max_queries / 4);
    for (const Point& feet : characters) {
        look_round_character(probe, feet);
    }
    sample_nodes(probe, [&](NodeId node) { look_round(probe, graph.point(node)); });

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

} // namespace detail

/// Says what is wrong with a level's adapter, and where. It is for development: run it once after
/// baking, and print the messages.
template <GameWorld World>
WorldReport<typename World::Position>
check_world(const Level<World>& level,
            const CheckSettings<typename World::Position>& settings = {}) {
    using Position = typename World::Position;
    const detail::Graph& graph = *detail::Inside::of(level);
    std::vector<detail::Point> characters;
    characters.reserve(settings.characters.size());
    for (const Position& feet : settings.characters) {
        characters.push_back(detail::point_of(graph, feet));
    }
    const WorldReport<detail::Point> found =
        detail::check_world(graph, characters, settings.max_queries, AnswersSightInBatches<World>);

    WorldReport<Position> report{{}, found.queries, found.followed_every_wall};
    for (const auto& [fault, from, to, message] : found.findings) {
        report.findings.push_back({fault, detail::position_of<World>(graph, from),
                                   detail::position_of<World>(graph, to), message});
    }
    return report;
}

} // namespace skulk
