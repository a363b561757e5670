#pragma once

#include "console/files.hpp"
#include "console/svg_sink.hpp"
#include "console/text.hpp"

#include <skulk/core/result.hpp>
#include <skulk/world/grid_world.hpp>

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace console {

/// Draws one tile that cannot be walked on. A wall has a rim towards the floor.
inline void draw_obstacle(SvgSink& sink, const skulk::GridWorld& world, glm::ivec2 cell) {
    const auto is_wall = [&](glm::ivec2 step) {
        return world.tile(cell.x + step.x, cell.y + step.y) == skulk::Tile::wall;
    };
    const glm::vec2 centre = skulk::GridWorld::centre(cell.x, cell.y);
    const auto centred_box = [&](glm::vec2 at, glm::vec2 size, skulk::Colour colour) {
        sink.box(at - size / 2.0F, size, colour);
    };
    if (is_wall({0, 0})) {
        sink.point(centre, 1.0F, SvgSink::background);
        for (const glm::ivec2 step : {glm::ivec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            if (!is_wall(step)) {
                centred_box(centre + 0.45F * glm::vec2{step},
                            1.0F - 0.9F * glm::vec2{glm::abs(step)}, {118, 132, 165});
            }
        }
        return;
    }
    const bool is_glass = world.tile(cell.x, cell.y) == skulk::Tile::glass;
    const float depth = is_glass ? 0.2F : 0.6F;
    const bool lies_across = skulk::blocks_walking(world.tile(cell.x - 1, cell.y)) ||
                             skulk::blocks_walking(world.tile(cell.x + 1, cell.y));
    centred_box(centre, lies_across ? glm::vec2{1, depth} : glm::vec2{depth, 1},
                is_glass ? skulk::Colour{150, 205, 230} : skulk::Colour{205, 120, 60});
}

/// Starts a picture with the floor, walls, glass and shut doors. Of a large map it shows the 200 by
/// 200 cells round `focus`.
inline SvgSink begin_picture(const skulk::GridWorld& world, glm::vec2 focus) {
    const glm::ivec2 whole{world.width(), world.height()};
    const glm::ivec2 size = glm::min(whole, 200);
    const glm::ivec2 low = glm::clamp(glm::ivec2{focus} - size / 2, glm::ivec2{0}, whole - size);
    SvgSink sink{low, low + size};
    sink.box(low, size, {38, 45, 64});
    for (int y = low.y; y < low.y + size.y; ++y) {
        for (int x = low.x; x < low.x + size.x; ++x) {
            if (skulk::blocks_walking(world.tile(x, y))) {
                draw_obstacle(sink, world, {x, y});
            }
        }
    }
    return sink;
}

/// What stands under a picture. `low` and `high` name the ends of the colour scale, if it has one.
struct Caption {
    std::string text;
    std::string_view low;
    std::string_view high;
};

/// A whole SVG file.
inline std::string finish_picture(SvgSink& sink, const Caption& caption) {
    constexpr float width = 800.0F;
    const float height = std::min(width * sink.size().y / sink.size().x, width);
    std::string legend;
    if (!caption.low.empty()) {
        legend = fmt::format(R"(<text x="622" text-anchor="end">{}</text><text x="722">{}</text>)",
                             svg_text(caption.low), svg_text(caption.high));
        for (int step = 0; step < 21; ++step) {
            legend += fmt::format(R"(<rect x="{}" y="-10" width="4" height="10" fill="{}"/>)",
                                  630 + 4 * step,
                                  svg_colour(skulk::colour_of(static_cast<float>(step) / 20.0F)));
        }
    }
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
        R"(viewBox="0 0 {0} {1}"><rect width="100%" height="100%" fill="{2}"/>)"
        "\n{3}"
        R"svg(<g transform="translate(0 {4})" font-family="sans-serif" )svg"
        R"(font-size="13" fill="#c9d1e3"><text x="20" xml:space="preserve">{5}</text>{6}</g></svg>)"
        "\n",
        width, height + 30.0F, svg_colour(SvgSink::background), sink.finish({width, height}),
        height + 16.0F, svg_text(caption.text), legend);
}

/// An error's message names the file, and is safe to print.
inline skulk::Status write_picture(const std::string& path, std::string_view svg) {
    if (const std::error_code fault = replace_file(path, svg)) {
        return skulk::Error{skulk::ErrorCode::bad_value,
                            printable(fmt::format("cannot write the picture {}: {}; name a file in "
                                                  "a folder that you can write to",
                                                  path, fault.message()))};
    }
    return {};
}

} // namespace console
