// One tick of the heat map, by the size of the level and the number of lookers.

#include "support/levels.hpp"
#include "support/stroll.hpp"

#include <skulk/maps/heat_map.hpp>

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace {

using namespace skulk;
using namespace skulk::bench;

using Walk = std::vector<Looker<glm::vec2>>;

constexpr std::size_t frames = 3600;

/// Baking and finding the walks take far longer than the ticks, so both are kept.
struct Stage {
    explicit Stage(std::uint32_t nodes) : level{generated_arena(Layout::field, nodes).bake()} {}

    Level<GridWorld> level;
    std::vector<Walk> walks;
};

const Stage& stage_for(std::uint32_t nodes, std::size_t lookers) {
    static std::map<std::uint32_t, Stage> stages;
    Stage& stage = stages.try_emplace(nodes, nodes).first->second;
    while (stage.walks.size() < lookers) {
        stage.walks.push_back(stroll(stage.level, {}, frames, stage.walks.size()));
    }
    return stage;
}

void heat_tick(benchmark::State& state) {
    const auto lookers = static_cast<std::size_t>(state.range(0));
    const Stage& stage = stage_for(static_cast<std::uint32_t>(state.range(1)), lookers);
    HeatMap heat{stage.level, {.trust_baked_sight = state.range(2) != 0}};
    std::size_t frame = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        heat.advance(frame_seconds);
        for (std::size_t looker = 0; looker < lookers; ++looker) {
            heat.look(stage.walks[looker][frame]);
        }
        auto hottest = heat.hottest();
        benchmark::DoNotOptimize(hottest);
        frame = (frame + 1) % frames;
    }
}

BENCHMARK(heat_tick)
    ->ArgNames({"lookers", "nodes", "baked_sight"})
    ->ArgsProduct({{1, 8, 64}, {1'000, 10'000, 100'000, 1'000'000}, {0, 1}})
    ->Unit(benchmark::kMicrosecond);

} // namespace

BENCHMARK_MAIN();
