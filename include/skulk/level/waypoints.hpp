#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/bake.hpp>
#include <skulk/level/bake_settings.hpp>
#include <skulk/level/level.hpp>

#include <utility>

namespace skulk {

/// `bake_waypoints` in slices.
template <GameWorld World>
Job<Result<Level<World>>>
start_baking_waypoints(World world, const Waypoints<typename World::Position>& waypoints) {
    return {detail::api::start_baking(detail::adapt(std::move(world), waypoints.up),
                                      detail::request_for(waypoints)),
            &detail::level_from<World>};
}

/// Makes a level of the game's own nodes and links, and finds what each node sees.
template <GameWorld World>
Result<Level<World>> bake_waypoints(World world,
                                    const Waypoints<typename World::Position>& waypoints) {
    return start_baking_waypoints(std::move(world), waypoints).finish();
}

} // namespace skulk

#include <skulk/core/epilogue.hpp>
