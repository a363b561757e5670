#pragma once

#include <skulk/world/concepts.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace skulk::test {

/// Whether a segment touches the box between two corners, in two dimensions or three.
template <class Vector>
bool segment_touches(Vector from, Vector to, Vector low, Vector high) {
    double enter = 0.0;
    double leave = 1.0;
    for (int axis = 0; axis < Vector::length(); ++axis) {
        const double way = to[axis] - from[axis];
        if (std::abs(way) > 1e-12) {
            const double first = (low[axis] - from[axis]) / way;
            const double second = (high[axis] - from[axis]) / way;
            enter = std::max(enter, std::min(first, second));
            leave = std::min(leave, std::max(first, second));
        } else if (from[axis] < low[axis] || from[axis] > high[axis]) {
            return false;
        }
    }
    return enter <= leave;
}

inline glm::dvec2 rotated(glm::dvec2 point, double radians) {
    return {point.x * std::cos(radians) - point.y * std::sin(radians),
            point.x * std::sin(radians) + point.y * std::cos(radians)};
}

/// A box at any angle.
class Wall {
public:
    /// The box between two corners, turned round the origin.
    Wall(glm::dvec2 low, glm::dvec2 high, double radians = 0.0)
        : m_low{low}, m_high{high}, m_axis{rotated({1.0, 0.0}, radians)} {}

    double distance(glm::dvec2 point) const {
        return glm::distance(local(point), glm::clamp(local(point), m_low, m_high));
    }

    bool blocks(glm::dvec2 from, glm::dvec2 to) const {
        return segment_touches(local(from), local(to), m_low, m_high);
    }

    /// Whether a disc that slides along a segment touches it.
    bool blocks(glm::dvec2 from, glm::dvec2 to, double radius) const {
        const glm::dvec2 start = local(from);
        const glm::dvec2 way = local(to) - start;
        if (!segment_touches(start, start + way, m_low - radius, m_high + radius)) {
            return false;
        }
        double gap = std::min(distance(from), distance(to));
        for (const glm::dvec2 corner : {m_low, m_high, {m_low.x, m_high.y}, {m_high.x, m_low.y}}) {
            const double along = glm::dot(corner - start, way) / (glm::dot(way, way) + 1e-30);
            gap = std::min(gap, glm::distance(corner, start + way * std::clamp(along, 0.0, 1.0)));
        }
        return gap < radius || blocks(from, to);
    }

private:
    glm::dvec2 local(glm::dvec2 point) const {
        return {glm::dot(point, m_axis), m_axis.x * point.y - m_axis.y * point.x};
    }

    glm::dvec2 m_low;
    glm::dvec2 m_high;
    glm::dvec2 m_axis;
};

/// Flat ground with walls of any thickness and angle, and a round body. It has only two queries.
struct BoxWorld {
    using Position = glm::dvec2;

    /// Puts four walls round the box between two corners, turned round the origin.
    void enclose(glm::dvec2 low, glm::dvec2 high, double radians = 0.0) {
        walls.emplace_back(low - 1.0, glm::dvec2{high.x + 1.0, low.y}, radians);
        walls.emplace_back(low - 1.0, glm::dvec2{low.x, high.y + 1.0}, radians);
        walls.emplace_back(glm::dvec2{low.x - 1.0, high.y}, high + 1.0, radians);
        walls.emplace_back(glm::dvec2{high.x, low.y - 1.0}, high + 1.0, radians);
    }

    bool collides(Position feet) const {
        return std::any_of(walls.begin(), walls.end(),
                           [&](const Wall& wall) { return wall.distance(feet) < body_radius; });
    }

    bool line_of_sight(Position from, Position to) const {
        return std::none_of(walls.begin(), walls.end(),
                            [&](const Wall& wall) { return wall.blocks(from, to); });
    }

    std::vector<Wall> walls;
    /// Above 0.
    double body_radius = 0.3;
};

/// The same, with an exact `walk`.
struct WalkingBoxWorld : BoxWorld {
    std::optional<Position> walk(Position from, Position toward) const {
        const auto blocks = [&](const Wall& wall) {
            return wall.blocks(from, toward, body_radius);
        };
        return std::any_of(walls.begin(), walls.end(), blocks) ? std::nullopt
                                                               : std::optional{toward};
    }
};

} // namespace skulk::test
