#pragma once

#include "support/allocations.hpp"
#include "support/guards.hpp"
#include "support/levels.hpp"
#include "support/libtcod.hpp"
#include "support/live_heat.hpp"
#include "support/stroll.hpp"
#include "support/table.hpp"
#include "support/timing.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::bench {

/// A frame of a party of one with the default strategy: `advance` and `update`.
class PartyRows {
public:
    void measure(const Arena& arena, const Level<GridWorld>& level) {
        if (arena.cells < 14'000) {
            return;
        }
        Game ours{level};
        Game shadow{level};
        LiveHeat live{level};
        std::vector<Looker<glm::vec2>> walked;
        while (walked.size() < (legs + 1) * frames_per_leg) {
            shadow.play_frame();
            walked.push_back({.position = shadow.guards[0].position});
        }
        // The live map is slow and steady, so it is timed on a tenth of the frames.
        const Race times =
            relay([&](std::size_t /*leg*/) { ours.play(frames_per_leg); },
                  [&](std::size_t leg) {
                      for (std::size_t frame = 0; frame < frames_per_leg; frame += 10) {
                          live.advance(frame_seconds);
                          live.look(walked[leg * frames_per_leg + frame]);
                          auto hottest = live.hottest();
                          benchmark::DoNotOptimize(hottest);
                      }
                  },
                  legs);
        m_mean.add(arena.name, 10.0 * times.speedup());
        m_allocations += test::allocations_in([&] { ours.play(alarm_period); }).count;
#ifdef SKULK_HAS_LIBTCOD
        libtcod::Dijkstra dijkstra{arena.world};
        const Race flood = race([] {}, [&] { dijkstra.compute(walked.front().position); }, 3);
        m_worst.add(arena.name, flood.theirs / worst_frame(level));
#endif
    }

    void report(Table& table) const {
        table.add("Party of one, mean frame", "one live heat tick", m_mean, at_least(1));
        table.add("Party of one, worst frame", "one libtcod Dijkstra", m_worst, at_least(1));
        table.add_count("Allocations in warm party frames", m_allocations, 0);
    }

private:
    static constexpr std::size_t legs = 8;
    static constexpr std::size_t frames_per_leg = 1200;
    static constexpr std::size_t alarm_period = 7200;

    /// A sweep, which a sighting breaks in on after a minute and a new round a minute later.
    struct Game {
        explicit Game(const Level<GridWorld>& level) : guards{level} {
            guards.frame = frame_seconds;
            guards.add(level.position(NodeId{level.node_count() / 2}));
        }

        void play_frame() {
            if (++frame % alarm_period == alarm_period / 2) {
                const std::optional<NodeId> goal = guards[0].order.goal;
                guards.party.report_sighting(guards.level.position(goal.value_or(NodeId{})),
                                             {4.0F, 0.0F});
            } else if (frame % alarm_period == 0) {
                guards.party.restart();
            }
            guards.step();
        }

        void play(std::size_t frames) {
            for (; frames > 0; --frames) {
                play_frame();
            }
        }

        test::Guards<GridWorld> guards;
        std::size_t frame = 0;
    };

    /// The same game is played three times, and each frame counts at its quickest, so that the
    /// machine's hiccups do not.
    static double worst_frame(const Level<GridWorld>& level) {
        std::vector<double> quickest(alarm_period - 1, 1e9);
        for (int repeat = 0; repeat < 3; ++repeat) {
            Game game{level};
            for (double& seconds : quickest) {
                seconds = std::min(seconds, seconds_for([&] { game.play_frame(); }));
            }
        }
        return *std::max_element(quickest.begin(), quickest.end());
    }

    Figures m_mean;
    Figures m_worst;
    std::uint64_t m_allocations = 0;
};

} // namespace skulk::bench
