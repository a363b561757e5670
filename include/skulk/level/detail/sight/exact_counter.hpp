#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/far_watchers.hpp>
#include <skulk/level/detail/sight/ray_fan.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Counts far watchers by a ray between every pair of nodes.
class ExactCounter {
public:
    explicit ExactCounter(const Graph& graph) : m_found(graph.node_count()) {}

    std::vector<FarWatchers> take() { return std::move(m_found); }
    float progress() const {
        return static_cast<float>(m_eye) / static_cast<float>(m_found.size());
    }

    bool run(const Graph& graph, Budget& budget) {
        const std::uint32_t both_ways = graph.world().is_symmetric() ? 1 : 0;
        for (; m_eye < m_found.size(); ++m_eye) {
            if (m_fan.is_empty()) {
                aim(graph, NodeId{m_eye});
            }
            std::uint32_t seen_count = 0;
            const bool is_cast =
                m_fan.cast(graph, NodeId{m_eye}, budget, [&](NodeId target, bool is_seen) {
                    m_found[index_of(target)].count += is_seen ? 1 : 0;
                    seen_count += is_seen ? both_ways : 0;
                });
            m_found[m_eye].count += seen_count;
            if (!is_cast) {
                return false;
            }
        }
        return true;
    }

private:
    void aim(const Graph& graph, NodeId eye) {
        const auto count = static_cast<std::uint32_t>(m_found.size());
        const bool is_symmetric = graph.world().is_symmetric();
        const Ball range = graph.sight_ball(eye);
        for (std::uint32_t block = is_symmetric ? block_of(eye) : 0;
             block < blocks_for(count) && graph.is_walkable(eye); ++block) {
            Mask targets = graph.walkable()[block] & nodes_below(count, block);
            targets &= ~(is_symmetric ? nodes_below(index_of(eye), block) : 0);
            m_fan.aim_at(block, targets & ~graph.nodes().block(block).within(range, targets));
        }
    }

    std::vector<FarWatchers> m_found;
    std::uint32_t m_eye = 0;
    RayFan m_fan;
};

} // namespace skulk::detail
