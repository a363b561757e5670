#pragma once

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/distance_fill.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// Lists what lies within a distance of a node. Each list lasts until the next call.
///
/// Walks are kept in a ring, where the newest overwrite the oldest. A long one also answers for
/// every shorter range.
class Distances {
public:
    explicit Distances(std::uint32_t cache_bytes) : m_capacity{cache_bytes / sizeof(Reached)} {}

    /// Makes room for a level, and forgets every walk.
    void follow(const Graph& graph) {
        m_kept.resize(m_capacity == 0 ? 0 : graph.node_count());
        m_written += m_capacity + 1;
        m_found.resize(std::size_t{graph.node_count()} + 1);
        m_search.reserve(graph.node_count());
    }

    std::span<const Reached> by_walking(const Graph& graph, NodeId from, Cost limit) {
        m_found_count = 0;
        if (const Kept kept = m_kept.empty() ? Kept{} : m_kept[index_of(from)];
            kept.limit >= limit && m_written - kept.start <= m_capacity) {
            return recall(kept, limit);
        }
        if (graph.is_walkable(from)) {
            measure(graph, from, limit);
            keep(from, limit);
        }
        return found();
    }

    std::span<const Reached> by_sight(const Graph& graph, NodeId from, Cost limit) {
        m_found_count = 0;
        const Point eye = graph.point(from);
        const double costs_per_unit = 1.0 / graph.config().cost_unit;
        const double reach = (limit + 0.5) * graph.config().cost_unit;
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

    std::span<const Reached> found() const { return {m_found.data(), m_found_count}; }

    std::span<const Reached> recall(const Kept& kept, Cost limit) {
        const std::span<const Reached> walk{
            &m_ring[static_cast<std::size_t>(kept.start % m_capacity)], kept.count};
        if (kept.limit == limit) {
            return walk;
        }
        std::size_t count = 0;
        for (const Reached step : walk) {
            m_found[count] = step;
            count += std::size_t{step.cost <= limit};
        }
        return {m_found.data(), count};
    }

    void measure(const Graph& graph, NodeId from, Cost limit) {
        if (const std::optional<std::uint32_t> count = m_fill.fill(graph, from, limit, m_found)) {
            m_found_count = *count;
            return;
        }
        m_search.fill(graph, from, limit);
        for (const NodeId node : m_search.reached()) {
            m_found[m_found_count++] = {node, m_search.cost(node)};
        }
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
        // A cache above the default size is claimed only when needed, as a save can ask for one.
        constexpr std::size_t usual = (std::size_t{16} << 20U) / sizeof(Reached);
        m_ring.reserve(place + m_found_count > usual ? m_capacity : (std::min)(m_capacity, usual));
        m_ring.resize((std::max)(m_ring.size(), place + m_found_count));
        std::copy_n(m_found.data(), m_found_count, &m_ring[place]);
        m_kept[index_of(from)] = {m_written, m_found_count, limit};
        m_written += m_found_count;
    }

    std::size_t m_capacity;
    std::vector<Reached> m_ring;
    std::vector<Kept> m_kept;
    std::uint64_t m_written = 0;

    DistanceFill m_fill;
    GraphSearch m_search;
    std::vector<Reached> m_found;
    std::uint32_t m_found_count = 0;
};

} // namespace skulk::detail
