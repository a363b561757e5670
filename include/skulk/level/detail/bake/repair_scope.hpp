#pragma once

// The read and write set of a transaction: two repairs whose scopes are apart may end in any order.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/shapes.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// What a repair has read so far, and what it will write.
struct RepairScope {
    /// A local box round the change and the nodes that it has looked at.
    Box zone;
    /// Where the nodes are whose ids it will use for other places.
    std::vector<Point> reused = {};
    /// Those that it has begun pages for, in rising order.
    std::vector<std::uint32_t> blocks = {};

    bool touches(const RepairScope& other, const Graph& graph) const {
        const Box level = graph.nodes().bounds();
        const double reach = graph.local_sight_range() + 2.0 * probing_reach;
        // No ray crosses a box that lies outside all the floor.
        const bool may_share_rays = is_near(zone, other.zone, reach) &&
                                    is_near(zone, level.joined(other.zone), probing_reach) &&
                                    is_near(other.zone, level.joined(zone), probing_reach);
        const auto is_shared = [&](std::uint32_t block) {
            return std::binary_search(other.blocks.begin(), other.blocks.end(), block);
        };
        return may_share_rays || takes_from(other) || other.takes_from(*this) ||
               std::any_of(blocks.begin(), blocks.end(), is_shared);
    }

private:
    /// In spacings: the gap search from a node reads no node that is further off.
    static constexpr double probing_reach = 5.0;

    static bool is_near(const Box& first, const Box& second, double reach) {
        return first.gap_squared(second) <= reach * reach;
    }

    bool takes_from(const RepairScope& other) const {
        return std::any_of(reused.begin(), reused.end(), [&](const Point& point) {
            return is_near(Box::around(point), other.zone, probing_reach);
        });
    }
};

} // namespace skulk::detail
