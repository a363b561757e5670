#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph.hpp>

#include <bit>
#include <cstdint>

namespace skulk::detail {

/// One guess at how a lost target is moving. It follows links, mostly keeps its heading, and slides
/// along the walls that it meets, which is how it finds doors.
struct Phantom {
    NodeId node{};
    NodeId next{};
    /// The cost that is left to walk to `next`.
    Cost to_go = 0;
    /// Its speed, out of 256.
    std::uint16_t pace = 0;
    float heading_x = 0.0F;
    float heading_y = 0.0F;
    /// Its part of the belief at `node`.
    std::uint64_t weight = 0;

    /// Sets off from `node`, not back to `previous` if it can be helped. False if there is no link.
    bool choose_next(const Graph& graph, NodeId previous, Random& random) {
        const Nodes& nodes = graph.nodes();
        const float here_x = nodes.block(block_of(node)).positions().x[slot_of(node)];
        const float here_y = nodes.block(block_of(node)).positions().y[slot_of(node)];
        std::uint64_t whims = random.next();
        const Link* best = nullptr;
        float best_score = -1e9F;
        for (const Link& link : graph.links(node)) {
            const BlockPositions& there = nodes.block(block_of(link.other)).positions();
            const float ahead = (there.x[slot_of(link.other)] - here_x) * heading_x +
                                (there.y[slot_of(link.other)] - here_y) * heading_y;
            whims = std::rotr(whims, 7);
            const float score = ahead * 256.0F / static_cast<float>(link.cost_out) +
                                static_cast<float>(whims & 255U) * float(1.0 / 256.0) -
                                (link.other == previous ? 2.0F : 0.0F);
            const bool is_better = score > best_score && link.leads_out();
            best = is_better ? &link : best;
            best_score = is_better ? score : best_score;
        }
        next = best != nullptr ? best->other : node;
        to_go = best != nullptr ? best->cost_out : 0;
        if (best != nullptr) {
            const Point step = nodes.local(next) - nodes.local(node);
            const float pull = float(0.15);
            const float x =
                heading_x + static_cast<float>(step.x) * pull * 256.0F / static_cast<float>(to_go);
            const float y =
                heading_y + static_cast<float>(step.y) * pull * 256.0F / static_cast<float>(to_go);
            const float scale = 1.0F / std::sqrt(x * x + y * y + 1e-6F);
            heading_x = x * scale;
            heading_y = y * scale;
        }
        return best != nullptr;
    }

    void transfer(auto& archive) {
        archive(node, next, to_go, pace, heading_x, heading_y, weight);
        archive.require(pace <= 256 && heading_x * heading_x + heading_y * heading_y < 2.0F);
    }
};

} // namespace skulk::detail
