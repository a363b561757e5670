#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"

#include <skulk/level/visibility_classifier.hpp>
#include <skulk/maps/heat_map.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

using namespace skulk;
using namespace skulk::test;

namespace {

using SingleRays = CountingWorld<GridWorld, true>;

/// Counts its batches, and the rays in them as any others.
struct Packets : SingleRays {
    using SingleRays::SingleRays;

    void lines_of_sight(Position from, std::span<const Position> targets,
                        std::span<bool> seen) const {
        ++*batches;
        for (std::size_t index = 0; index < targets.size(); ++index) {
            seen[index] = line_of_sight(from, targets[index]);
        }
    }

    std::shared_ptr<std::uint64_t> batches = std::make_shared<std::uint64_t>();
};

/// The same level with the batch query and without, and with nothing counted yet.
struct Twins {
    Twins(int side, float range)
        : settings{.start = GridWorld::centre(side / 2, side / 2),
                   .spacing = 1.0F,
                   .sight_range = range},
          single{must(bake(SingleRays{random_world(1, side, 3)}, settings))},
          batched{must(bake(Packets{random_world(1, side, 3)}, settings))} {
        *single.world().queries = *batched.world().queries = {};
        *batched.world().batches = 0;
    }

    BakeSettings<glm::vec2> settings;
    Level<SingleRays> single;
    Level<Packets> batched;
};

} // namespace

TEST_CASE("Looks through the batch query cool the same nodes with the same rays") {
    const Twins twins{36, 20.0F};
    HeatMap single{twins.single};
    HeatMap batched{twins.batched};
    detail::Random random{1};
    for (int look = 0; look < 40; ++look) {
        const glm::vec2 on_node = twins.single.position(random_node(twins.single, random));
        const Looker<glm::vec2> looker{
            on_node + (look % 2 == 0 ? 0.0F : 0.3F), {1.0F, 0.0F}, look % 3 == 0 ? 100.0F : 360.0F};
        REQUIRE((single.advance(0.1F) && single.look(looker)));
        REQUIRE((batched.advance(0.1F) && batched.look(looker)));
    }
    for (const NodeId node : nodes_of(twins.single)) {
        REQUIRE(single.at(node) == batched.at(node));
    }
    const std::uint64_t rays = twins.batched.world().queries->rays;
    CHECK(rays == twins.single.world().queries->rays);
    // Batches are full, but for the last of each look.
    CHECK(*twins.batched.world().batches >= 40);
    CHECK(*twins.batched.world().batches <= 40 + rays / 256);
}

TEST_CASE("A look from the centre of a tile at hundreds of others allocates nothing") {
    const Level<GridWorld> level = must(bake(
        random_world(1, 36, 0), {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = 20.0F}));
    HeatMap heat{level};
    const auto look = [&] {
        heat.advance(2.0F);
        heat.look({.position = GridWorld::centre(18, 18)});
    };
    look();
    CHECK(allocations_in(look).count == 0);
}

TEST_CASE("The classifier's samples go in batches, and give the same exposure in any slices") {
    const Twins twins{GENERATE(66, 71), 3.0F};
    const ClassifierSettings settings{.share = 0.3F, .rule = ClosedRule::least_seen};
    const VisibilityClassifier single{twins.single, settings};
    auto job = start_classifying(twins.batched, settings);
    const std::uint64_t& rays = twins.batched.world().queries->rays;
    for (std::uint64_t before = 0; !job.run(500); before = rays) {
        REQUIRE(rays - before <= 500);
    }
    const auto batched = job.finish();
    for (const NodeId node : nodes_of(twins.single)) {
        REQUIRE(single.exposure(node) == batched.exposure(node));
    }
    CHECK(rays == twins.single.world().queries->rays);
}

TEST_CASE("The classifier's first samples go in one batch for each viewer") {
    const Twins twins{66, 3.0F};
    // No node is near this threshold, so there is one round, in which each node views once.
    const VisibilityClassifier classifier{twins.batched, {.share = 1.0F}};
    CHECK(*twins.batched.world().batches > 0);
    CHECK(*twins.batched.world().batches <= twins.batched.node_count() + 32);
}
