#pragma once

// Straight lines between a game's own waypoints, which enclose no ground. The world is asked for a
// walk along the line and one on each side of it, as far out as the skipped waypoints have room.

#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/graph/stride.hpp>
#include <skulk/level/detail/path/path_filter.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace skulk::detail {

/// A link that is one-way, or has a cost of the game's own, may be more than a walk.
inline bool has_only_plain_walks(const Graph& graph, std::span<const NodeId> run) {
    const auto is_special = [&](NodeId from, NodeId to) {
        const double length = glm::distance(graph.point(from), graph.point(to));
        const double factor = (std::max)(graph.cost_factor(from), graph.cost_factor(to));
        const auto links = graph.links(from);
        return std::none_of(links.begin(), links.end(), [&](const Link& link) {
            return link.other == to && link.is_two_way() &&
                   link.cost_out + 2U >= graph.to_cost(length) &&
                   link.cost_out <= graph.to_cost(length * factor) + 2.0 * factor;
        });
    };
    return std::adjacent_find(run.begin(), run.end(), is_special) == run.end();
}

/// Whether a waypoint within a spacing of a line is on dearer ground, or inside a shut door.
inline bool passes_worse_waypoint(const Graph& graph, const PathFilter& filter, const Point& from,
                                  const Point& to, double most_weight) {
    const Point start = graph.frame().local(from);
    const Point line = graph.frame().local(to) - start;
    bool passes = false;
    const auto look_at = [&](NodeId node) {
        const Point offset = graph.nodes().local(node) - start;
        const double along = glm::dot(offset, line) / (length_squared(line) + 1e-18);
        passes = passes || (length_squared(offset - line * std::clamp(along, 0.0, 1.0)) < 1.0 &&
                            (!graph.is_walkable(node) || filter.weight(graph, node) > most_weight));
    };
    graph.nodes().for_each_block_near(
        Box::around(start).joined(Box::around(start + line)), 1.0,
        [&](std::uint32_t block) { for_each_node(block, graph.nodes().members(block), look_at); });
    return passes;
}

/// Whether a straight walk between two points may take the place of a run of waypoints.
inline bool is_waypoint_cut_open(const Graph& graph, const PathFilter& filter, const Point& from,
                                 std::span<const NodeId> run, const Point& to) {
    // A link that the route passed over is dearer than it looks.
    const bool is_shunned =
        run.size() > 2 &&
        step_between(graph, run.front(), run.back(), 0).cost > cost_along(graph, run, 0) &&
        are_linked(graph, run.front(), run.back());
    if (is_shunned || !graph.sees(run.front(), run.back()) || !has_only_plain_walks(graph, run) ||
        passes_worse_waypoint(graph, filter, from, to, filter.lightest(graph, run))) {
        return false;
    }
    const WorldAdapter& world = graph.world();
    const auto can_walk = [&](const Point& start, const Point& end) {
        return !world.collides(end) && arrives(world, graph.frame(), start, end, {16, true});
    };
    const Heading way = heading_of(ground(to - from), Heading{1.0, 0.0});
    const Point aside{-way.y, way.x, 0.0};
    // The least room of any waypoint, rounded up, and half a spacing at most.
    double room = graph.spacing() / 2.0;
    for (const NodeId node : run) {
        const Point& at = graph.point(node);
        while (room > graph.spacing() / 16.0 && (!can_walk(at, at + aside * (room / 2.0)) ||
                                                 !can_walk(at, at - aside * (room / 2.0)))) {
            room /= 2.0;
        }
    }
    const Point side = aside * (0.98 * room);
    return can_walk(from, to) && can_walk(from, from + side) && can_walk(from, from - side) &&
           can_walk(from + side, to + side) && can_walk(from - side, to - side);
}

} // namespace skulk::detail
