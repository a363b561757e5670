#pragma once

#include "support/level_facts.hpp"

#include <skulk/level/detail/sight/sight_page_bake.hpp>

#include <cstdint>

namespace skulk::test {

/// How the sight of one level differs from that of an exact one with the same nodes. It counts
/// ordered pairs of different nodes within the sight range.
struct SightAgreement {
    template <GameWorld World>
    SightAgreement(const Level<World>& exact, const Level<World>& other) {
        using namespace detail;
        const Graph& graph = core_of(exact);
        for (const NodeId eye : nodes_of(exact)) {
            for (const std::uint32_t block : blocks_in_range(graph, block_of(eye))) {
                const Mask others = block == block_of(eye) ? ~bit_of(eye) : whole_block;
                const Mask truth = mask_in(graph.sight(eye), block) & others;
                const Mask guess = mask_in(core_of(other).sight(eye), block) & others;
                pairs += count_bits(graph.nodes().block(block).within(
                    graph.sight_ball(eye), graph.walkable()[block] & others));
                visible += count_bits(truth);
                lost += count_bits(truth & ~guess);
                invented += count_bits(guess & ~truth);
            }
        }
    }

    double share() const { return 1.0 - (lost + invented) / pairs; }

    double pairs = 0.0;
    double visible = 0.0;
    /// Visible, but taken for hidden.
    double lost = 0.0;
    /// Hidden, but taken for visible.
    double invented = 0.0;
};

} // namespace skulk::test
