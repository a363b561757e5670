#pragma once

// Grid traversal (Amanatides and Woo, 1987) for one ray, and shadowcasting for many.

#include <skulk/world/tiles.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace skulk::detail {

/// A position on the tiles in fixed point, so that rays are exact and the same both ways.
struct TilePoint {
    static constexpr int fraction_bits = 16;
    static constexpr std::int64_t one = 1 << fraction_bits;

    /// `value` lies on the map. One on the line between two cells is nudged into its own.
    static std::int64_t fixed(float value) {
        const auto whole = static_cast<std::int64_t>(value * static_cast<float>(one));
        return whole % one == 0 ? whole + 1 : whole;
    }

    static TilePoint centre(int column, int row) {
        return {column * one + one / 2, row * one + one / 2};
    }

    int column() const { return static_cast<int>(x >> fraction_bits); }
    int row() const { return static_cast<int>(y >> fraction_bits); }
    bool is_centre() const { return x % one == one / 2 && y % one == one / 2; }

    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// Whether `is_open(offset)` holds for each cell that a segment touches, even at a corner. They are
/// asked in order, as offsets from the first in a grid whose rows are `row_step` apart.
template <std::predicate<std::ptrdiff_t> IsOpen>
bool traverse(TilePoint from, TilePoint to, std::ptrdiff_t row_step, IsOpen is_open) {
    constexpr std::int64_t one = TilePoint::one;
    const std::int64_t width = std::abs(to.x - from.x);
    const std::int64_t height = std::abs(to.y - from.y);
    const std::ptrdiff_t step_x = to.x > from.x ? 1 : -1;
    const std::ptrdiff_t step_y = to.y > from.y ? row_step : -row_step;
    const std::int64_t gap_x = to.x > from.x ? one - from.x % one : from.x % one;
    const std::int64_t gap_y = to.y > from.y ? one - from.y % one : from.y % one;

    // Negative when the segment crosses into the next column before the next row.
    std::int64_t lead = gap_x * height - gap_y * width;
    const std::ptrdiff_t last = (to.row() - from.row()) * row_step + to.column() - from.column();
    for (std::ptrdiff_t cell = 0; is_open(cell);) {
        if (cell == last) {
            return true;
        }
        if (lead == 0 && !is_open(cell + step_x)) {
            return false;
        }
        const bool is_across = lead < 0;
        cell += is_across ? step_x : step_y;
        lead += is_across ? one * height : -one * width;
    }
    return false;
}

/// Whether a segment touches no tile that `Blocks`.
template <bool (*Blocks)(Tile)>
bool is_clear(const Tiles& tiles, TilePoint from, TilePoint to) {
    const Tile* const first = &tiles.at(from.column(), from.row());
    return traverse(from, to, tiles.row_step(),
                    [first](std::ptrdiff_t cell) { return !Blocks(first[cell]); });
}

/// The cell centres in sight of one cell's centre, by shadowcasting with exact slopes. It agrees
/// with `is_clear` on every cell.
class Shadows {
public:
    /// Covers the cells from `low` to `high`, which include the eye's.
    Shadows(const Tiles& tiles, TilePoint eye, TilePoint low, TilePoint high)
        : m_left{low.column()}, m_top{low.row()}, m_width{high.column() - m_left + 1},
          m_lit(static_cast<std::size_t>(m_width * (high.row() - m_top + 1))) {
        const int x = eye.column();
        const int y = eye.row();
        const Tile* const tile = &tiles.at(x, y);
        if (blocks_sight(*tile)) {
            return;
        }
        m_lit[offset(x, y)] = 1;
        const Way right{1, 1, high.column() - x};
        const Way left{-1, -1, x - m_left};
        const Way down{tiles.row_step(), m_width, high.row() - y};
        const Way up{-tiles.row_step(), -m_width, y - m_top};
        for (const Way& across : {left, right}) {
            for (const Way& along : {up, down}) {
                cast({tile, &m_lit[offset(x, y)], across, along});
                cast({tile, &m_lit[offset(x, y)], along, across});
            }
        }
    }

    bool is_lit(TilePoint cell) const { return m_lit[offset(cell.column(), cell.row())] != 0; }

private:
    struct Way {
        std::ptrdiff_t tile_step;
        std::ptrdiff_t lit_step;
        int reach;
    };
    struct Octant {
        const Tile* eye;
        std::uint8_t* lit;
        Way forward;
        Way sideways;
    };
    struct Slope {
        int rise;
        int run;
        bool operator<(Slope other) const { return rise * other.run < other.rise * run; }
    };
    /// The light strictly between two slopes, as it reaches a depth.
    struct Beam {
        int depth;
        Slope low;
        Slope high;
    };

    std::size_t offset(int x, int y) const {
        return static_cast<std::size_t>((y - m_top) * m_width + x - m_left);
    }

    void cast(const Octant& octant) {
        // A wall beside the eye touches the diagonal.
        const bool is_diagonal_dark = blocks_sight(octant.eye[octant.sideways.tile_step]);
        m_beams.push_back({1, {-1, 1}, {is_diagonal_dark ? 1 : 2, 1}});
        while (!m_beams.empty()) {
            Beam beam = m_beams.back();
            m_beams.pop_back();
            for (; beam.depth <= octant.forward.reach && beam.low < beam.high; ++beam.depth) {
                cross_row(octant, beam);
            }
        }
    }

    /// Lights one row of cells, and narrows or splits the beam at the walls in it.
    void cross_row(const Octant& octant, Beam& beam) {
        const int depth = beam.depth;
        const Tile* const tiles = octant.eye + depth * octant.forward.tile_step;
        std::uint8_t* const lit = octant.lit + depth * octant.forward.lit_step;
        const auto is_wall = [&](int side) {
            return blocks_sight(tiles[side * octant.sideways.tile_step]);
        };
        const int first_lit = beam.low.rise < 0 ? 0 : beam.low.rise * depth / beam.low.run + 1;
        const int last_lit = (std::min)(depth, (beam.high.rise * depth - 1) / beam.high.run);
        const int last = (std::min)(last_lit + 2, octant.sideways.reach);
        for (int side = (std::max)(first_lit - 2, 0); side <= last; ++side) {
            if (is_wall(side)) {
                const Slope below{2 * side - 1, 2 * depth + 1};
                const Slope above{2 * side + 1, 2 * depth - 1};
                if (side > 0 && beam.low < below && beam.low < beam.high) {
                    m_beams.push_back({depth + 1, beam.low, (std::min)(below, beam.high)});
                }
                beam.low = (std::max)(beam.low, above);
            } else if (side >= first_lit && side <= last_lit &&
                       (side != depth || !is_wall(side - 1))) {
                lit[side * octant.sideways.lit_step] = 1;
            }
        }
        if (!(beam.low < Slope{1, 1})) {
            beam.high = beam.low;
        }
    }

    int m_left;
    int m_top;
    int m_width;
    std::vector<std::uint8_t> m_lit;
    std::vector<Beam> m_beams;
};

} // namespace skulk::detail
