#include "level/other_ways_to_bake.hpp"
#include "support/catch.hpp"
#include "support/compound.hpp"
#include "support/counting_world.hpp"
#include "support/random_level.hpp"
#include "support/sight_agreement.hpp"
#include "support/small_worlds.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/agents/spot_picker.hpp>
#include <skulk/level/save.hpp>
#include <skulk/level/visibility_classifier.hpp>
#include <skulk/maps/heat_map.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

template <WorldPosition Position>
BakeSettings<Position> estimating(BakeSettings<Position> settings) {
    settings.estimate_sight = true;
    return settings;
}

/// Two houses and two yards, baked both ways.
struct Estate {
    using World = CountingWalkWorld<Compound, true>;

    World world{Compound{2, 1}};
    Level<World> exact = must(bake(world, world.inner.bake_settings()));
    Queries exact_queries = std::exchange(*world.queries, {});
    Level<World> level = must(bake(world, estimating(world.inner.bake_settings())));
    Queries queries = *world.queries;

    bool truly_sees(NodeId eye, NodeId target) const { return exact.sees(eye, target); }

    /// Pairs that the estimate has wrong, one for each of a few eyes.
    std::vector<std::pair<NodeId, NodeId>> mistakes(bool is_truly_seen) const {
        std::vector<std::pair<NodeId, NodeId>> found;
        for (const NodeId eye : nodes_of(level)) {
            (is_truly_seen ? exact : level).for_each_seen(eye, [&](NodeId target) {
                const bool is_new = found.empty() || found.back().first != eye;
                if (found.size() < 20 && is_new &&
                    level.sees(eye, target) != truly_sees(eye, target)) {
                    found.emplace_back(eye, target);
                }
            });
        }
        REQUIRE_FALSE(found.empty());
        return found;
    }
};

const Estate& estate() {
    static const Estate baked;
    return baked;
}

/// Off the centres of the tiles, where a line that can be walked says less about sight.
BakeSettings<glm::vec2> askew(int side) {
    return {.start = GridWorld::centre(side / 2, side / 2) + 0.2F,
            .spacing = 0.9F,
            .sight_range = 12.0F};
}

} // namespace

TEST_CASE("Estimated sight agrees on 99.5% of pairs, from a seventh of the rays") {
    // Both bounds are what the manual promises for a level of this size.
    CHECK(SightAgreement{estate().exact, estate().level}.share() > 0.995);
    CHECK(estate().queries.rays * 7 < estate().exact_queries.rays);
}

TEST_CASE("Estimated sight is symmetric where the world is, and exact between neighbours") {
    const auto& level = estate().level;
    REQUIRE(level.node_count() == estate().exact.node_count());
    int wrong = 0;
    for (const NodeId eye : nodes_of(level)) {
        REQUIRE(level.position(eye) == estate().exact.position(eye));
        for (const NodeId target : nodes_of(level)) {
            const bool is_close =
                glm::distance(level.position(eye), level.position(target)) <= 1.5F;
            wrong += int{level.sees(eye, target) != level.sees(target, eye)};
            wrong += int{is_close && level.sees(eye, target) != estate().truly_sees(eye, target)};
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("One-way sight is estimated each way") {
    const OneWayWorld world{random_world(GENERATE(1U, 2U), 30, 5)};
    // Mirroring would get about a third of the pairs wrong.
    CHECK(SightAgreement{must(bake(world, askew(30))), must(bake(world, estimating(askew(30))))}
              .share() > 0.99);
}

TEST_CASE("Estimated sight does not depend on slices or threads, and a slice keeps to its budget") {
    const CountingWalkWorld<GridWorld, true> world{random_world(3, 26, 8)};
    const auto settings = estimating(askew(26));
    const auto whole = save(must(bake(world, settings)));
    CHECK(save(baked_backwards(world, settings)) == whole);

    const std::uint64_t budget = GENERATE(1U, 300U);
    auto job = start_baking(world, settings);
    std::uint64_t most = 0;
    while (!job.is_done()) {
        *world.queries = {};
        job.run(budget);
        most = std::max(most, world.queries->total());
    }
    CHECK(most <= budget);
    CHECK(save(must(job.finish())) == whole);
}

TEST_CASE("Estimated sight is the same on every toolchain", "[exact]") {
    // Recorded with GCC 12 and Clang 19. Only a change to the estimate may record another.
    const auto level = must(bake(random_world(3, 26, 8), estimating(askew(26))));
    CHECK(detail::core_of(level).state_hash() == 0x864D'6A20'091A'BB02);
}

TEST_CASE("Levels of one node, and ranges that hold no pair or all, can be estimated") {
    const float range = GENERATE(0.5F, 1e6F);
    const GridWorld grid = random_world(1, GENERATE(1, 12), 0);
    const BakeSettings<glm::vec2> settings{
        .start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = range};
    const SightAgreement agreement{must(bake(grid, settings)),
                                   must(bake(grid, estimating(settings)))};
    CHECK(agreement.lost + agreement.invented == 0.0);
}

TEST_CASE("A refresh of estimated sight casts real rays through its box") {
    const GridWorld grid = random_world(4, 24, 8);
    auto level = must(bake(grid, estimating(askew(24))));
    auto exact = must(bake(grid, askew(24)));
    const SightAgreement before{exact, level};
    for (auto* const each : {&level, &exact}) {
        each->world().set_tile(9, 9, Tile::wall);
        REQUIRE(each->refresh({9.0F, 9.0F}, {10.0F, 10.0F}));
    }
    const SightAgreement after{exact, level};
    CHECK(after.lost <= before.lost);
    CHECK(after.invented <= before.invented);

    REQUIRE(level.refresh({0.0F, 0.0F}, {24.0F, 24.0F}));
    CHECK(SightAgreement{exact, level}.share() == 1.0);
}

TEST_CASE("On estimated sight a look cools only what real rays reach, even if told to trust") {
    const auto& level = estate().level;
    for (const auto& [eye, invented] : estate().mistakes(false)) {
        HeatMap heat{level, {.trust_baked_sight = true}};
        heat.advance(5.0F);
        REQUIRE(heat.look({.position = level.position(eye)}));
        CHECK(heat.at(eye) == 0.0F);
        CHECK(heat.at(invented) > 0.0F);
    }
}

TEST_CASE("A level remembers through a save whether its sight is estimated") {
    for (const auto* const level : {&estate().exact, &estate().level}) {
        const auto loaded = must(load_level(estate().world, save(*level)));
        CHECK(detail::core_of(loaded).config().estimate_sight == (level == &estate().level));
    }
}

TEST_CASE("On estimated sight no spot is chosen that a real ray rules out") {
    const auto& level = estate().level;
    SpotPicker picker{level};
    const auto only = [&](NodeId spot) -> auto& {
        return picker.around(level.position(spot), 0.0F);
    };
    for (const auto& [eye, lost] : estate().mistakes(true)) {
        REQUIRE(only(lost).best() == lost);
        CHECK_FALSE(only(lost).hidden_from(level.position(eye)).best());
    }
    for (const auto& [eye, invented] : estate().mistakes(false)) {
        CHECK_FALSE(only(invented).in_sight_of(level.position(eye)).best());
    }
}

TEST_CASE("On estimated sight no hide is chosen that the seeker really sees") {
    const auto& level = estate().level;
    HideSpotLearner learner{level, VisibilityClassifier{level}};
    for (const auto& [eye, lost] : estate().mistakes(true)) {
        // The hider has no time to leave a spot that only the estimate takes for hidden.
        const auto spot = learner.choose({.from = level.position(lost),
                                          .seeker_start = level.position(eye),
                                          .seeker_speed = 1.0F,
                                          .seconds_allowed = 0.1F});
        CHECK_FALSE((spot && level.world().line_of_sight(level.position(eye), *spot)));
    }
}

TEST_CASE("The classifier of an estimated level casts few rays, and says how far off it may be") {
    const Queries& queries = *estate().world.queries;
    const VisibilityClassifier exact{estate().exact, {.exact = true}};
    const std::uint64_t before = queries.rays;
    const VisibilityClassifier classifier{estate().level};
    // A node starts with 8 samples, and only those near the threshold get more.
    CHECK(queries.rays - before < 16 * estate().level.node_count());
    std::uint32_t beyond_error = 0;
    for (const NodeId node : nodes_of(estate().level)) {
        const float miss = std::abs(classifier.exposure(node) - exact.exposure(node));
        beyond_error += miss > classifier.exposure_error(node) ? 1U : 0U;
    }
    // `exposure_error` promises 19 in 20.
    CHECK(beyond_error * 20 < estate().level.node_count());
}
