#pragma once

#include "support/drawn_level.hpp"

#include <skulk/level/bake.hpp>

#include <cstddef>
#include <cstdint>

namespace skulk::test {

template <GameWorld World>
Level<World> baked_in_slices(const World& world,
                             const BakeSettings<typename World::Position>& settings,
                             std::uint64_t budget) {
    auto job = start_baking(world, settings);
    while (!job.run(budget)) {
    }
    return must(job.finish());
}

/// Through a job system that runs each wave's tasks last first.
template <GameWorld World>
Level<World> baked_backwards(const World& world,
                             const BakeSettings<typename World::Position>& settings) {
    return must(bake(world, settings, [](std::size_t count, auto task) {
        while (count > 0) {
            task(--count);
        }
    }));
}

} // namespace skulk::test
