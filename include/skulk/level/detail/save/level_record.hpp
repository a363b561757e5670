#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/passages/passages.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A level apart from any world. Its links and sight are those with every door open.
struct LevelRecord {
    static constexpr std::uint32_t kind = save_tag("LEVL");
    static constexpr std::uint8_t version = 2;

    /// The baked nodes, then those that refreshes added.
    std::vector<Point> points;
    LevelConfig config;
    NodeSet walkable;
    std::vector<Page<Link>> links;
    std::vector<Page<Patch>> sight;
    PassagesRecord passages;
    /// When writing, its pages stand in for those above, as they are too large to copy.
    const Graph* graph = nullptr;

    static LevelRecord of(const Graph& level) {
        const Graph& graph = baked_of(level);
        const auto points = graph.nodes().points();
        return {{points.begin(), points.end()},
                graph.config(),
                graph.walkable(),
                {},
                {},
                passages_of(level),
                &graph};
    }

    void transfer(Archive& archive) {
        archive(points);
        archive.set_level(points.size(), 0);
        archive(config.frame, config.max_nodes, config.max_sight_bytes, config.cost_unit,
                config.least_cost_per_spacing, config.lookup_rings, config.given_links, walkable);
        archive(graph != nullptr ? const_cast<decltype(links)&>(graph->link_pages()) : links,
                graph != nullptr ? const_cast<decltype(sight)&>(graph->sight_pages()) : sight);
        if (archive.version() >= 2) {
            archive(config.estimate_sight, passages);
        }
    }

    bool is_walkable(NodeId node) const { return walkable.contains(node); }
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

inline bool has_sound_sight(const LevelRecord& level, NodeId node) {
    std::int64_t last = -1;
    for (const Patch patch : row_of(level.sight, node)) {
        if (std::exchange(last, patch.block()) >= patch.block() ||
            patch.block() >= level.walkable.block_count() ||
            (patch.mask() & ~level.walkable[patch.block()]) != 0) {
            return false;
        }
    }
    return true;
}

/// Whether a record that was read holds all that a graph relies on.
inline bool is_sound_level(const LevelRecord& level, std::uint32_t baked_count) {
    const LevelConfig& plan = level.config;
    const auto count = static_cast<std::uint32_t>(level.points.size());
    const std::uint32_t blocks = blocks_for(count);
    const bool is_shaped =
        baked_count > 0 && baked_count <= count && level.walkable.block_count() == blocks &&
        level.links.size() == blocks && level.sight.size() == blocks &&
        level.walkable[blocks - 1] >> ((count - 1) % block_size) <= 1 &&
        (!plan.has_waypoints() || (plan.given_links.size() == blocks && count == baked_count));
    const bool is_planned =
        validate(plan) && level.passages.fits(plan.frame) &&
        is_between(plan.cost_unit, 1e-9, 1e12) &&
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
