#pragma once

#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// Ground that takes so many times as long to cross.
struct CostBox {
    static constexpr float greatest_factor = 100.0F;

    Box box;
    float factor = 1.0F;

    /// With a little room, and more above and below, as feet are on the face of the box.
    Box reach(const Graph& graph) const {
        return box.widened(Point{1.0 / 64.0, 1.0 / 64.0, 0.25} * graph.spacing());
    }

    template <std::invocable<NodeId> Visit>
    void for_each_node_in(const Graph& graph, Visit visit) const {
        const Box world = reach(graph);
        const Box local{graph.frame().local(world.low), graph.frame().local(world.high)};
        graph.nodes().for_each_block_near(local, 0.0, [&](std::uint32_t block) {
            for_each_node(block, graph.nodes().members(block), [&](NodeId node) {
                if (world.gap_squared(Box::around(graph.point(node))) == 0.0) {
                    visit(node);
                }
            });
        });
    }
};

/// The boxes that the game has given, kept for the floor that refreshes find later. The last
/// counts.
class GroundCosts {
public:
    const std::vector<CostBox>& boxes() const { return m_boxes; }

    /// Drops those that no longer count, so that painting the same ground again takes no more room.
    void paint(const Graph& graph, const CostBox& added) {
        m_boxes.reserve(m_boxes.size() + 1);
        std::erase_if(m_boxes, [&](const CostBox& old) {
            const Box both = added.box.joined(old.box);
            return both.low == added.box.low && both.high == added.box.high;
        });
        const auto overlaps = [&](const CostBox& old) {
            return old.reach(graph).gap_squared(added.reach(graph)) == 0.0;
        };
        if (added.factor != 1.0F || std::any_of(m_boxes.begin(), m_boxes.end(), overlaps)) {
            m_boxes.push_back(added);
        }
    }

    float factor_at(const Graph& graph, NodeId node) const {
        const auto last =
            std::find_if(m_boxes.rbegin(), m_boxes.rend(), [&](const CostBox& painted) {
                return painted.reach(graph).gap_squared(Box::around(graph.point(node))) == 0.0;
            });
        return last == m_boxes.rend() ? 1.0F : last->factor;
    }

private:
    std::vector<CostBox> m_boxes;
};

/// Half of a step is on the ground of each end.
inline std::uint16_t cost_over(std::uint16_t cost, float factor, float other_factor) {
    return cost == Link::no_way ? cost : link_cost(cost * (double{factor} + other_factor) / 2.0);
}

} // namespace skulk::detail
