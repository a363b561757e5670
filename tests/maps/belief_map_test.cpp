#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/random_level.hpp"

#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>
#include <skulk/maps/belief_map.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <vector>

using namespace skulk;
using test::DrawnLevel;

namespace {

using Belief = BeliefMap<GridWorld>;
const glm::vec2 at_rest{0.0F};

template <std::predicate<NodeId> Counts>
double belief_where(const Level<GridWorld>& level, const Belief& belief, Counts counts) {
    double sum = 0.0;
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        sum += counts(NodeId{node}) ? belief.at(NodeId{node}) : 0.0;
    }
    return sum;
}

double total(const Level<GridWorld>& level, const Belief& belief) {
    return belief_where(level, belief, [](NodeId) { return true; });
}

std::vector<float> values(const Level<GridWorld>& level, const Belief& belief) {
    std::vector<float> all(level.node_count());
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        all[node] = belief.at(NodeId{node});
    }
    return all;
}

double east_of(const DrawnLevel& map, const Belief& belief, char mark) {
    return belief_where(map.level, belief,
                        [&](NodeId node) { return map.level.position(node).x > map.at(mark).x; });
}

void run(Belief& belief, int tenths) {
    for (int tenth = 0; tenth < tenths; ++tenth) {
        REQUIRE(belief.advance(0.1F));
    }
}

} // namespace

TEST_CASE("Belief is empty until a report, and then all on the sighting") {
    const DrawnLevel map({"A...B"});
    Belief belief{map.level, {.target_speed = 4.0F}};
    CHECK_FALSE(belief.likeliest());
    CHECK(belief.certainty() == 0.0F);

    REQUIRE(belief.report_sighting(map.at('B'), at_rest));
    CHECK(belief.at(map.node('B')) == 1.0F);
    CHECK(belief.likeliest() == map.node('B'));
    CHECK(belief.certainty() == 1.0F);
}

TEST_CASE("Belief goes round a wall, and still sums to 1 after 10,000 steps") {
    const DrawnLevel map({"E#A...", //
                          ".#....", //
                          "......"});
    Belief belief{map.level, {.target_speed = 1.0F}};
    belief.report_sighting(map.at('E'), at_rest);
    belief.advance(5.9F);
    CHECK(belief.at(map.node('A')) == 0.0F);

    for (int step = 0; step < 10'000; ++step) {
        belief.advance(1.0F);
    }
    CHECK(total(map.level, belief) == Approx(1.0));
    for (const float value : values(map.level, belief)) {
        CHECK(value > 0.0F);
    }
}

TEST_CASE("Belief never enters a sealed room") {
    const DrawnLevel map({"E#A.", ".#.."}, "EA");
    Belief belief{map.level, {.target_speed = 4.0F}};
    belief.report_noise(map.at('E'), 50.0F);
    belief.advance(100.0F);
    CHECK(belief.at(map.node('A')) == 0.0F);
}

TEST_CASE("Belief spreads about as fast as the target can move, and never faster") {
    const Level<GridWorld> level = test::random_level(GENERATE(1U, 2U, 3U), 61);
    const glm::vec2 middle = GridWorld::centre(30, 30);
    PathFinder paths{level};
    const auto walk_to = [&](NodeId node) {
        return *paths.distance(*level.nearest_node(middle), node);
    };
    Belief belief{level, {.target_speed = 3.0F}};
    belief.report_sighting(middle, at_rest);
    for (float seconds = 1.0F; seconds < 6.5F; seconds += 1.0F) {
        belief.advance(1.0F);
        const auto beyond = [&](float distance) {
            return belief_where(level, belief, [&](NodeId node) {
                return belief.at(node) > 0.0F && walk_to(node) > distance;
            });
        };
        CHECK(beyond(3.0F * seconds + 0.01F) == 0.0);
        // Half of the belief is a wavefront at full speed, which leaves some behind. Most of that
        // half is beyond half of the way.
        CHECK(beyond(1.5F * (seconds - 0.5F)) > 0.25);
    }
}

TEST_CASE("Belief misses no nook that the target can have got to") {
    const Level<GridWorld> level = test::random_level(GENERATE(1U, 2U, 3U), 61);
    const glm::vec2 middle = GridWorld::centre(30, 30);
    PathFinder paths{level};
    Belief belief{level, {.target_speed = 4.0F}};
    belief.report_sighting(middle, {4.0F, 0.0F});
    belief.advance(7.0F);
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        if (belief.at(NodeId{node}) == 0.0F) {
            // A run of 28, less the step of one spacing that is not yet due and a diagonal link
            // under way.
            REQUIRE(*paths.distance(*level.nearest_node(middle), NodeId{node}) >
                    28.0F - 1.0F - std::sqrt(2.0F));
        }
    }
}

TEST_CASE("Belief does not get past a watched corridor") {
    const DrawnLevel map({"T.#G#..", //
                          "..#.#.X", //
                          "......."});
    Belief belief{map.level, {.target_speed = 4.0F}};
    belief.report_sighting(map.at('T'), at_rest);
    for (int frame = 0; frame < 600; ++frame) {
        belief.advance(1.0F / 30.0F);
        belief.look({.position = map.at('G')});
    }
    CHECK(belief.at(map.node('T')) > 0.0F);
    CHECK(belief.at(map.node('X')) == 0.0F);
}

TEST_CASE("Belief sets off mostly the way that the target was going") {
    const DrawnLevel map({"...................", //
                          ".........T.........", //
                          "..................."});
    Belief belief{map.level, {.target_speed = 4.0F}};
    belief.report_sighting(map.at('T'), {4.0F, 0.0F});
    belief.advance(1.5F);
    // The map is symmetric, so belief that ignored the heading would put less than half here.
    CHECK(belief_where(map.level, belief, [&](NodeId node) {
              return map.level.position(node).x > map.at('T').x;
          }) > 0.5);
}

TEST_CASE("A noise is believed evenly within a walk, not through a wall") {
    const DrawnLevel map({"N#A", ".#.", "B.C"});
    Belief belief{map.level, {.target_speed = 4.0F}};
    REQUIRE(belief.report_noise(map.at('N'), 3.0F));
    CHECK(belief.at(map.node('N')) == Approx(0.25));
    CHECK(belief.at(map.node('B')) == Approx(0.25));
    CHECK(belief.at(map.node('C')) == 0.0F);
    CHECK(belief.at(map.node('A')) == 0.0F);
}

TEST_CASE("Looking rules belief out, moves it to what is left and lowers the certainty") {
    const DrawnLevel map({"G.N..", //
                          "####.", //
                          "B...A"});
    Belief belief{map.level, {.target_speed = 4.0F}};
    belief.report_noise(map.at('N'), 20.0F);
    REQUIRE(belief.look({.position = map.at('G')}));
    CHECK(belief.at(map.node('N')) == 0.0F);
    CHECK(belief.at(map.node('B')) == Approx(1.0 / 6.0));

    belief.look({.position = map.at('B'), .range = 2.0F});
    CHECK(belief.certainty() == Approx(0.5));
    CHECK(total(map.level, belief) == Approx(1.0));

    belief.look({.position = map.at('A')});
    CHECK(belief.certainty() == 0.0F);
    CHECK_FALSE(belief.likeliest());
}

TEST_CASE(
    "A target that was last seen in plain view is believed to have slipped round the corner") {
    const DrawnLevel map({"G...L", //
                          "####.", //
                          "...h."});
    Belief belief{map.level, {.target_speed = 4.0F}};
    belief.report_sighting(map.at('L'), at_rest);
    for (int frame = 0; frame < 90; ++frame) {
        belief.advance(1.0F / 60.0F);
        belief.look({.position = map.at('G')});
    }
    CHECK(belief.at(map.node('L')) == 0.0F);
    CHECK(belief.at(map.node('h')) > 0.0F);
    // More likely than not.
    CHECK(belief.certainty() > 0.5F);
}

TEST_CASE("Belief does not depend on the frame rate, even after 60 days") {
    const Level<GridWorld> level = test::random_level(4, 31);
    const float age = GENERATE(0.0F, 60.0F * 86'400.0F);
    const auto after_15_seconds = [&](int frames) {
        Belief belief{level, {.target_speed = 4.0F}};
        belief.advance(age);
        belief.report_sighting(GridWorld::centre(15, 15), {1.0F, 0.0F});
        for (int frame = 0; frame < frames; ++frame) {
            belief.advance(15.0F / static_cast<float>(frames));
        }
        return values(level, belief);
    };
    const std::vector<float> in_one_step = after_15_seconds(1);
    for (const int hertz : {30, 50, 60, 90, 144, 240}) {
        CHECK(after_15_seconds(15 * hertz) == in_one_step);
    }
}

TEST_CASE("Belief follows a door") {
    DrawnLevel map({"T..+..X"}, "T");
    Belief belief{map.level, {.target_speed = 4.0F}};
    belief.report_sighting(map.at('T'), at_rest);
    belief.advance(1.0F);

    REQUIRE(map.set('+', Tile::open_door));
    CHECK(belief.at(map.node('X')) == 0.0F);
    belief.advance(5.0F);
    CHECK(belief.at(map.node('X')) > 0.0F);

    const NodeId doorway = map.node('+');
    REQUIRE(map.set('+', Tile::door));
    belief.advance(5.0F);
    CHECK(belief.at(doorway) == 0.0F);
    CHECK(total(map.level, belief) == Approx(1.0));
}

TEST_CASE("A loaded belief goes on as the saved one does") {
    const Level<GridWorld> level = test::random_level(5, 31);
    Belief belief{level, {.target_speed = 4.0F, .seed = 7}};
    belief.report_noise(GridWorld::centre(15, 15), 6.0F);
    belief.advance(2.1F);

    Belief loaded{level, {.target_speed = 1.0F}};
    REQUIRE(load(loaded, save(belief)));
    for (Belief* const each : {&belief, &loaded}) {
        each->look({.position = GridWorld::centre(15, 15)});
        each->advance(3.0F);
    }
    CHECK(values(level, loaded) == values(level, belief));
}

TEST_CASE("A bad report is refused by name and leaves the belief alone") {
    const DrawnLevel map({"A.#"});
    Belief belief{map.level, {.target_speed = 4.0F}};
    belief.report_sighting(map.at('A'), at_rest);
    const float not_a_number = std::numeric_limits<float>::quiet_NaN();

    CHECK(belief.report_sighting({50.0F, 0.5F}, at_rest).error().code == ErrorCode::off_level);
    CHECK_THAT(belief.report_sighting(map.at('.'), {not_a_number, 0.0F}).error().message,
               Contains("velocity"));
    CHECK_THAT(belief.report_noise(map.at('.'), -1.0F).error().message, Contains("radius"));
    CHECK_FALSE(belief.advance(not_a_number));
    CHECK_THAT(validate(BeliefSettings{}).error().message, Contains("target_speed"));
    CHECK(belief.at(map.node('A')) == 1.0F);
}

TEST_CASE("Belief passes a shut door if the target can open it, and no sooner than it could") {
    DrawnLevel map({"....#....", "A...D....", "....#...."}, "A");
    const DoorId door = test::must(
        map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = 1, .cost = 10.0F}));
    const Abilities abilities = GENERATE(0U, 1U);
    const int shut_after = GENERATE(0, 32);
    Belief belief{map.level, {.target_speed = 1.0F, .target_abilities = abilities}};
    REQUIRE(belief.report_sighting(map.at('A'), at_rest));
    run(belief, shut_after);
    REQUIRE(map.level.set_open(door, false));
    // It is a walk of 5 to the far side, and the door is worth 10 more.
    run(belief, 149 - shut_after);
    CHECK(east_of(map, belief, 'D') == 0.0);

    Belief loaded{map.level, {.target_speed = 1.0F}};
    REQUIRE(load(loaded, save(belief)));
    for (Belief* const each : {&belief, &loaded}) {
        run(*each, 200);
        CHECK((each->at(map.level.nearest_node({8.5F, 0.5F}).value()) > 0.0F) == (abilities == 1));
    }
}

TEST_CASE("Belief that a locked door held back fills the room behind it once it opens") {
    DrawnLevel map({"....#....", "A...D....", "....#...."}, "A");
    const DoorId door =
        test::must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = 1}));
    REQUIRE(map.level.set_open(door, false));
    Belief belief{map.level, {.target_speed = 2.0F}};
    REQUIRE(belief.report_sighting(map.at('A'), at_rest));
    run(belief, 100);
    REQUIRE(map.level.set_open(door, true));
    run(belief, 50);
    CHECK(std::ranges::count(values(map.level, belief), 0.0F) == 0);
}

TEST_CASE("Belief takes a one-way link only with the ability, and only forwards") {
    DrawnLevel map({"A.F#T.B"}, "AB");
    REQUIRE(map.level.add_link(map.at('F'), map.at('T'), {.needs = 2, .one_way = true}));
    const auto crosses = [&](char from, char to, Abilities abilities) {
        Belief belief{map.level, {.target_speed = 2.0F, .target_abilities = abilities}};
        REQUIRE(belief.report_sighting(map.at(from), at_rest));
        run(belief, 50);
        return belief.at(map.node(to)) > 0.0F;
    };
    CHECK(crosses('A', 'B', 2));
    CHECK_FALSE(crosses('A', 'B', 1));
    CHECK_FALSE(crosses('B', 'A', 2));
}

TEST_CASE("A shut door muffles a noise, locked or not") {
    DrawnLevel map({"ADBC"}, "A");
    const DoorId door = test::must(map.level.add_door(
        map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = 1, .cost = 1.0F, .muffling = 3.0F}));
    REQUIRE(map.level.set_open(door, false));
    Belief belief{map.level, {.target_speed = 2.0F}};
    REQUIRE(belief.report_noise(map.at('A'), 5.9F));
    CHECK(belief.at(map.node('B')) == 0.0F);
    REQUIRE(belief.report_noise(map.at('A'), 6.1F));
    CHECK(belief.at(map.node('B')) == 0.5F);
    CHECK(belief.at(map.node('C')) == 0.0F);
}
