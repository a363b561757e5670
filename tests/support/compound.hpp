#pragma once

#include "support/storey_world.hpp"

#include <skulk/core/random.hpp>

#include <cstdint>
#include <vector>

namespace skulk::test {

/// A square yard in plots of 20 m, drawn from a seed. Every other plot has a house of one to three
/// storeys, with four rooms a storey, doors, windows and stairs. Crates, low walls and posts stand
/// about in the open and indoors.
class Compound : public StoreyWorld<> {
public:
    /// Nothing in it blocks sight one way only.
    static constexpr bool symmetric_sight = true;

    Compound(int plots_a_side, std::uint64_t seed) : m_random{seed} {
        solids = {{{0, 0, -1}, {20.0 * plots_a_side, 20.0 * plots_a_side, 0}}};
        for (int plot = 0; plot < plots_a_side * plots_a_side; ++plot) {
            const int row = plot / plots_a_side;
            const int column = plot % plots_a_side;
            m_corner = {20.0 * column + 2.0 + m_random.fraction(), 20.0 * row + 2.3, 0.0};
            if ((row + column) % 2 == 0) {
                add_house(1 + (plot / 2 + 1) % 3);
            } else {
                add_props(12);
            }
        }
    }

private:
    static constexpr double side = 14.0;
    static constexpr double storey_height = 3.0;

    void add(glm::dvec3 low, glm::dvec3 high) {
        solids.push_back({m_corner + low, m_corner + high});
    }

    void add_house(int storeys) {
        for (int storey = 0; storey < storeys; ++storey, m_corner.z += storey_height) {
            for (const double across : {0.0, side / 2.0, side}) {
                const bool has_doors = storey == 0 || across == side / 2.0;
                add_wall(0, across, has_doors);
                add_wall(1, across, has_doors);
            }
            add_props(4);
            if (storey + 1 == storeys) {
                add({0, 0, 2.8}, {side, side, storey_height});
            } else {
                add_stairs(storey % 2 == 0 ? 0.0 : side - 2.0);
            }
        }
    }

    /// Each half has a door or a window, and each half of an outer wall one more window.
    void add_wall(int axis, double across, bool has_doors) {
        const auto piece = [&](double from, double to, double bottom, double top) {
            axis == 0 ? add({from, across - 0.1, bottom}, {to, across + 0.1, top})
                      : add({across - 0.1, from, bottom}, {across + 0.1, to, top});
        };
        double done = 0.0;
        for (const double place : {2.2, 4.6, 7.6, 10.0}) {
            const bool is_main = place > 4.0 && place < 8.0;
            if (is_main || across != side / 2.0) {
                const double from = place + 0.5 * m_random.fraction();
                piece(done, from, 0.0, 2.8);
                done = from + 1.2;
                if (!is_main || !has_doors) {
                    piece(from, done, 0.0, 1.0);
                }
            }
        }
        piece(done, side, 0.0, 2.8);
        piece(0.0, side, 2.2, 2.8);
    }

    /// A flight along one wall, and the floor above with a hole for it.
    void add_stairs(double y) {
        for (int step = 0; step < 10; ++step) {
            add({1.2 + 0.4 * step, y, 0}, {5.2, y + 2.0, 0.3 * (step + 1)});
        }
        const double rest = y == 0.0 ? 2.0 : 0.0;
        add({0, rest, 2.8}, {side, rest + side - 2.0, storey_height});
        add({5.2, y, 2.8}, {side, y + 2.0, storey_height});
    }

    void add_props(int count) {
        const std::vector<glm::dvec3> sizes{{1.2, 1.2, 1.0}, {1.5, 1.5, 2.0}, {3.0, 0.3, 1.1},
                                            {0.4, 0.4, 2.7}, {0.8, 2.0, 0.8}, {0.5, 2.0, 2.0}};
        for (int prop = 0; prop < count; ++prop) {
            const double x = 0.5 + 10.0 * m_random.fraction();
            const double y = 2.5 + 7.0 * m_random.fraction();
            add({x, y, 0}, glm::dvec3{x, y, 0} + sizes[m_random.below(6)]);
        }
    }

    detail::Random m_random;
    glm::dvec3 m_corner{0.0};
};

} // namespace skulk::test
