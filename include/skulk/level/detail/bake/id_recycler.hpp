#pragma once

// A free list, with the nodes that have gone as its members: new floor takes their ids, so that a
// level that keeps changing stops growing.

#include <skulk/level/detail/bake/pending_graph.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <cmath>
#include <cstdint>
#include <iterator>
#include <optional>
#include <set>
#include <utility>

namespace skulk::detail {

/// How far along a Hilbert curve a column lies. Runs of it are more compact than Morton order's.
inline std::uint64_t hilbert_rank(Column column) {
    // The offset keeps the curve's longest seams away from the start.
    std::uint32_t x = static_cast<std::uint32_t>(column.x) + 0x5555'5550U;
    std::uint32_t y = static_cast<std::uint32_t>(column.y) + 0x5555'5550U;
    std::uint64_t rank = 0;
    for (int bit = 31; bit >= 0; --bit) {
        const std::uint32_t right = (x >> bit) & 1U;
        const std::uint32_t upper = (y >> bit) & 1U;
        rank = rank << 2U | ((3U * right) ^ upper);
        const std::uint32_t mirror = 0U - (right & ~upper);
        const std::uint32_t swap = (x ^ y) & (upper - 1U);
        x ^= mirror ^ swap;
        y ^= mirror ^ swap;
    }
    return rank;
}

/// Finds old ids for a repair's new nodes.
class IdRecycler {
public:
    /// The node, of those that this repair leaves covered, whose ground has become that of `point`.
    std::optional<NodeId> take_follower(const PendingGraph& pending, const Point& point) {
        const Frame& frame = pending.frame();
        std::optional<NodeId> nearest;
        double least = frame.headroom();
        pending.graph().for_each_in(
            frame.column(point), frame.layers_near(point.z, least), [&](NodeId node) {
                const double rise = std::abs(point.z - pending.point(node).z);
                if (rise < least && frame.overlaps(pending.point(node), point)) {
                    nearest = node;
                    least = rise;
                }
            });
        if (!nearest || pending.is_walkable(*nearest) || !may_follow(pending, *nearest, point) ||
            !m_taken.insert(*nearest).second) {
            return std::nullopt;
        }
        return nearest;
    }

    /// Call it once, after the followers are taken. While few nodes have gone it lists none, so
    /// that the node of a door that is only shut keeps its id.
    void list_gone(const PendingGraph& pending) {
        const Graph& graph = pending.graph();
        for (std::uint32_t index = graph.baked_count(); index < graph.node_count(); ++index) {
            const NodeId node{index};
            if (!graph.is_walkable(node) && !pending.is_walkable(node) && !m_taken.contains(node)) {
                m_gone.emplace(hilbert_rank(graph.frame().column(graph.point(node))), node);
            }
        }
        if (m_gone.size() <= graph.walkable_count() / 8) {
            m_gone.clear();
        }
    }

    /// One that was close along the curve, so that blocks stay compact.
    std::optional<NodeId> take_gone(std::uint64_t rank) {
        if (m_gone.empty()) {
            return std::nullopt;
        }
        const auto after = m_gone.lower_bound({rank, NodeId{}});
        return m_gone.extract(after == m_gone.end() ? std::prev(after) : after).value().second;
    }

private:
    /// A node in mid-air falls any distance. Any other keeps well within its storey.
    static bool may_follow(const PendingGraph& pending, NodeId node, const Point& point) {
        const double rise = (point.z - pending.point(node).z) / pending.frame().spacing;
        const PendingGraph::Site* const site = pending.find(node);
        return (site != nullptr && site->is_groundless && rise < 0.0) ||
               std::abs(rise) <= (pending.graph().is_walkable(node) ? 2.0 : 1.0);
    }

    std::set<NodeId> m_taken;
    std::set<std::pair<std::uint64_t, NodeId>> m_gone;
};

} // namespace skulk::detail
