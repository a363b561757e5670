// How one seeker moves and chooses, under both strategies.

#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/guards.hpp"
#include "support/random_level.hpp"
#include "support/storey_world.hpp"

#include <skulk/level/waypoints.hpp>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <utility>
#include <vector>

using namespace skulk;
using test::DrawnLevel;
using test::Guards;

namespace {

auto either_strategy() {
    return Catch::Generators::values({SearchStrategy::smart, SearchStrategy::classic});
}

/// The mean time at which nodes are first seen, or nothing if some never are.
template <GameWorld World>
std::optional<float> mean_time_to_see(Guards<World>& guards, float most_seconds) {
    std::set<NodeId> unseen;
    for (std::uint32_t node = 0; node < guards.level.node_count(); ++node) {
        unseen.insert(NodeId{node});
    }
    float sum = 0.0F;
    const bool saw_all = guards.run_until(
        [&] {
            const auto seen =
                std::erase_if(unseen, [&](NodeId node) { return guards.is_seen(node); });
            sum += guards.seconds * static_cast<float>(seen);
            return unseen.empty();
        },
        most_seconds);
    return saw_all ? std::optional{sum / static_cast<float>(guards.level.node_count())}
                   : std::nullopt;
}

/// A corridor with a nook two steps from G and a like one forty steps away.
DrawnLevel two_nooks() {
    return DrawnLevel({"a.G.....................................b", //
                       ".#######################################.", //
                       ".n#####################################f."},
                      "G", 60.0F);
}

} // namespace

TEST_CASE("The classic seeker walks all the way to the hottest node, pauses and takes the next") {
    const Level<GridWorld> level = test::room_level(3);
    Guards guards{level, {.strategy = SearchStrategy::classic, .seed = 3}};
    guards.add(GridWorld::centre(0, 0));
    guards.step();
    for (int goals = 0; goals < 6; ++goals) {
        const NodeId goal = guards[0].order.goal.value();
        CHECK(goal == guards.party.heat().hottest());
        CHECK(guards[0].order.reason == Reason::hottest);

        REQUIRE(guards.run_until([&] { return guards[0].order.action != Action::walk; }, 30.0F));
        CHECK(guards[0].order.goal == goal);
        CHECK(glm::distance(guards[0].position, level.position(goal)) < 0.05F);

        const float arrived = guards.seconds;
        REQUIRE(guards.run_until([&] { return guards[0].order.action != Action::look; }, 30.0F));
        // The default pause is a whole 30 frames, so the margin is only for rounding.
        CHECK(guards.seconds - arrived == Approx(1.5).margin(0.01));
    }
}

TEST_CASE("The classic seeker ignores sightings and noise") {
    const Level<GridWorld> level = test::room_level(3);
    Guards told{level, {.strategy = SearchStrategy::classic}};
    Guards untold = told;
    told.add(GridWorld::centre(0, 0));
    untold.add(GridWorld::centre(0, 0));
    for (int frame = 0; frame < 200; ++frame) {
        told.party.report_sighting(GridWorld::centre(14, 14), {1.0F, 0.0F});
        told.party.report_noise(GridWorld::centre(2, 14), 3.0F);
        told.step();
        untold.step();
        REQUIRE(told[0].order == untold[0].order);
    }
}

TEST_CASE("Every order can be walked straight, and turns the head no faster than it can") {
    const Level<GridWorld> level = test::random_level(GENERATE(1U, 2U, 3U), 25);
    Guards guards{level, {.strategy = GENERATE(either_strategy())}};
    guards.add(GridWorld::centre(12, 12),
               {.speed = 4.0F, .cone_degrees = 100.0F, .turn_degrees_per_second = 200.0F});
    guards.step();
    for (int frame = 0; frame < 1200; ++frame) {
        const auto before = guards[0];
        guards.step();
        const Order<glm::vec2>& order = guards[0].order;
        REQUIRE(level.world().walk(before.position, order.walk_to));
        // 200 degrees a second are 10 a frame; the rest is for rounding.
        REQUIRE(glm::dot(before.order.facing, order.facing) >= std::cos(glm::radians(10.1F)));
    }
}

TEST_CASE("A seeker with a narrow view glances to the sides, but does not walk backwards") {
    Guards guards{test::room_level(4)};
    guards.add(GridWorld::centre(0, 0), {.speed = 4.0F, .cone_degrees = 90.0F});
    // At the default 360 degrees a second, any turn into a new direction is over in half a second.
    constexpr float turning_seconds = 0.5F;
    glm::vec2 way{0.0F};
    float set_off = 0.0F;
    int aside = 0;
    int backwards = 0;
    while (guards.seconds < 90.0F) {
        const glm::vec2 before = guards[0].position;
        guards.step();
        const glm::vec2 step = guards[0].position - before;
        const glm::vec2 way_before =
            std::exchange(way, step == glm::vec2{0.0F} ? step : glm::normalize(step));
        if (glm::dot(way, way_before) < 0.999F) {
            set_off = guards.seconds;
        } else if (guards.seconds - set_off > turning_seconds) {
            // Aside, the way ahead is out of the cone. Backwards is over 120 degrees off.
            const float ahead = glm::dot(way, guards[0].order.facing);
            aside += ahead < std::cos(glm::radians(45.0F)) ? 1 : 0;
            backwards += ahead < std::cos(glm::radians(120.0F)) ? 1 : 0;
        }
    }
    CHECK(aside > 0);
    CHECK(backwards == 0);
}

TEST_CASE("A seeker sees every node, and the default does so much sooner than the classic") {
    const Level<GridWorld> level = test::room_level(4);
    const float cone = GENERATE(360.0F, 90.0F);
    const auto total_time = [&](SearchStrategy strategy) {
        float total = 0.0F;
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            Guards guards{level, {.strategy = strategy, .seed = seed}};
            guards.add(GridWorld::centre(0, 0), {.speed = 4.0F, .cone_degrees = cone});
            total += mean_time_to_see(guards, 600.0F).value();
        }
        return total;
    };
    // The tournament's target for every single level.
    CHECK(total_time(SearchStrategy::smart) < 0.8F * total_time(SearchStrategy::classic));
}

TEST_CASE("The default seeker crosses open ground in one straight line") {
    const DrawnLevel map({"G...................", //
                          "....................", //
                          "....................", //
                          "....................", //
                          "...................T"},
                         "G", 3.0F);
    Guards guards{map.level};
    guards.add(map.at('G'));
    guards.party.report_sighting(map.at('T'), {0.0F, 0.0F});
    guards.think();
    CHECK(guards[0].order.walk_to == map.at('T'));
}

TEST_CASE("The default seeker varies its route from round to round") {
    Guards guards{test::room_level(3)};
    guards.add(GridWorld::centre(8, 8));
    std::set<std::vector<NodeId>> routes;
    for (int round = 0; round < 5; ++round) {
        guards.party.restart();
        guards[0].position = GridWorld::centre(8, 8);
        std::vector<NodeId> goals;
        guards.run_until(
            [&] {
                const std::optional<NodeId> goal = guards[0].order.goal;
                if (goal && (goals.empty() || goals.back() != goal)) {
                    goals.push_back(*goal);
                }
                return goals.size() == 4;
            },
            60.0F);
        routes.insert(goals);
    }
    // Most of the five rounds.
    CHECK(routes.size() >= 3);
}

TEST_CASE("The default takes a near nook before a far one that is a little staler") {
    const DrawnLevel map = two_nooks();
    const SearchStrategy strategy = GENERATE(either_strategy());
    Guards guards{map.level, {.strategy = strategy}};
    guards.add(map.at('f'));
    guards.frame = 1.0F;
    guards.think();
    guards[0].position = map.at('n');
    guards.think();
    guards.party.advance(98.0F);
    guards.frame = 0.01F;
    for (const char place : {'b', 'a'}) {
        guards[0].position = map.at(place);
        guards.think();
    }
    guards.party.remove(guards[0].id);
    guards.all.clear();
    guards.add(map.at('G'));
    guards.frame = 0.05F;

    guards.run_until([&] { return guards.is_seen(map.node('n')) || guards.is_seen(map.node('f')); },
                     60.0F);
    CHECK(guards.is_seen(map.node(strategy == SearchStrategy::smart ? 'n' : 'f')));

    for (int pass = 0; pass < 5; ++pass) {
        CHECK(guards.run_until_seen(map.node('n'), 45.0F));
        CHECK(guards.run_until_seen(map.node('f'), 45.0F));
    }
}

TEST_CASE("A long patrol starves no node, even in a level too large to plan over at once") {
    const bool is_team = GENERATE(false, true);
    const Level<GridWorld> level = test::room_level(is_team ? 10 : 4);
    Guards guards{level, {.skill = is_team ? 0.95F : 1.0F}};
    guards.frame = 0.2F;
    for (int count = is_team ? 16 : 1; count > 0; --count) {
        guards.add(GridWorld::centre(0, 0));
    }
    float longest = 0.0F;
    guards.run_until(
        [&] {
            const HeatMap<GridWorld>& heat = guards.party.heat();
            longest = std::max(longest, heat.seconds_at_max(*heat.hottest()));
            return false;
        },
        is_team ? 200.0F : 400.0F);
    // No worse than a depth-first round of 16 rooms, which is more than anyone's share: it enters a
    // room 30 times, crosses at most its diagonal and pauses.
    CHECK(longest < 30.0F * (std::hypot(6.0F, 6.0F) / 4.0F + 1.5F));
}

TEST_CASE("A node that cannot be reached is never a goal, and a blocked goal is left for a while") {
    const DrawnLevel map({"G...=X", //
                          ".#####", //
                          ".a####"},
                         "GX");
    Guards guards{map.level, {.strategy = GENERATE(either_strategy())}};
    guards.add(map.at('G'));
    CHECK_FALSE(guards.run_until([&] { return guards[0].order.goal == map.node('X'); }, 60.0F));

    guards.party.restart();
    guards[0].position = map.at('G');
    const float restarted = guards.seconds;
    std::set<NodeId> blocked;
    for (guards.think(); guards[0].order.action != Action::wait; guards.think()) {
        // It must run out of goals before the first ban of 30 s ends.
        REQUIRE(guards.seconds - restarted < 30.0F);
        if (const std::optional<NodeId> goal = guards[0].order.goal) {
            REQUIRE(blocked.insert(*goal).second);
            REQUIRE(guards.party.report_blocked(guards[0].id));
        }
    }
    CHECK(blocked.contains(map.node('a')));
    CHECK(guards[0].order.reason == Reason::nowhere_to_go);
    CHECK(guards.run_until([&] { return guards[0].order.action == Action::walk; }, 35.0F));
}

TEST_CASE("A room is searched once its door opens, and is no goal once it shuts") {
    DrawnLevel map({"G..+...", //
                    "######.", //
                    "#####X."},
                   "G");
    Guards guards{map.level, {.strategy = GENERATE(either_strategy())}};
    guards.add(map.at('G'));
    guards.run(10.0F);
    REQUIRE(map.set('+', Tile::open_door));
    CHECK(guards.run_until_seen(map.node('X'), 15.0F));

    const auto is_behind_door = [&](glm::vec2 position) {
        return position.x > map.at('+').x - 0.6F;
    };
    guards[0].position = map.at('G');
    REQUIRE(guards.run_until(
        [&] {
            return !is_behind_door(guards[0].position) && guards[0].order.goal &&
                   is_behind_door(map.level.position(*guards[0].order.goal));
        },
        60.0F));
    REQUIRE(map.set('+', Tile::door));
    CHECK_FALSE(guards.run_until(
        [&] {
            const std::optional<NodeId> goal = guards[0].order.goal;
            return is_behind_door(guards[0].order.walk_to) ||
                   (goal && is_behind_door(map.level.position(*goal)));
        },
        30.0F));
}

TEST_CASE("A seeker searches on while a far door swings in every frame") {
    Guards guards{test::room_level(12), {.thinking_steps = GENERATE(1000U, 10'000U)}};
    guards.frame = 1.0F / 60.0F;
    guards.add(GridWorld::centre(0, 0));
    int walks = 0;
    for (int frame = 0; frame < 600; ++frame) {
        REQUIRE(test::swing_door(guards.level, 68, 68));
        guards.step();
        walks += guards[0].order.action == Action::walk ? 1 : 0;
    }
    // Crossing a room takes as long as a pause, 90 frames. So it walks for half of the time, but
    // for one pause more.
    CHECK(walks >= (600 - 90) / 2);
}

TEST_CASE("A hider who is tucked in between nodes is found in every run") {
    const DrawnLevel map({"G..............", //
                          "...............", //
                          ".............#.", //
                          "...............", //
                          "............#.h"});
    const glm::vec2 hider = map.at('h') + glm::vec2{0.45F, -2.0F};
    REQUIRE_FALSE(map.level.world().line_of_sight(map.at('G'), hider));
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Guards guards{map.level, {.seed = seed}};
        guards.add(map.at('G'));
        CHECK(guards.run_until(
            [&] { return map.level.world().line_of_sight(guards[0].position, hider); }, 120.0F));
    }
}

TEST_CASE("Even where one look shows every node, a patrol comes close to every corner") {
    const DrawnLevel map({"a........b", "..........", "....G.....", "..........", "c........d"});
    Guards guards{map.level};
    guards.add(map.at('G'));
    for (const char corner : {'a', 'b', 'c', 'd'}) {
        CHECK(guards.run_until(
            [&] { return glm::distance(guards[0].position, map.at(corner)) < 2.0F; }, 60.0F));
    }
}

TEST_CASE("A seeker walks into smoke to see what it hides") {
    struct Smoky {
        using Position = glm::vec2;
        bool collides(Position feet) const { return grid.collides(feet); }
        bool line_of_sight(Position from, Position to) const {
            const bool is_in_smoke = has_smoke && std::max(from.x, to.x) > 8.0F;
            return grid.line_of_sight(from, to) && (!is_in_smoke || glm::distance(from, to) < 1.5F);
        }
        GridWorld grid;
        bool has_smoke = false;
    };
    const test::Drawing map({"G..........", "..........X"});
    Level<Smoky> level = map.bake(Smoky{map.world()}, "G");
    level.world().has_smoke = true;
    Guards guards{level};
    guards.add(map.at('G'));
    CHECK(guards.run_until_seen(*level.nearest_node(map.at('X')), 20.0F));
}

TEST_CASE("A seeker searches every floor, and takes a one-way drop last") {
    const test::StoreyWorld<> world;
    BakeSettings<glm::vec3> settings = world.bake_settings();
    settings.sight_range = 3.0F;
    const auto level = test::must(bake(world, settings));
    Guards guards{level, {.seed = GENERATE(1U, 2U)}};
    guards.add(settings.start);

    std::set<NodeId> unseen_above;
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        if (level.position(NodeId{node}).y > -0.5F) {
            unseen_above.insert(NodeId{node});
        }
    }
    CHECK(guards.run_until(
        [&] {
            std::erase_if(unseen_above, [&](NodeId node) { return guards.is_seen(node); });
            return guards[0].position.y < -0.9F;
        },
        200.0F));
    CHECK(unseen_above.empty());
}

TEST_CASE("A seeker follows a game's own waypoints, however long the links") {
    const test::Drawing map({"A.......B", //
                             "########.", //
                             "D.......C"});
    const auto level = test::must(bake_waypoints(
        map.world(), {.positions = {map.at('A'), map.at('B'), map.at('C'), map.at('D')},
                      .links = {{0, 1}, {1, 2}, {2, 3}},
                      .spacing = 4.0F,
                      .sight_range = 5.0F}));
    Guards guards{level, {.strategy = GENERATE(either_strategy())}};
    guards.add(map.at('A'));
    for (int pass = 0; pass < 3; ++pass) {
        for (const NodeId end : {NodeId{3}, NodeId{0}}) {
            CHECK(guards.run_until(
                [&] {
                    REQUIRE_FALSE(level.world().collides(guards[0].position));
                    return guards.is_seen(end);
                },
                30.0F));
        }
    }
}

TEST_CASE("A seeker gets round whatever way the game moves it") {
    const Level<GridWorld> level = test::room_level(3);
    Guards guards{level, {.strategy = GENERATE(either_strategy())}};
    guards.add(GridWorld::centre(0, 0));
    const auto sweep = [&](auto move) {
        std::set<NodeId> seen;
        while (seen.size() < level.node_count() && guards.seconds < 600.0F) {
            guards.think();
            level.for_each_seen(level.nearest_node(guards[0].position).value(), [&](NodeId node) {
                if (guards.is_seen(node)) {
                    seen.insert(node);
                }
            });
            if (guards[0].order.action == Action::walk) {
                move(guards[0].position, guards[0].order);
            }
        }
        CHECK(seen.size() == level.node_count());
    };

    SECTION("straight to the goal, a whole turn at once") {
        guards.frame = 2.0F;
        sweep([&](glm::vec2& position, const auto& order) {
            position = level.position(*order.goal);
        });
    }
    SECTION("at full speed, overshooting each point") {
        sweep([&](glm::vec2& position, const auto& order) {
            position += glm::normalize(order.walk_to - position + 1e-6F) * 0.2F;
        });
    }
    SECTION("stopping a little short of each point") {
        sweep([&](glm::vec2& position, const auto& order) {
            const glm::vec2 way = order.walk_to - position;
            position += glm::length(way) > 0.3F ? glm::normalize(way) * 0.2F : glm::vec2{0.0F};
        });
    }
}

TEST_CASE("A seeker that is off the level, or unknown, is told to wait and why") {
    const DrawnLevel map({"G..#"});
    SearchParty party{map.level, {.strategy = GENERATE(either_strategy())}};
    const SeekerId guard = *party.add({.speed = 4.0F});
    for (const float x : {-40.0F, 1e30F, std::numeric_limits<float>::quiet_NaN()}) {
        const auto order = party.update(guard, {.position = {x, 0.5F}});
        CHECK(order.action == Action::wait);
        CHECK(order.reason == Reason::off_level);
    }
    CHECK(party.update(guard, {.position = map.at('G')}).action != Action::wait);

    REQUIRE(party.remove(guard));
    CHECK(party.update(guard, {.position = map.at('G')}).reason == Reason::unknown_seeker);
    CHECK(party.remove(guard).error().code == ErrorCode::unknown_id);
    CHECK(*party.add({.speed = 4.0F}) != guard);
}

TEST_CASE("Bad settings are refused by name") {
    const DrawnLevel map({"G.."});
    SearchParty party{map.level};
    CHECK_THAT(party.add({}).error().message, Contains("speed"));
    CHECK_THAT(party.add({.speed = 1.0F, .pause_seconds = -1.0F}).error().message,
               Contains("pause_seconds"));
    CHECK_THAT(party.add({.speed = 1.0F, .cone_degrees = 400.0F}).error().message,
               Contains("cone_degrees"));
    CHECK_THAT(party.add({.speed = 1.0F, .range = 21.0F}).error().message, Contains("range"));
    CHECK_THAT(validate(PartySettings{.skill = 2.0F}).error().message, Contains("skill"));
    CHECK_THAT(party.mark(NodeId{0}, {.weight = -1.0F}).error().message, Contains("weight"));
    CHECK(party.mark(NodeId{3}, {}).error().code == ErrorCode::unknown_id);
}
