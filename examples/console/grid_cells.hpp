#pragma once

#include "console/screen.hpp"

#include <skulk/debug/colour.hpp>
#include <skulk/world/grid_world.hpp>

#include <cmath>
#include <optional>

namespace console {

/// skulk's colour scale, for `shade` and `draw_legend`. It has six steps, as a terminal's palette
/// turns the colours between them green or pink.
inline Colour heat_colour(float value) {
    const skulk::Colour colour = skulk::colour_of(std::round(value * 5.0F) / 5.0F);
    return {colour.red, colour.green, colour.blue};
}

inline Point tile_of(glm::vec2 position) {
    return {static_cast<int>(position.x), static_cast<int>(position.y)};
}

/// How a tile looks if it cannot be walked on.
inline std::optional<Cell> obstacle_cell(skulk::Tile tile) {
    const Style stone{.ink = Colour{88, 88, 88}, .paper = Colour{28, 28, 28}};
    const Style fitting{.ink = Colour{215, 215, 215}, .paper = stone.paper};
    switch (tile) {
    case skulk::Tile::wall:
        return Cell{'#', stone};
    case skulk::Tile::door:
        return Cell{'+', fitting};
    case skulk::Tile::glass:
        return Cell{'=', fitting};
    default:
        return std::nullopt;
    }
}

} // namespace console
