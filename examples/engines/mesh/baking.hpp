#pragma once

// How well and how quickly a mesh level bakes.

#include "../claims.hpp"
#include "islands.hpp"
#include "scene.hpp"

#include <skulk/level/save.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <random>
#include <thread>
#include <vector>

namespace engines {

/// The share of an island whose node Detour agrees is close by, and so not through a wall or floor.
inline double coverage(const Scene& scene, const MeshLevel& level, const Island& island,
                       std::mt19937& random) {
    constexpr int samples = 4000;
    int covered = 0;
    for (int sample = 0; sample < samples; ++sample) {
        const glm::vec3 feet = island.random_point(random);
        const auto node = level.nearest_node(feet);
        const auto walk = node ? scene.walking_distance(feet, level.position(*node)) : std::nullopt;
        covered += walk && *walk <= 3.0F * level.spacing() ? 1 : 0;
    }
    return 1.0 * covered / samples;
}

/// Bakes from random starts, on each island of 20 square metres or more in turn.
inline void bake_from_many_starts(Claims& claims, const Scene& scene,
                                  const std::vector<Island>& islands, std::size_t starts) {
    const auto large =
        std::ranges::count_if(islands, [](const Island& island) { return island.area() >= 20.0F; });
    std::mt19937 random{1};
    double least = 1.0;
    std::uint32_t nodes = 0;
    std::uint32_t out_of_reach = 0;
    for (std::size_t bake = 0; bake < starts; ++bake) {
        // Every other start is on the largest.
        const Island& island =
            islands[bake % 2 * (bake / 2 + 1) % std::max<std::size_t>(std::size_t(large), 1)];
        const glm::vec3 start = island.random_point(random);
        const MeshLevel level = must(skulk::bake(scene.world(), Scene::bake_settings(start, 1.0F)));
        least = std::min(least, coverage(scene, level, island, random));
        for (std::uint32_t node = 0; node < level.node_count(); ++node, ++nodes) {
            out_of_reach +=
                scene.walking_distance(start, level.position(skulk::NodeId{node})) ? 0U : 1U;
        }
    }
    claims.state(least >= 0.99,
                 fmt::format("nodes cover at least {:.2f}% of the navmesh from each of {} starts",
                             100.0 * least, starts));
    claims.state(out_of_reach == 0, fmt::format("Detour has a path to {} of their {} nodes",
                                                nodes - out_of_reach, nodes));
}

/// Stands for the game's job system.
inline constexpr auto on_two_threads = [](std::size_t count, auto task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            task(index);
        }
    };
    const std::jthread other{work};
    work();
};

/// Bakes on one thread, bakes on two and loads. The times are printed and not judged.
inline MeshLevel bake_three_ways(Claims& claims, const Scene& scene, glm::vec3 start) {
    const auto timed = [](auto make) {
        const auto began = std::chrono::steady_clock::now();
        const MeshLevel level = must(make());
        const std::chrono::duration<double, std::milli> time =
            std::chrono::steady_clock::now() - began;
        return std::pair{level, time.count()};
    };
    const auto settings = Scene::bake_settings(start);
    const auto [level, alone] = timed([&] { return skulk::bake(scene.world(), settings); });
    const auto [shared, together] =
        timed([&] { return skulk::bake(scene.world(), settings, on_two_threads); });
    const std::vector<std::byte> bytes = skulk::save(level);
    const auto [loaded, loading] = timed([&] { return skulk::load_level(scene.world(), bytes); });

    fmt::print("       {} nodes bake in {:.0f} ms\n", level.node_count(), alone);
    claims.state(skulk::save(shared) == bytes,
                 fmt::format("two threads bake the same level, {:.2f}x as fast", alone / together));
    claims.state(skulk::save(loaded) == bytes,
                 fmt::format("its {} kB load in {:.2f} ms, {:.0f}x as fast", bytes.size() / 1000,
                             loading, alone / loading));
    return level;
}

} // namespace engines
