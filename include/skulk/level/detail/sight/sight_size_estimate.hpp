#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/ray_fan.hpp>
#include <skulk/level/detail/sight/sight_page_bake.hpp>

#include <cstdint>

namespace skulk::detail {

/// Guesses the size of a level's sight from a few rays, so that a bake which cannot fit is refused
/// in moments rather than hours. One ray stands for a block, so the guess errs low.
class SightSizeEstimate {
public:
    explicit SightSizeEstimate(const Graph& graph) : m_graph{&graph} {
        const std::uint64_t worst = std::uint64_t{graph.node_count()} * graph.block_count();
        m_eyes_left = worst * sizeof(Patch) > graph.config().max_sight_bytes ? eye_count : 0;
    }

    bool run(Budget& budget) {
        for (; m_eyes_left > 0; --m_eyes_left) {
            const std::uint64_t share =
                std::uint64_t{m_graph->node_count()} * (2 * m_eyes_left - 1);
            const NodeId eye{static_cast<std::uint32_t>(share / (2 * eye_count))};
            if (m_fan.is_empty()) {
                aim(eye);
            }
            if (!m_fan.cast(*m_graph, eye, budget,
                            [&](NodeId /*target*/, bool is_seen) { m_seen += is_seen ? 1 : 0; })) {
                return false;
            }
        }
        return true;
    }

    bool is_far_over_limit() const {
        const std::uint64_t guess = m_seen * sizeof(Patch) * m_graph->node_count() / eye_count;
        return guess - guess / 4 > m_graph->config().max_sight_bytes;
    }

private:
    static constexpr std::uint64_t eye_count = 32;

    void aim(NodeId eye) {
        const Nodes& nodes = m_graph->nodes();
        for (const std::uint32_t block : blocks_in_range(*m_graph, block_of(eye))) {
            const Mask targets =
                nodes.block(block).within(m_graph->sight_ball(eye), nodes.members(block));
            if (targets != 0 && block != block_of(eye)) {
                m_fan.aim_at(node_at(block, first_slot(targets)));
            }
        }
    }

    const Graph* m_graph;
    std::uint64_t m_eyes_left = 0;
    std::uint64_t m_seen = 0;
    RayFan m_fan;
};

} // namespace skulk::detail
