#pragma once

#include "console/grid_picture.hpp"
#include "skirmish/layers.hpp"
#include "skirmish/sides.hpp"

#include <skulk/debug/draw_level.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>

namespace skirmish {

/// One side's paths in white, and everyone's lines of fire in pink.
inline void draw_plans(console::SvgSink& sink, const GridFight& fight, std::size_t side) {
    for (const GridSquad& squad : fight.squads()) {
        const auto& path = squad.plan.waypoints;
        if (squad.is_in_fight() && squad.plan.fires()) {
            sink.line(squad.position, fight.squads()[*squad.plan.target].position,
                      skulk::ink::accent);
        } else if (squad.is_in_fight() && squad.side == side) {
            for (std::size_t index = 1; index < path.size(); ++index) {
                sink.line(path[index - 1], path[index], skulk::ink::plain);
            }
        }
    }
}

/// The fight as one side sees it, as an SVG file.
inline std::string picture_of(const GridFight& fight, std::size_t side, Layer layer) {
    console::SvgSink sink =
        console::begin_picture(fight.level().world(), fight.squads()[side * army.size()].position);
    skulk::draw_values(sink, fight.level(), [&](skulk::NodeId node) {
        return layer_value(fight.tactics(side), layer, node);
    });
    draw_plans(sink, fight, side);
    for (std::size_t index = 0; index < fight.squads().size(); ++index) {
        if (const GridSquad& squad = fight.squads()[index]; squad.is_in_fight()) {
            const auto [red, green, blue] = side_looks.at(squad.side).colour;
            sink.token(squad.position, is_panicked(squad.plan.morale) ? '!' : glyph_of(index),
                       {red, green, blue});
        }
    }
    const LayerText& text = layer_texts.at(skulk::index_of(layer));
    return console::finish_picture(
        sink, {fmt::format("Turn {}: {}'s {}", fight.turn(), side_looks.at(side).name, text.name),
               text.low, text.high});
}

/// Plays on to the turning point of a fight, which is its first panic.
inline GridFight at_first_panic(GridFight fight) {
    const auto panics = [](const GridSquad& squad) { return is_panicked(squad.plan.morale); };
    while (!fight.is_over() && std::ranges::none_of(fight.squads(), panics)) {
        fight.play_turn();
    }
    return fight;
}

} // namespace skirmish
