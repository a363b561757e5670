#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/world/concepts.hpp>

namespace skulk::detail {

template <WorldPosition Position>
Point to_point(const Position& position, Axis up) {
    const auto x = static_cast<double>(position.x);
    const auto y = static_cast<double>(position.y);
    if constexpr (dimensions<Position> == 2) {
        return Point{x, y, 0.0};
    } else {
        const auto z = static_cast<double>(position.z);
        if (up == Axis::x) {
            return Point{y, z, x};
        }
        return up == Axis::y ? Point{x, z, y} : Point{x, y, z};
    }
}

template <WorldPosition Position>
Position to_position(const Point& point, Axis up) {
    using Real = typename Position::value_type;
    const auto x = static_cast<Real>(point.x);
    const auto y = static_cast<Real>(point.y);
    if constexpr (dimensions<Position> == 2) {
        return Position{x, y};
    } else {
        const auto z = static_cast<Real>(point.z);
        if (up == Axis::x) {
            return Position{z, x, y};
        }
        return up == Axis::y ? Position{x, z, y} : Position{x, y, z};
    }
}

/// Turns a game's positions, directions and velocities into the cores' points, and back.
template <WorldPosition Position>
class Axes {
public:
    explicit Axes(Axis up) : m_up{dimensions<Position> == 3 ? up : Axis::none} {}

    Axis up() const { return m_up; }
    Point point(const Position& position) const { return to_point(position, m_up); }
    Position position(const Point& point) const { return to_position<Position>(point, m_up); }

private:
    Axis m_up;
};

} // namespace skulk::detail
