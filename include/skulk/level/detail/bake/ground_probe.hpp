#pragma once

// A world has no query for the height of its ground, but a short walk out and back ends on it.

#include <skulk/level/detail/graph/stride.hpp>

#include <array>
#include <cmath>
#include <optional>

namespace skulk::detail {

/// The ground that a node at `point` should stand on: `point` itself if the ground has not moved.
/// Nothing if a character there could not take a step.
template <AsksWorld Asker>
std::optional<Point> ground_at(Asker& world, const Frame& frame, const Point& point) {
    constexpr std::array<Column, 4> directions{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const double spacing = frame.spacing;
    Point from = point;
    // Ground that has risen a little buries the feet.
    if (world.collides(from)) {
        from.z += spacing / 4.0;
        if (world.collides(from)) {
            return std::nullopt;
        }
    }
    std::optional<Point> best;
    for (const auto [x, y] : directions) {
        const auto out = stride(world, frame, from, from + Point{x, y, 0} * (spacing / 8.0));
        const auto back = out ? stride(world, frame, *out, {point.x, point.y, out->z}) : out;
        // A step over an edge may come back on another floor, so the nearest counts.
        if (back && (!best || std::abs(back->z - point.z) < std::abs(best->z - point.z))) {
            best = back;
        }
        if (best && std::abs(best->z - point.z) <= spacing / 256.0) {
            return point;
        }
    }
    return best;
}

} // namespace skulk::detail
