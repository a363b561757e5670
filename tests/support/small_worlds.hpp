#pragma once

#include <skulk/world/grid_world.hpp>

#include <cmath>

namespace skulk::test {

/// A grid in which nobody sees more than three cells to their left.
struct OneWayWorld {
    using Position = glm::vec2;

    bool collides(Position feet) const { return grid.collides(feet); }

    bool line_of_sight(Position from, Position to) const {
        return to.x > from.x - 3.25F && grid.line_of_sight(from, to);
    }

    GridWorld grid;
};

/// A square of bare ground round the origin.
struct PlainWorld {
    using Position = glm::vec2;
    static constexpr bool symmetric_sight = true;

    bool collides(Position feet) const {
        return std::abs(feet.x) > half_side || std::abs(feet.y) > half_side;
    }

    bool line_of_sight(Position /*from*/, Position /*to*/) const { return true; }

    float half_side = 0.0F;
};

} // namespace skulk::test
