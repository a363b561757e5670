#pragma once

// Short straight walks, put together from whichever queries the world answers.

#include <skulk/core/geometry.hpp>
#include <skulk/level/detail/graph/frame.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>

namespace skulk::detail {

/// An `WorldAdapter`, or something that passes questions on to one.
template <class Asker>
concept AsksWorld = requires(Asker& world, const Point& point) {
    { world.can_walk() && world.is_symmetric() } -> std::same_as<bool>;
    { world.collides(point) && world.sees(point, point) } -> std::same_as<bool>;
    { world.walk(point, point) } -> std::same_as<std::optional<Point>>;
};

/// Whether a walk cannot change height, so that where it would end is known without asking.
bool is_flat(const Frame& frame, const AsksWorld auto& world) {
    return frame.up == Axis::none || !world.can_walk();
}

/// How a world without `walk` is probed.
struct Probing {
    int probes_per_spacing = 4;
    /// A ray finds the walls that are too thin for the probes.
    bool casts_ray = true;
};

template <AsksWorld Asker>
bool probes_clear(Asker& world, const Frame& frame, const Point& from, const Point& to,
                  Probing probing) {
    const Point step = to - from;
    const double length = glm::length(step);
    const double gaps = (std::min)(length / frame.spacing * probing.probes_per_spacing, 256.0);
    const int count = static_cast<int>(gaps - 1e-6) + 1;
    for (int probe = 1; probe < count; ++probe) {
        if (world.collides(from + step * (1.0 * probe / count))) {
            return false;
        }
    }
    // A diagonal that only touches a corner passes the probes, and the ray too if it is glass.
    if (std::abs(std::abs(step.x) - std::abs(step.y)) < length * 1e-3) {
        const Point middle = from + step * 0.5;
        const Point aside = Point{-step.y, step.x, 0.0} * (frame.spacing / 64.0 / length);
        if (world.collides(middle + aside) || world.collides(middle - aside)) {
            return false;
        }
    }
    // Sight that is one-way on purpose is no wall.
    return !probing.casts_ray || world.sees(from, to) ||
           (!world.is_symmetric() && world.sees(to, from));
}

/// Where a straight walk ends, if it gets above or below `to`. Says nothing of the room there.
template <AsksWorld Asker>
std::optional<Point> stride(Asker& world, const Frame& frame, const Point& from, const Point& to,
                            Probing probing = {}) {
    if (frame.overlaps(from, to)) {
        return Point{to.x, to.y, from.z};
    }
    if (!world.can_walk()) {
        return probes_clear(world, frame, from, to, probing) ? std::optional{to} : std::nullopt;
    }
    const std::optional<Point> end = world.walk(from, to);
    if (!end || !frame.overlaps(*end, to) || std::abs(end->z) > greatest_coordinate) {
        return std::nullopt;
    }
    return Point{to.x, to.y, end->z};
}

/// Whether a straight walk gets to `to` itself, and not to another floor.
template <AsksWorld Asker>
bool arrives(Asker& world, const Frame& frame, const Point& from, const Point& to,
             Probing probing = {}) {
    const std::optional<Point> end = stride(world, frame, from, to, probing);
    return end && frame.is_same_floor(end->z, to.z);
}

} // namespace skulk::detail
