#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/core/random.hpp>
#include <skulk/world/grid_world.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace skulk::bench {

enum class Layout : std::uint8_t { field, rooms, caves, maze, corridor };

inline constexpr std::array layouts{Layout::field, Layout::rooms, Layout::caves, Layout::maze,
                                    Layout::corridor};

constexpr std::string_view name_of(Layout layout) {
    constexpr std::array<std::string_view, 5> names{"field", "rooms", "caves", "maze", "corridor"};
    return names.at(index_of(layout));
}

/// Draws square maps from a seed.
class Mason {
public:
    /// The map has about `cells` cells of floor.
    static GridWorld build(Layout layout, std::uint32_t cells, std::uint64_t seed) {
        const auto sized = [&](double floor_share, int period, Tile fill) {
            const int periods =
                static_cast<int>(std::lround(std::sqrt(cells / floor_share) / period));
            return Mason{std::max(periods, 1) * period + 1, fill, seed};
        };
        switch (layout) {
        case Layout::field:
            return sized(0.92, 1, Tile::floor).field();
        case Layout::rooms:
            return sized(0.86, room_period, Tile::wall).rooms();
        case Layout::caves:
            return sized(0.65, 1, Tile::floor).caves();
        case Layout::maze:
            return sized(0.75, lane_period, Tile::wall).maze();
        default:
            return sized(0.75, lane_period, Tile::wall).corridor();
        }
    }

private:
    static constexpr int room_period = 12;
    static constexpr int lane_period = 4;

    Mason(int side, Tile fill, std::uint64_t seed)
        : m_side{side}, m_random{seed},
          m_world{*GridWorld::from_tiles(side, side, [&](int, int) { return fill; })} {}

    int below(int count) {
        return static_cast<int>(m_random.below(static_cast<std::uint32_t>(count)));
    }

    void paint(int left, int top, int width, int height, Tile tile) {
        for (int y = top; y < std::min(top + height, m_side); ++y) {
            for (int x = left; x < std::min(left + width, m_side); ++x) {
                m_world.set_tile(x, y, tile);
            }
        }
    }

    GridWorld field() {
        for (int crate = 0; crate < m_side * m_side / 75; ++crate) {
            const std::array box{below(m_side), below(m_side), 1 + below(4), 1 + below(4)};
            paint(box[0], box[1], box[2], box[3], Tile::wall);
        }
        return m_world;
    }

    GridWorld rooms() {
        constexpr int inside = room_period - 1;
        for (int y = 1; y < m_side; y += room_period) {
            for (int x = 1; x < m_side; x += room_period) {
                paint(x, y, inside, inside, Tile::floor);
                if (x > 1 && below(5) > 0) {
                    paint(x - 1, y + below(inside - 1), 1, 2, Tile::floor);
                }
                if (y > 1 && below(5) > 0) {
                    paint(x + below(inside - 1), y - 1, 2, 1, Tile::floor);
                }
            }
        }
        return m_world;
    }

    /// Noise, smoothed by letting each cell follow the majority round it.
    GridWorld caves() {
        m_world = *GridWorld::from_tiles(
            m_side, m_side, [&](int, int) { return below(100) < 44 ? Tile::wall : Tile::floor; });
        for (int pass = 0; pass < 5; ++pass) {
            m_world = *GridWorld::from_tiles(m_side, m_side, [&](int x, int y) {
                int walls = 0;
                for (int place = 0; place < 9; ++place) {
                    walls += int{m_world.tile(x + place % 3 - 1, y + place / 3 - 1) == Tile::wall};
                }
                return walls > 4 ? Tile::wall : Tile::floor;
            });
        }
        return m_world;
    }

    /// A depth-first maze.
    GridWorld maze() {
        constexpr int lane = lane_period - 1;
        constexpr std::array<std::pair<int, int>, 4> steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        std::vector<std::pair<int, int>> trail{{1, 1}};
        paint(1, 1, lane, lane, Tile::floor);
        while (!trail.empty()) {
            const auto [x, y] = trail.back();
            trail.pop_back();
            const std::uint32_t first = m_random.below(4);
            for (std::uint32_t turn = first; turn < first + 4; ++turn) {
                const int to_x = x + steps.at(turn % 4).first * lane_period;
                const int to_y = y + steps.at(turn % 4).second * lane_period;
                if (std::min(to_x, to_y) > 0 && std::max(to_x, to_y) < m_side &&
                    m_world.tile(to_x, to_y) == Tile::wall) {
                    paint(std::min(x, to_x), std::min(y, to_y), std::abs(to_x - x) + lane,
                          std::abs(to_y - y) + lane, Tile::floor);
                    trail.insert(trail.end(), {{x, y}, {to_x, to_y}});
                    break;
                }
            }
        }
        return m_world;
    }

    /// One passage that winds to and fro.
    GridWorld corridor() {
        constexpr int lane = lane_period - 1;
        for (int y = 1; y < m_side; y += lane_period) {
            paint(1, y, m_side - 2, lane, Tile::floor);
            if (y > 1) {
                paint(y / lane_period % 2 == 0 ? 1 : m_side - 1 - lane, y - 1, lane, 1,
                      Tile::floor);
            }
        }
        return m_world;
    }

    int m_side;
    detail::Random m_random;
    GridWorld m_world;
};

} // namespace skulk::bench
