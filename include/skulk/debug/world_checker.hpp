#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/debug/detail/checker_api.hpp>
#include <skulk/debug/world_fault.hpp>
#include <skulk/level/level.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/debug/detail/checker_api_impl.hpp>
#endif

#include <cstdint>
#include <vector>

namespace skulk {

template <WorldPosition Position>
struct CheckSettings {
    /// Where characters stand now, to see whether the queries run into them.
    std::vector<Position> characters = {};
    /// The world is asked no more than this. The default covers some thousands of nodes whole, and
    /// samples more.
    std::uint64_t max_queries = 2'000'000;
};

/// Says what is wrong with a level's adapter, and where. It is for development: run it once after
/// baking, and print the messages.
template <GameWorld World>
WorldReport<typename World::Position>
check_world(const Level<World>& level,
            const CheckSettings<typename World::Position>& settings = {}) {
    using Position = typename World::Position;
    const detail::Axes<Position> axes = detail::axes_of(level);
    std::vector<detail::Point> characters;
    characters.reserve(settings.characters.size());
    for (const Position& feet : settings.characters) {
        characters.push_back(axes.point(feet));
    }
    const WorldReport<detail::Point> found = detail::api::check_world(
        detail::core_of(level), characters, settings.max_queries, AnswersSightInBatches<World>);

    WorldReport<Position> report{{}, found.queries, found.followed_every_wall};
    for (const auto& [fault, from, to, message] : found.findings) {
        report.findings.push_back({fault, axes.position(from), axes.position(to), message});
    }
    return report;
}

} // namespace skulk

#include <skulk/core/epilogue.hpp>
