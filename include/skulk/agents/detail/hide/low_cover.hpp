#pragma once

// Systematic sampling of low cover: a few evenly spaced nodes of those that a spot sees are asked
// whether they would see someone crouching there.

#include <skulk/core/budget.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// How much crouching helps at each node. In a world without low cover it is empty and free.
class LowCover {
public:
    /// Measures `nodes`, which must be the same in every call, at one step a ray. True when done.
    bool run(const Graph& graph, std::span<const NodeId> nodes, Budget& budget) {
        if (!graph.world().has_low_cover()) {
            return true;
        }
        m_misses.resize(graph.node_count());
        for (; m_done < nodes.size(); ++m_done, m_asked = 0) {
            const NodeId node = nodes[m_done];
            // Whatever is high enough to hide behind is in the way of a step.
            const bool is_in_the_open = graph.ways(node) == (0x1FF & ~way_bit(0, 0));
            for (; !is_in_the_open && m_asked < watchers; ++m_asked) {
                if (!budget.take_step()) {
                    return false;
                }
                const Point& eye = graph.point(watcher(graph, node, m_asked));
                if (!graph.world().sees_crouched(eye, graph.point(node))) {
                    ++m_misses[index_of(node)];
                }
            }
        }
        return true;
    }

    /// The share of the ground in sight of a node from where someone crouching there is missed.
    double at(NodeId node) const {
        return m_misses.empty() ? 0.0 : 1.0 * m_misses[index_of(node)] / watchers;
    }

private:
    static constexpr std::uint32_t watchers = 12;

    static NodeId watcher(const Graph& graph, NodeId node, std::uint64_t sample) {
        const Patches sight = graph.sight(node);
        std::uint64_t skipped =
            (2 * sample + 1) * count_nodes(sight) / (2 * std::uint64_t{watchers});
        for (const Patch patch : sight) {
            if (skipped < count_bits(patch.mask())) {
                NodeId found = node;
                for_each_node(patch.block(), patch.mask(),
                              [&](NodeId seen) { found = skipped-- == 0 ? seen : found; });
                return found;
            }
            skipped -= count_bits(patch.mask());
        }
        return node;
    }

    std::vector<std::uint8_t> m_misses;
    std::size_t m_done = 0;
    std::uint32_t m_asked = 0;
};

} // namespace skulk::detail
