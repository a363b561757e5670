#pragma once

#include <skulk/core/function_ref.hpp>
#include <skulk/level/bake_settings.hpp>
#include <skulk/level/detail/graph/level_api.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// The settings of either kind of bake, without the game's types.
struct BakeRequest {
    /// The starts, or the waypoints.
    std::vector<Point> points;
    /// Only for waypoints.
    std::optional<std::span<const WaypointLink>> links;
    float spacing = 0.0F;
    float sight_range = 0.0F;
    Axis up = Axis::none;
    bool flat_floor = false;
    std::uint32_t max_nodes = 0;
    std::uint64_t max_sight_bytes = 0;
    bool estimate_sight = false;
    bool is_3d = false;
    bool is_in_floats = false;
};

template <WorldPosition Position>
BakeRequest request_for(const BakeSettings<Position>& settings) {
    const Axes<Position> axes{settings.up};
    BakeRequest request{.points = {axes.point(settings.start)},
                        .links = std::nullopt,
                        .spacing = settings.spacing,
                        .sight_range = settings.sight_range,
                        .up = axes.up(),
                        .flat_floor = settings.flat_floor,
                        .max_nodes = settings.max_nodes,
                        .max_sight_bytes = settings.max_sight_bytes,
                        .estimate_sight = settings.estimate_sight,
                        .is_3d = dimensions<Position> == 3,
                        .is_in_floats = std::same_as<typename Position::value_type, float>};
    for (const Position& start : settings.more_starts) {
        request.points.push_back(axes.point(start));
    }
    return request;
}

template <WorldPosition Position>
BakeRequest request_for(const Waypoints<Position>& waypoints) {
    BakeRequest request =
        request_for(BakeSettings<Position>{.spacing = waypoints.spacing,
                                           .sight_range = waypoints.sight_range,
                                           .up = waypoints.up,
                                           .more_starts = waypoints.positions,
                                           .max_sight_bytes = waypoints.max_sight_bytes});
    request.points.erase(request.points.begin());
    request.links = waypoints.links;
    return request;
}

using IndexedTask = FunctionRef<void(std::size_t)>;

namespace api {

Status validate(const BakeRequest& request);
std::unique_ptr<GraphTask> start_baking(std::unique_ptr<WorldAdapter> world, BakeRequest request);
Result<std::shared_ptr<Graph>> bake(std::unique_ptr<WorldAdapter> world, BakeRequest request,
                                    FunctionRef<void(std::size_t, IndexedTask)> parallel_for);

} // namespace api
} // namespace skulk::detail
