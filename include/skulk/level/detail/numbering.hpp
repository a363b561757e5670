#pragma once

// Turns a finished draft into numbered nodes and pages of links.

#include <skulk/level/detail/draft.hpp>
#include <skulk/level/detail/graph.hpp>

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

/// Numbers a draft's new nodes storey by storey along a Hilbert curve, so that the nodes of a block
/// are neighbours and what a node sees fits in few blocks.
class Numbering {
public:
    explicit Numbering(const Draft& draft) : m_draft{draft}, m_final(draft.new_points().size()) {
        std::vector<std::tuple<std::uint32_t, std::uint64_t, NodeId>> order;
        order.reserve(m_final.size());
        for (std::uint32_t node = draft.old_count(); node < draft.count(); ++node) {
            const Point& point = draft.point(NodeId{node});
            order.emplace_back(storey_of(point), hilbert_rank(draft.frame().column(point)),
                               NodeId{node});
        }
        std::sort(order.begin(), order.end());
        for (const auto& [storey, rank, node] : order) {
            m_final[index_of(node) - draft.old_count()] =
                NodeId{draft.old_count() + static_cast<std::uint32_t>(m_drafted.size())};
            m_drafted.push_back(node);
        }
    }

    /// Appends the new nodes to the graph, still covered, and gives the rest as an amendment.
    Amendment settle(Graph& graph) {
        std::vector<Point> points;
        points.reserve(m_drafted.size());
        for (const NodeId node : m_drafted) {
            points.push_back(m_draft.point(node));
        }
        graph.append(points);

        Amendment amendment{.walkable = graph.walkable(), .links = {}, .sight = {}};
        NodeSet blocks;
        blocks.grow(graph.block_count());
        m_draft.for_each_touched([&](NodeId node) {
            amendment.walkable.assign(final_id(node), m_draft.is_walkable(node));
            blocks.insert(NodeId{block_of(final_id(node))});
            note_one_way_steps(node);
        });
        std::sort(m_one_way.begin(), m_one_way.end());
        blocks.for_each([&](NodeId numbered) {
            const std::uint32_t block = index_of(numbered);
            amendment.links.emplace_back(block,
                                         make_page<Link>(block, [&](NodeId node, Page<Link>& page) {
                                             page.add(links_of(graph, node));
                                         }));
        });
        return amendment;
    }

private:
    std::uint32_t storey_of(const Point& point) const {
        const Frame& frame = m_draft.frame();
        std::uint32_t storey = 0;
        m_draft.for_each_in(frame.column(point), [&](NodeId node) {
            const Point& other = m_draft.point(node);
            storey += other.z < point.z - frame.spacing && frame.is_on_lattice(other) ? 1U : 0U;
        });
        return storey;
    }

    NodeId renumbered(NodeId node, const std::vector<NodeId>& table) const {
        const std::uint32_t old_count = m_draft.old_count();
        return index_of(node) < old_count ? node : table[index_of(node) - old_count];
    }

    NodeId final_id(NodeId drafted) const { return renumbered(drafted, m_final); }

    void note_one_way_steps(NodeId from) {
        for (const NodeId to : m_draft.find(from)->steps) {
            if (!m_draft.has_step(to, from)) {
                m_one_way.emplace_back(to, from);
            }
        }
    }

    std::span<const Link> links_of(const Graph& graph, NodeId node) {
        if (index_of(node) >= graph.node_count()) {
            return {};
        }
        const NodeId drafted = renumbered(node, m_drafted);
        const Draft::Site* const site = m_draft.find(drafted);
        if (site == nullptr) {
            return graph.links(node);
        }
        m_row.clear();
        const auto add_link = [&](NodeId other, bool leads_out, bool leads_back) {
            const double length = glm::distance(m_draft.point(drafted), m_draft.point(other));
            const std::uint16_t cost = link_cost(length / graph.blueprint().cost_unit);
            if (m_draft.is_walkable(other) && site->is_walkable) {
                m_row.push_back({final_id(other), leads_out ? cost : Link::no_way,
                                 leads_back ? cost : Link::no_way});
            }
        };
        for (const NodeId other : site->steps) {
            add_link(other, true, m_draft.has_step(other, drafted));
        }
        for (auto step =
                 std::lower_bound(m_one_way.begin(), m_one_way.end(), std::pair{drafted, NodeId{}});
             step != m_one_way.end() && step->first == drafted; ++step) {
            add_link(step->second, false, true);
        }
        for (const Link& link : graph.links(node)) {
            if (!link.leads_out() && m_draft.find(link.other) == nullptr) {
                add_link(link.other, false, true);
            }
        }
        std::sort(m_row.begin(), m_row.end());
        return m_row;
    }

    const Draft& m_draft;
    std::vector<NodeId> m_final;
    std::vector<NodeId> m_drafted;
    /// Steps with no way back, as (to, from).
    std::vector<std::pair<NodeId, NodeId>> m_one_way;
    std::vector<Link> m_row;
};

} // namespace skulk::detail
