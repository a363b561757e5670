#pragma once

// libtcod's searches, used as its best users would: scratch space is kept, and work with a range
// is done on a window cropped to that range.

#ifdef SKULK_HAS_LIBTCOD

#include <skulk/world/grid_world.hpp>

#include <glm/ext/vector_int2.hpp>
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <algorithm>
#include <concepts>
#include <memory>
#include <optional>
#include <type_traits>

namespace skulk::bench::libtcod {

inline constexpr float diagonal_cost = 1.41421356F;

/// A libtcod map of a whole world, or a window on one.
class Map {
public:
    explicit Map(const GridWorld& world) : Map{world.width(), world.height()} {
        for (int y = 0; y < world.height(); ++y) {
            for (int x = 0; x < world.width(); ++x) {
                const Tile tile = world.tile(x, y);
                TCOD_map_set_properties(get(), x, y, !blocks_sight(tile), !blocks_walking(tile));
            }
        }
    }

    Map(int width, int height) : m_map{TCOD_map_new(width, height), &TCOD_map_delete} {}

    TCOD_Map* get() const { return m_map.get(); }

    /// Copies the part of `whole` round a cell, and returns the cell at this map's top left.
    glm::ivec2 crop(const Map& whole, glm::ivec2 centre) const {
        const TCOD_Map& from = *whole.get();
        const TCOD_Map& to = *get();
        const glm::ivec2 corner{std::clamp(centre.x - to.width / 2, 0, from.width - to.width),
                                std::clamp(centre.y - to.height / 2, 0, from.height - to.height)};
        for (int y = 0; y < to.height; ++y) {
            std::copy_n(&from.cells[(corner.y + y) * from.width + corner.x], to.width,
                        &to.cells[y * to.width]);
        }
        return corner;
    }

    /// A map just large enough to crop `range` round any cell.
    Map window(int range) const {
        return {std::min(2 * range + 1, get()->width), std::min(2 * range + 1, get()->height)};
    }

private:
    std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> m_map;
};

/// `FOV_SHADOW`.
class FieldOfView {
public:
    FieldOfView(const GridWorld& world, int range)
        : m_whole{world}, m_window{m_whole.window(range)}, m_range{range} {}

    /// Calls `visit(x, y)` for each cell of floor in view.
    template <std::invocable<int, int> Visit>
    void for_each_seen(glm::vec2 eye, Visit visit) {
        const glm::ivec2 cell{eye};
        const glm::ivec2 corner = m_window.crop(m_whole, cell);
        TCOD_Map& map = *m_window.get();
        TCOD_map_compute_fov(&map, cell.x - corner.x, cell.y - corner.y, m_range, false,
                             FOV_SHADOW);
        for (int y = 0; y < map.height; ++y) {
            for (int x = 0; x < map.width; ++x) {
                if (map.cells[y * map.width + x].fov) {
                    visit(corner.x + x, corner.y + y);
                }
            }
        }
    }

private:
    Map m_whole;
    Map m_window;
    int m_range;
};

/// A*. It cuts corners, so its paths may be a little shorter than a character can walk.
class AStar {
public:
    explicit AStar(const GridWorld& world)
        : m_map{world},
          m_path{TCOD_path_new_using_map(m_map.get(), diagonal_cost), &TCOD_path_delete} {}

    /// Finds a path, and walks it to give its length.
    std::optional<float> distance(glm::vec2 from, glm::vec2 to) {
        glm::ivec2 at{from};
        const glm::ivec2 goal{to};
        if (!TCOD_path_compute(m_path.get(), at.x, at.y, goal.x, goal.y)) {
            return std::nullopt;
        }
        float length = 0.0F;
        for (glm::ivec2 next{0}; TCOD_path_walk(m_path.get(), &next.x, &next.y, false); at = next) {
            length += next.x != at.x && next.y != at.y ? diagonal_cost : 1.0F;
        }
        return length;
    }

private:
    Map m_map;
    std::unique_ptr<std::remove_pointer_t<TCOD_path_t>, decltype(&TCOD_path_delete)> m_path;
};

/// Dijkstra's algorithm over the whole world, or within a range. It too cuts corners.
class Dijkstra {
public:
    explicit Dijkstra(const GridWorld& world, std::optional<int> range = std::nullopt)
        : m_whole{world}, m_window{range ? std::optional{m_whole.window(*range)} : std::nullopt},
          m_search{TCOD_dijkstra_new(searched().get(), diagonal_cost), &TCOD_dijkstra_delete} {}

    void compute(glm::vec2 root) {
        const glm::ivec2 cell{root};
        m_corner = m_window ? m_window->crop(m_whole, cell) : glm::ivec2{0};
        TCOD_dijkstra_compute(m_search.get(), cell.x - m_corner.x, cell.y - m_corner.y);
    }

    /// Calls `visit(x, y, distance)` for each cell that `compute` reached, even beyond the range.
    template <std::invocable<int, int, float> Visit>
    void for_each_reached(Visit visit) const {
        const TCOD_Map& map = *searched().get();
        for (int y = 0; y < map.height; ++y) {
            for (int x = 0; x < map.width; ++x) {
                if (const float distance = TCOD_dijkstra_get_distance(m_search.get(), x, y);
                    distance >= 0.0F) {
                    visit(m_corner.x + x, m_corner.y + y, distance);
                }
            }
        }
    }

private:
    const Map& searched() const { return m_window ? *m_window : m_whole; }

    Map m_whole;
    std::optional<Map> m_window;
    std::unique_ptr<std::remove_pointer_t<TCOD_dijkstra_t>, decltype(&TCOD_dijkstra_delete)>
        m_search;
    glm::ivec2 m_corner{0};
};

} // namespace skulk::bench::libtcod

#endif
