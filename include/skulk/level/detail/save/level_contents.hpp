#pragma once

#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A level apart from any graph or world, as a save holds it.
struct LevelContents {
    LevelConfig config;
    std::uint32_t baked_count = 0;
    std::vector<Point> points;
    std::vector<Mask> walkable;
    std::vector<Page<Link>> links;
    std::vector<Page<Patch>> sight;

    bool is_walkable(NodeId node) const { return (walkable[block_of(node)] & bit_of(node)) != 0; }
};

/// In order, not free, and the same from the other end.
inline bool has_sound_links(const std::vector<Page<Link>>& pages, NodeId node) {
    std::int64_t last = -1;
    for (const Link& link : row_of(pages, node)) {
        const auto back = row_of(pages, link.other);
        if (std::exchange(last, index_of(link.other)) >= index_of(link.other) ||
            link.other == node || link.cost_out == 0 ||
            !std::binary_search(back.begin(), back.end(),
                                Link{node, link.cost_back, link.cost_out})) {
            return false;
        }
    }
    return true;
}

inline bool has_sound_sight(const LevelContents& level, NodeId node) {
    std::int64_t last = -1;
    for (const Patch patch : row_of(level.sight, node)) {
        if (std::exchange(last, patch.block()) >= patch.block() ||
            patch.block() >= level.walkable.size() ||
            (patch.mask() & ~level.walkable[patch.block()]) != 0) {
            return false;
        }
    }
    return true;
}

/// Whether contents that were read hold all that a graph relies on.
inline bool is_sound_level(const LevelContents& level) {
    const LevelConfig& plan = level.config;
    const auto count = static_cast<std::uint32_t>(level.points.size());
    const std::size_t blocks = blocks_for(count);
    const bool is_shaped = level.baked_count > 0 && level.walkable.size() == blocks &&
                           level.links.size() == blocks && level.sight.size() == blocks &&
                           level.walkable.back() >> ((count - 1) % block_size) <= 1 &&
                           (!plan.has_waypoints() ||
                            (plan.given_links.size() == blocks && count == level.baked_count));
    const bool is_planned =
        validate(plan) && is_between(plan.cost_unit, 1e-9, 1e12) &&
        is_between(plan.least_cost_per_spacing, 0.0, cost_per_spacing) &&
        is_between(plan.lookup_rings, 1, most_lookup_rings) &&
        std::all_of(level.points.begin(), level.points.end(), [&](const Point& point) {
            return glm::length(plan.frame.local(point)) <= 2e8;
        });
    if (!is_shaped || !is_planned) {
        return false;
    }
    for (std::uint32_t index = 0; index < blocks * block_size; ++index) {
        const NodeId node{index};
        const bool is_blank =
            row_of(level.links, node).empty() && row_of(level.sight, node).empty();
        if ((!level.is_walkable(node) && !is_blank) || !has_sound_links(level.links, node) ||
            !has_sound_sight(level, node) ||
            (plan.has_waypoints() && !has_sound_links(plan.given_links, node))) {
            return false;
        }
    }
    return true;
}

} // namespace skulk::detail
