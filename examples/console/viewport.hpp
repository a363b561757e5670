#pragma once

#include "console/screen.hpp"

#include <concepts>

namespace console {

/// A window on a map that may be larger than the screen. A tile takes two columns, which makes it
/// about square, unless one column each would show the map's whole width and two would not.
class Viewport {
public:
    /// `map` is in tiles.
    explicit Viewport(Size map) : m_map{map} {}

    /// Call once a frame, before drawing. Puts the window at `corner` with the size `area`, both in
    /// screen cells, and scrolls just enough to keep the tile `focus` away from its edges.
    void follow(Point focus, Point corner, Size area);

    /// Draws `cell_at(tile)` for each tile in view, with the glyph in each of the tile's columns.
    template <std::invocable<Point> CellAt>
    void draw_tiles(Screen& screen, const CellAt& cell_at) const {
        for (int y = m_first.y; y < m_first.y + m_view.rows; ++y) {
            for (int x = m_first.x; x < m_first.x + m_view.columns; ++x) {
                fill(screen, {x, y}, cell_at(Point{x, y}));
            }
        }
    }

    /// Draws a marker, such as a character, over `tile` if that is in view. A marker with no paper
    /// of its own keeps the tile's.
    void draw_marker(Screen& screen, Point tile, Cell marker) const;

    bool shows(Point tile) const;

private:
    Point on_screen(Point tile) const;
    void fill(Screen& screen, Point tile, const Cell& cell) const;

    Size m_map;
    Point m_corner;
    int m_tile_width = 2;
    /// The tiles in view: the top left one, and how many.
    Point m_first;
    Size m_view;
};

} // namespace console
