#include "console/screen.hpp"

#include "console/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace console {
namespace {

int squared_error(Colour colour, int red, int green, int blue) {
    const auto square = [](int value) { return value * value; };
    return square(colour.red - red) + square(colour.green - green) + square(colour.blue - blue);
}

/// The palette has a 6x6x6 cube from index 16, and 24 greys from index 232.
int palette_index(Colour colour) {
    const auto step = [](int value) { return value < 48 ? 0 : std::max(1, (value - 35) / 40); };
    const auto level = [](int index) { return index == 0 ? 0 : 55 + 40 * index; };
    const int red = step(colour.red);
    const int green = step(colour.green);
    const int blue = step(colour.blue);

    const int mean = (colour.red + colour.green + colour.blue) / 3;
    const int grey_step = std::clamp((mean - 3) / 10, 0, 23);
    const int grey = 8 + 10 * grey_step;

    const bool is_greyish = squared_error(colour, grey, grey, grey) <
                            squared_error(colour, level(red), level(green), level(blue));
    return is_greyish ? 232 + grey_step : 16 + 36 * red + 6 * green + blue;
}

std::string style_codes(const Style& style) {
    std::string codes =
        fmt::format("\x1b[0{}{}", style.bold ? ";1" : "", style.inverse ? ";7" : "");
    if (style.ink) {
        codes += fmt::format(";38;5;{}", palette_index(*style.ink));
    }
    if (style.paper) {
        codes += fmt::format(";48;5;{}", palette_index(*style.paper));
    }
    return codes + 'm';
}

} // namespace

bool wants_colour() {
    const char* const refusal = std::getenv("NO_COLOR");
    return refusal == nullptr || *refusal == '\0';
}

void Screen::clear(Size size) {
    if (size != m_size) {
        forget_shown();
    }
    m_size = size;
    m_cells.assign(static_cast<std::size_t>(size.columns) * static_cast<std::size_t>(size.rows),
                   {});
}

std::optional<std::size_t> Screen::index_of(Point point) const {
    if (point.x < 0 || point.x >= m_size.columns || point.y < 0 || point.y >= m_size.rows) {
        return std::nullopt;
    }
    return point.y * m_size.columns + point.x;
}

Cell Screen::at(Point point) const {
    const auto index = index_of(point);
    return index ? m_cells[*index] : Cell{};
}

void Screen::put(Point point, Cell cell) {
    if (cell.glyph < ' ' || cell.glyph > '~') {
        cell.glyph = '?';
    }
    if (!m_has_colour) {
        cell.style.ink.reset();
        cell.style.paper.reset();
    }
    if (const auto index = index_of(point)) {
        m_cells[*index] = cell;
    }
}

Point Screen::print(Point start, std::string_view text, const Style& style) {
    for (const char byte : printable(text)) {
        const bool continues_character = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
        if (!continues_character) {
            put(start, {.glyph = byte, .style = style});
            ++start.x;
        }
    }
    return start;
}

std::string Screen::take_changes() {
    std::string codes;
    if (m_shown.empty()) {
        codes = "\x1b[0m\x1b[2J";
        m_shown.resize(m_cells.size());
    }
    std::optional<Point> cursor;
    std::optional<Style> pen;
    std::size_t index = 0;
    for (int y = 0; y < m_size.rows; ++y) {
        for (int x = 0; x < m_size.columns; ++x, ++index) {
            const Cell& cell = m_cells[index];
            if (cell == m_shown[index]) {
                continue;
            }
            if (cursor != Point{x, y}) {
                codes += fmt::format("\x1b[{};{}H", y + 1, x + 1);
            }
            if (pen != cell.style) {
                codes += style_codes(cell.style);
            }
            codes += cell.glyph;
            cursor = Point{x + 1, y};
            pen = cell.style;
        }
    }
    m_shown = m_cells;
    return codes;
}

} // namespace console
