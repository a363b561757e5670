#pragma once

#include <skulk/debug/draw_sink.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/visibility_classifier.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace skulk {

/// A small point on each node, in `ink::accent` where something has covered it.
template <GameWorld World>
void draw_nodes(DrawSink<typename World::Position> auto& sink, const Level<World>& level) {
    for (std::uint32_t index = 0; index < level.node_count(); ++index) {
        const NodeId node{index};
        sink.point(level.position(node), level.spacing() / 4.0F,
                   level.is_walkable(node) ? ink::plain : ink::accent);
    }
}

/// A line for each link, in `ink::accent` where it leads one way only.
template <GameWorld World>
void draw_links(DrawSink<typename World::Position> auto& sink, const Level<World>& level) {
    for (std::uint32_t index = 0; index < level.node_count(); ++index) {
        const NodeId from{index};
        level.for_each_link(from, [&](NodeId to, float /*length*/) {
            bool leads_back = false;
            level.for_each_link(to, [&](NodeId next, float /*length*/) {
                leads_back = leads_back || next == from;
            });
            if (!leads_back || from < to) {
                sink.line(level.position(from), level.position(to),
                          leads_back ? ink::faint : ink::accent);
            }
        });
    }
}

/// Each door as its outline on the floor, crossed out while it is shut, and each link of the
/// game's. A one-way link has a point at its end.
template <GameWorld World>
void draw_passages(DrawSink<typename World::Position> auto& sink, const Level<World>& level) {
    using detail::Point;
    const auto axes = detail::axes_of(level);
    detail::api::for_each_door(
        detail::core_of(level), [&](const Point& low, const Point& high, bool is_open) {
            const std::array corners{axes.position(low), axes.position(Point{high.x, low.y, low.z}),
                                     axes.position(Point{high.x, high.y, low.z}),
                                     axes.position(Point{low.x, high.y, low.z})};
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                sink.line(corners[corner], corners[(corner + 1) % 4],
                          is_open ? ink::plain : ink::accent);
                if (!is_open && corner < 2) {
                    sink.line(corners[corner], corners[corner + 2], ink::accent);
                }
            }
        });
    detail::api::for_each_game_link(
        detail::core_of(level), [&](const Point& from, const Point& to, bool one_way) {
            sink.line(axes.position(from), axes.position(to), ink::view);
            if (one_way) {
                sink.point(axes.position(to), level.spacing() / 2.0F, ink::view);
            }
        });
}

/// Tiles the walkable nodes with `colour_of(value_at(node))`, but for those that have no value.
template <GameWorld World, std::invocable<NodeId> ValueAt>
void draw_values(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                 ValueAt value_at) {
    for (std::uint32_t index = 0; index < level.node_count(); ++index) {
        const NodeId node{index};
        if (!level.is_walkable(node)) {
            continue;
        }
        if (const std::optional<float> value = value_at(node)) {
            sink.point(level.position(node), level.spacing(), colour_of(*value));
        }
    }
}

/// Tiles the ground that costs more than its length, the brighter the dearer.
template <GameWorld World>
void draw_costs(DrawSink<typename World::Position> auto& sink, const Level<World>& level) {
    draw_values(sink, level, [&](NodeId node) {
        return level.cost(node) > 1.0F ? std::optional{1.0F - 1.0F / level.cost(node)}
                                       : std::nullopt;
    });
}

/// Where a kind of node lies on the colour scale: closed is dark, and open is bright.
constexpr float shade_of(NodeKind kind) {
    return kind == NodeKind::open ? 0.85F : 0.2F;
}

/// Open and closed nodes.
template <GameWorld World>
void draw_kinds(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                const VisibilityClassifier<World>& classifier) {
    draw_values(sink, level, [&](NodeId node) { return shade_of(classifier.kind(node)); });
}

/// Lines from each node to the next.
template <GameWorld World>
void draw_path(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
               std::span<const NodeId> nodes, Colour colour = ink::plain) {
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        sink.line(level.position(nodes[index - 1]), level.position(nodes[index]), colour);
    }
}

} // namespace skulk
