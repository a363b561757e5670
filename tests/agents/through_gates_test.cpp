#include "support/catch.hpp"
#include "support/guards.hpp"

#include <skulk/agents/tactics.hpp>
#include <skulk/level/save.hpp>

#include <array>
#include <cstddef>
#include <set>
#include <utility>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

constexpr Abilities key = 1;
constexpr Abilities climbs = 2;

/// `room_level`, with a locked door in every gap.
Level<GridWorld> locked_house(int rooms_across) {
    Level<GridWorld> level = room_level(rooms_across);
    std::vector<DoorId> doors;
    for (std::uint32_t index = 0; index < level.node_count(); ++index) {
        const glm::vec2 at = level.position(NodeId{index});
        if (static_cast<int>(at.x) % 6 == 5 || static_cast<int>(at.y) % 6 == 5) {
            doors.push_back(must(level.add_door(at - 0.5F, at + 0.5F, {.needs = key})));
        }
    }
    for (const DoorId door : doors) {
        REQUIRE(level.set_open(door, false));
    }
    return level;
}

/// Walks like `Guards::step`, opens what it is told to, and checks that nobody is in a shut door.
void step_and_open(Guards<GridWorld>& guards) {
    guards.step();
    for (const auto& guard : guards.all) {
        REQUIRE(guard.order.door.has_value() == (guard.order.action == Action::open));
        REQUIRE(guard.order.reason != Reason::off_level);
        if (guard.order.door) {
            REQUIRE(guards.level.set_open(*guard.order.door, true));
        }
    }
}

} // namespace

TEST_CASE("A seeker with a key searches every room of a locked house, and one without stays in") {
    const SearchStrategy strategy = GENERATE(SearchStrategy::smart, SearchStrategy::classic);
    const Abilities abilities = GENERATE(key, climbs);
    Guards guards{locked_house(4), {.strategy = strategy}};
    guards.add({2.5F, 2.5F}, {.speed = 4.0F, .pause_seconds = 0.2F, .abilities = abilities});
    std::set<std::pair<int, int>> seen;
    for (const std::uint64_t revision = guards.level.revision();
         guards.seconds < 200.0F && seen.size() < 16;) {
        step_and_open(guards);
        REQUIRE((abilities == key || guards.level.revision() == revision));
        for (int room = 0; room < 16; ++room) {
            const glm::vec2 middle = GridWorld::centre(room % 4 * 6 + 2, room / 4 * 6 + 2);
            if (guards.is_seen(guards.level.nearest_node(middle).value())) {
                seen.emplace(room % 4, room / 4);
            }
        }
    }
    CHECK(seen.size() == (abilities == key ? 16U : 1U));
}

TEST_CASE("A seeker waits at a door until the game opens it, and so does its loaded twin") {
    DrawnLevel map({"G..b.D....T"});
    const DoorId door =
        must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = key}));
    REQUIRE(map.level.set_open(door, false));
    Guards guards{map.level};
    const SeekerId id = guards.add(map.at('G'), {.speed = 4.0F, .abilities = key});
    guards.run(5.0F);
    CHECK(guards[0].order.action == Action::open);
    CHECK(guards[0].order.door == door);
    CHECK(guards[0].position == map.at('D') - glm::vec2{1.0F, 0.0F});

    SearchParty twin{map.level};
    REQUIRE(load(twin, save(guards.party)));
    CHECK(twin.update(id, {guards[0].position}).door == door);

    REQUIRE(map.level.set_open(door, true));
    CHECK(guards.run_until_seen(map.node('T'), 1.0F));
}

TEST_CASE("A party believes that the target went through a locked door only if it has the key") {
    DrawnLevel map({"G...A.D.T"});
    REQUIRE(map.level.set_open(
        must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = key})), false));
    const Abilities abilities = GENERATE(key, climbs);
    SearchParty party{map.level};
    REQUIRE(load(party, save(SearchParty{map.level,
                                         {.target_speed = 4.0F, .target_abilities = abilities}})));
    REQUIRE(party.report_sighting(map.at('A'), {4.0F, 0.0F}));
    REQUIRE(party.advance(2.0F));
    CHECK((party.belief().at(map.node('T')) > 0.0F) == (abilities == key));
}

TEST_CASE("A seeker drops a goal that a door has shut on") {
    DrawnLevel map({"G...D..."});
    const DoorId door =
        must(map.level.add_door(map.at('D') - 0.1F, map.at('D') + 0.1F, {.needs = key}));
    const NodeId doorway = map.node('D');
    Guards guards{map.level};
    guards.party.mark(doorway, {.needs_inspection = true});
    guards.add(map.at('G'), {.speed = 4.0F, .pause_seconds = 5.0F});
    REQUIRE(guards.run_until([&] { return guards[0].order.action == Action::inspect; }, 20.0F));
    REQUIRE(map.level.set_open(door, false));
    guards.step();
    CHECK(guards[0].order.goal != doorway);
}

TEST_CASE("A seeker's order names the link that it takes, all the way along it") {
    DrawnLevel map({"G..a#######b..T"}, "GT");
    const LinkId link = must(map.level.add_link(map.at('a'), map.at('b'), {.needs = climbs}));
    Guards guards{map.level};
    guards.add(map.at('G'), {.speed = 4.0F, .abilities = climbs});
    // Within a 32nd of a spacing is there.
    const float end = map.at('b').x - 1.0F / 32.0F;
    const auto has_crossed = [&] {
        const float x = guards[0].position.x;
        if (x > map.at('a').x && x < end) {
            REQUIRE(guards[0].order.link == link);
            REQUIRE(guards[0].order.walk_to == map.at('b'));
        }
        return x >= end;
    };
    CHECK(guards.run_until(has_crossed, 10.0F));
}

TEST_CASE("A noise is answered by the seeker with the shortest walk that its abilities allow") {
    DrawnLevel map({"K.....L.D.N"});
    REQUIRE(map.level.set_open(
        must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = key})), false));
    Guards guards{map.level};
    guards.add(map.at('L'));
    guards.add(map.at('K'), {.speed = 4.0F, .abilities = key});
    guards.think();
    REQUIRE(guards.party.report_noise(map.at('N'), 1.0F, 1));
    guards.think();
    CHECK(guards[0].order.reason != Reason::investigate);
    CHECK(guards[1].order.reason == Reason::investigate);
}

TEST_CASE(
    "Far chasers find their ways over several frames, and a twin saved meanwhile keeps step") {
    const Level<GridWorld> level = room_level(30);
    Guards guards{level, {.thinking_steps = 1'000}};
    guards.frame = 1.0F / 60.0F;
    for (const float y : {0.5F, 60.5F, 120.5F}) {
        guards.add({0.5F, y});
    }
    const glm::vec2 target = GridWorld::centre(176, 176);
    guards.think();
    REQUIRE(guards.party.report_sighting(target, {0.0F, 0.0F}));
    guards.step();
    CHECK_FALSE(guards[2].order.goal);
    Guards twin = guards;
    REQUIRE(load(twin.party, save(guards.party)));
    for (int frame = 0; frame < 30; ++frame) {
        for (Guards<GridWorld>* const each : {&guards, &twin}) {
            REQUIRE(each->party.report_sighting(target, {0.0F, 0.0F}));
            each->step();
        }
        for (std::size_t guard = 0; guard < 3; ++guard) {
            REQUIRE(guards[guard].order == twin[guard].order);
        }
    }
    for (const auto& guard : guards.all) {
        CHECK(guard.order.goal == level.nearest_node(target));
    }
}

TEST_CASE("A group's order names the door or the link that is its next step, if it may pass") {
    DrawnLevel map({"G..dD.a#b.T"}, "GT");
    const DoorId door =
        must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = key}));
    const LinkId link = must(map.level.add_link(map.at('a'), map.at('b'), {.needs = climbs}));
    REQUIRE(map.level.set_open(door, false));
    Tactics saved{map.level};
    const GroupId weak =
        must(saved.add({.position = map.at('G'), .speed = 1.0F, .abilities = key}));
    const GroupId able =
        must(saved.add({.position = map.at('G'), .speed = 1.0F, .abilities = key | climbs}));
    Tactics side{map.level};
    REQUIRE(load(side, save(saved)));
    CHECK(must(side.route(weak, map.at('T'))).path.empty());

    const auto order_at = [&](char mark) {
        REQUIRE(side.move(able, map.at(mark)));
        return must(side.route(able, map.at('T')));
    };
    CHECK(order_at('G').free_steps == 3);
    CHECK_FALSE(order_at('G').door);
    CHECK(order_at('d').door == door);
    CHECK(order_at('d').walk_to == map.at('d'));
    REQUIRE(map.level.set_open(door, true));
    CHECK(order_at('d').walk_to == map.at('D'));
    CHECK(order_at('a').link == link);
    CHECK(order_at('a').walk_to == map.at('b'));
}

TEST_CASE("A group flees through a door that it can open") {
    DrawnLevel map({"E......G.D....X"});
    REQUIRE(map.level.set_open(
        must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = key})), false));
    const Abilities abilities = GENERATE(key, climbs);
    Tactics side{map.level};
    REQUIRE(side.add_exit(map.at('X')));
    REQUIRE(side.add({.position = map.at('E'), .allegiance = Allegiance::enemy, .speed = 1.0F}));
    const GroupId own =
        must(side.add({.position = map.at('G'), .speed = 1.0F, .abilities = abilities}));
    const auto order = must(side.flee(own));
    CHECK((!order.path.empty() && order.path.back() == map.node('X')) == (abilities == key));
}

TEST_CASE("A group crosses a field in one straight walk, and a large house by linked nodes") {
    const DrawnLevel map({"G...........", "............", "............", "...........T"});
    Tactics side{map.level};
    const GroupId own = must(side.add({.position = map.at('G'), .speed = 1.0F}));
    CHECK(must(side.route(own, map.at('T'))).corner == map.at('T'));

    const Level<GridWorld> house = room_level(16);
    Tactics far_side{house};
    const glm::vec2 goal = GridWorld::centre(92, 92);
    glm::vec2 feet = GridWorld::centre(0, 0);
    const GroupId marcher = must(far_side.add({.position = feet, .speed = 1.0F}));
    // No way between two of its 30 rooms on the way is longer than 10 steps.
    for (int step = 0; step < 310 && feet != goal; ++step) {
        const auto order = must(far_side.route(marcher, goal));
        REQUIRE(house.position(order.path.back()) == goal);
        REQUIRE(glm::distance(feet, order.walk_to) < 1.5F);
        feet = order.walk_to;
        REQUIRE(far_side.move(marcher, feet));
    }
    CHECK(feet == goal);
}
