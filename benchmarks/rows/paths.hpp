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

/// The route between two random nodes.
class PathRows {
public:
    void measure([[maybe_unused]] const Arena& arena,
                 [[maybe_unused]] const Level<GridWorld>& level) {
#ifdef SKULK_HAS_LIBTCOD
        constexpr std::size_t legs = 6;
        const std::size_t per_leg = std::clamp<std::size_t>(600'000 / level.node_count(), 2, 100);
        detail::Random random{1};
        std::vector<Trip> trips((legs + 1) * per_leg);
        for (Trip& trip : trips) {
            trip.from = NodeId{random.below(level.node_count())};
            trip.to = NodeId{random.below(level.node_count())};
        }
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

    void report(Table& table) const {
        table.add("Path between random nodes", "libtcod A*", m_speedups, at_least(3.5));
    }

private:
    struct Trip {
        NodeId from{};
        NodeId to{};
        float their_length = 0.0F;
    };

    Figures m_speedups;
};

} // namespace skulk::bench
