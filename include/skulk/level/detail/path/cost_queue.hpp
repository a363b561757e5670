#pragma once

// A bucket queue (Dial, 1969): costs are small whole numbers, so each has a bucket of its own.

#include <skulk/core/node_set.hpp>
#include <skulk/level/detail/graph/link.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A priority queue for costs that never fall: a ring with a bucket for each cost,
/// and a heap for the rare cost that lies beyond the ring. Ties come out newest first.
class CostQueue {
public:
    using Entry = std::pair<Cost, NodeId>;

    void reset(std::size_t expected_pushes) {
        m_heads.resize(ring_size);
        m_chain.clear();
        m_chain.reserve(expected_pushes);
        m_beyond.clear();
        m_beyond.reserve(expected_pushes / 8);
        m_is_filled.fill(0);
        m_in_ring = 0;
        m_floor = 0;
    }

    /// For an empty queue whose first costs will be high.
    void start_at(Cost cost) { m_floor = cost; }

    bool is_empty() const { return m_in_ring == 0 && m_beyond.empty(); }

    /// A cost below the last one popped counts as that one.
    void push(Cost cost, NodeId node) {
        cost = (std::max)(cost, m_floor);
        if (cost - m_floor >= ring_size) {
            push_beyond(cost, node);
            return;
        }
        const std::uint32_t bucket = cost % ring_size;
        Mask& word = m_is_filled[bucket / 64];
        const Mask bit = Mask{1} << (bucket % 64);
        const std::uint32_t next = m_heads[bucket] | ((word & bit) != 0 ? 0 : none);
        m_heads[bucket] = static_cast<std::uint32_t>(m_chain.size());
        m_chain.push_back({node, next});
        word |= bit;
        ++m_in_ring;
    }

    Entry pop() {
        const Cost cheapest = m_in_ring == 0 ? ~Cost{0} : cheapest_in_ring();
        if (!m_beyond.empty() && m_beyond.front().first <= cheapest) {
            return pop_beyond();
        }
        const std::uint32_t bucket = cheapest % ring_size;
        const Chained first = m_chain[m_heads[bucket]];
        m_heads[bucket] = first.next;
        m_is_filled[bucket / 64] ^= Mask{first.next == none} << (bucket % 64);
        --m_in_ring;
        m_floor = cheapest;
        return {cheapest, first.node};
    }

private:
    static constexpr std::uint32_t ring_size = 2048;
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    struct Chained {
        NodeId node;
        std::uint32_t next;
    };

    static bool is_later(const Entry& first, const Entry& second) { return first > second; }

    void push_beyond(Cost cost, NodeId node) {
        m_beyond.emplace_back(cost, node);
        std::push_heap(m_beyond.begin(), m_beyond.end(), is_later);
    }

    Entry pop_beyond() {
        std::pop_heap(m_beyond.begin(), m_beyond.end(), is_later);
        const Entry entry = m_beyond.back();
        m_beyond.pop_back();
        m_floor = entry.first;
        return entry;
    }

    Cost cheapest_in_ring() const {
        Cost cost = m_floor;
        Mask ahead = m_is_filled[cost % ring_size / 64] >> (cost % 64);
        while (ahead == 0) {
            cost = (cost | 63U) + 1;
            ahead = m_is_filled[cost % ring_size / 64];
        }
        return cost + first_slot(ahead);
    }

    std::vector<std::uint32_t> m_heads;
    std::array<Mask, ring_size / 64> m_is_filled{};
    std::vector<Chained> m_chain;
    std::vector<Entry> m_beyond;
    std::uint32_t m_in_ring = 0;
    Cost m_floor = 0;
};

} // namespace skulk::detail
