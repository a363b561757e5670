#pragma once

// Shapes in local coordinates, for picking out the nodes of a block.

#include <skulk/core/geometry.hpp>
#include <skulk/level/detail/graph/block_math.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace skulk::detail {

struct Box {
    Point low{0.0};
    Point high{0.0};

    static Box around(const Point& point) { return {point, point}; }

    Point centre() const { return (low + high) * 0.5; }
    Box widened(const Point& margin) const { return {low - margin, high + margin}; }

    Box joined(const Box& other) const {
        return {(glm::min)(low, other.low), (glm::max)(high, other.high)};
    }

    double gap_squared(const Box& other) const {
        return length_squared((glm::max)((glm::max)(low - other.high, other.low - high), 0.0));
    }

    /// Whether the line between two points touches it, by the slab method.
    bool is_crossed_by(const Point& from, const Point& to) const {
        double enters = 0.0;
        double leaves = 1.0;
        const auto clip = [&](double start, double end, double least, double most) {
            if (start == end) {
                return start >= least && start <= most;
            }
            const double first = (least - start) / (end - start);
            const double second = (most - start) / (end - start);
            enters = (std::max)(enters, (std::min)(first, second));
            leaves = (std::min)(leaves, (std::max)(first, second));
            return enters <= leaves;
        };
        return clip(from.x, to.x, low.x, high.x) && clip(from.y, to.y, low.y, high.y) &&
               clip(from.z, to.z, low.z, high.z);
    }
};

/// Includes its surface, with room for rounding.
inline Ball ball_around(const Point& centre, double radius) {
    return {static_cast<float>(centre.x), static_cast<float>(centre.y),
            static_cast<float>(centre.z), static_cast<float>(radius * radius * (1.0 + 1e-6))};
}

/// The ground within an angle of a heading, edges included.
struct Cone {
    /// `half_angle` is a turn of up to 180 degrees.
    Cone(const Point& apex, const Heading& facing, const Heading& half_angle)
        : is_reflex{half_angle.x < 0.0} {
        const double slack = 1e-4 + 4e-7 * (std::abs(apex.x) + std::abs(apex.y));
        const auto facing_inwards = [&](double x, double y) {
            return HalfPlane{static_cast<float>(x), static_cast<float>(y),
                             static_cast<float>(x * apex.x + y * apex.y - slack)};
        };
        const Heading left_edge = turned(facing, half_angle);
        const Heading right_edge = turned(facing, Heading{half_angle.x, -half_angle.y});
        left = facing_inwards(left_edge.y, -left_edge.x);
        right = facing_inwards(-right_edge.y, right_edge.x);
    }

    HalfPlane left;
    HalfPlane right;
    bool is_reflex;
};

/// Where the nodes of one block are. Its outline lets most shapes take or leave it whole.
class Block {
public:
    void place(std::uint32_t slot, const Point& local) {
        m_positions.x[slot] = static_cast<float>(local.x);
        m_positions.y[slot] = static_cast<float>(local.y);
        m_positions.z[slot] = static_cast<float>(local.z);
        m_box = slot == 0 ? Box::around(local) : m_box.joined(Box::around(local));
        m_centre_x = static_cast<float>(m_box.centre().x);
        m_centre_y = static_cast<float>(m_box.centre().y);
        m_half_x = static_cast<float>(m_box.high.x - m_box.centre().x) + 0.25F;
        m_half_y = static_cast<float>(m_box.high.y - m_box.centre().y) + 0.25F;
    }

    const BlockPositions& positions() const { return m_positions; }
    const Box& box() const { return m_box; }

    /// The nodes among `wanted` that lie in the shape.
    Mask within(const Ball& ball, Mask wanted) const {
        return wanted == 0 ? 0 : select(m_positions, ball, wanted);
    }

    Mask within(const HalfPlane& plane, Mask wanted) const {
        return within(plane, depths_in(plane), wanted);
    }

    Mask within(const Cone& cone, Mask wanted) const {
        const Depths left = depths_in(cone.left);
        const Depths right = depths_in(cone.right);
        // The outline settles most blocks, even those that an edge's line crosses behind the apex.
        if (cone.is_reflex) {
            return (std::max)(left.least, right.least) > 0.0F
                       ? wanted
                       : within(cone.left, left, wanted) | within(cone.right, right, wanted);
        }
        return (std::min)(left.most, right.most) < 0.0F
                   ? 0
                   : within(cone.left, left, wanted) & within(cone.right, right, wanted);
    }

private:
    /// How far into a half plane the outline reaches.
    struct Depths {
        float least;
        float most;
    };

    Depths depths_in(const HalfPlane& plane) const {
        const float depth =
            m_centre_x * plane.normal_x + m_centre_y * plane.normal_y - plane.offset;
        const float reach =
            m_half_x * std::abs(plane.normal_x) + m_half_y * std::abs(plane.normal_y);
        return {depth - reach, depth + reach};
    }

    Mask within(const HalfPlane& plane, Depths depths, Mask wanted) const {
        if (depths.least > 0.0F) {
            return wanted;
        }
        return depths.most < 0.0F ? 0 : select(m_positions, plane, wanted);
    }

    float m_centre_x = 0.0F;
    float m_centre_y = 0.0F;
    float m_half_x = 0.0F;
    float m_half_y = 0.0F;
    Box m_box;
    BlockPositions m_positions;
};

} // namespace skulk::detail
