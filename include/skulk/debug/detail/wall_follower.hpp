#pragma once

// Wall following by the right-hand rule.

#include <skulk/core/numbers.hpp>
#include <skulk/debug/detail/world_probe.hpp>
#include <skulk/level/detail/graph/nearest.hpp>
#include <skulk/level/detail/graph/stride.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>

namespace skulk::detail {

/// Finds floor that a bake missed. It keeps one hand on the wall, in steps a third as long as the
/// bake's finest, and so is led through any gap that it fits.
class WallFollower {
public:
    explicit WallFollower(WorldProbe& probe) : m_probe{probe}, m_frame{probe.graph().frame()} {}

    /// Follows each wall beside a node, as far as it has not been followed yet.
    void start_from(NodeId node) {
        const Graph& graph = m_probe.graph();
        for (std::size_t way = 0; way < ways.size(); ++way) {
            if ((graph.ways(node) & way_bit(ways[way].x, ways[way].y)) != 0) {
                continue;
            }
            Point feet = graph.point(node);
            for (int count = 0; count < steps_per_spacing; ++count) {
                const std::optional<Point> next = step(feet, way);
                if (!next) {
                    follow(feet, (way + 1) % 4);
                    break;
                }
                feet = *next;
            }
        }
    }

private:
    /// Odd, so that no step lands on the edge of a tile.
    static constexpr int steps_per_spacing = 15;
    /// Each is a turn to the left from the one before.
    static constexpr std::array<Column, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

    std::array<std::int64_t, 2> cell_of(const Point& feet) const {
        const Point at = m_frame.local(feet) * (1.0 * steps_per_spacing);
        return {rounded<std::int64_t>(at.x), rounded<std::int64_t>(at.y)};
    }

    std::optional<Point> step(const Point& feet, std::size_t way) {
        const double pitch = 1.0 * m_frame.spacing / steps_per_spacing;
        const auto [x, y] = cell_of(feet);
        const Point toward{m_frame.origin.x + static_cast<double>(x + ways[way].x) * pitch,
                           m_frame.origin.y + static_cast<double>(y + ways[way].y) * pitch, feet.z};
        const std::optional<Point> end = stride(m_probe, m_frame, feet, toward);
        return end && !m_probe.collides(*end) ? end : std::nullopt;
    }

    bool has_node(const Point& feet) {
        const Graph& graph = m_probe.graph();
        return nearest_accepted(
                   graph, feet, 1,
                   [&](NodeId node) { return arrives(m_probe, m_frame, feet, graph.point(node)); })
            .has_value();
    }

    bool is_first_visit(const Point& feet, std::size_t way) {
        const auto [x, y] = cell_of(feet);
        const auto floor = rounded<std::int64_t>(m_frame.local(feet).z);
        return m_visited.insert({x, y, floor, static_cast<std::int64_t>(way)}).second;
    }

    /// The wall is on the right.
    void follow(Point feet, std::size_t way) {
        Point last_with_node = feet;
        for (int count = 1; !m_probe.is_spent() && is_first_visit(feet, way); ++count) {
            if (const std::optional<Point> next = step(feet, (way + 3) % 4)) {
                feet = *next;
                way = (way + 3) % 4;
            } else if (const std::optional<Point> ahead = step(feet, way)) {
                feet = *ahead;
            } else {
                way = (way + 1) % 4;
            }
            if (count % 4 != 0) {
                continue;
            }
            if (has_node(feet)) {
                last_with_node = feet;
            } else if (glm::distance(feet, last_with_node) > 1.5 * m_frame.spacing) {
                // Anything less is a cranny, and not a place.
                note_cut_off(last_with_node, feet);
                return;
            }
        }
    }

    void note_cut_off(const Point& gap, const Point& beyond) {
        m_probe.note(WorldFault::cut_off, gap, beyond,
                     "the floor at " + m_probe.describe(beyond) + " has no node, as the gap near " +
                         m_probe.describe(gap) +
                         " is too tight for the spacing; widen the gap, refresh it if it has "
                         "opened, or narrow the spacing to " +
                         to_text(m_frame.spacing / 4.0));
    }

    WorldProbe& m_probe;
    Frame m_frame;
    std::set<std::array<std::int64_t, 4>> m_visited;
};

} // namespace skulk::detail
