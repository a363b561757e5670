#pragma once

#include <skulk/core/numbers.hpp>

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>

namespace skulk::detail {

/// A position in world units, with the axes reordered so that z is up.
using Point = glm::dvec3;
/// A direction on the ground, of length 1. It also stands for a turn: x is its cosine, y its sine.
using Heading = glm::dvec2;

/// No coordinate may be larger, so that squares of distances stay finite.
inline constexpr double greatest_coordinate = 1e15;

inline bool is_sound(const Point& point) {
    const auto fits = [](double value) {
        return is_between(value, -greatest_coordinate, greatest_coordinate);
    };
    return fits(point.x) && fits(point.y) && fits(point.z);
}

inline glm::dvec2 ground(const Point& point) {
    return glm::dvec2{point.x, point.y};
}

inline double length_squared(const glm::dvec2& vector) {
    return glm::dot(vector, vector);
}

inline double length_squared(const Point& vector) {
    return glm::dot(vector, vector);
}

/// Positive when `second` lies to the left of `first`.
inline double cross(const glm::dvec2& first, const glm::dvec2& second) {
    return first.x * second.y - first.y * second.x;
}

/// The direction of `vector`, or `fallback` when it has none.
inline Heading heading_of(const glm::dvec2& vector, const Heading& fallback) {
    const double length = glm::length(vector);
    return length > 1e-12 ? vector / length : fallback;
}

inline bool is_unit(const Heading& heading) {
    return is_between(length_squared(heading), 0.999, 1.001);
}

inline Heading turned(const Heading& heading, const Heading& turn) {
    return Heading{heading.x * turn.x - heading.y * turn.y,
                   heading.x * turn.y + heading.y * turn.x};
}

/// A turn of -180 to 180 degrees. A series of our own, as `sin` and `cos` differ between
/// toolchains.
inline Heading turn_of(double degrees) {
    const double quarter = degrees * (3.141592653589793 / 720.0);
    const double square = quarter * quarter;
    double cosine = 1.0;
    double sine = 1.0;
    for (const double term : {10.0, 8.0, 6.0, 4.0, 2.0}) {
        cosine = 1.0 - cosine * square * (1.0 / (term * (term - 1.0)));
        sine = 1.0 - sine * square * (1.0 / (term * (term + 1.0)));
    }
    const Heading quarter_turn{cosine, sine * quarter};
    const Heading half_turn = turned(quarter_turn, quarter_turn);
    return turned(half_turn, half_turn);
}

} // namespace skulk::detail
