#pragma once

#include "support/levels.hpp"
#include "support/libtcod.hpp"
#include "support/table.hpp"
#include "support/timing.hpp"

#include <skulk/core/random.hpp>
#include <skulk/level/path_finder.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace skulk::bench {

/// The route, and the corners, between two random nodes.
class PathRows {
public:
    void measure(const Arena& arena, const Level<GridWorld>& level) {
        measure_route(arena, level);
        if (level.node_count() >= 40'000) {
            measure_corners(arena, level);
        }
    }

    void report(Table& table) const {
        table.add("Path between random nodes", "libtcod A*", m_speedups, at_least(3.5));
        table.add("`corners`, 40,000 nodes and more", "`route`", m_corner_speedups, at_least(8.0));
        table.add("Length of `corners`", "`route`", m_corner_lengths, at_most(1.0));
    }

private:
    struct Trip {
        NodeId from{};
        NodeId to{};
        float their_length = 0.0F;
    };

    static constexpr std::size_t legs = 6;

    static std::vector<Trip> random_trips(const Level<GridWorld>& level, std::size_t per_leg) {
        detail::Random random{1};
        std::vector<Trip> trips((legs + 1) * per_leg);
        for (Trip& trip : trips) {
            trip.from = NodeId{random.below(level.node_count())};
            trip.to = NodeId{random.below(level.node_count())};
        }
        return trips;
    }

    void measure_corners(const Arena& arena, const Level<GridWorld>& level) {
        constexpr std::size_t per_leg = 50;
        const std::vector<Trip> trips = random_trips(level, per_leg);
        PathFinder paths{level};
        std::vector<glm::vec2> corners;
        std::vector<NodeId> route;
        double ours = 0.0;
        const Race times = relay(
            [&](std::size_t leg) {
                for (const Trip& trip : std::span{trips}.subspan(leg * per_leg, per_leg)) {
                    paths.corners(level.position(trip.from), level.position(trip.to), corners);
                    arena.expect(!corners.empty(), "every node has a way to every other");
                    for (std::size_t corner = 1; corner < corners.size(); ++corner) {
                        ours += glm::distance(corners[corner - 1], corners[corner]);
                    }
                }
            },
            [&](std::size_t leg) {
                for (const Trip& trip : std::span{trips}.subspan(leg * per_leg, per_leg)) {
                    paths.route(trip.from, trip.to, route);
                }
            },
            legs);
        double exact = 0.0;
        for (const Trip& trip : trips) {
            exact += paths.distance(trip.from, trip.to).value();
        }
        m_corner_speedups.add(arena.name, times.speedup());
        m_corner_lengths.add(arena.name, ours / exact);
    }

    void measure_route([[maybe_unused]] const Arena& arena,
                       [[maybe_unused]] const Level<GridWorld>& level) {
#ifdef SKULK_HAS_LIBTCOD
        const std::size_t per_leg = std::clamp<std::size_t>(600'000 / level.node_count(), 2, 100);
        std::vector<Trip> trips = random_trips(level, per_leg);
        PathFinder paths{level};
        libtcod::AStar a_star{arena.world};
        std::vector<NodeId> route;
        const Race times = relay(
            [&](std::size_t leg) {
                for (const Trip& trip : std::span{trips}.subspan(leg * per_leg, per_leg)) {
                    paths.route(trip.from, trip.to, route);
                }
            },
            [&](std::size_t leg) {
                for (Trip& trip : std::span{trips}.subspan(leg * per_leg, per_leg)) {
                    trip.their_length =
                        a_star.distance(level.position(trip.from), level.position(trip.to)).value();
                }
            },
            legs);
        double ours = 0.0;
        double theirs = 0.0;
        for (const Trip& trip : trips) {
            ours += paths.distance(trip.from, trip.to).value();
            theirs += trip.their_length;
        }
        arena.expect(ours > 0.9 * theirs && ours < 1.25 * theirs, "both find paths of like length");
        m_speedups.add(arena.name, times.speedup());
#endif
    }

    Figures m_speedups;
    Figures m_corner_speedups;
    Figures m_corner_lengths;
};

} // namespace skulk::bench
