#include "console/shading.hpp"

#include <algorithm>
#include <cstddef>

namespace console {

Cell shade(const Screen& screen, const ColourScale& scale, float value) {
    // Unlike std::clamp, this turns NaN into 0.
    value = value > 0.0F ? std::min(value, 1.0F) : 0.0F;
    if (screen.has_colour()) {
        return {.style = {.paper = scale(value)}};
    }
    constexpr std::string_view ramp = " .:;*%&";
    const auto step = static_cast<std::size_t>(value * static_cast<float>(ramp.size()));
    return {.glyph = ramp[std::min(step, ramp.size() - 1)]};
}

Point draw_legend(Screen& screen, Point start, const ColourScale& scale, std::string_view low,
                  std::string_view high) {
    constexpr int width = 14;
    Point cursor = screen.print(screen.print(start, low), " [");
    for (int step = 0; step < width; ++step, ++cursor.x) {
        screen.put(cursor, shade(screen, scale, static_cast<float>(step) / (width - 1)));
    }
    return screen.print(screen.print(cursor, "] "), high);
}

} // namespace console
