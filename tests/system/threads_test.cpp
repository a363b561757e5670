#include "support/catch.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"
#include "support/small_worlds.hpp"

#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>
#include <skulk/level/visibility_classifier.hpp>
#include <skulk/maps/heat_map.hpp>
#include <skulk/maps/influence_map.hpp>

#include <atomic>
#include <cstddef>
#include <future>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

/// What each of three threads gets from `work`.
auto on_three_threads(const auto& work) {
    auto first = std::async(std::launch::async, work);
    auto second = std::async(std::launch::async, work);
    return std::vector{work(), first.get(), second.get()};
}

/// A job system that takes the tasks last to first.
constexpr auto backwards_in_parallel = [](std::size_t count, const auto& task) {
    std::atomic<std::size_t> taken = 0;
    on_three_threads([&] {
        for (std::size_t next = taken++; next < count; next = taken++) {
            task(count - 1 - next);
        }
        return true;
    });
};

} // namespace

TEMPLATE_TEST_CASE("A bake on the host's threads equals one on a single thread", "[threads]",
                   GridWorld, OneWayWorld) {
    const TestType world{random_world(1, 40)};
    BakeSettings<glm::vec2> settings{
        .start = GridWorld::centre(20, 20), .spacing = 1.0F, .sight_range = 10.0F};
    const auto level = must(bake(world, settings));
    CHECK(save(must(bake(world, settings, backwards_in_parallel))) == save(level));

    settings.max_sight_bytes = level.sight_bytes() - 1;
    check_refused(bake(world, settings, backwards_in_parallel), ErrorCode::over_limit, "sight");
}

TEST_CASE("Threads may share a level, a classifier and a heat map that nobody changes",
          "[threads]") {
    Level<GridWorld> level = random_level(2, 24);
    const VisibilityClassifier classifier{level};
    const HeatMap shared_heat{level};
    // What was made before a refresh must not catch up inside a `const` call.
    level.world().set_tile(3, 3, Tile::floor);
    REQUIRE(level.refresh({3.0F, 3.0F}, {4.0F, 4.0F}));

    const auto read_everything = [&] {
        PathFinder paths{level};
        HeatMap own_heat{level};
        double sum = 0.0;
        for (const NodeId node : nodes_of(level)) {
            const NodeId hottest = shared_heat.hottest().value();
            own_heat.advance(0.1F);
            own_heat.look({.position = level.position(node) + 0.3F});
            sum += paths.distance(node, hottest).value_or(0.0F) + own_heat.at(hottest) +
                   shared_heat.at(node) + classifier.rank(node) + classifier.exposure(node) +
                   (level.sees(node, *level.nearest_node(level.position(hottest))) ? 1.0F : 0.0F);
        }
        return std::pair{sum, std::vector{save(level), save(classifier), save(shared_heat),
                                          save(VisibilityClassifier{level})}};
    };
    const auto results = on_three_threads(read_everything);
    CHECK((results[0] == results[1] && results[0] == results[2]));
}

TEST_CASE("Threads may copy an influence map while another's read repairs it", "[threads]") {
    Level<GridWorld> level = random_level(3, 40);
    InfluenceMap shared{level};
    for (const NodeId node : nodes_of(level)) {
        must(shared.add({.position = level.position(node), .range = 6.0F}));
    }
    for (int change = 0; change < 10; ++change) {
        level.world().set_tile(20, 21, change % 2 == 0 ? Tile::wall : Tile::floor);
        REQUIRE(level.refresh({20.0F, 21.0F}, {21.0F, 22.0F}));
        const NodeId node = level.nearest_node({20.5F, 20.5F}).value();
        std::atomic<int> arrivals = 0;
        const auto results = on_three_threads(
            [&] { return arrivals++ == 0 ? shared.at(node) : InfluenceMap{shared}.at(node); });
        CHECK((results[0] == results[1] && results[0] == results[2]));
    }
}
