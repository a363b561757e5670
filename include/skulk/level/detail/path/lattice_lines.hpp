#pragma once

// Straight lines over the lattice, by grid traversal (Amanatides and Woo) in whole numbers. A line
// is open if links enclose every square that it crosses, so it keeps as clear of walls as the nodes
// do. The world is asked nothing.

#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/path/path_filter.hpp>
#include <skulk/level/detail/path/region_repair.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace skulk::detail {

/// It lasts until the level changes.
class LatticeLines {
public:
    LatticeLines(const Graph& graph, const PathFilter& filter)
        : m_graph{graph}, m_regions{regions_of(graph)}, m_filter{filter},
          m_is_weighed{m_regions.has_dear_ground || !filter.is_plain()} {}

    /// Whether some ground is dearer than the rest.
    bool is_weighed() const { return m_is_weighed; }

    /// The line may touch no ground that weighs more than `most_weight`.
    bool is_open(NodeId from, NodeId to, double most_weight) const {
        const Offset line = lattice_offset(from, to);
        return is_open(from, {}, {line.x * unit, line.y * unit}, to, {}, most_weight);
    }

    bool is_open(const NodeLocation& from, const NodeLocation& to, double most_weight) const {
        const Offset line = lattice_offset(from.node, to.node);
        const Offset start = offset_of(from);
        const Offset end = offset_of(to);
        return is_open(from.node, start, {line.x * unit + end.x, line.y * unit + end.y}, to.node,
                       end, most_weight);
    }

private:
    /// Parts of a spacing. A point within half of one of a link is on it.
    static constexpr std::int64_t unit = 32;
    /// A `std::optional` would double the time of a line.
    static constexpr NodeId nowhere{~std::uint32_t{0}};

    struct Offset {
        std::int64_t x = 0;
        std::int64_t y = 0;
    };

    /// The quadrant that a line heads into.
    struct Bearing {
        explicit Bearing(Offset line) : x{line.x < 0 ? -1 : 1}, y{line.y < 0 ? -1 : 1} {}

        /// The links that enclose the ground beyond a node, on one axis or both.
        Ways ways(bool across, bool along) const {
            return static_cast<Ways>((across ? way_bit(x, 0) : 0) | (along ? way_bit(0, y) : 0) |
                                     (across && along ? way_bit(x, y) : 0));
        }

        std::size_t side_across() const { return x < 0 ? 0 : 1; }
        std::size_t side_along() const { return y < 0 ? 2 : 3; }

        int x;
        int y;
    };

    Offset lattice_offset(NodeId from, NodeId to) const {
        const Point line = m_graph.nodes().local(to) - m_graph.nodes().local(from);
        return {rounded<std::int64_t>(line.x), rounded<std::int64_t>(line.y)};
    }

    Offset offset_of(const NodeLocation& at) const {
        const Point offset = (at.point - m_graph.point(at.node)) * (unit / m_graph.spacing());
        return {rounded<std::int64_t>(offset.x), rounded<std::int64_t>(offset.y)};
    }

    bool encloses(NodeId node, Ways ways) const { return (m_graph.ways(node) & ways) == ways; }

    NodeId beside(NodeId node, std::size_t side) const {
        const std::int16_t gap = m_regions.sides[index_of(node)][side];
        return gap != 0 ? NodeId{index_of(node) + static_cast<std::uint32_t>(gap)}
                        : neighbour_along(m_graph, node, side_ways[side]).value_or(nowhere);
    }

    NodeId step(NodeId node, Bearing bearing, bool across, bool along) const {
        const NodeId next = across ? beside(node, bearing.side_across()) : node;
        return next != nowhere && along ? beside(next, bearing.side_along()) : next;
    }

    /// Whether the square, or the link, beyond a node is light enough at every corner.
    bool is_light(NodeId node, Bearing bearing, bool across, bool along, double most_weight) const {
        const auto fits = [&](NodeId corner) {
            return corner != nowhere && m_filter.weight(m_graph, corner) <= most_weight;
        };
        return fits(node) && fits(step(node, bearing, across, along)) &&
               (!across || !along ||
                (fits(step(node, bearing, true, false)) && fits(step(node, bearing, false, true))));
    }

    /// `start` and `end` are measured from the node `from`, and `past` is `end` from the node `to`.
    bool is_open(NodeId from, Offset start, Offset end, NodeId to, Offset past,
                 double most_weight) const {
        const auto is_beside = [](Offset offset) {
            return std::abs(offset.x) < unit && std::abs(offset.y) < unit;
        };
        if (m_graph.ways(from) == 0 || !is_beside(start) || !is_beside(past)) {
            return false;
        }
        // Mirrored, the line runs towards +x and +y, and a square is named by its lowest corner.
        const Bearing bearing{{end.x - start.x, end.y - start.y}};
        const Bearing backwards{{-bearing.x, -bearing.y}};
        const auto lowest_corner = [&](NodeId node, Offset offset) {
            return step(node, backwards, offset.x * bearing.x < 0, offset.y * bearing.y < 0);
        };
        const Offset line{std::abs(end.x - start.x), std::abs(end.y - start.y)};
        const Offset inside{(start.x * bearing.x + unit) % unit,
                            (start.y * bearing.y + unit) % unit};
        const bool across = line.x + inside.x != 0;
        const bool along = line.y + inside.y != 0;
        const Ways square = bearing.ways(across, along);
        NodeId node = lowest_corner(from, start);
        std::int64_t error = (unit - inside.x) * line.y - (unit - inside.y) * line.x;
        std::int64_t left = (inside.x + line.x) / unit + (inside.y + line.y) / unit;
        for (; left > 0; --left) {
            if (node == nowhere || !encloses(node, square) ||
                (m_is_weighed && !is_light(node, bearing, across, along, most_weight))) {
                return false;
            }
            if (error == 0) {
                // Exactly through a node.
                node = step(node, bearing, true, true);
                error = unit * (line.y - line.x);
                --left;
            } else {
                // Which way cannot be predicted, so it is chosen without a branch.
                const std::int64_t if_across = -std::int64_t{error < 0};
                const std::size_t turn = bearing.side_along() - bearing.side_across();
                node = beside(node,
                              bearing.side_along() - (turn & static_cast<std::size_t>(if_across)));
                error += (unit * (line.x + line.y) & if_across) - unit * line.x;
            }
        }
        // A line that ends on the edge of a square has nothing left to cross but that edge.
        return node != nowhere && node == lowest_corner(to, past) &&
               encloses(node, bearing.ways(past.x != 0, past.y != 0)) &&
               (!m_is_weighed || is_light(node, bearing, past.x != 0, past.y != 0, most_weight));
    }

    const Graph& m_graph;
    const Regions& m_regions;
    const PathFilter& m_filter;
    bool m_is_weighed;
};

} // namespace skulk::detail
