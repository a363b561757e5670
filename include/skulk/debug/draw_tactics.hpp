#pragma once

#include <skulk/agents/tactics.hpp>
#include <skulk/debug/draw_maps.hpp>
#include <skulk/maps/influence_map.hpp>

#include <optional>

namespace skulk {

/// Brightest at `peak`, which is the map's largest value when left out.
template <GameWorld World>
void draw_influence(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                    const InfluenceMap<World>& influence,
                    std::optional<float> peak = std::nullopt) {
    draw_amounts(sink, level, [&](NodeId node) { return influence.at(node); }, peak);
}

/// The same for one side's threat.
template <GameWorld World>
void draw_threat(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                 const Tactics<World>& tactics, std::optional<float> peak = std::nullopt) {
    draw_amounts(sink, level, [&](NodeId node) { return tactics.threat(node); }, peak);
}

/// The same for its support.
template <GameWorld World>
void draw_support(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                  const Tactics<World>& tactics, std::optional<float> peak = std::nullopt) {
    draw_amounts(sink, level, [&](NodeId node) { return tactics.support(node); }, peak);
}

} // namespace skulk
