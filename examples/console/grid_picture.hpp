#pragma once

#include "console/files.hpp"
#include "console/svg_sink.hpp"
#include "console/text.hpp"

#include <skulk/core/result.hpp>
#include <skulk/world/grid_world.hpp>

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace console {

/// Starts a picture with the floor, walls, glass and doors. Of a large map it shows the 200 by 200
/// cells round `focus`.
inline SvgSink begin_picture(const skulk::GridWorld& world, glm::vec2 focus) {
    const glm::ivec2 whole{world.width(), world.height()};
    const glm::ivec2 size = glm::min(whole, 200);
    const glm::ivec2 low = glm::clamp(glm::ivec2{focus} - size / 2, glm::ivec2{0}, whole - size);
    SvgSink sink{low, low + size};
    sink.box(low, size, {36, 43, 61});
    for (int y = low.y; y < low.y + size.y; ++y) {
        for (int x = low.x; x < low.x + size.x; ++x) {
            const glm::vec2 centre = skulk::GridWorld::centre(x, y);
            const skulk::Tile tile = world.tile(x, y);
            if (skulk::blocks_walking(tile)) {
                sink.point(centre, 1.0F, {16, 20, 31});
            }
            if (tile == skulk::Tile::glass || tile == skulk::Tile::door) {
                const bool is_glass = tile == skulk::Tile::glass;
                const float depth = is_glass ? 0.2F : 0.5F;
                const bool lies_across = skulk::blocks_walking(world.tile(x - 1, y));
                const glm::vec2 pane = lies_across ? glm::vec2{1, depth} : glm::vec2{depth, 1};
                sink.box(centre - pane / 2.0F, pane,
                         is_glass ? skulk::Colour{150, 205, 230} : skulk::Colour{225, 130, 60});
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
    return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
                       R"(viewBox="0 0 {0} {1}"><rect width="100%" height="100%" fill="{2}"/>)"
                       "\n{3}"
                       R"svg(<g transform="translate(0 {4})" font-family="sans-serif" )svg"
                       R"(font-size="13" fill="#c9d1e3"><text x="20">{5}</text>{6}</g></svg>)"
                       "\n",
                       width, height + 30.0F, SvgSink::background, sink.finish({width, height}),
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
