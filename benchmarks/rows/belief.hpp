#pragma once

#include "support/levels.hpp"
#include "support/table.hpp"
#include "support/timing.hpp"

#include <skulk/maps/belief_map.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace skulk::bench {

/// Belief spreading from a point.
class BeliefRows {
public:
    void measure(const Arena& arena, const Level<GridWorld>& level) {
        BeliefMap belief{level, {.target_speed = 1.0F}};
        Diffusion diffusion{level};
        const auto origin = [&](std::size_t leg) {
            return NodeId{detail::Random{leg}.below(level.node_count())};
        };
        const Race times = relay(
            [&](std::size_t leg) {
                belief.report_sighting(level.position(origin(leg)), glm::vec2{0.0F});
                for (int step = 0; step < steps; ++step) {
                    belief.advance(level.spacing());
                }
            },
            [&](std::size_t leg) { diffusion.spread_from(origin(leg)); },
            arena.cells > 200'000 ? 1 : 4);

        double total = 0.0;
        for (std::uint32_t node = 0; node < level.node_count(); ++node) {
            total += belief.at(NodeId{node});
        }
        arena.expect(std::abs(total - 1.0) < 1e-3 && std::abs(diffusion.total() - 1.0) < 1e-3,
                     "both beliefs sum to 1");
        m_spreading.add(arena.name, times.speedup());
    }

    void report(Table& table) const {
        table.add("Belief spreading for 300 steps", "a loop over all links", m_spreading,
                  at_least(10));
    }

private:
    static constexpr int steps = 300;

    /// Each node swaps a ninth of its belief with each neighbour, over flat arrays.
    class Diffusion {
    public:
        explicit Diffusion(const Level<GridWorld>& level)
            : m_belief(level.node_count()), m_next(level.node_count()) {
            for (std::uint32_t node = 0; node < level.node_count(); ++node) {
                level.for_each_link(NodeId{node}, [&](NodeId other, float /*length*/) {
                    m_neighbours.push_back(index_of(other));
                });
                m_ends.push_back(static_cast<std::uint32_t>(m_neighbours.size()));
            }
        }

        double total() const { return std::accumulate(m_belief.begin(), m_belief.end(), 0.0); }

        void spread_from(NodeId origin) {
            // A floor keeps denormal numbers, which are very slow, out of the loop.
            std::fill(m_belief.begin(), m_belief.end(), 1e-20F);
            m_belief[index_of(origin)] = 1.0F;
            for (int step = 0; step < steps; ++step) {
                std::uint32_t link = 0;
                for (std::size_t node = 0; node < m_belief.size(); ++node) {
                    float sum = m_belief[node] * static_cast<float>(9 - (m_ends[node] - link));
                    for (; link < m_ends[node]; ++link) {
                        sum += m_belief[m_neighbours[link]];
                    }
                    m_next[node] = sum * (1.0F / 9.0F);
                }
                std::swap(m_belief, m_next);
            }
        }

    private:
        std::vector<std::uint32_t> m_neighbours;
        std::vector<std::uint32_t> m_ends;
        std::vector<float> m_belief;
        std::vector<float> m_next;
    };

    Figures m_spreading;
};

} // namespace skulk::bench
