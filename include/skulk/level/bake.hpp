#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/bake_settings.hpp>
#include <skulk/level/detail/bake/bake_api.hpp>
#include <skulk/level/level.hpp>
#include <skulk/world/concepts.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/level/detail/bake/bake_api_impl.hpp>
#endif

#include <concepts>
#include <cstddef>
#include <utility>

namespace skulk {

/// The host's job system: `parallel_for(count, task)` calls `task(index)` for each index below
/// `count`, on any threads and in any order, and returns when all are done.
template <class Hook>
concept ParallelFor = std::invocable<Hook&, std::size_t, void (*)(std::size_t)>;

/// Checks all that can be checked without the world.
template <WorldPosition Position>
Status validate(const BakeSettings<Position>& settings) {
    return detail::api::validate(detail::request_for(settings));
}

/// `bake` in slices.
template <GameWorld World>
Job<Result<Level<World>>> start_baking(World world,
                                       const BakeSettings<typename World::Position>& settings) {
    return {detail::api::start_baking(detail::adapt(std::move(world), settings.up),
                                      detail::request_for(settings)),
            &detail::level_from<World>};
}

/// Spreads nodes over all the floor that can be walked to, links them and finds what each sees.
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
    return detail::level_from<World>(detail::api::bake(
        detail::adapt(std::move(world), settings.up), detail::request_for(settings),
        [&](std::size_t count, detail::IndexedTask task) { parallel_for(count, task); }));
}

} // namespace skulk

#include <skulk/core/epilogue.hpp>
