#pragma once

// Hilbert ordering: new nodes are numbered along a space-filling curve, so that ids that are close
// are places that are close. Their links then become pages.

#include <skulk/core/job.hpp>
#include <skulk/level/detail/bake/id_recycler.hpp>
#include <skulk/level/detail/bake/pending_graph.hpp>
#include <skulk/level/detail/bake/sliced_sort.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Numbers a pending graph's new nodes storey by storey along a Hilbert curve, so that the nodes of
/// a block are neighbours and what a node sees fits in few blocks.
class Numbering {
public:
    Numbering(PendingGraph pending, Graph& graph)
        : m_pending{std::move(pending)}, m_graph{&graph}, m_first_appended{graph.node_count()},
          m_order{m_pending.new_points().size()} {}

    /// Appends the new nodes that get no old id to the graph, still covered, and leaves the rest in
    /// a delta.
    bool run(Budget& budget) {
        while (!m_is_numbered && m_order.size() < m_pending.new_points().size()) {
            if (!budget.take_step()) {
                return false;
            }
            const NodeId node = PendingGraph::new_node(m_order.size());
            const Point& point = m_pending.point(node);
            m_order.add({storey_of(point), hilbert_rank(m_pending.frame().column(point)), node});
            note_one_way_steps(node);
        }
        if (!m_order.run(budget)) {
            return false;
        }
        if (!std::exchange(m_is_numbered, true)) {
            append_in_order();
            list_touched_blocks();
        }
        while (m_delta.links.size() < m_blocks.size()) {
            if (budget.take(block_size) == 0) {
                return false;
            }
            const std::uint32_t block = m_blocks[m_delta.links.size()];
            const auto add_links = [&](NodeId node, Page<Link>& page) {
                page.add(links_of(*m_graph, node));
            };
            m_delta.links.emplace_back(block, make_page<Link>(block, add_links));
        }
        return true;
    }

    GraphDelta take_delta() { return std::move(m_delta); }

private:
    void append_in_order() {
        m_final.resize(m_order.size());
        auto order = m_order.take();
        IdRecycler recycler;
        const auto recycle = [&](std::optional<NodeId> old, NodeId node, bool is_reuse) {
            if (old) {
                m_final[PendingGraph::new_index(node)] = *old;
                m_recycled.emplace(*old, node);
                m_delta.moves.push_back({*old, m_pending.point(node), is_reuse});
            }
            return old.has_value();
        };
        if (m_first_appended > 0 && !order.empty()) {
            std::erase_if(order, [&](const auto& entry) {
                const NodeId node = std::get<NodeId>(entry);
                return recycle(recycler.take_follower(m_pending, m_pending.point(node)), node,
                               false);
            });
            recycler.list_gone(m_pending);
        }
        std::vector<Point> points;
        points.reserve(order.size());
        for (const auto& [storey, rank, node] : order) {
            if (!recycle(recycler.take_gone(rank), node, true)) {
                m_final[PendingGraph::new_index(node)] =
                    NodeId{m_first_appended + static_cast<std::uint32_t>(points.size())};
                m_appended.push_back(node);
                points.push_back(m_pending.point(node));
            }
        }
        for (const auto& [node, point] : m_pending.shifted()) {
            if (!m_recycled.contains(node)) {
                m_delta.moves.push_back({node, point, false});
            }
        }
        sort_by_node(m_delta.moves);
        m_graph->append(points);
    }

    /// A new node comes after the old one whose id it takes.
    void list_touched_blocks() {
        m_delta.walkable = m_graph->walkable();
        NodeSet blocks;
        blocks.grow(m_graph->block_count());
        m_pending.for_each_touched([&](NodeId node) {
            m_delta.walkable.assign(final_id(node), m_pending.is_walkable(node));
            blocks.insert(NodeId{block_of(final_id(node))});
            if (!PendingGraph::is_new(node)) {
                note_one_way_steps(node);
            }
        });
        std::sort(m_one_way.begin(), m_one_way.end());
        blocks.for_each([&](NodeId block) { m_blocks.push_back(index_of(block)); });
    }

    /// The layer, and how many floors of that layer lie below.
    using Storey = std::pair<std::int32_t, std::uint32_t>;

    Storey storey_of(const Point& point) const {
        const Frame& frame = m_pending.frame();
        const std::int32_t layer = frame.layer(point.z);
        std::uint32_t storey = 0;
        m_pending.for_each_in(frame.column(point), {layer, layer}, [&](NodeId node) {
            const Point& other = m_pending.point(node);
            storey += other.z < point.z - frame.spacing && frame.is_on_lattice(other) ? 1U : 0U;
        });
        return {layer, storey};
    }

    NodeId final_id(NodeId node) const {
        return PendingGraph::is_new(node) ? m_final[PendingGraph::new_index(node)] : node;
    }

    NodeId pending_id_of(NodeId node) const {
        if (index_of(node) >= m_first_appended) {
            return m_appended[index_of(node) - m_first_appended];
        }
        const auto found = m_recycled.find(node);
        return found == m_recycled.end() ? node : found->second;
    }

    void note_one_way_steps(NodeId from) {
        for (const NodeId to : m_pending.find(from)->steps) {
            if (!m_pending.has_step(to, from)) {
                m_one_way.emplace_back(to, from);
            }
        }
    }

    std::span<const Link> links_of(const Graph& graph, NodeId node) {
        if (index_of(node) >= graph.node_count()) {
            return {};
        }
        const NodeId pending_id = pending_id_of(node);
        const PendingGraph::Site* const site = m_pending.find(pending_id);
        if (site == nullptr) {
            return graph.links(node);
        }
        m_row.clear();
        const auto add_link = [&](NodeId other, bool leads_out, bool leads_back) {
            const double length =
                glm::distance(m_pending.point(pending_id), m_pending.point(other));
            const std::uint16_t cost = link_cost(length / graph.config().cost_unit);
            if (m_pending.is_walkable(other) && site->is_walkable) {
                m_row.push_back({final_id(other), leads_out ? cost : Link::no_way,
                                 leads_back ? cost : Link::no_way});
            }
        };
        for (const NodeId other : site->steps) {
            add_link(other, true, m_pending.has_step(other, pending_id));
        }
        for (auto step = std::lower_bound(m_one_way.begin(), m_one_way.end(),
                                          std::pair{pending_id, NodeId{}});
             step != m_one_way.end() && step->first == pending_id; ++step) {
            add_link(step->second, false, true);
        }
        for (const Link& link : graph.links(node)) {
            if (pending_id == node && !link.leads_out() && m_pending.find(link.other) == nullptr) {
                add_link(link.other, false, true);
            }
        }
        std::sort(m_row.begin(), m_row.end());
        return m_row;
    }

    PendingGraph m_pending;
    Graph* m_graph;
    std::uint32_t m_first_appended;
    /// Storey, place on the curve and drafted id.
    SlicedSort<std::tuple<Storey, std::uint64_t, NodeId>> m_order;
    bool m_is_numbered = false;
    std::vector<NodeId> m_final;
    /// The way back, to drafted ids.
    std::vector<NodeId> m_appended;
    std::map<NodeId, NodeId> m_recycled;
    /// Steps with no way back, as (to, from).
    std::vector<std::pair<NodeId, NodeId>> m_one_way;
    std::vector<std::uint32_t> m_blocks;
    std::vector<Link> m_row;
    GraphDelta m_delta;
};

} // namespace skulk::detail
