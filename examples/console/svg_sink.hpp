#pragma once

#include "console/text.hpp"

#include <skulk/debug/draw_sink.hpp>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/vec2.hpp>

#include <span>
#include <string>
#include <string_view>

namespace console {

/// Any text as the content of an SVG element.
inline std::string svg_text(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        const bool is_markup = letter == '<' || letter == '>' || letter == '&';
        escaped += is_markup ? fmt::format("&#{};", int{letter}) : std::string{letter};
    }
    return escaped;
}

inline std::string svg_colour(skulk::Colour colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

/// A `skulk::DrawSink` that writes SVG, for a 2D world with characters about one unit wide.
class SvgSink {
public:
    static constexpr skulk::Colour background{16, 20, 31};

    /// Shows the world between two corners.
    SvgSink(glm::vec2 low, glm::vec2 high) : m_low{low}, m_high{high} {}

    void point(glm::vec2 at, float size, skulk::Colour colour) {
        box(at - size / 2.0F, glm::vec2{size}, colour);
    }

    void line(glm::vec2 from, glm::vec2 to, skulk::Colour colour) {
        if (colour != m_line_colour) {
            end_lines();
        }
        m_line_colour = colour;
        if (shows(glm::min(from, to), glm::max(from, to))) {
            m_lines += fmt::format("M{:g} {:g}L{:g} {:g}", from.x, from.y, to.x, to.y);
        }
    }

    void fan(std::span<const glm::vec2> corners, skulk::Colour colour) {
        std::string points;
        for (const glm::vec2 corner : corners) {
            points += fmt::format("{:.2f},{:.2f} ", corner.x, corner.y);
        }
        add(fmt::format(R"(<polygon points="{}" fill="{}" fill-opacity=".45"/>)", points,
                        svg_colour(colour)));
    }

    void label(glm::vec2 at, std::string_view text) {
        add(fmt::format(R"(<text x="{:.2f}" y="{:.2f}" font-size=".5" fill="#fff" stroke="{}" )"
                        R"(stroke-width=".16" paint-order="stroke">{}</text>)",
                        at.x, at.y - 0.45F, svg_colour(background), svg_text(text)));
    }

    // skulk needs only the calls above. These two are for the game's own scenery and characters.

    void box(glm::vec2 corner, glm::vec2 size, skulk::Colour colour) {
        if (shows(corner, corner + size)) {
            add(fmt::format(R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="{}"/>)",
                            corner.x, corner.y, size.x, size.y, svg_colour(colour)));
        }
    }

    void token(glm::vec2 at, char letter, skulk::Colour colour) {
        add(fmt::format(R"svg(<g transform="translate({0:.2f} {1:.2f})"><circle r=".55" )svg"
                        R"(fill="{2}" stroke="{3}" stroke-width=".12"/><text y=".25" )"
                        R"(font-size=".7" font-weight="bold" fill="{3}">{4}</text></g>)",
                        at.x, at.y, svg_colour(colour), svg_colour(background),
                        svg_text({&letter, 1})));
    }

    glm::vec2 size() const { return m_high - m_low; }

    /// An `<svg>` element that is `pixels` in size. It is a whole file, or can go inside another.
    std::string finish(glm::vec2 pixels) {
        end_lines();
        return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" )"
                           R"(viewBox="{} {} {} {}" font-family="sans-serif" text-anchor="middle" )"
                           R"(stroke-linecap="round" stroke-linejoin="round">)"
                           "\n<style>rect {{ shape-rendering: crispEdges }}</style>\n{}</svg>\n",
                           pixels.x, pixels.y, m_low.x, m_low.y, size().x, size().y, m_elements);
    }

private:
    bool shows(glm::vec2 low, glm::vec2 high) const {
        return high.x > m_low.x && high.y > m_low.y && low.x < m_high.x && low.y < m_high.y;
    }

    void add(const std::string& element) {
        end_lines();
        m_elements += element + '\n';
    }

    /// A run of lines becomes one path, with a dark edge that sets it off from any colour.
    void end_lines() {
        if (!m_lines.empty()) {
            m_elements += fmt::format(R"(<path d="{0}" stroke="{1}" stroke-width=".24"/>)"
                                      R"(<path d="{0}" stroke="{2}" stroke-width=".12"/>)"
                                      "\n",
                                      m_lines, svg_colour(background), svg_colour(m_line_colour));
            m_lines.clear();
        }
    }

    glm::vec2 m_low;
    glm::vec2 m_high;
    std::string m_elements;
    std::string m_lines;
    skulk::Colour m_line_colour;
};

} // namespace console
