#pragma once

#include "support/box_world.hpp"

#include <skulk/level/bake.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

namespace skulk::test {

/// A building of solid boxes, with `walk`, in any position type, axis, unit and place. The plan is
/// in metres with z up; `at` turns a place on the plan into a position.
///
///     y 0-6    hall at z 0, from x 0 to 16, under a gallery at z 3 from x 0 to 12
///     y 6-8    stairs, rising from x 3 to a landing at x 11-12 that joins the gallery
///     x 16-20  a pit at z -1, which one can drop into from the hall but not leave
///
/// The gallery's edges are too high to drop from, and a wall at x 6, y 0-3 divides the hall.
template <WorldPosition Vector = glm::vec3, Axis Up = Axis::y>
class StoreyWorld {
public:
    using Position = Vector;

    struct Solid {
        glm::dvec3 low;
        glm::dvec3 high;
    };

    /// `origin` is where the plan's corner lies, in metres.
    explicit StoreyWorld(double units_per_metre = 1.0, glm::dvec3 origin = glm::dvec3{0.0})
        : m_scale{units_per_metre}, m_origin{origin} {
        solids = {{{0, 0, -2}, {16, 8, 0}},
                  {{16, 0, -2}, {20, 8, -1}},
                  {{0, 0, 2.8}, {12, 6, 3}},
                  {{5.9, 0, 0}, {6.1, 3, 2.8}}};
        for (int step = 0; step < 15; ++step) {
            solids.push_back({{3.1 + 0.55 * step, 6, 0}, {12, 8, 0.2 * (step + 1)}});
        }
    }

    Position at(double x, double y, double z) const {
        return detail::to_position<Position>((glm::dvec3{x, y, z} + m_origin) * m_scale, Up);
    }

    glm::dvec3 on_plan(Position position) const {
        return detail::to_point(position, Up) / m_scale - m_origin;
    }

    /// A start in the hall, a spacing of 1 m and sight of 20 m.
    BakeSettings<Position> bake_settings() const {
        return {.start = at(1.5, 1.5, 0.0),
                .spacing = static_cast<float>(m_scale),
                .sight_range = static_cast<float>(20.0 * m_scale),
                .up = Up};
    }

    bool collides(Position feet) const { return !has_room(on_plan(feet)); }

    bool line_of_sight(Position from, Position to) const {
        const glm::dvec3 eye{0.0, 0.0, 1.6};
        return is_clear(on_plan(from) + eye, on_plan(to) + eye);
    }

    std::optional<Position> walk(Position from, Position toward) const {
        const glm::dvec3 start = on_plan(from);
        const glm::dvec3 way = on_plan(toward) - start;
        const int steps = 1 + static_cast<int>(glm::length(glm::dvec2{way}) / 0.15);
        glm::dvec3 feet = start;
        for (int step = 1; step <= steps; ++step) {
            const glm::dvec3 next = start + way * (1.0 * step / steps);
            const std::optional<double> floor = floor_under({next.x, next.y, feet.z});
            feet = {next.x, next.y, floor.value_or(0.0)};
            if (!floor || !has_room(feet)) {
                return std::nullopt;
            }
        }
        return at(feet.x, feet.y, feet.z);
    }

    /// On the plan. Add one for a door, and refresh.
    std::vector<Solid> solids;

private:
    static constexpr double highest_step = 0.45;
    static constexpr double deepest_drop = 1.25;

    bool is_clear(glm::dvec3 from, glm::dvec3 to) const {
        const glm::dvec3 low = glm::min(from, to) - 1e-9;
        const glm::dvec3 high = glm::max(from, to) + 1e-9;
        return std::none_of(solids.begin(), solids.end(), [&](const Solid& solid) {
            return solid.low.x <= high.x && solid.high.x >= low.x && solid.low.y <= high.y &&
                   solid.high.y >= low.y && segment_touches(from, to, solid.low, solid.high);
        });
    }

    bool has_room(glm::dvec3 feet) const {
        return is_clear(feet + glm::dvec3{0.0, 0.0, highest_step},
                        feet + glm::dvec3{0.0, 0.0, 1.8});
    }

    std::optional<double> floor_under(glm::dvec3 feet) const {
        std::optional<double> floor;
        for (const auto& [low, high] : solids) {
            if (feet.x >= low.x && feet.x <= high.x && feet.y >= low.y && feet.y <= high.y &&
                high.z <= feet.z + highest_step &&
                high.z >= floor.value_or(feet.z - deepest_drop)) {
                floor = high.z;
            }
        }
        return floor;
    }

    double m_scale;
    glm::dvec3 m_origin;
};

} // namespace skulk::test
