#pragma once

// What every kind of bake does before it begins.

#include <skulk/core/result.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace skulk::detail {

inline constexpr std::uint32_t default_max_nodes = 2'000'000;
inline constexpr std::uint64_t default_max_sight_bytes = std::uint64_t{1} << 30U;

inline void limit(Ranges& ranges, LevelConfig& config) {
    limit(ranges, config.frame);
    ranges.within("max_nodes", config.max_nodes, 1, 100'000'000);
}

/// `points` are the starts or waypoints, and `name` is what a message calls one.
template <WorldPosition Position>
Status inspect(const LevelConfig& config, std::span<const Point> points, const std::string& name) {
    const Frame& frame = config.frame;
    if (Status ranges = validate(config); !ranges) {
        return ranges;
    }
    if (dimensions<Position> == 3 && frame.up == Axis::none) {
        return Error{ErrorCode::bad_value, "a 3D world must say which way is up; set `up`"};
    }
    const double precision = std::same_as<typename Position::value_type, float> ? 0x1p-17 : 0x1p-46;
    for (const Point& point : points) {
        if (!is_sound(point)) {
            return Error{ErrorCode::bad_value,
                         name + " " + frame.describe(point) + " is not a finite position"};
        }
        if ((std::max)(std::abs(point.x), std::abs(point.y)) * precision > frame.spacing) {
            return Error{ErrorCode::bad_value,
                         name + " " + frame.describe(point) + " is too far out for a spacing of " +
                             to_text(frame.spacing) + "; use doubles or widen spacing"};
        }
        if (glm::length(frame.local(point)) > 4e6) {
            return Error{ErrorCode::over_limit, name + " " + frame.describe(point) +
                                                    " is over 4,000,000 spacings from the first"};
        }
    }
    return {};
}

/// The part of a config that comes straight from the settings of any kind of bake.
template <WorldPosition Position>
LevelConfig config_for(const auto& settings, const Position& origin) {
    const Axis up = dimensions<Position> == 3 ? settings.up : Axis::none;
    LevelConfig config;
    config.frame = {up, to_point(origin, up), settings.spacing, settings.sight_range};
    config.max_nodes = default_max_nodes;
    config.max_sight_bytes = settings.max_sight_bytes;
    config.cost_unit = 1.0 * settings.spacing / cost_per_spacing;
    return config;
}

template <GameWorld World>
std::shared_ptr<Graph> make_graph(World world, LevelConfig config) {
    auto adapter = std::make_unique<WorldAdapterOf<World>>(std::move(world), config.frame.up);
    return std::make_shared<Graph>(std::move(adapter), std::move(config));
}

} // namespace skulk::detail
