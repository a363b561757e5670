// What a host may do to skulk: change what is being visited, move and copy, and run out of memory.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/guards.hpp"
#include "support/level_facts.hpp"
#include "support/random_calls.hpp"

#include <skulk/skulk.hpp>

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace skulk::test {
namespace {

TEMPLATE_TEST_CASE("A public object is small enough for any stack", "", Level<GridWorld>,
                   VisibilityClassifier<GridWorld>, PathFinder<GridWorld>, HeatMap<GridWorld>,
                   BeliefMap<GridWorld>, InfluenceMap<GridWorld>, SearchParty<GridWorld>,
                   HideSpotLearner<GridWorld>, Tactics<GridWorld>, SpotPicker<GridWorld>,
                   Job<Status>) {
    // The manual's promise.
    STATIC_REQUIRE(sizeof(TestType) <= 2048);
}

TEST_CASE("A visitor may refresh the level that it is visiting") {
    // The larger field has more in sight than is copied out at once.
    const int side = GENERATE(9, 80);
    Level level =
        must(bake(must(GridWorld::from_tiles(side, side, [](int, int) { return Tile::floor; })),
                  {.start = GridWorld::centre(0, 0), .spacing = 1.0F, .sight_range = 60.0F}));
    const NodeId eye = level.nearest_node(GridWorld::centre(side / 2, side / 2)).value();
    std::multiset<NodeId> visited;
    level.for_each_seen(eye, [&](NodeId node) {
        if (visited.empty()) {
            REQUIRE(swing_door(level, 0, 0));
        }
        visited.insert(node);
    });
    for (const NodeId node : nodes_of(level)) {
        REQUIRE(visited.count(node) <= 1);
        REQUIRE((visited.contains(node) || !level.sees(eye, node)));
    }

    int links = 0;
    level.for_each_link(eye, [&](NodeId /*node*/, float /*length*/) {
        if (links++ == 0) {
            REQUIRE(swing_door(level, side / 2, side / 2));
        }
    });
    CHECK(links == 8);
}

TEST_CASE("A visitor may remove and add seekers") {
    Guards guards{room_level(1)};
    for (int count = 0; count < 6; ++count) {
        guards.add(GridWorld::centre(2, 2));
    }
    guards.think();
    std::vector<SeekerId> visited;
    guards.party.for_each_seeker([&](SeekerId id, const Looker<glm::vec2>& /*looker*/) {
        visited.push_back(id);
        guards.party.remove(id);
        guards.party.remove(SeekerId{4});
        must(guards.party.add({.speed = 1.0F}));
    });
    CHECK(visited == std::vector{SeekerId{0}, SeekerId{1}, SeekerId{2}, SeekerId{3}, SeekerId{5}});
}

TEST_CASE("A level that was moved from is still that level") {
    Level level = room_level(1);
    const Level taken = std::move(level);
    // NOLINTNEXTLINE(bugprone-use-after-move)
    CHECK(level.node_count() == taken.node_count());
}

TEST_CASE("A party's maps follow it through a copy, a move and a load") {
    SearchParty party{room_level(1)};
    party.advance(5.0F);
    const HeatMap<GridWorld>& heat = party.heat();
    const HeatMap kept = heat;
    SearchParty copy = party;
    copy.advance(5.0F);
    CHECK(heat.at(NodeId{0}) == Approx(0.5F).margin(1e-3));
    REQUIRE(load(party, save(copy)));
    CHECK(heat.at(NodeId{0}) == Approx(1.0F).margin(1e-3));
    CHECK(kept.at(NodeId{0}) == Approx(0.5F).margin(1e-3));
    const SearchParty moved = std::move(copy);
    CHECK(moved.heat().at(NodeId{0}) == heat.at(NodeId{0}));
}

/// False if `work` needed no more than `count` allocations, and so did not fail.
bool runs_out_of_memory(std::uint64_t count, auto work) {
    fail_allocation_after(count);
    try {
        work();
    } catch (const std::bad_alloc&) {
        return true;
    }
    fail_allocation_after(std::nullopt);
    return false;
}

TEMPLATE_TEST_CASE("An object stays usable after any allocation fails", "", ClassifierCalls,
                   HeatCalls, BeliefCalls, InfluenceCalls, PartyCalls, LearnerCalls, TacticsCalls) {
    const std::uint64_t seed = GENERATE(1U, 2U);
    const std::vector<std::byte> cottage_bytes = save(cottage_level());
    for (std::uint64_t count = 0;; count += 1 + count / 128) {
        CAPTURE(seed, count);
        Play play{must(load_level(cottage().world(), cottage_bytes)), seed};
        play.answers.reserve(100'000);
        auto object = TestType::make(play);
        if (!runs_out_of_memory(count, [&] {
                use<TestType>(object, play, 30);
                change_world(play).finish();
                use<TestType>(object, play, 10);
                load(object, save(object));
                use<TestType>(object, play, 10);
            })) {
            break;
        }
        REQUIRE(play.level.refresh({0.0F, 0.0F}, {12.0F, 6.0F}));
        use<TestType>(object, play, 20);
        INFO(play.broken_promise);
        REQUIRE(play.broken_promise.empty());
        REQUIRE(load(object, save(object)));
    }
}

TEST_CASE("A job that ran out of memory starts over, and gives the same result") {
    const auto check_each_failure = [](auto start, auto is_right) {
        for (std::uint64_t count = 0;; count += 1 + count / 64) {
            CAPTURE(count);
            auto job = start();
            const bool has_failed = runs_out_of_memory(count, [&] { job.run(~std::uint64_t{0}); });
            REQUIRE(job.progress() == (has_failed ? 0.0F : 1.0F));
            REQUIRE(is_right(job.finish()));
            if (!has_failed) {
                return;
            }
        }
    };
    const Level whole = cottage_level();
    const BakeSettings<glm::vec2> settings{
        .start = cottage().at('S'), .spacing = 1.0F, .sight_range = 8.0F};
    check_each_failure([&] { return start_baking(cottage().world(), settings); },
                       [&](const auto& level) { return save(*level) == save(whole); });

    Level opened = cottage_level();
    REQUIRE(swing_door(opened, 9, 1));
    Level level = whole;
    check_each_failure(
        [&] {
            level = must(load_level(opened.world(), save(whole)));
            return level.start_refreshing({9.0F, 1.0F}, {10.0F, 2.0F});
        },
        [&](const Status& status) { return status && save(level) == save(opened); });

    const VisibilityClassifier classifier{whole};
    check_each_failure([&] { return start_classifying(whole); },
                       [&](const auto& found) { return save(found) == save(classifier); });

    const HideRequest<glm::vec2> request{settings.start, settings.start, 3.0F};
    const auto spot = HideSpotLearner{whole, classifier}.choose(request);
    check_each_failure([&] { return HideSpotLearner{whole, classifier}.start_choosing(request); },
                       [&](const auto& found) { return found == spot; });
}

} // namespace
} // namespace skulk::test
