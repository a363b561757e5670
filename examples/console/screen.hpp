#pragma once

#include "console/terminal.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace console {

/// A column and a row, on the screen or on a map. (0, 0) is the top left.
struct Point {
    int x = 0;
    int y = 0;

    bool operator==(const Point&) const = default;
};

/// Shown as the nearest of the 256 colours that every terminal has.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const Colour&) const = default;
};

/// A colour left out is the terminal's own. Without colour, only `bold` and `inverse` show.
struct Style {
    std::optional<Colour> ink{};
    std::optional<Colour> paper{};
    bool bold = false;
    bool inverse = false;

    bool operator==(const Style&) const = default;
};

struct Cell {
    /// Printable ASCII, which is one column wide everywhere. Anything else shows as `?`.
    char glyph = ' ';
    Style style{};

    bool operator==(const Cell&) const = default;
};

/// False if the user has set NO_COLOR (https://no-color.org).
bool wants_colour();

/// A grid of cells to draw a frame in. Drawing off the edge is harmless. It does no output itself,
/// so a game's drawing can be tested with no terminal.
class Screen {
public:
    explicit Screen(bool has_colour = wants_colour()) : m_has_colour{has_colour} {}

    bool has_colour() const { return m_has_colour; }
    Size size() const { return m_size; }

    /// Starts a blank frame.
    void clear(Size size);

    /// What this frame has at `point`; a blank if that is off the screen.
    Cell at(Point point) const;

    void put(Point point, Cell cell);

    /// Writes one line of any text, and returns the point after it. Each character that is not
    /// printable ASCII shows as `?`.
    Point print(Point start, std::string_view text, const Style& style = {});

    /// The ANSI codes that turn the frame last shown into this one, which then counts as shown.
    std::string take_changes();

    /// Makes the next `take_changes` draw everything.
    void forget_shown() { m_shown.clear(); }

private:
    std::optional<std::size_t> index_of(Point point) const;

    bool m_has_colour;
    Size m_size;
    std::vector<Cell> m_cells;
    std::vector<Cell> m_shown;
};

} // namespace console
