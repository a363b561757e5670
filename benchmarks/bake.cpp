// Baking whole, in slices and on threads; loading instead; the repair of a door; and the queries of
// exact and estimated bakes, on the maps in the folder that SKULK_LEVELS names or on generated
// ones.

#include "support/compound.hpp"
#include "support/counting_world.hpp"
#include "support/drawn_level.hpp"
#include "support/levels.hpp"
#include "support/sight_agreement.hpp"
#include "support/timing.hpp"

#include <skulk/level/save.hpp>
#include <skulk/level/visibility_classifier.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace {

using namespace skulk;
using namespace skulk::bench;

using TwoQueryWorld = test::CountingWorld<GridWorld, true>;

Arena arena_for(const benchmark::State& state) {
    return generated_arena(Layout::caves, static_cast<std::uint32_t>(state.range(0)));
}

BakeSettings<glm::vec2> settings_for(const Arena& arena) {
    return {.start = arena.start, .spacing = 1.0F, .sight_range = sight_range};
}

template <GameWorld World>
void bake_whole(benchmark::State& state) {
    const Arena arena = arena_for(state);
    for ([[maybe_unused]] const auto iteration : state) {
        arena.bake(World{arena.world});
    }
    state.SetItemsProcessed(state.iterations() * arena.cells);
}

void load_instead(benchmark::State& state) {
    const Arena arena = arena_for(state);
    const std::vector<std::byte> bytes = save(arena.bake());
    for ([[maybe_unused]] const auto iteration : state) {
        arena.expect(load_level(arena.world, bytes).has_value(), "the save loads");
    }
    state.SetItemsProcessed(state.iterations() * arena.cells);
}

double worst_slice_milliseconds(auto& job) {
    double worst = 0.0;
    while (!job.is_done()) {
        worst = std::max(worst, seconds_for([&] { job.run(2000); }));
    }
    return worst * 1e3;
}

void bake_and_classify_in_slices(benchmark::State& state) {
    const Arena arena = arena_for(state);
    for ([[maybe_unused]] const auto iteration : state) {
        auto baking = start_baking(arena.world, settings_for(arena));
        state.counters["worst_bake_ms"] = worst_slice_milliseconds(baking);
        auto classifying = start_classifying(*baking.finish());
        state.counters["worst_classify_ms"] = worst_slice_milliseconds(classifying);
    }
}

/// Its rays take about a microsecond, as a physics engine's do.
struct SlowWorld {
    using Position = glm::vec2;
    static constexpr bool symmetric_sight = true;

    bool collides(Position feet) const { return grid.collides(feet); }

    bool line_of_sight(Position from, Position to) const {
        for (std::uint64_t step = 0, work = 0; step < 200; ++step) {
            work = detail::mix(work, step);
            benchmark::DoNotOptimize(work);
        }
        return grid.line_of_sight(from, to);
    }

    GridWorld grid;
};

/// `serial_share` is the part of this thread's time that lies outside the hook.
void bake_on_threads(benchmark::State& state) {
    const Arena arena = arena_for(state);
    double shared_seconds = 0.0;
    const auto parallel_for = [&](std::size_t count, const auto& task) {
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t index = next++; index < count; index = next++) {
                task(index);
            }
        };
        std::vector<std::jthread> workers(static_cast<std::size_t>(state.range(1) - 1));
        std::generate(workers.begin(), workers.end(), [&] { return std::jthread{work}; });
        shared_seconds += seconds_for(work);
    };
    const double start = cpu_seconds();
    for ([[maybe_unused]] const auto iteration : state) {
        arena.expect(bake(SlowWorld{arena.world}, settings_for(arena), parallel_for).has_value(),
                     "the level bakes");
    }
    state.counters["serial_share"] = 1.0 - shared_seconds / (cpu_seconds() - start);
}

/// The same door among the same rooms, with ever more rooms beyond them.
Level<TwoQueryWorld> hotel(int side) {
    const auto tile_at = [](int x, int y) {
        const bool is_wall = (x % 12 == 0 && y % 12 != 6) || (y % 12 == 0 && x % 12 != 6);
        return is_wall ? Tile::wall : Tile::floor;
    };
    const Arena arena{"hotel", *GridWorld::from_tiles(side, side, tile_at)};
    return arena.bake(TwoQueryWorld{arena.world});
}

void swing_door(benchmark::State& state) {
    Level<TwoQueryWorld> level = hotel(static_cast<int>(state.range(0)));
    const glm::vec2 low{36.0F, 30.0F};
    const glm::vec2 high{37.0F, 31.0F};
    const bool is_declared = state.range(1) != 0;
    const DoorId declared = is_declared ? test::must(level.add_door(low, high)) : DoorId{};
    *level.world().queries = {};
    for ([[maybe_unused]] const auto iteration : state) {
        for (const Tile door : {Tile::door, Tile::open_door}) {
            level.world().inner.set_tile(36, 30, door);
            is_declared ? level.set_open(declared, door == Tile::open_door)
                        : level.refresh(low, high);
        }
    }
    state.counters["nodes"] = level.node_count();
    state.counters["queries"] = {static_cast<double>(level.world().queries->total()),
                                 benchmark::Counter::kAvgIterations};
}

/// Gives the level and the bake's queries, and reports the sum of those and the classifier's.
template <GameWorld World>
std::pair<Level<World>, test::Queries>
counted_bake(benchmark::State& state, const World& world,
             const BakeSettings<typename World::Position>& settings) {
    *world.queries = {};
    const Level<World> level = test::must(bake(world, settings));
    const test::Queries baking = *world.queries;
    const VisibilityClassifier classifier{level};
    state.counters[settings.estimate_sight ? "all_estimated" : "all_exact"] =
        static_cast<double>(world.queries->total());
    return {level, baking};
}

/// Shares are in percent: `agree` of the pairs in range, `lost` and `invented` of the visible ones.
template <AnswersWalking Inner>
void count_queries(benchmark::State& state, const Inner& inner,
                   BakeSettings<typename Inner::Position> settings) {
    const test::CountingWalkWorld<Inner, true> world{inner};
    for ([[maybe_unused]] const auto iteration : state) {
        const auto [exact, queries] = counted_bake(state, world, settings);
        settings.estimate_sight = true;
        const auto [estimated, fewer] = counted_bake(state, world, settings);
        const test::SightAgreement agreement{exact, estimated};
        state.counters["nodes"] = exact.node_count();
        state.counters["walks"] = static_cast<double>(queries.walks);
        state.counters["rays"] = static_cast<double>(queries.rays);
        state.counters["times_fewer"] =
            static_cast<double>(queries.rays) / static_cast<double>(fewer.rays);
        state.counters["agree"] = 100.0 * agreement.share();
        state.counters["lost"] = 100.0 * agreement.lost / agreement.visible;
        state.counters["invented"] = 100.0 * agreement.invented / agreement.visible;
    }
}

void add_counts(const std::string& name, const auto& world, const auto& settings) {
    const auto count = [=](benchmark::State& state) { count_queries(state, world, settings); };
    benchmark::RegisterBenchmark(("count_queries/" + name).c_str(), count)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
}

void by_size(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgName("nodes")->Arg(1'000)->Arg(15'000)->Arg(100'000)->Unit(
        benchmark::kMillisecond);
}

BENCHMARK(bake_whole<GridWorld>)->Apply(by_size);
BENCHMARK(bake_whole<TwoQueryWorld>)->Apply(by_size);
BENCHMARK(load_instead)->Apply(by_size);
BENCHMARK(bake_and_classify_in_slices)->Apply(by_size);
BENCHMARK(bake_on_threads)
    ->ArgNames({"nodes", "threads"})
    ->ArgsProduct({{3'000}, {1, 2}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(swing_door)
    ->ArgNames({"side", "declared"})
    ->ArgsProduct({{72, 720}, {0, 1}})
    ->Iterations(50)
    ->Unit(benchmark::kMillisecond);

} // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) {
        return 1;
    }
    try {
        const char* const folder = std::getenv("SKULK_LEVELS");
        for (const Arena& arena : arenas(folder != nullptr ? folder : "")) {
            add_counts(arena.name, arena.world, settings_for(arena));
        }
        const test::Compound compound{3, 1};
        add_counts("compound", compound, compound.bake_settings());
        benchmark::RunSpecifiedBenchmarks();
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
