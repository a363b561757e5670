#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/ids.hpp>
#include <skulk/level/detail/graph/columns.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace skulk::detail {

/// A graph as it will be once a bake or repair is done, while the graph itself stays as it is.
/// New nodes are numbered on from the graph's, in the order that they were found.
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
    };

    explicit PendingGraph(const Graph& graph)
        : m_graph{&graph}, m_old_count{graph.node_count()},
          m_are_all_on_lattice{graph.are_all_on_lattice()} {}

    const Frame& frame() const { return m_graph->frame(); }
    bool are_all_on_lattice() const { return m_are_all_on_lattice; }
    std::uint32_t old_count() const { return m_old_count; }
    std::uint32_t count() const { return m_old_count + static_cast<std::uint32_t>(m_new.size()); }
    std::span<const Point> new_points() const { return m_new_points; }

    const Point& point(NodeId node) const {
        return is_new(node) ? m_new_points[new_index(node)] : m_graph->point(node);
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
        m_new_columns.for_each_in(
            column, layers, [&](NodeId added) { visit(NodeId{m_old_count + index_of(added)}); });
    }

    template <std::invocable<NodeId> Visit>
    void for_each_touched(Visit visit) const {
        for (const auto& entry : m_touched) {
            visit(entry.first);
        }
        for (std::uint32_t node = m_old_count; node < count(); ++node) {
            visit(NodeId{node});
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
        m_are_all_on_lattice = m_are_all_on_lattice && frame().is_on_lattice(point);
        return NodeId{count() - 1};
    }

private:
    bool is_new(NodeId node) const { return index_of(node) >= m_old_count; }
    std::uint32_t new_index(NodeId node) const { return index_of(node) - m_old_count; }

    const Graph* m_graph;
    std::uint32_t m_old_count;
    bool m_are_all_on_lattice;
    std::map<NodeId, Site> m_touched;
    std::vector<Site> m_new;
    std::vector<Point> m_new_points;
    Columns m_new_columns;
};

} // namespace skulk::detail
