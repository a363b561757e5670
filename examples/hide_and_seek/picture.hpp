#pragma once

#include "console/grid_picture.hpp"
#include "hide_and_seek/layer.hpp"
#include "hide_and_seek/scene.hpp"

#include <skulk/debug/draw_agents.hpp>
#include <skulk/debug/draw_level.hpp>
#include <skulk/debug/draw_maps.hpp>

#include <string>

namespace hide_and_seek {

/// A scene as an SVG file, by skulk's debug drawing.
inline std::string picture_of(const Scene& scene, Layer layer) {
    const console::GridLevel& level = scene.arena.level;
    console::SvgSink sink = console::begin_picture(level.world(), scene.focus);
    switch (layer) {
    case Layer::heat:
        skulk::draw_heat(sink, level, scene.party.heat());
        break;
    case Layer::belief:
        skulk::draw_belief(sink, level, scene.party.belief());
        break;
    case Layer::kinds:
        skulk::draw_kinds(sink, level, scene.arena.classifier);
        break;
    case Layer::nodes:
        skulk::draw_links(sink, level);
        skulk::draw_nodes(sink, level);
        break;
    }

    const LayerText& text = text_of(layer);
    if (layer == Layer::kinds || layer == Layer::nodes) {
        return console::finish_picture(
            sink, {fmt::format("{} nodes", level.node_count()), text.low, text.high});
    }
    if (scene.has_plans) {
        skulk::draw_seekers(sink, level, scene.party);
    } else if (!scene.views.empty()) {
        skulk::draw_view_cone(sink, level, scene.views.front());
    }
    for (const Token& token : scene.tokens) {
        sink.token(token.position, token.letter, token.colour);
    }
    return console::finish_picture(sink, {scene.activity, text.low, text.high});
}

} // namespace hide_and_seek
