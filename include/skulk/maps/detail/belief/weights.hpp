#pragma once

#include <skulk/core/node_set.hpp>
#include <skulk/maps/detail/belief/belief_record.hpp>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A whole-number weight on each node, with their sum and the set of nodes that have any.
class Weights {
public:
    using Weight = std::uint64_t;
    static constexpr Weight greatest_total = BeliefRecord::greatest_total;

    Weight total() const { return m_total; }
    const NodeSet& support() const { return m_support; }
    const std::vector<Weight>& all() const { return m_weights; }
    Weight at(NodeId node) const {
        return m_support.contains(node) ? m_weights[index_of(node)] : 0;
    }

    Weight sum(Patches patches) const {
        Weight sum = 0;
        for (const Patch patch : patches) {
            for_each_node(patch.block(), patch.mask() & m_support[patch.block()],
                          [&](NodeId node) { sum += m_weights[index_of(node)]; });
        }
        return sum;
    }

    void grow(std::uint32_t node_count) {
        m_weights.resize(node_count);
        m_support.grow(node_count);
    }

    void add(NodeId node, Weight weight) {
        m_weights[index_of(node)] += weight;
        m_total += weight;
        m_support[block_of(node)] |= weight != 0 ? bit_of(node) : 0;
    }

    /// Takes up to `most` from a node, and says how much that was.
    Weight take(NodeId node, Weight most) {
        Weight& weight = m_weights[index_of(node)];
        const Weight taken = (std::min)(weight, most);
        weight -= taken;
        m_total -= taken;
        m_support[block_of(node)] &= weight == 0 ? ~bit_of(node) : whole_block;
        return taken;
    }

    void erase(std::uint32_t block, Mask nodes) {
        for_each_node(block, nodes & m_support[block],
                      [&](NodeId node) { m_total -= std::exchange(m_weights[index_of(node)], 0); });
        m_support[block] &= ~nodes;
    }

    void clear() {
        for (std::uint32_t block = 0; m_total != 0; ++block) {
            erase(block, whole_block);
        }
    }

private:
    std::vector<Weight> m_weights;
    NodeSet m_support;
    Weight m_total = 0;
};

/// What moves on of some weight, when the chance of stopping is given out of 65,536.
constexpr Weights::Weight moving_on(Weights::Weight weight, std::uint32_t stop_chance) {
    return weight - (weight >> 16U) * stop_chance;
}

} // namespace skulk::detail
