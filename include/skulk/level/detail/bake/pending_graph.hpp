#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/ids.hpp>
#include <skulk/level/detail/graph/columns.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// A graph as it will be once a bake or repair is done, while the graph itself stays as it is.
/// New nodes are numbered in the order that they were found, from above any id of the graph's.
class PendingGraph {
public:
    struct Site {
        /// The nodes that one step leads to.
        std::vector<NodeId> steps;
        bool is_walkable = true;
        /// Whether `is_walkable` comes from the world as it is now.
        bool is_probed = true;
        /// Whether `steps` does.
        bool is_linked = false;
        bool awaits_links = false;
        bool awaits_gap_search = false;
        /// Whether a walk has shown that there is ground at an old node, or that there is none.
        bool has_ground = false;
        bool is_groundless = false;
        /// Whether this repair has put a spare node back to use.
        bool was_woken = false;
    };

    explicit PendingGraph(const Graph& graph) : m_graph{&graph} {}

    static bool is_new(NodeId node) { return index_of(node) >= first_new; }
    static std::uint32_t new_index(NodeId node) { return index_of(node) - first_new; }
    static NodeId new_node(std::size_t index) {
        return NodeId{first_new + static_cast<std::uint32_t>(index)};
    }

    const Graph& graph() const { return *m_graph; }
    const Frame& frame() const { return m_graph->frame(); }
    bool are_all_on_lattice() const {
        return m_are_new_on_lattice && m_graph->are_all_on_lattice();
    }
    std::size_t count() const { return m_graph->node_count() + m_new.size(); }
    std::span<const Point> new_points() const { return m_new_points; }
    /// The old nodes whose ground has risen or sunk a little.
    const std::map<NodeId, Point>& shifted() const { return m_shifted; }
    /// A local box round the nodes that it has touched or added, if any.
    const std::optional<Box>& extent() const { return m_extent; }

    const Point& point(NodeId node) const {
        if (is_new(node)) {
            return m_new_points[new_index(node)];
        }
        const auto found = m_shifted.find(node);
        return found == m_shifted.end() ? m_graph->point(node) : found->second;
    }

    /// Whether a refresh added it to bridge a gap, and so a refresh may take it away.
    bool is_spare(NodeId node) const {
        return !is_new(node) && index_of(node) >= m_graph->baked_count() &&
               !frame().is_on_lattice(point(node));
    }

    /// Null for an old node that has not been touched.
    const Site* find(NodeId node) const {
        if (is_new(node)) {
            return &m_new[new_index(node)];
        }
        const auto found = m_touched.find(node);
        return found == m_touched.end() ? nullptr : &found->second;
    }

    bool is_walkable(NodeId node) const {
        const Site* const site = find(node);
        return site != nullptr ? site->is_walkable : m_graph->is_walkable(node);
    }

    template <std::predicate<NodeId> Test>
    bool any_step_from(NodeId node, Test test) const {
        if (const Site* const site = find(node)) {
            return std::any_of(site->steps.begin(), site->steps.end(), test);
        }
        const auto links = m_graph->links(node);
        return std::any_of(links.begin(), links.end(),
                           [&](const Link& link) { return link.leads_out() && test(link.other); });
    }

    bool has_step(NodeId from, NodeId to) const {
        return any_step_from(from, [&](NodeId step) { return step == to; });
    }

    template <std::invocable<NodeId> Visit>
    void for_each_in(Column column, Layers layers, Visit visit) const {
        m_graph->for_each_in(column, layers, visit);
        m_new_columns.for_each_in(column, layers,
                                  [&](NodeId added) { visit(new_node(index_of(added))); });
    }

    template <std::invocable<NodeId> Visit>
    void for_each_touched(Visit visit) const {
        for (const auto& entry : m_touched) {
            visit(entry.first);
        }
        for (std::size_t index = 0; index < m_new.size(); ++index) {
            visit(new_node(index));
        }
    }

    /// The reference lasts until the next `add`.
    Site& touch(NodeId node) {
        if (is_new(node)) {
            return m_new[new_index(node)];
        }
        const auto [entry, is_first_touch] = m_touched.try_emplace(node);
        Site& site = entry->second;
        if (is_first_touch) {
            extend_to(point(node));
            site.is_walkable = m_graph->is_walkable(node);
            site.is_probed = false;
            for (const Link& link : m_graph->links(node)) {
                if (link.leads_out()) {
                    site.steps.push_back(link.other);
                }
            }
        }
        return site;
    }

    NodeId add(const Point& point) {
        m_new_columns.add(frame().column(point), frame().layer(point.z));
        m_new_points.push_back(point);
        m_new.emplace_back();
        m_are_new_on_lattice = m_are_new_on_lattice && frame().is_on_lattice(point);
        extend_to(point);
        return new_node(m_new.size() - 1);
    }

    /// For an old node, and a point that is the same place as its own.
    void shift(NodeId node, const Point& to) { m_shifted.insert_or_assign(node, to); }

private:
    static constexpr std::uint32_t first_new = 1U << 30U;

    void extend_to(const Point& point) {
        const Box here = Box::around(frame().local(point));
        m_extent = m_extent ? m_extent->joined(here) : here;
    }

    const Graph* m_graph;
    bool m_are_new_on_lattice = true;
    std::optional<Box> m_extent;
    std::map<NodeId, Point> m_shifted;
    std::map<NodeId, Site> m_touched;
    std::vector<Site> m_new;
    std::vector<Point> m_new_points;
    Columns m_new_columns;
};

} // namespace skulk::detail
