#pragma once

// What every kind of bake does before it begins.

#include <skulk/core/result.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/level/detail/bake/bake_api.hpp>
#include <skulk/level/detail/bake/bake_job.hpp>
#include <skulk/level/detail/bake/waypoint_plan.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

namespace skulk::detail {

inline Status inspect_points(const Frame& frame, const BakeRequest& request) {
    const std::string name = request.links ? "waypoint " : "start ";
    const double precision = request.is_in_floats ? 0x1p-17 : 0x1p-46;
    for (const Point& point : request.points) {
        if (!is_sound(point)) {
            return Error{ErrorCode::bad_value,
                         name + frame.describe(point) + " is not a finite position"};
        }
        if ((std::max)(std::abs(point.x), std::abs(point.y)) * precision > frame.spacing) {
            return Error{ErrorCode::bad_value,
                         name + frame.describe(point) + " is too far out for a spacing of " +
                             to_text(frame.spacing) + "; use doubles or widen spacing"};
        }
        if (glm::length(frame.local(point)) > 4e6) {
            return Error{ErrorCode::over_limit, name + frame.describe(point) +
                                                    " is over 4,000,000 spacings from the first"};
        }
    }
    return {};
}

/// Checks all that can be checked without the world.
inline Result<LevelConfig> config_for(const BakeRequest& request) {
    if (request.points.empty()) {
        return Error{ErrorCode::bad_value, "there are no waypoints; give at least one"};
    }
    LevelConfig config;
    config.frame = {request.up, request.points.front(), request.spacing, request.sight_range};
    config.max_nodes = request.max_nodes;
    config.max_sight_bytes = request.max_sight_bytes;
    config.estimate_sight = request.estimate_sight;
    config.cost_unit = 1.0 * request.spacing / cost_per_spacing;
    Status status = validate(config);
    if (status && request.is_3d && request.up == Axis::none) {
        status = Error{ErrorCode::bad_value, "a 3D world must say which way is up; set `up`"};
    }
    if (status) {
        status = inspect_points(config.frame, request);
    }
    if (status && request.links) {
        status = plan_waypoints(config, request.points, *request.links);
    }
    if (!status) {
        return status.error();
    }
    return config;
}

inline std::unique_ptr<BakeJob> make_bake_job(std::unique_ptr<WorldAdapter> world,
                                              BakeRequest request) {
    Result<LevelConfig> config = config_for(request);
    if (!config) {
        return std::make_unique<BakeJob>(config.error());
    }
    if (request.is_3d && !request.links && !world->can_walk()) {
        if (!request.flat_floor) {
            return std::make_unique<BakeJob>(
                Error{ErrorCode::bad_value, "a 3D world needs `walk` to follow its floors; add it, "
                                            "or set flat_floor if there is one level floor"});
        }
        for (Point& start : request.points) {
            start.z = request.points.front().z;
        }
    }
    return std::make_unique<BakeJob>(std::make_shared<Graph>(std::move(world), *std::move(config)),
                                     std::move(request.points));
}

} // namespace skulk::detail
