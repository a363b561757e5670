#pragma once

#include <skulk/world/axes.hpp>
#include <skulk/world/concepts.hpp>

#include <optional>

namespace skulk {

/// Somebody looking, this frame.
template <WorldPosition Position>
struct Looker {
    /// Where the feet are.
    Position position = Position{0};
    /// A direction of any length; only its part along the ground counts.
    Position facing = Position{0};
    /// The whole width of the view, from 1 to 360. Below 360 it needs a `facing`.
    float cone_degrees = 360.0F;
    /// World units, up to the level's sight range, which it is when left out.
    std::optional<float> range = std::nullopt;
};

namespace detail {

template <WorldPosition Position>
Looker<Point> in_points(const Axes<Position>& axes, const Looker<Position>& looker) {
    return {axes.point(looker.position), axes.point(looker.facing), looker.cone_degrees,
            // NOLINTNEXTLINE(bugprone-optional-value-conversion): GCC warns of a plain copy.
            looker.range ? std::optional{*looker.range} : std::nullopt};
}

} // namespace detail
} // namespace skulk
