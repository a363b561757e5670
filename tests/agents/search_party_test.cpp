// Alarms, teams, habits, the designer's controls, and saves.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/guards.hpp"
#include "support/random_level.hpp"
#include "support/significance.hpp"

#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

using namespace skulk;
using test::DrawnLevel;
using test::Guards;

namespace {

const glm::vec2 at_rest{0.0F};

/// A hub with three rooms that are hidden from it and from each other.
DrawnLevel hub() {
    return DrawnLevel({"#####...b#####", //
                       "#####.########", //
                       "#####....#####", //
                       "a..#####.##..c", //
                       "##.#####.##.##", //
                       "##......H...##"},
                      "H");
}

/// 0, 1 or 2 for a place in the wing of `a`, `b` or `c`.
int wing_of(glm::vec2 position) {
    if (position.y < 3.0F) {
        return 1;
    }
    return position.x < 5.0F ? 0 : 2;
}

/// The mean time to see a node, over rounds that all begin in the middle of the level.
float mean_time_to_find(Guards<GridWorld>& guards, glm::vec2 hider, int rounds) {
    const float began = guards.seconds;
    for (int round = 0; round < rounds; ++round) {
        guards.party.restart();
        guards[0].position = GridWorld::centre(8, 8);
        REQUIRE(guards.run_until_seen(*guards.level.nearest_node(hider), 600.0F));
    }
    return (guards.seconds - began) / static_cast<float>(rounds);
}

/// One frame of a game with sightings, noises and a door, all at set times.
void play_frame(Guards<GridWorld>& guards, int frame) {
    if (frame % 400 >= 130 && frame % 400 < 150) {
        guards.party.report_sighting(GridWorld::centre(14, 2), {0.0F, 2.0F});
    }
    if (frame % 400 == 290) {
        guards.party.report_noise(GridWorld::centre(2, 20), 5.0F, 1);
    }
    if (frame % 700 == 650) {
        guards.party.report_found(GridWorld::centre(20, 20));
        guards.party.restart();
    }
    guards.step();
}

} // namespace

TEST_CASE("A search goes through its phases in order, and the party grows less sure") {
    Guards guards{test::room_level(3), {.give_up_seconds = 200.0F}};
    guards.add(GridWorld::centre(0, 0));
    guards.run(1.0F);
    CHECK(guards.party.phase() == Reason::sweep);
    CHECK(guards.party.certainty() == 0.0F);

    REQUIRE(guards.party.report_sighting(GridWorld::centre(14, 8), {1.0F, 0.0F}));
    CHECK(guards.party.certainty() == 1.0F);
    guards.party.call_off();
    REQUIRE(guards.party.report_sighting(GridWorld::centre(14, 8), {1.0F, 0.0F}));
    std::vector<Reason> phases;
    std::set<Reason> reasons;
    float certainty = 1.0F;
    guards.run_until(
        [&] {
            if (phases.empty() || phases.back() != guards.party.phase()) {
                phases.push_back(guards.party.phase());
            }
            reasons.insert(guards[0].order.reason);
            REQUIRE(guards.party.certainty() <= certainty);
            certainty = guards.party.certainty();
            return guards[0].order.reason == Reason::patrol && phases.back() == Reason::patrol;
        },
        300.0F);
    CHECK(std::is_sorted(phases.begin(), phases.end()));
    for (const Reason reason :
         {Reason::chase, Reason::investigate, Reason::give_up, Reason::patrol}) {
        CHECK(reasons.contains(reason));
    }
    CHECK(certainty == 0.0F);
}

TEST_CASE("A guard that loses its target soon runs out of trail, and gives up once") {
    const DrawnLevel map({"..........#.....", //
                          "G.....T.........", //
                          "..........#.###.", //
                          "..#########.....", //
                          "......#........."});
    Guards guards{map.level, {.seed = GENERATE(range(0U, 4U))}};
    guards.frame = GENERATE(0.1F, 1.0F / 60.0F);
    guards.add(map.at('G'), {.speed = 3.0F, .cone_degrees = GENERATE(100.0F, 360.0F)});
    guards.party.report_sighting(map.at('T'), {3.0F, 0.0F});
    std::vector<Reason> reasons;
    std::vector<Reason> phases;
    guards.run_until(
        [&] {
            reasons.push_back(guards[0].order.reason);
            phases.push_back(guards.party.phase());
            return false;
        },
        30.0F);
    for (const std::vector<Reason>& said : {reasons, phases}) {
        CHECK(std::is_sorted(said.begin(), said.end()));
        CHECK(std::count(said.begin(), said.end(), Reason::investigate) > 0);
        // Giving up takes 1.5 s, to within a frame.
        CHECK(guards.frame *
                  static_cast<float>(std::count(said.begin(), said.end(), Reason::give_up)) ==
              Approx(1.5).margin(1.01 * guards.frame));
        CHECK(said.back() == Reason::patrol);
    }
}

TEST_CASE("A guard with a narrow view does not pace to and fro on a trail") {
    Guards guards{test::room_level(3), {.seed = GENERATE(range(0U, 30U))}};
    guards.frame = 0.1F;
    guards.add(GridWorld::centre(0, 0), {.speed = 3.0F, .cone_degrees = 60.0F});
    guards.party.report_noise(GridWorld::centre(8, 8), 4.0F);
    std::vector<float> about_turns;
    for (glm::vec2 way{0.0F}; guards.party.phase() == Reason::investigate;) {
        const glm::vec2 before = guards[0].position;
        guards.step();
        const glm::vec2 step = guards[0].position - before;
        if (step != at_rest && glm::dot(step, std::exchange(way, step)) < 0.0F) {
            about_turns.push_back(guards.seconds);
        }
    }
    for (std::size_t turn = 6; turn < about_turns.size(); ++turn) {
        // Pacing is to turn about more than once a second, six times running.
        REQUIRE(about_turns[turn] - about_turns[turn - 6] >= 6.0F - guards.frame / 2.0F);
    }
    CHECK(guards.seconds > 1.0F);
}

TEST_CASE("A party gives up on time, after a sweep, or when it is called off") {
    Guards guards{test::room_level(5), {.give_up_seconds = 12.0F}};
    guards.add(GridWorld::centre(0, 0));
    guards.party.call_off();
    guards.step();
    CHECK(guards[0].order.reason == Reason::give_up);
    guards.run(2.0F);
    CHECK(guards[0].order.reason == Reason::patrol);

    guards.party.report_noise(GridWorld::centre(26, 26), 8.0F);
    guards.run(7.0F);
    CHECK(guards[0].order.reason == Reason::investigate);
    guards.run(4.0F);
    CHECK(guards[0].order.reason == Reason::sweep);
    guards.run(1.5F);
    CHECK(guards[0].order.reason == Reason::give_up);
}

TEST_CASE("A chase follows the target without a pause, however seldom it is reported") {
    const DrawnLevel map({"G.......................T......................."});
    const int frames_between_reports = GENERATE(1, 4, 12);
    Guards guards{map.level};
    guards.add(map.at('G'));
    glm::vec2 target = map.at('T');
    for (int frame = 0; frame < 100; ++frame, target.x += 0.15F) {
        if (frame % frames_between_reports == 0) {
            guards.party.report_sighting(target, {3.0F, 0.0F});
        }
        guards.step();
        REQUIRE(guards[0].order.action == Action::walk);
        REQUIRE((frame < 12 || guards[0].order.reason == Reason::chase));
    }
    // 5 s at a speed of 4, to within one frame's stride.
    CHECK(guards[0].position.x == Approx(map.at('G').x + 20.0F).margin(0.2));
}

TEST_CASE("Far-off seekers all join a chase within a second, and catch a target that moves on") {
    Guards guards{test::room_level(10)};
    for (int room = 0; room < 10; ++room) {
        guards.add(GridWorld::centre(6 * room, 0));
        guards.add(GridWorld::centre(0, 6 * room));
    }
    PathFinder paths{guards.level};
    const auto node_at = [&](int x, int y) {
        return *guards.level.nearest_node(GridWorld::centre(x, y));
    };
    const std::vector<NodeId> flight = paths.route(node_at(58, 58), node_at(42, 58));
    for (std::size_t frame = 0; frame < 1200; ++frame) {
        const NodeId target = flight[std::min(frame / 8, flight.size() - 1)];
        guards.party.report_sighting(guards.level.position(target), at_rest);
        guards.step();
        for (const auto& guard : guards.all) {
            REQUIRE((frame < 20 || guard.order.goal));
            REQUIRE((frame < 20 || guards.party.route(guard.id).empty() ||
                     guards.party.route(guard.id).back() == guard.order.goal));
        }
    }
    for (const auto& guard : guards.all) {
        CHECK(guards.level.nearest_node(guard.position) == flight.back());
    }
}

TEST_CASE("A seeker that is far from a trail keeps its goal until there is news") {
    Guards guards{test::must(
        bake(test::must(GridWorld::from_tiles(6000, 1, [](int, int) { return Tile::floor; })),
             {.start = GridWorld::centre(0, 0), .spacing = 1.0F, .sight_range = 12.0F}))};
    guards.add(GridWorld::centre(0, 0));
    const auto goal = [&] { return guards.level.position(guards[0].order.goal.value()); };
    guards.party.report_sighting(GridWorld::centre(5900, 0), at_rest);
    guards.run(5.0F);
    CHECK(guards[0].order.reason == Reason::investigate);
    CHECK(goal() == GridWorld::centre(5900, 0));

    guards.party.report_noise(GridWorld::centre(5000, 0), 1.0F);
    guards.run(1.0F);
    // The noise's radius, a second's run at a speed of 4, and a spacing.
    CHECK(goal().x == Approx(5000.0F).margin(1.0 + 4.0 + 1.0));
}

TEST_CASE("Having seen the last known place empty, a seeker tries the side passage") {
    const DrawnLevel map({"G......L", //
                          "###.####", //
                          "###...h#"});
    Guards guards{map.level, {.seed = GENERATE(range(0U, 8U))}};
    guards.add(map.at('G'));
    guards.party.report_sighting(map.at('L'), at_rest);

    SECTION("and does not go back first") {
        CHECK(guards.run_until(
            [&] {
                REQUIRE(guards[0].position.x < 5.0F + 2.0F * (guards[0].position.y - 0.5F));
                return guards.is_seen(map.node('h'));
            },
            5.0F));
    }
    SECTION("and asking every frame does not change its goal") {
        std::set<NodeId> goals;
        while (guards.seconds < 10.0F) {
            guards.think();
            if (guards.seconds > 0.5F) {
                goals.insert(guards[0].order.goal.value());
            }
        }
        REQUIRE(goals.size() == 1);
        CHECK(map.level.position(*goals.begin()).y > 1.0F);
    }
}

TEST_CASE("Orders depend on the reports alone, not on where the target really is") {
    struct Haunted : GridWorld {
        Position target{0.0F};
    };
    const GridWorld grid = test::room_level(3).world();
    const auto orders_with_target_at = [&](glm::vec2 target) {
        Guards guards{test::must(
            bake(Haunted{grid, target},
                 {.start = GridWorld::centre(0, 0), .spacing = 1.0F, .sight_range = 12.0F}))};
        guards.add(GridWorld::centre(0, 0));
        guards.party.report_sighting(GridWorld::centre(8, 8), {0.0F, 3.0F});
        std::vector<Order<glm::vec2>> orders;
        while (orders.size() < 300) {
            guards.step();
            orders.push_back(guards[0].order);
        }
        return orders;
    };
    CHECK(orders_with_target_at(GridWorld::centre(14, 14)) ==
          orders_with_target_at(GridWorld::centre(2, 14)));
}

TEST_CASE("Only as many as the game allows answer a noise, the nearest by walking") {
    const DrawnLevel map({"N#A.........", //
                          ".##########.", //
                          "....B.....C."});
    Guards guards{map.level};
    guards.party.call_off();
    for (const char place : {'A', 'B', 'C'}) {
        guards.add(map.at(place));
    }
    guards.think();
    REQUIRE(guards.party.report_noise(map.at('N'), 1.0F, 1));
    guards.think();
    CHECK(guards[0].order.reason == Reason::patrol);
    CHECK(guards[1].order.reason == Reason::investigate);
    CHECK(guards[2].order.reason == Reason::patrol);
}

TEST_CASE("Three seekers at a hub take three rooms, and removing one frees its room") {
    const DrawnLevel map = hub();
    Guards guards{map.level, {.seed = GENERATE(range(0U, 8U))}};
    const auto wing = [&](std::size_t guard) {
        return wing_of(map.level.position(guards[guard].order.goal.value()));
    };
    for (int count = 0; count < 3; ++count) {
        guards.add(map.at('H'));
    }
    guards.think();
    CHECK(std::set{wing(0), wing(1), wing(2)}.size() == 3);

    const int freed = wing(0);
    REQUIRE(guards.party.remove(guards[0].id));
    guards.all.erase(guards.all.begin());
    guards.add(map.at('H'));
    guards.think();
    CHECK(wing(2) == freed);
}

TEST_CASE("A seeker keeps to its zone, even in a chase, until it is released") {
    Guards guards{test::room_level(3),
                  {.strategy = GENERATE(SearchStrategy::smart, SearchStrategy::classic)}};
    const SeekerId guard = guards.add(GridWorld::centre(14, 14));
    REQUIRE(guards.party.keep_to(guard, {0.0F, 0.0F}, {11.0F, 11.0F}));
    const auto is_inside = [&] {
        return std::max(guards[0].position.x, guards[0].position.y) <= 11.0F;
    };
    REQUIRE(guards.run_until(is_inside, 15.0F));
    guards.run(5.0F);

    std::set<NodeId> goals;
    CHECK_FALSE(guards.run_until(
        [&] {
            if (guards.seconds > 60.0F && guards.seconds < 65.0F) {
                guards.party.report_sighting(GridWorld::centre(14, 2), at_rest);
            }
            goals.insert(guards[0].order.goal.value_or(NodeId{}));
            return !is_inside();
        },
        120.0F));
    // More than a goal for each of the four rooms, and the one that stands for none.
    CHECK(goals.size() > 4 + 1);

    REQUIRE(guards.party.release(guard));
    CHECK(guards.run_until([&] { return !is_inside(); }, 30.0F));
}

TEST_CASE("A party looks sooner where it keeps finding the target, and follows a change") {
    Guards guards{test::room_level(4)};
    guards.frame = 0.1F;
    guards.add(GridWorld::centre(8, 8));
    const glm::vec2 first = GridWorld::centre(22, 22);
    const glm::vec2 second = GridWorld::centre(0, 22);
    // The shortest walk there at a speed of 4, and one pause.
    const auto straight_to = [&](glm::vec2 hider) {
        const NodeId start = *guards.level.nearest_node(GridWorld::centre(8, 8));
        return *PathFinder{guards.level}.distance(start, *guards.level.nearest_node(hider)) / 4.0F +
               1.5F;
    };
    const float without_habit = mean_time_to_find(guards, first, 4);
    for (int round = 0; round < 5; ++round) {
        REQUIRE(guards.party.report_found(first));
    }
    // 0.55 is the tournament's target for a hider with habits.
    CHECK(mean_time_to_find(guards, first, 3) <
          std::min(straight_to(first), 0.55F * without_habit));

    for (int round = 0; round < 25; ++round) {
        guards.party.report_found(second);
    }
    CHECK(mean_time_to_find(guards, second, 3) < straight_to(second));
}

TEST_CASE("A weighted place is searched first, and a place of no weight is never a goal") {
    const DrawnLevel map = hub();
    const char likely = GENERATE('a', 'b', 'c');
    Guards guards{map.level};
    guards.add(map.at('H'));
    REQUIRE(guards.party.mark(map.node(likely), {.weight = 100.0F}));
    guards.think();
    CHECK(wing_of(map.level.position(guards[0].order.goal.value())) == likely - 'a');

    for (std::uint32_t node = 0; node < map.level.node_count(); ++node) {
        if (map.level.position(NodeId{node}).y < 3.0F) {
            guards.party.mark(NodeId{node}, {.weight = 0.0F});
        }
    }
    guards.party.restart();
    CHECK_FALSE(guards.run_until([&] { return guards[0].position.y < 2.0F; }, 90.0F));
}

TEST_CASE("A dark node is seen only from close by") {
    const DrawnLevel map({"G..........D"});
    Guards guards{map.level,
                  {.strategy = GENERATE(SearchStrategy::smart, SearchStrategy::classic)}};
    guards.add(map.at('G'));
    REQUIRE(guards.party.mark(map.node('D'), {.seen_within = 2.0F}));
    REQUIRE(guards.run_until_seen(map.node('D'), 10.0F));
    // A look counts from the nearest node, which is up to half a spacing further on.
    CHECK(glm::distance(guards[0].position, map.at('D')) <= 2.0F + 0.5F);
}

TEST_CASE("A locker is cleared only by a visit and an inspection") {
    const DrawnLevel map({"G....L......"});
    Guards guards{map.level,
                  {.strategy = GENERATE(SearchStrategy::smart, SearchStrategy::classic)}};
    guards.add(map.at('G'));
    REQUIRE(guards.party.mark(map.node('L'), {.needs_inspection = true}));
    for (int visit = 0; visit < 2; ++visit) {
        float inspecting = 0.0F;
        REQUIRE(guards.run_until(
            [&] {
                if (guards[0].order.action == Action::inspect) {
                    REQUIRE(glm::distance(guards[0].position, map.at('L')) < 0.05F);
                    inspecting += guards.frame;
                }
                return guards.is_seen(map.node('L'));
            },
            30.0F));
        // The default pause, to within a frame.
        CHECK(inspecting == Approx(1.5).margin(1.01 * guards.frame));
    }
}

TEST_CASE("A clumsy seeker is slower than a skilled one") {
    const Level<GridWorld> level = test::room_level(3);
    const auto times_with_skill = [&](float skill) {
        Guards guards{level, {.skill = skill}};
        guards.add(GridWorld::centre(8, 8));
        std::vector<double> times;
        for (int round = 0; round < 400; ++round) {
            const glm::vec2 corner = GridWorld::centre(round % 2 * 16, round / 2 % 2 * 16);
            times.push_back(mean_time_to_find(guards, corner, 1));
        }
        return times;
    };
    CHECK(test::standard_errors_above(times_with_skill(0.0F), times_with_skill(1.0F)) >
          test::one_in_a_thousand);
}

TEST_CASE("A choice of goal can be explained") {
    Guards guards{test::room_level(3),
                  {.strategy = GENERATE(SearchStrategy::smart, SearchStrategy::classic)}};
    const SeekerId guard = guards.add(GridWorld::centre(0, 0));
    guards.run(0.5F);
    const std::span<const Candidate> candidates = guards.party.candidates(guard);
    REQUIRE_FALSE(candidates.empty());
    CHECK(candidates.front().node == guards[0].order.goal);
    CHECK(candidates.front().rejection == Rejection::none);
    for (const Candidate& other : candidates.subspan(1)) {
        CHECK(other.rejection == Rejection::outscored);
        CHECK(other.score > 0.0F);
    }
    CHECK(guards.party.route(guard).back() == guards[0].order.goal);
}

TEST_CASE("A party that is saved and loaded at any moment gives the orders of an unbroken run") {
    Level<GridWorld> level = test::room_level(4);
    // So little thinking that most saves fall in the middle of a thought.
    Guards unbroken{level,
                    {.strategy = GENERATE(SearchStrategy::smart, SearchStrategy::classic),
                     .seed = 5,
                     .thinking_steps = GENERATE(1000U, 10'000U)}};
    unbroken.frame = 1.0F / 60.0F;
    unbroken.add(GridWorld::centre(0, 0), {.speed = 4.0F, .cone_degrees = 110.0F});
    unbroken.add(GridWorld::centre(20, 8), {.speed = 3.0F, .range = 7.0F});
    unbroken.party.mark(NodeId{40}, {.weight = 9.0F, .needs_inspection = true});
    unbroken.party.keep_to(unbroken[1].id, {6.0F, 0.0F}, {23.0F, 23.0F});

    Guards broken = unbroken;
    for (int frame = 0; frame < 1000; ++frame) {
        // Some saves come straight after a refresh, and some a little later.
        if (frame % 92 == 0 || frame % 92 == 45) {
            REQUIRE(test::swing_door(level, 14, 14));
        }
        if (frame % 23 == 0) {
            SearchParty fresh{level};
            REQUIRE(load(fresh, save(broken.party)));
            broken.party = fresh;
        }
        play_frame(unbroken, frame);
        play_frame(broken, frame);
        REQUIRE(broken[0].order == unbroken[0].order);
        REQUIRE(broken[1].order == unbroken[1].order);
    }
    CHECK(save(broken.party) == save(unbroken.party));
}

TEST_CASE("A party's save loads whichever doors have moved, but not onto another level") {
    const auto draw = [] { return DrawnLevel({"G..+...", "######.", "#####X."}, "G"); };
    DrawnLevel opened = draw();
    REQUIRE(opened.set('+', Tile::open_door));
    Guards saved{opened.level};
    saved.add(opened.at('G'));
    saved.party.report_found(opened.at('X'));
    saved.party.restart();
    saved.think();

    DrawnLevel shut = draw();
    Guards guards{shut.level};
    guards.all = saved.all;
    REQUIRE(load(guards.party, save(saved.party)));
    CHECK_FALSE(guards.run_until([&] { return guards[0].position.x > 3.0F; }, 10.0F));
    REQUIRE(shut.set('+', Tile::open_door));
    CHECK(guards.run_until_seen(shut.node('X'), 15.0F));

    SearchParty elsewhere{hub().level};
    CHECK(load(elsewhere, save(saved.party)).error().code == ErrorCode::other_level);
}

TEST_CASE("Once warm, a party allocates nothing") {
    Guards guards{test::room_level(4),
                  {.strategy = GENERATE(SearchStrategy::smart, SearchStrategy::classic)}};
    guards.add(GridWorld::centre(0, 0), {.speed = 4.0F, .cone_degrees = 110.0F});
    guards.add(GridWorld::centre(20, 8));
    const auto play = [&] {
        for (int frame = 0; frame < 800; ++frame) {
            play_frame(guards, frame);
        }
    };
    play();
    CHECK(test::allocations_in(play).count == 0);
}
