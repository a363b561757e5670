#pragma once

// String pulling: from each corner, go to the furthest node of the route that a straight line gets
// to. A cut skips no gate, and touches no ground dearer than the cheapest that it replaces.

#include <skulk/level/detail/path/lattice_lines.hpp>
#include <skulk/level/detail/path/waypoint_lines.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>

namespace skulk::detail {

/// It lasts until the level changes. A `run` is a piece of a route that passes no gate.
class Straightener {
public:
    Straightener(const Graph& graph, const PathFilter& filter)
        : m_graph{graph}, m_filter{filter}, m_lines{graph, filter} {}

    /// Whether a straight walk from `from` to `to` may take the place of a run between them.
    bool may_cut(const NodeLocation& from, std::span<const NodeId> run,
                 const NodeLocation& to) const {
        return m_graph.config().has_waypoints()
                   ? is_waypoint_cut_open(m_graph, m_filter, from.point, run, to.point)
                   : m_lines.is_open(from, to, lightest(run));
    }

    /// The place in a run of the corner that follows its first node; 0 if it has no other.
    std::size_t next_corner(std::span<const NodeId> run) const {
        const auto is_open = [&](std::size_t last) { return may_cut(run.first(last + 1)); };
        const std::size_t end = run.size() - 1;
        // Doubling and then halving tries few lines. A route may go out of view and come back.
        std::size_t open = (std::min)(end, std::size_t{1});
        std::size_t shut = open;
        for (int misses = 0; shut < end && misses < 2;) {
            shut = (std::min)(2 * shut, end);
            misses = is_open(shut) ? 0 : misses + 1;
            open = misses == 0 ? shut : open;
        }
        for (shut = (std::min)(2 * open, end); shut - open > 1 + open / 8;) {
            const std::size_t middle = (open + shut) / 2;
            (is_open(middle) ? open : shut) = middle;
        }
        return open;
    }

    /// Calls `visit(piece)` for each straight walk and each gate of a route, ends included.
    template <std::invocable<std::span<const NodeId>> Visit>
    void for_each_piece(std::span<const NodeId> route, Visit visit) const {
        std::span<const NodeId> run;
        while (route.size() > 1) {
            run = run.empty() ? up_to_gate(m_graph, route, m_filter.abilities) : run;
            const std::size_t steps = (std::max)(next_corner(run), std::size_t{1});
            visit(route.first(steps + 1));
            route = route.subspan(steps);
            run = run.subspan(steps);
        }
    }

private:
    bool may_cut(std::span<const NodeId> run) const {
        return m_graph.config().has_waypoints()
                   ? is_waypoint_cut_open(m_graph, m_filter, m_graph.point(run.front()), run,
                                          m_graph.point(run.back()))
                   : m_lines.is_open(run.front(), run.back(), lightest(run));
    }

    double lightest(std::span<const NodeId> run) const {
        return m_lines.is_weighed() ? m_filter.lightest(m_graph, run) : 0.0;
    }

    const Graph& m_graph;
    const PathFilter& m_filter;
    LatticeLines m_lines;
};

} // namespace skulk::detail
