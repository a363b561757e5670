#pragma once

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/bake/bake_job.hpp>
#include <skulk/level/detail/bake/bake_setup.hpp>
#include <skulk/level/level.hpp>
#include <skulk/world/concepts.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk {

template <WorldPosition Position>
struct BakeSettings {
    /// Open floor. Nodes spread from here, on a lattice through it, as far as a character can walk.
    Position start = Position{0};
    /// World units between nodes; about a character's width. Above 0.
    float spacing = 0.0F;
    /// World units that the longest-sighted character sees. Above 0.
    float sight_range = 0.0F;
    /// Needed in 3D.
    Axis up = Axis::none;
    /// Lets a 3D world do without `walk`: all its floor is at the height of `start`.
    bool flat_floor = false;
    /// Open floor that cannot be walked to from `start`.
    std::vector<Position> more_starts = {};
    /// A bake or refresh that would pass either limit is refused. At most 100,000,000 nodes.
    std::uint32_t max_nodes = detail::default_max_nodes;
    std::uint64_t max_sight_bytes = detail::default_max_sight_bytes;
};

/// The host's job system: `parallel_for(count, task)` calls `task(index)` for each index below
/// `count`, on any threads and in any order, and returns when all are done.
template <class Hook>
concept ParallelFor = std::invocable<Hook&, std::size_t, void (*)(std::size_t)>;

namespace detail {

template <WorldPosition Position>
LevelConfig config_for(const BakeSettings<Position>& settings) {
    LevelConfig config = config_for(settings, settings.start);
    config.max_nodes = settings.max_nodes;
    return config;
}

template <WorldPosition Position>
std::vector<Point> starts_of(const BakeSettings<Position>& settings) {
    std::vector<Point> starts{to_point(settings.start, settings.up)};
    for (const Position& start : settings.more_starts) {
        starts.push_back(to_point(start, settings.up));
    }
    return starts;
}

} // namespace detail

/// Checks all that can be checked without the world.
template <WorldPosition Position>
Status validate(const BakeSettings<Position>& settings) {
    return detail::inspect<Position>(detail::config_for(settings), detail::starts_of(settings),
                                     "start");
}

namespace detail {

template <GameWorld World>
BakeJob begin_bake(World world, const BakeSettings<typename World::Position>& settings) {
    if (const Status valid = validate(settings); !valid) {
        return BakeJob{valid.error()};
    }
    std::vector<Point> starts = starts_of(settings);
    if (dimensions<typename World::Position> == 3 && !AnswersWalking<World>) {
        if (!settings.flat_floor) {
            return BakeJob{Error{ErrorCode::bad_value,
                                 "a 3D world needs `walk` to follow its floors; add it, or set "
                                 "flat_floor if there is one level floor"}};
        }
        for (Point& start : starts) {
            start.z = starts.front().z;
        }
    }
    return {make_graph(std::move(world), config_for(settings)), std::move(starts)};
}

template <GameWorld World>
Result<Level<World>> level_from(const BakeJob& bake) {
    if (!bake.status()) {
        return bake.status().error();
    }
    return Level<World>{bake.graph()};
}

} // namespace detail

/// `bake` in slices.
template <GameWorld World>
Job<Result<Level<World>>> start_baking(World world,
                                       const BakeSettings<typename World::Position>& settings) {
    return {detail::begin_bake(std::move(world), settings), &detail::level_from<World>};
}

/// Scatters nodes over all the floor that can be walked to, links them and finds what each sees.
/// It finds any gap that a character passes with a quarter of the spacing to spare.
template <GameWorld World>
Result<Level<World>> bake(World world, const BakeSettings<typename World::Position>& settings) {
    return start_baking(std::move(world), settings).finish();
}

/// The same level, with sight found on the host's threads. The world's sight queries must be safe
/// to call from several at once; the others are called from this thread alone.
template <GameWorld World, ParallelFor Hook>
Result<Level<World>> bake(World world, const BakeSettings<typename World::Position>& settings,
                          Hook parallel_for) {
    detail::BakeJob survey = detail::begin_bake(std::move(world), settings);
    survey.run_in_parallel(parallel_for);
    return detail::level_from<World>(survey);
}

} // namespace skulk
