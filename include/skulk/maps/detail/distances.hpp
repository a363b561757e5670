#pragma once

#include <skulk/level/detail/flood.hpp>
#include <skulk/level/detail/graph.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

struct Reached {
    NodeId node;
    Cost cost;
};

/// Lists what lies within a distance of a node. Each list lasts until the next call.
///
/// Walks are kept in a ring, where the newest overwrite the oldest. They are in order of cost, so a
/// long one also answers for every shorter range.
class Distances {
public:
    explicit Distances(std::uint32_t cache_bytes) : m_capacity{cache_bytes / sizeof(Reached)} {}

    /// Forgets every walk.
    void follow(const Graph& graph) {
        m_kept.resize(m_capacity == 0 ? 0 : graph.node_count());
        m_written += m_capacity + 1;
    }

    std::span<const Reached> by_walking(const Graph& graph, NodeId from, Cost limit) {
        if (const std::span<const Reached> walk = recall(from, limit); !walk.empty()) {
            return walk;
        }
        begin(graph);
        if (graph.is_walkable(from)) {
            m_flood.begin(graph);
            m_flood.seed(from);
            m_flood.spread(graph, limit, [&](NodeId node, Cost cost) {
                m_found[m_found_count++] = {node, cost};
                return Onward::spread;
            });
            keep(from, limit);
        }
        return found();
    }

    std::span<const Reached> by_sight(const Graph& graph, NodeId from, Cost limit) {
        begin(graph);
        const Point eye = graph.point(from);
        const double costs_per_unit = 1.0 / graph.blueprint().cost_unit;
        const double reach = (limit + 0.5) * graph.blueprint().cost_unit;
        const Ball ball = ball_around(graph.nodes().local(from), reach / graph.spacing() + 0.5);
        for (const Patch patch : graph.sight(from)) {
            const Mask close = graph.nodes().block(patch.block()).within(ball, patch.mask());
            for_each_node(patch.block(), close, [&](NodeId node) {
                const double length = glm::distance(eye, graph.point(node));
                if (length < reach) {
                    const auto cost = rounded<Cost>(length * costs_per_unit);
                    m_found[m_found_count++] = {node, (std::min)(cost, limit)};
                }
            });
        }
        return found();
    }

private:
    struct Kept {
        /// How much had been written before it.
        std::uint64_t start = 0;
        std::uint32_t count = 0;
        Cost limit = 0;
    };

    void begin(const Graph& graph) {
        m_found.resize(graph.node_count());
        m_found_count = 0;
    }

    std::span<const Reached> found() const { return {m_found.data(), m_found_count}; }

    std::span<const Reached> recall(NodeId from, Cost limit) const {
        const Kept kept = m_kept.empty() ? Kept{} : m_kept[index_of(from)];
        if (kept.limit < limit || m_written - kept.start > m_capacity) {
            return {};
        }
        const Reached* const first = &m_ring[static_cast<std::size_t>(kept.start % m_capacity)];
        if (kept.limit == limit) {
            return {first, kept.count};
        }
        return {first, std::partition_point(first, first + kept.count,
                                            [&](Reached step) { return step.cost <= limit; })};
    }

    void keep(NodeId from, Cost limit) {
        if (m_found_count > m_capacity) {
            return;
        }
        auto place = static_cast<std::size_t>(m_written % m_capacity);
        if (place + m_found_count > m_capacity) {
            m_written += m_capacity - place;
            place = 0;
        }
        m_ring.reserve(m_capacity);
        m_ring.resize((std::max)(m_ring.size(), place + m_found_count));
        std::copy_n(m_found.data(), m_found_count, &m_ring[place]);
        m_kept[index_of(from)] = {m_written, m_found_count, limit};
        m_written += m_found_count;
    }

    std::size_t m_capacity;
    std::vector<Reached> m_ring;
    std::vector<Kept> m_kept;
    std::uint64_t m_written = 0;

    Flood m_flood;
    std::vector<Reached> m_found;
    std::uint32_t m_found_count = 0;
};

} // namespace skulk::detail
