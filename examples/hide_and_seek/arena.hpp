#pragma once

#include "console/grid_level.hpp"
#include "hide_and_seek/doors.hpp"
#include "hide_and_seek/house.hpp"

#include <skulk/level/visibility_classifier.hpp>

#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace hide_and_seek {

/// The game's fixed step.
inline constexpr int ticks_per_second = 30;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

inline constexpr float sight_range = 12.0F;

using Classifier = skulk::VisibilityClassifier<skulk::GridWorld>;

/// Where every mode of the game is played.
struct Arena {
    console::GridLevel level;
    Classifier classifier;
    Doors doors;
    /// All of the rules' luck. Unlike the standard distributions, it is the same everywhere.
    std::mt19937_64 random;

    const skulk::GridWorld& world() const { return level.world(); }

    skulk::NodeId random_node() {
        return skulk::NodeId{static_cast<std::uint32_t>(random() % level.node_count())};
    }
};

/// The map in the file at `path`, or the house if `path` is empty.
inline skulk::Result<Arena> open_arena(const std::string& path, std::uint64_t seed) {
    skulk::Result<skulk::GridWorld> world =
        path.empty() ? skulk::GridWorld::from_text(house) : console::read_map(path);
    if (!world) {
        return world.error();
    }
    std::vector<glm::vec2> doors = Doors::open_all(*world);
    const auto level = console::bake_grid(*std::move(world), sight_range);
    if (!level) {
        return level.error();
    }
    // Ranking gives every level nodes of both kinds, but on a huge one it takes many more rays.
    const skulk::ClassifierSettings kinds =
        level->node_count() <= 100'000
            ? skulk::ClassifierSettings{.share = 0.4F, .rule = skulk::ClosedRule::least_seen}
            : skulk::ClassifierSettings{};
    return Arena{
        *level,
        console::finish_showing_progress(skulk::start_classifying(*level, kinds), "Classifying"),
        Doors{*level, std::move(doors)}, std::mt19937_64{seed}};
}

} // namespace hide_and_seek
