#pragma once

#include "support/drawn_level.hpp"

#include <skulk/core/random.hpp>

#include <cstdint>

namespace skulk::test {

/// Scattered walls, with some glass and doors. The middle cell is always floor.
inline GridWorld random_world(std::uint64_t seed, int side, std::uint32_t percent_blocked = 20) {
    detail::Random random{seed};
    return must(GridWorld::from_tiles(side, side, [&](int x, int y) {
        if (random.below(100) >= percent_blocked || (x == side / 2 && y == side / 2)) {
            return Tile::floor;
        }
        const std::uint32_t kind = random.below(8);
        if (kind < 2) {
            return kind == 0 ? Tile::glass : Tile::door;
        }
        return Tile::wall;
    }));
}

/// A random world, baked from its middle with spacing 1.
inline Level<GridWorld> random_level(std::uint64_t seed, int side, float sight_range = 8.0F) {
    return must(bake(random_world(seed, side), {.start = GridWorld::centre(side / 2, side / 2),
                                                .spacing = 1.0F,
                                                .sight_range = sight_range}));
}

template <GameWorld World>
NodeId random_node(const Level<World>& level, detail::Random& random) {
    return NodeId{random.below(level.node_count())};
}

} // namespace skulk::test
