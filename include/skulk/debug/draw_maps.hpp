#pragma once

#include <skulk/debug/draw_level.hpp>
#include <skulk/maps/belief_map.hpp>
#include <skulk/maps/heat_map.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>

namespace skulk {

/// Where an amount lies on a colour scale that ends at `peak`; nothing if there is none of it. The
/// square root keeps small amounts visible.
inline std::optional<float> shade_of(float amount, float peak) {
    if (amount > 0.0F && peak > 0.0F) {
        return std::sqrt((std::min)(amount / peak, 1.0F));
    }
    return std::nullopt;
}

/// Tiles the nodes where `amount_at(node)` is above 0. The scale ends at `peak`, or else at the
/// largest amount.
template <GameWorld World, std::invocable<NodeId> AmountAt>
void draw_amounts(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                  AmountAt amount_at, std::optional<float> peak = std::nullopt) {
    float top = peak.value_or(0.0F);
    for (std::uint32_t index = 0; !peak && index < level.node_count(); ++index) {
        top = (std::max)(top, amount_at(NodeId{index}));
    }
    draw_values(sink, level, [&](NodeId node) { return shade_of(amount_at(node), top); });
}

/// Dark where just seen, and bright at full heat.
template <GameWorld World>
void draw_heat(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
               const HeatMap<World>& heat) {
    draw_values(sink, level, [&](NodeId node) { return heat.at(node); });
}

/// Brightest where the target is likeliest, and blank where it cannot be.
template <GameWorld World>
void draw_belief(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                 const BeliefMap<World>& belief) {
    draw_amounts(sink, level, [&](NodeId node) { return belief.at(node); });
}

} // namespace skulk
