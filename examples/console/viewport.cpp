#include "console/viewport.hpp"

#include <algorithm>

namespace console {
namespace {

/// The first tile in view along one axis.
int scroll(int first, int focus, int in_view, int in_map) {
    const int margin = in_view / 3;
    first = std::min(std::max(first, focus + margin + 1 - in_view), focus - margin);
    return std::clamp(first, 0, in_map - in_view);
}

} // namespace

void Viewport::follow(Point focus, Point corner, Size area) {
    const bool fits_only_narrow = m_map.columns <= area.columns && 2 * m_map.columns > area.columns;
    m_corner = corner;
    m_tile_width = fits_only_narrow ? 1 : 2;
    m_view = {.columns = std::clamp(area.columns / m_tile_width, 0, m_map.columns),
              .rows = std::clamp(area.rows, 0, m_map.rows)};
    m_first = {.x = scroll(m_first.x, focus.x, m_view.columns, m_map.columns),
               .y = scroll(m_first.y, focus.y, m_view.rows, m_map.rows)};
}

void Viewport::draw_marker(Screen& screen, Point tile, Cell marker) const {
    if (!shows(tile)) {
        return;
    }
    if (!marker.style.paper) {
        marker.style.paper = screen.at(on_screen(tile)).style.paper;
    }
    fill(screen, tile, {.glyph = ' ', .style = marker.style});
    screen.put(on_screen(tile), marker);
}

bool Viewport::shows(Point tile) const {
    return tile.x >= m_first.x && tile.x < m_first.x + m_view.columns && tile.y >= m_first.y &&
           tile.y < m_first.y + m_view.rows;
}

Point Viewport::on_screen(Point tile) const {
    return {m_corner.x + (tile.x - m_first.x) * m_tile_width, m_corner.y + tile.y - m_first.y};
}

void Viewport::fill(Screen& screen, Point tile, const Cell& cell) const {
    const Point start = on_screen(tile);
    for (int column = 0; column < m_tile_width; ++column) {
        screen.put({start.x + column, start.y}, cell);
    }
}

} // namespace console
