#pragma once

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/bake.hpp>
#include <skulk/level/detail/bake/waypoint_plan.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/waypoint_link.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace skulk {

/// A game's own navigation graph. Waypoint `i` becomes `NodeId{i}`; keep neighbours close together
/// in the list, and sight will take less memory and time.
template <WorldPosition Position>
struct Waypoints {
    std::vector<Position> positions = {};
    /// They are trusted, so one may be a ladder or a jump. A link is shut while `collides` says
    /// that something stands on either end, so a door needs a waypoint in its doorway.
    std::vector<WaypointLink> links = {};
    /// World units between neighbouring waypoints, roughly. Above 0.
    float spacing = 0.0F;
    /// As in `BakeSettings`.
    float sight_range = 0.0F;
    Axis up = Axis::none;
    std::uint64_t max_sight_bytes = detail::default_max_sight_bytes;
};

namespace detail {

template <GameWorld World>
BakeJob begin_bake(World world, const Waypoints<typename World::Position>& waypoints) {
    using Position = typename World::Position;
    if (waypoints.positions.empty()) {
        return BakeJob{Error{ErrorCode::bad_value, "there are no waypoints; give at least one"}};
    }
    std::vector<Point> points;
    points.reserve(waypoints.positions.size());
    for (const Position& position : waypoints.positions) {
        points.push_back(to_point(position, waypoints.up));
    }
    LevelConfig config = config_for(waypoints, waypoints.positions.front());
    Status status = inspect<Position>(config, points, "waypoint");
    if (status) {
        status = plan_waypoints(config, points, waypoints.links);
    }
    if (!status) {
        return BakeJob{status.error()};
    }
    const std::shared_ptr<Graph> graph = make_graph(std::move(world), std::move(config));
    graph->append(points);
    return {graph, {}};
}

} // namespace detail

/// `bake_waypoints` in slices.
template <GameWorld World>
Job<Result<Level<World>>>
start_baking_waypoints(World world, const Waypoints<typename World::Position>& waypoints) {
    return {detail::begin_bake(std::move(world), waypoints), &detail::level_from<World>};
}

/// Makes a level of the game's own nodes and links, and finds what each node sees.
template <GameWorld World>
Result<Level<World>> bake_waypoints(World world,
                                    const Waypoints<typename World::Position>& waypoints) {
    return start_baking_waypoints(std::move(world), waypoints).finish();
}

} // namespace skulk
