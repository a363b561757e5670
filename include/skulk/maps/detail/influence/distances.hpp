#pragma once

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/distance_fill.hpp>
#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/maps/detail/influence/lattice_fill.hpp>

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
/// every shorter range. A walk holds until a block that it entered changes.
class Distances {
public:
    explicit Distances(std::uint32_t cache_bytes) : m_capacity{cache_bytes / sizeof(Reached)} {}

    /// Makes room for a level, and forgets the walks that its changes after a revision touch.
    void follow(const Graph& graph, std::uint64_t since) {
        m_kept.resize(m_capacity == 0 ? 0 : graph.node_count());
        m_spoilt_before.resize(graph.block_count());
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            if (graph.has_changed(block, since)) {
                m_spoilt_before[block] = m_doubted_before = m_written;
            }
        }
        m_found.resize(std::size_t{graph.node_count()} + 1);
        m_lattice.make_room(graph);
        m_fill.make_room(graph);
        m_search.reserve(graph.node_count());
    }

    std::span<const Reached> by_walking(const Graph& graph, NodeId from, Cost limit,
                                        Abilities abilities) {
        m_found_count = 0;
        if (const Kept kept = m_kept.empty() ? Kept{} : m_kept[index_of(from)];
            kept.limit >= limit && holds(kept, abilities)) {
            return recall(kept, limit);
        }
        if (graph.is_walkable(from)) {
            measure(graph, from, limit, {abilities});
            keep(from, limit, abilities);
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
    /// In the ring, a walk follows one entry whose `cost` holds the abilities that it was made
    /// with.
    struct Kept {
        /// How much had been written before it.
        std::uint64_t start = 0;
        std::uint32_t count = 0;
        Cost limit = 0;
    };

    std::span<const Reached> found() const { return {m_found.data(), m_found_count}; }

    std::span<const Reached> entries_of(const Kept& kept) const {
        return {&m_ring[static_cast<std::size_t>(kept.start % m_capacity)], kept.count};
    }

    bool holds(const Kept& kept, Abilities abilities) const {
        if (m_written - kept.start > m_capacity) {
            return false;
        }
        const std::span<const Reached> entries = entries_of(kept);
        const auto is_spoilt = [&](Reached step) {
            return kept.start < m_spoilt_before[block_of(step.node)];
        };
        return entries.front().cost == abilities &&
               (kept.start >= m_doubted_before ||
                std::none_of(entries.begin(), entries.end(), is_spoilt));
    }

    std::span<const Reached> recall(const Kept& kept, Cost limit) {
        const std::span<const Reached> walk = entries_of(kept).subspan(1);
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

    void measure(const Graph& graph, NodeId from, Cost limit, Traveller traveller) {
        std::optional<std::uint32_t> count = m_lattice.fill(graph, from, limit, m_found);
        count = count ? count : m_fill.fill(graph, from, limit, traveller, m_found);
        if (count) {
            m_found_count = *count;
            return;
        }
        m_search.fill(graph, from, limit, traveller);
        for (const NodeId node : m_search.reached()) {
            m_found[m_found_count++] = {node, m_search.cost(node)};
        }
    }

    void keep(NodeId from, Cost limit, Abilities abilities) {
        const std::uint32_t count = m_found_count + 1;
        if (count > m_capacity) {
            return;
        }
        auto place = static_cast<std::size_t>(m_written % m_capacity);
        if (place + count > m_capacity) {
            m_written += m_capacity - place;
            place = 0;
        }
        // A cache above the default size is claimed only when needed, as a save can ask for one.
        constexpr std::size_t usual = (std::size_t{16} << 20U) / sizeof(Reached);
        m_ring.reserve(place + count > usual ? m_capacity : (std::min)(m_capacity, usual));
        m_ring.resize((std::max)(m_ring.size(), place + count));
        m_ring[place] = {from, abilities};
        std::copy_n(m_found.data(), m_found_count, m_ring.data() + place + 1);
        m_kept[index_of(from)] = {m_written, count, limit};
        m_written += count;
    }

    std::size_t m_capacity;
    std::vector<Reached> m_ring;
    std::vector<Kept> m_kept;
    std::uint64_t m_written = 0;
    /// How much had been written when each block, and when any, last changed.
    std::vector<std::uint64_t> m_spoilt_before;
    std::uint64_t m_doubted_before = 0;

    LatticeFill m_lattice;
    DistanceFill m_fill;
    GraphSearch m_search;
    std::vector<Reached> m_found;
    std::uint32_t m_found_count = 0;
};

} // namespace skulk::detail
