#pragma once

#include <skulk/level/level.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::bench {

/// The influence map that a game would write for itself: cleared each tick, and filled by a bounded
/// Dijkstra from every source, with flat links, whole costs and a four-way heap of packed keys.
class RebuiltInfluence {
public:
    template <GameWorld World>
    explicit RebuiltInfluence(const Level<World>& level)
        : m_costs(level.node_count(), unreached), m_values(level.node_count()) {
        for (std::uint32_t node = 0; node < level.node_count(); ++node) {
            level.for_each_link(NodeId{node}, [&](NodeId other, float length) {
                m_links.push_back({index_of(other), to_cost(length)});
            });
            m_starts.push_back(static_cast<std::uint32_t>(m_links.size()));
        }
        m_heap.resize(m_links.size() + 8, empty);
    }

    /// Each source has strength 1.
    void rebuild(std::span<const NodeId> sources, float range) {
        std::fill(m_values.begin(), m_values.end(), 0.0F);
        for (const NodeId source : sources) {
            spread(index_of(source), to_cost(range));
        }
    }

    float at(NodeId node) const { return m_values[index_of(node)]; }

private:
    static constexpr std::uint32_t unreached = ~std::uint32_t{0};
    static constexpr std::uint64_t empty = ~std::uint64_t{0};

    struct Step {
        std::uint32_t to;
        std::uint32_t cost;
    };

    static std::uint32_t to_cost(float length) { return static_cast<std::uint32_t>(length * 256); }

    void spread(std::uint32_t source, std::uint32_t limit) {
        const float fade = 1.0F / static_cast<float>(limit);
        for (push(source, 0); m_size > 0;) {
            const std::uint64_t key = pop();
            const auto node = static_cast<std::uint32_t>(key);
            const auto cost = static_cast<std::uint32_t>(key >> 32U);
            if (cost != m_costs[node]) {
                continue;
            }
            m_values[node] += 1.0F - static_cast<float>(cost) * fade;
            m_touched.push_back(node);
            for (const Step step :
                 std::span{&m_links[m_starts[node]], m_starts[node + 1] - m_starts[node]}) {
                if (cost + step.cost < std::min(limit, m_costs[step.to])) {
                    push(step.to, cost + step.cost);
                }
            }
        }
        for (const std::uint32_t node : m_touched) {
            m_costs[node] = unreached;
        }
        m_touched.clear();
    }

    void push(std::uint32_t node, std::uint32_t cost) {
        m_costs[node] = cost;
        const std::uint64_t key = std::uint64_t{cost} << 32U | node;
        std::size_t hole = m_size++;
        for (; hole > 0 && m_heap[(hole - 1) / 4] > key; hole = (hole - 1) / 4) {
            m_heap[hole] = m_heap[(hole - 1) / 4];
        }
        m_heap[hole] = key;
    }

    /// Unused places hold `empty`, so the least of four children is found without a branch.
    std::uint64_t pop() {
        const std::uint64_t top = m_heap[0];
        const std::uint64_t key = m_heap[--m_size];
        m_heap[m_size] = empty;
        std::size_t hole = 0;
        for (std::size_t first = 1; first < m_size; first = 4 * hole + 1) {
            const std::size_t left = first + std::size_t{m_heap[first + 1] < m_heap[first]};
            const std::size_t right =
                first + 2 + std::size_t{m_heap[first + 3] < m_heap[first + 2]};
            const std::size_t least = m_heap[right] < m_heap[left] ? right : left;
            if (m_heap[least] >= key) {
                break;
            }
            m_heap[hole] = m_heap[least];
            hole = least;
        }
        m_heap[hole] = m_size > 0 ? key : empty;
        return top;
    }

    std::vector<std::uint32_t> m_starts{0};
    std::vector<Step> m_links;
    std::vector<std::uint32_t> m_costs;
    std::vector<std::uint32_t> m_touched;
    std::vector<std::uint64_t> m_heap;
    std::size_t m_size = 0;
    std::vector<float> m_values;
};

} // namespace skulk::bench
