#pragma once

// Hilbert ordering: new nodes are numbered along a space-filling curve, so that ids that are close
// are places that are close. Their links then become pages.

#include <skulk/core/job.hpp>
#include <skulk/level/detail/bake/pending_graph.hpp>
#include <skulk/level/detail/bake/sliced_sort.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

namespace skulk::detail {

/// How far along a Hilbert curve a column lies. Runs of it are more compact than Morton order's.
inline std::uint64_t hilbert_rank(Column column) {
    // The offset keeps the curve's longest seams away from the start.
    std::uint32_t x = static_cast<std::uint32_t>(column.x) + 0x5555'5550U;
    std::uint32_t y = static_cast<std::uint32_t>(column.y) + 0x5555'5550U;
    std::uint64_t rank = 0;
    for (int bit = 31; bit >= 0; --bit) {
        const std::uint32_t right = (x >> bit) & 1U;
        const std::uint32_t upper = (y >> bit) & 1U;
        rank = rank << 2U | ((3U * right) ^ upper);
        const std::uint32_t mirror = 0U - (right & ~upper);
        const std::uint32_t swap = (x ^ y) & (upper - 1U);
        x ^= mirror ^ swap;
        y ^= mirror ^ swap;
    }
    return rank;
}

/// Numbers a pending graph's new nodes storey by storey along a Hilbert curve, so that the nodes of
/// a block are neighbours and what a node sees fits in few blocks.
class Numbering {
public:
    Numbering(PendingGraph pending, Graph& graph)
        : m_pending{std::move(pending)}, m_graph{&graph}, m_order{m_pending.new_points().size()} {}

    /// Appends the new nodes to the graph, still covered, and leaves the rest in a delta.
    bool run(Budget& budget) {
        while (!m_is_numbered && m_order.size() < m_pending.new_points().size()) {
            if (!budget.take_step()) {
                return false;
            }
            const NodeId node{m_pending.old_count() + static_cast<std::uint32_t>(m_order.size())};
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
        std::vector<Point> points;
        points.reserve(m_order.size());
        for (const auto& [storey, rank, node] : m_order.take()) {
            m_final[index_of(node) - m_pending.old_count()] =
                NodeId{m_pending.old_count() + static_cast<std::uint32_t>(m_pending_ids.size())};
            m_pending_ids.push_back(node);
            points.push_back(m_pending.point(node));
        }
        m_graph->append(points);
    }

    void list_touched_blocks() {
        m_delta.walkable = m_graph->walkable();
        NodeSet blocks;
        blocks.grow(m_graph->block_count());
        m_pending.for_each_touched([&](NodeId node) {
            m_delta.walkable.assign(final_id(node), m_pending.is_walkable(node));
            blocks.insert(NodeId{block_of(final_id(node))});
            if (index_of(node) < m_pending.old_count()) {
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

    NodeId renumbered(NodeId node, const std::vector<NodeId>& table) const {
        const std::uint32_t old_count = m_pending.old_count();
        return index_of(node) < old_count ? node : table[index_of(node) - old_count];
    }

    NodeId final_id(NodeId pending_id) const { return renumbered(pending_id, m_final); }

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
        const NodeId pending_id = renumbered(node, m_pending_ids);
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
            if (!link.leads_out() && m_pending.find(link.other) == nullptr) {
                add_link(link.other, false, true);
            }
        }
        std::sort(m_row.begin(), m_row.end());
        return m_row;
    }

    PendingGraph m_pending;
    Graph* m_graph;
    /// Storey, place on the curve and drafted id.
    SlicedSort<std::tuple<Storey, std::uint64_t, NodeId>> m_order;
    bool m_is_numbered = false;
    std::vector<NodeId> m_final;
    std::vector<NodeId> m_pending_ids;
    /// Steps with no way back, as (to, from).
    std::vector<std::pair<NodeId, NodeId>> m_one_way;
    std::vector<std::uint32_t> m_blocks;
    std::vector<Link> m_row;
    GraphDelta m_delta;
};

} // namespace skulk::detail
