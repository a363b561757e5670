#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace skulk::detail {

/// `facing`, turned towards `wanted` by no more than `degrees`.
inline Heading turned_towards(const Heading& facing, const Heading& wanted, double degrees) {
    const Heading most = turn_of((std::min)(degrees, 180.0));
    if (glm::dot(facing, wanted) >= most.x) {
        return wanted;
    }
    const double side = cross(facing, wanted) < 0.0 ? -1.0 : 1.0;
    return heading_of(turned(facing, Heading{most.x, side * most.y}), facing);
}

/// Sorts the things that are out of view into eight directions, to find the one most worth a turn.
class Compass {
public:
    Compass(const Heading& facing, double cone_degrees)
        : m_facing{facing}, m_edge_cosine{turn_of(cone_degrees / 2.0).x} {}

    void add(const glm::dvec2& offset) {
        const glm::dvec2 relative{glm::dot(offset, m_facing), cross(m_facing, offset)};
        const double length = glm::length(relative);
        if (relative.x < m_edge_cosine * length) {
            const std::size_t octant = (relative.x < 0.0 ? 4U : 0U) + (relative.y < 0.0 ? 2U : 0U) +
                                       (std::abs(relative.x) < std::abs(relative.y) ? 1U : 0U);
            m_sums[octant] += relative / length;
        }
    }

    /// Nothing if nothing was out of view.
    std::optional<Heading> best() const {
        std::optional<Heading> best;
        double best_score = 0.0;
        for (const glm::dvec2& sum : m_sums) {
            // A short turn is worth more than a long one.
            if (const double score = 2.0 * glm::length(sum) + sum.x; score > best_score) {
                best = turned(m_facing, glm::normalize(sum));
                best_score = score;
            }
        }
        return best;
    }

private:
    static std::array<glm::dvec2, 8> zeros() {
        std::array<glm::dvec2, 8> sums;
        sums.fill(glm::dvec2{0.0});
        return sums;
    }

    Heading m_facing;
    double m_edge_cosine;
    std::array<glm::dvec2, 8> m_sums = zeros();
};

/// Where a seeker is facing, and where it has chosen to glance.
struct Head {
    Heading facing{1.0, 0.0};
    std::optional<Heading> glance;
    /// A glance is held until then, so that the head does not jitter.
    Time hold_until = 0;
    /// The glance was chosen while standing.
    bool is_idle = false;

    Point direction() const { return Point{facing.x, facing.y, 0.0}; }

    /// Takes the game's word for where it faces, if that is a direction.
    void adopt(const Point& given) {
        facing = is_sound(given) ? heading_of(ground(given), facing) : facing;
    }

    /// What the record leaves out.
    void transfer(auto& archive) {
        archive(glance, is_idle);
        archive.times(hold_until);
        archive.require(is_unit(glance.value_or(facing)));
    }
};

} // namespace skulk::detail
