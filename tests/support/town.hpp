#pragma once

// The worlds of the files in tests/saves. They must never change, as those files cannot.

#include <skulk/core/random.hpp>
#include <skulk/level/bake.hpp>
#include <skulk/level/waypoints.hpp>
#include <skulk/world/grid_world.hpp>

#include <cstdint>

namespace skulk::test::town {

/// Ten by ten rooms of five cells. The two columns of rooms on the right lie behind one door.
inline constexpr int width = 59;
inline constexpr int door_x = 47;
inline constexpr int door_y = 26;

inline GridWorld world(Tile door) {
    const auto is_gap = [](int wall, int along, std::uint64_t axis) {
        const auto which = static_cast<std::uint32_t>(wall * 100 + along / 6);
        return static_cast<int>(detail::mix(axis, which) % 5) == along % 6;
    };
    return *GridWorld::from_tiles(width, width, [&](int x, int y) {
        if (x == door_x) {
            return y == door_y ? door : Tile::wall;
        }
        const bool is_wall = (x % 6 == 5 && !is_gap(x, y, 0)) || (y % 6 == 5 && !is_gap(y, x, 1));
        return is_wall ? Tile::wall : Tile::floor;
    });
}

inline Level<GridWorld> bake_shut() {
    return *bake(world(Tile::door),
                 {.start = GridWorld::centre(2, 2), .spacing = 1.0F, .sight_range = 12.0F});
}

inline void set_door(Level<GridWorld>& level, Tile door) {
    level.world().set_tile(door_x, door_y, door);
    level.refresh(GridWorld::centre(door_x, door_y) - 0.5F,
                  GridWorld::centre(door_x, door_y) + 0.5F);
}

/// A waypoint in the middle of each room, with one-way links to the right.
inline Level<GridWorld> bake_room_centres() {
    Waypoints<glm::vec2> plan{.spacing = 6.0F, .sight_range = 20.0F};
    for (std::uint32_t room = 0; room < 100; ++room) {
        plan.positions.push_back(GridWorld::centre(static_cast<int>(room % 10 * 6 + 2),
                                                   static_cast<int>(room / 10 * 6 + 2)));
        if (room % 10 > 0) {
            plan.links.push_back({.from = room - 1, .to = room, .one_way = room >= 10});
        }
        if (room >= 10) {
            plan.links.push_back({.from = room - 10, .to = room, .cost = 9.0F});
        }
    }
    return *bake_waypoints(world(Tile::door), plan);
}

} // namespace skulk::test::town
