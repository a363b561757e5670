#pragma once

// Drops a position to the storey beneath it. A world answers no downward ray, and adds eye height
// to every other, so the storey is read off the nodes round about.

#include <skulk/core/geometry.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/nearest.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <tuple>

namespace skulk::detail {

/// A position that is further than this from every node is off the level.
inline double snap_distance(const Frame& frame) {
    return (std::max)(double{frame.sight_range}, 16.0 * frame.spacing);
}

/// Calls `visit(node, across)` for the walkable nodes within `snap_distance` of a point that are at
/// most `reach` from it as seen from above, which is `across`.
template <std::invocable<NodeId, double> Visit>
void for_each_floor_near(const Graph& graph, const Point& point, double reach, Visit visit) {
    const double most = snap_distance(graph.frame());
    const Box plumb_line =
        Box::around(graph.frame().local(point)).widened(Point{0.0, 0.0, most / graph.spacing()});
    const auto visit_block = [&](std::uint32_t block) {
        for_each_node(block, graph.walkable()[block], [&](NodeId node) {
            const Point offset = graph.point(node) - point;
            const double across = length_squared(ground(offset));
            if (across <= reach * reach && length_squared(offset) <= most * most) {
                visit(node, std::sqrt(across));
            }
        });
    };
    graph.nodes().for_each_block_near(plumb_line, reach / graph.spacing(), visit_block);
}

/// The node that has the least `cost(node, across)`, up to `most`, and the highest of equals. A
/// cost is no less than `across`, or nothing for a node that will not do.
template <std::invocable<NodeId, double> CostOf>
std::optional<NodeId> cheapest_floor(const Graph& graph, const Point& point, double most,
                                     CostOf cost_of) {
    std::optional<std::tuple<double, double, NodeId>> best;
    for (double reach = 3.0 * graph.spacing();; reach *= 3.0) {
        for_each_floor_near(graph, point, (std::min)(reach, most), [&](NodeId node, double across) {
            if (const std::optional<double> cost = cost_of(node, across)) {
                const std::tuple offer{*cost, -graph.point(node).z, node};
                best = !best || offer < *best ? offer : *best;
            }
        });
        if (reach >= most || (best && std::get<0>(*best) <= reach)) {
            return best ? std::optional{std::get<2>(*best)} : std::nullopt;
        }
    }
}

/// Whether a node is on a level floor that lies over one at a height, and so is no stair or hill.
inline bool is_storey_over(const Graph& graph, NodeId node, double height) {
    const Frame& frame = graph.frame();
    const Point& point = graph.point(node);
    bool is_over = false;
    graph.for_each_in(frame.column(point), frame.layers_near(height, frame.spacing),
                      [&](NodeId other) {
                          const double below = graph.point(other).z;
                          is_over = is_over || (std::abs(below - height) <= frame.spacing &&
                                                below < point.z - frame.spacing / 2.0);
                      });
    const auto is_level = [&](const Link& link) {
        return !link.is_two_way() ||
               std::abs(graph.point(link.other).z - point.z) <= frame.spacing / 8.0;
    };
    return is_over && std::all_of(graph.links(node).begin(), graph.links(node).end(), is_level);
}

/// The nearest node of the storey that a point is on or over. Nothing if it is off the level.
inline std::optional<NodeId> storey_beneath(const Graph& graph, const Point& point) {
    const double spacing = graph.spacing();
    const auto rise = [&](NodeId node) { return graph.point(node).z - point.z - spacing / 4.0; };
    const auto across = [&](NodeId node) { return glm::length(ground(graph.point(node) - point)); };
    // Floor overhead is a last resort, as for a swimmer below a quay.
    std::optional<NodeId> floor =
        cheapest_floor(graph, point, snap_distance(graph.frame()), [&](NodeId node, double gap) {
            return std::optional{rise(node) > 0.0 ? gap + 4.0 * (spacing + rise(node)) : gap};
        });

    // An upper floor has no nodes under a crate, so the floor below it may seem nearer.
    while (floor && rise(*floor) < -spacing / 2.0) {
        const double height = graph.point(*floor).z;
        const std::optional<NodeId> upper =
            cheapest_floor(graph, point, 8.0 * spacing, [&](NodeId node, double gap) {
                const double level = graph.point(node).z;
                const bool is_reached =
                    level > height && !is_under_ceiling(graph.frame(), point.z, height, level);
                return is_reached && is_storey_over(graph, node, height) ? std::optional{gap}
                                                                         : std::nullopt;
            });
        const auto is_open_shaft = [&] {
            return graph.world().sees(Point{point.x, point.y, height},
                                      Point{point.x, point.y, graph.point(*upper).z});
        };
        if (!upper || (across(*upper) > across(*floor) + 1.5 * spacing && is_open_shaft())) {
            break;
        }
        floor = upper;
    }
    return floor;
}

} // namespace skulk::detail
