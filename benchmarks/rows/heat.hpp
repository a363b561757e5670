#pragma once

#include "support/allocations.hpp"
#include "support/counting_world.hpp"
#include "support/levels.hpp"
#include "support/libtcod.hpp"
#include "support/live_heat.hpp"
#include "support/stroll.hpp"
#include "support/table.hpp"
#include "support/timing.hpp"

#include <skulk/level/save.hpp>
#include <skulk/maps/heat_map.hpp>

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::bench {

/// A tick of the heat map: `advance`, `look` and `hottest`.
class HeatRows {
public:
    void measure(const Arena& arena, const Level<GridWorld>& level) {
        const Walk walking{level, {}};
        const Walk jumping{level, {.stride = 0.0F}};
        m_walking.add(arena.name, against_live(arena, level, {}, walking));
        m_walking_cone.add(arena.name,
                           against_live(arena, level, {}, {level, {.cone_degrees = 120.0F}}));
        m_baked.add(arena.name, against_live(arena, level, trusting, jumping));
        m_baked_cone.add(arena.name, against_live(arena, level, trusting, {level, {0.0F, 90.0F}}));
        m_rays.add(arena.name, rays_saved(level, walking));
#ifdef SKULK_HAS_LIBTCOD
        m_looks.add(arena.name, against_shadowcasting(arena, level, jumping));
#endif
        m_allocations += allocations_once_warm(level, walking);
        if (arena.has_about(15'000)) {
            m_usual_levels.push_back(level);
        } else if (arena.has_about(800'000) && !m_usual_levels.empty()) {
            m_growth.add(arena.name, growth(level));
        }
    }

    void report(Table& table) const {
        table.add("Heat tick, walking, 360 degrees", "live", m_walking, at_least(25));
        table.add("The same, in rays", "live", m_rays, at_least(50));
        table.add("Heat tick, walking, 120 degrees", "live", m_walking_cone, at_least(15));
        table.add("Heat tick, baked sight, 360 degrees", "live", m_baked, at_least(40));
        table.add("Heat tick, baked sight, 90 degrees", "live", m_baked_cone, at_least(15));
        table.add("Look, baked sight", "libtcod FOV_SHADOW", m_looks, at_least(10));
        table.add("Heat tick on 800,000 nodes, time", "itself on 15,000", m_growth, at_most(3));
        table.add_count("Allocations in warm heat ticks", m_allocations, 0);
    }

private:
    static constexpr HeatSettings trusting{.trust_baked_sight = true};
    static constexpr std::size_t legs = 8;
    static constexpr std::size_t frames_per_leg = 900;

    /// Each leg is over new ground, so that no side can live in the cache.
    struct Walk {
        Walk(const Level<GridWorld>& level, Gait gait)
            : frames{stroll(level, gait, (legs + 1) * frames_per_leg)} {}

        std::span<const Looker<glm::vec2>> leg(std::size_t number) const {
            return std::span{frames}.subspan(number * frames_per_leg, frames_per_leg);
        }

        std::vector<Looker<glm::vec2>> frames;
    };

    static void tick_through(auto& heat, std::span<const Looker<glm::vec2>> frames) {
        for (const Looker<glm::vec2>& looker : frames) {
            heat.advance(frame_seconds);
            heat.look(looker);
            auto hottest = heat.hottest();
            benchmark::DoNotOptimize(hottest);
        }
    }

    static double against_live(const Arena& arena, const Level<GridWorld>& level,
                               const HeatSettings& settings, const Walk& walk) {
        HeatMap heat{level, settings};
        LiveHeat live{level};
        const Race times = relay([&](std::size_t leg) { tick_through(heat, walk.leg(leg)); },
                                 [&](std::size_t leg) { tick_through(live, walk.leg(leg)); }, legs);
        // A glimpse from between two nodes is all that they may differ by.
        const float elapsed = static_cast<float>(walk.frames.size()) * frame_seconds;
        std::uint32_t seen = 0;
        std::uint32_t differing = 0;
        for (std::uint32_t index = 0; index < level.node_count(); ++index) {
            const bool is_seen = live.seconds_unseen(NodeId{index}) < elapsed - 1.0F;
            const float unseen = heat.at(NodeId{index}) * settings.seconds_to_max +
                                 heat.seconds_at_max(NodeId{index});
            seen += is_seen ? 1 : 0;
            differing += is_seen != (unseen < elapsed - 1.0F) ? 1 : 0;
        }
        arena.expect(differing * 20 < seen, "both heat maps see much the same nodes");
        return times.speedup();
    }

    /// Through a world that has only the two plain queries.
    static double rays_saved(const Level<GridWorld>& level, const Walk& walk) {
        const auto counted =
            *load_level(test::CountingWorld<GridWorld, true>{level.world()}, save(level));
        const auto rays_of = [&](auto heat) {
            counted.world().queries->rays = 0;
            tick_through(heat, walk.frames);
            return static_cast<double>(counted.world().queries->rays);
        };
        return rays_of(LiveHeat{counted}) / rays_of(HeatMap{counted});
    }

#ifdef SKULK_HAS_LIBTCOD
    static double against_shadowcasting(const Arena& arena, const Level<GridWorld>& level,
                                        const Walk& walk) {
        HeatMap heat{level, trusting};
        libtcod::FieldOfView view{arena.world, static_cast<int>(sight_range)};
        const int width = arena.world.width();
        std::vector<std::uint32_t> seen_in(static_cast<std::size_t>(width * arena.world.height()));
        const auto cell = [&](int x, int y) {
            return static_cast<std::size_t>(y * std::ptrdiff_t{width} + x);
        };
        std::uint32_t frame = 0;
        const Race times = relay(
            [&](std::size_t leg) {
                for (const Looker<glm::vec2>& looker : walk.leg(leg)) {
                    heat.advance(frame_seconds);
                    heat.look(looker);
                }
            },
            [&](std::size_t leg) {
                for (const Looker<glm::vec2>& looker : walk.leg(leg)) {
                    ++frame;
                    view.for_each_seen(looker.position,
                                       [&](int x, int y) { seen_in[cell(x, y)] = frame; });
                }
            },
            legs);
        level.for_each_seen(*level.nearest_node(walk.frames.back().position), [&](NodeId node) {
            const glm::ivec2 at{level.position(node)};
            arena.expect(seen_in[cell(at.x, at.y)] == frame, "libtcod sees all that skulk sees");
        });
        return times.speedup();
    }
#endif

    static std::uint64_t allocations_once_warm(const Level<GridWorld>& level, const Walk& walk) {
        HeatMap heat{level};
        const std::span frames{walk.frames};
        tick_through(heat, frames.first(1));
        return test::allocations_in([&] { tick_through(heat, frames.subspan(1)); }).count;
    }

    double growth(const Level<GridWorld>& huge) const {
        const Walk far_walk{huge, {}};
        Figures ratios;
        for (const Level<GridWorld>& usual : m_usual_levels) {
            const Walk walk{usual, {}};
            HeatMap usual_heat{usual};
            HeatMap huge_heat{huge};
            const Race times =
                relay([&](std::size_t leg) { tick_through(usual_heat, walk.leg(leg)); },
                      [&](std::size_t leg) { tick_through(huge_heat, far_walk.leg(leg)); }, legs);
            ratios.add("", times.speedup());
        }
        return ratios.geometric_mean();
    }

    Figures m_walking;
    Figures m_rays;
    Figures m_walking_cone;
    Figures m_baked;
    Figures m_baked_cone;
    Figures m_looks;
    Figures m_growth;
    std::uint64_t m_allocations = 0;
    std::vector<Level<GridWorld>> m_usual_levels;
};

} // namespace skulk::bench
