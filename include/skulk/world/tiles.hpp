#pragma once

#include <skulk/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace skulk {

enum class Tile : std::uint8_t {
    floor,
    open_door,
    glass, ///< Blocks walking but not sight.
    door,  ///< Shut: blocks both.
    wall,
};

constexpr bool blocks_walking(Tile tile) {
    return tile >= Tile::glass;
}

constexpr bool blocks_sight(Tile tile) {
    return tile >= Tile::door;
}

namespace detail {

/// A rectangle of tiles inside a ring of wall, so that a scan needs no test for the edge.
class Tiles {
public:
    static constexpr int greatest_side = 16'384;

    /// All wall.
    static Result<Tiles> of_size(std::int64_t width, std::int64_t height) {
        if (width < 1 || height < 1 || width > greatest_side || height > greatest_side) {
            return Error{width < 1 || height < 1 ? ErrorCode::bad_value : ErrorCode::over_limit,
                         "the map is " + std::to_string(width) + " by " + std::to_string(height) +
                             " cells; each side must be from 1 to " +
                             std::to_string(greatest_side)};
        }
        return Tiles{static_cast<int>(width), static_cast<int>(height)};
    }

    int width() const { return m_width; }
    int height() const { return m_height; }
    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < m_width && y < m_height; }

    /// How far apart the tiles of two rows are stored.
    std::ptrdiff_t row_step() const { return m_width + 2; }
    const Tile& at(int x, int y) const { return m_tiles[offset(x, y)]; }
    Tile& at(int x, int y) { return m_tiles[offset(x, y)]; }

private:
    Tiles(int width, int height)
        : m_width{width}, m_height{height}, m_tiles(offset(width, height) + 1, Tile::wall) {}

    std::size_t offset(int x, int y) const {
        return static_cast<std::size_t>((y + 1) * row_step() + x + 1);
    }

    int m_width;
    int m_height;
    std::vector<Tile> m_tiles;
};

} // namespace detail
} // namespace skulk
