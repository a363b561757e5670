#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// What takes the place of placing nodes when the game gave its own waypoints: a link is open for
/// as long as nothing stands on either end.
class WaypointProbe {
public:
    WaypointProbe(const Graph& graph, std::vector<NodeId> doubted)
        : m_graph{&graph}, m_doubted{std::move(doubted)}, m_walkable{graph.walkable()} {}

    bool run(Budget& budget) {
        for (; !m_doubted.empty() && budget.take_step(); m_doubted.pop_back()) {
            const NodeId node = m_doubted.back();
            m_walkable.assign(node, !m_graph->world().collides(m_graph->point(node)));
            if (m_walkable.contains(node) != m_graph->is_walkable(node)) {
                m_blocks.push_back(block_of(node));
                for (const Link& link : given_links(node)) {
                    m_blocks.push_back(block_of(link.other));
                }
            }
        }
        return m_doubted.empty();
    }

    GraphDelta settle() {
        std::sort(m_blocks.begin(), m_blocks.end());
        m_blocks.erase(std::unique(m_blocks.begin(), m_blocks.end()), m_blocks.end());
        const auto add_open_links = [&](NodeId node, Page<Link>& page) {
            for (const Link& link : given_links(node)) {
                if (m_walkable.contains(node) && m_walkable.contains(link.other)) {
                    page.add(link);
                }
            }
        };
        GraphDelta delta{.walkable = m_walkable, .links = {}, .sight = {}};
        for (const std::uint32_t block : m_blocks) {
            delta.links.emplace_back(block, make_page<Link>(block, add_open_links));
        }
        return delta;
    }

private:
    std::span<const Link> given_links(NodeId node) const {
        return row_of(m_graph->config().given_links, node);
    }

    const Graph* m_graph;
    std::vector<NodeId> m_doubted;
    NodeSet m_walkable;
    std::vector<std::uint32_t> m_blocks;
};

} // namespace skulk::detail
