#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/drawn_level.hpp"
#include "support/guards.hpp"
#include "support/refusals.hpp"
#include "support/storey_world.hpp"

#include <skulk/agents/detail/search/party.hpp>
#include <skulk/skulk.hpp>

#include <array>
#include <optional>

namespace skulk::test {
namespace {

using Storeys = StoreyWorld<>;

/// The building with a low crate and a wardrobe in the hall, and a wide crate on the gallery.
Storeys furnished() {
    Storeys world;
    world.solids.push_back({{8.0, 1.0, 0.0}, {9.0, 2.0, 1.1}});
    world.solids.push_back({{6.1, 0.0, 0.0}, {7.9, 1.0, 2.0}});
    world.solids.push_back({{1.0, 1.0, 3.0}, {4.0, 4.0, 4.1}});
    return world;
}

/// Where a sighting is believed to be.
template <GameWorld World>
typename World::Position snapped(const Level<World>& level, typename World::Position position) {
    BeliefMap belief{level, {.target_speed = 1.0F}};
    REQUIRE(belief.report_sighting(position, typename World::Position{0}));
    return level.position(belief.likeliest().value());
}

/// Like a navmesh, it takes feet for being on any floor within a metre of them.
struct LenientStoreys : Storeys {
    std::optional<Position> walk(Position from, Position toward) const {
        const Position up{0.0F, 0.6F, 0.0F};
        const std::optional<Position> end = Storeys::walk(from, toward);
        return end ? end : Storeys::walk(from + up, toward);
    }
};

} // namespace

TEST_CASE("A thief on a crate belongs to the floor beside it, on either storey") {
    const Storeys world = furnished();
    const auto level = must(bake(world, world.bake_settings()));
    const auto on_plan = [&](double x, double y, double z) {
        return world.on_plan(snapped(level, world.at(x, y, z)));
    };
    CHECK(glm::distance(on_plan(8.5, 1.5, 1.1), glm::dvec3{8.5, 1.5, 0.0}) < 1.01);
    // The hall's nodes are right below this one, and nearer than the gallery's.
    CHECK(glm::distance(on_plan(2.5, 2.5, 4.1), glm::dvec3{2.5, 2.5, 3.0}) < 2.01);
    // The wardrobe is against a wall, and the nearest node is behind that.
    CHECK(on_plan(6.2, 0.3, 2.0).x > 6.0);
    CHECK(on_plan(6.2, 0.3, 2.0).z == Approx(0.0));
    CHECK(level.nearest_node(world.at(2.5, 2.5, 4.1)) !=
          level.nearest_node(snapped(level, world.at(2.5, 2.5, 4.1))));
}

TEST_CASE("A bottle that hits a wall stays in its room, however high it hits") {
    const LenientStoreys world;
    const auto level = must(bake(world, world.bake_settings()));
    const double height = GENERATE(0.3, 1.0, 2.0, 2.4);
    for (const double x : {5.8, 5.9, 5.91, 6.09, 6.1, 6.2}) {
        CAPTURE(x, height);
        const glm::dvec3 place = world.on_plan(snapped(level, world.at(x, 1.3, height)));
        CHECK(glm::distance(place, glm::dvec3{x < 6.0 ? 5.5 : 6.5, 1.5, 0.0}) < 0.01);
    }
}

TEST_CASE("Feet that are sunk a little into an upper floor stay on it, at a fine spacing too") {
    const LenientStoreys world;
    auto settings = world.bake_settings();
    settings.spacing = 0.5F;
    settings.sight_range = 2.0F;
    const auto level = must(bake(world, settings));
    for (const double y : {2.2, -0.1}) {
        CHECK(world.on_plan(snapped(level, world.at(3.2, y, 2.7))).z == Approx(3.0));
    }
}

TEST_CASE("Whatever is thrown about a building belongs to the storey beneath it") {
    const Storeys world;
    const auto level = must(bake(world, world.bake_settings()));
    detail::Random random{7};
    for (int thrown = 0; thrown < 400; ++thrown) {
        // Clear of the stairs, and of the gallery's edge and thickness.
        const glm::dvec2 over{11.5 * random.fraction(), 5.0 * random.fraction()};
        const double floor = thrown % 2 == 0 ? 0.0 : 3.0;
        const double height = floor + 2.5 * random.fraction();
        CAPTURE(over.x, over.y, height);
        const glm::dvec3 place = world.on_plan(snapped(level, world.at(over.x, over.y, height)));
        CHECK(place.z == Approx(floor).margin(0.01));
        CHECK(glm::distance(glm::dvec2{place}, over) < 1.0);
    }
    CHECK(world.on_plan(snapped(level, world.at(15.0, 2.5, 9.0))).z == Approx(0.0));
}

TEST_CASE("A flyer over water belongs to the nearest shore that sees it") {
    const DrawnLevel map({"....#=======....", //
                          "A..B#=======C..D", //
                          "....#=======...."},
                         "AD");
    CHECK(snapped(map.level, {6.5F, 1.5F}) == map.at('C'));
    CHECK_FALSE(map.level.nearest_node({6.5F, 1.5F}));

    const Storeys world;
    const auto level = must(bake(world, world.bake_settings()));
    const glm::dvec3 shore = world.on_plan(snapped(level, world.at(30.0, 2.5, 6.0)));
    CHECK(glm::distance(shore, glm::dvec3{19.5, 2.5, -1.0}) < 0.5);
}

TEST_CASE("A guard on a lift has orders all the way, and looks at the storey beneath it") {
    const Storeys world;
    const auto level = must(bake(world, world.bake_settings()));
    SearchParty party{level};
    const SeekerId guard = must(party.add({.speed = 2.0F}));
    for (int frame = 0; frame <= 160; ++frame) {
        const double height = 4.0 - std::abs(frame - 80) / 20.0;
        CAPTURE(frame, height);
        party.advance(0.05F);
        REQUIRE(party.update(guard, {world.at(3.5, -1.5, height)}).reason != Reason::off_level);
        const NodeId node = detail::core_of(party).seekers()[guard].at().node;
        if (height < 2.2 || height >= 3.0) {
            CHECK(world.on_plan(level.position(node)).z == Approx(height < 3.0 ? 0.0 : 3.0));
        }
    }
}

TEST_CASE("Every call takes a position off the nodes, and refuses one far from the level") {
    const DrawnLevel map({"A....#....", //
                          "..........", //
                          "===....#.B"},
                         "A");
    const glm::vec2 there = GENERATE(glm::vec2{0.5F, 2.9F}, glm::vec2{5.5F, 0.5F},
                                     glm::vec2{-19.0F, 0.5F}, glm::vec2{-20.0F, 0.5F});
    const bool is_taken = there.x > -19.5F;
    CAPTURE(there.x);
    const auto check = [&](const auto& result) { CHECK(static_cast<bool>(result) == is_taken); };
    const glm::vec2 still{0.0F};

    check(HeatMap{map.level}.look({there}));
    BeliefMap belief{map.level, {.target_speed = 1.0F}};
    check(belief.report_sighting(there, still));
    check(belief.report_noise(there, 2.0F));
    check(belief.look({there}));

    InfluenceMap influence{map.level};
    const SourceId source = must(influence.add({map.at('A'), 1.0F, 3.0F}));
    check(influence.add({there, 1.0F, 3.0F}));
    check(influence.move(source, there));
    check(influence.change(source, {there, 1.0F, 3.0F}));

    SearchParty party{map.level};
    check(party.update(must(party.add({.speed = 1.0F})), {there}).reason != Reason::off_level);
    check(party.report_noise(there, 2.0F));
    check(party.report_sighting(there, still));
    check(party.report_found(there));

    HideSpotLearner learner{map.level, VisibilityClassifier{map.level}};
    check(learner.validate({there, map.at('B'), 1.0F}));
    check(learner.validate({map.at('B'), there, 1.0F}));
    check(learner.record({there, there, 1.0F}));

    SpotPicker picker{map.level};
    check(picker.around(there, 5.0F).best());
    check(picker.around(map.at('B'), 5.0F).reached_before(there, 1.0F, 1.0F).best());

    Tactics side{map.level};
    const GroupId group = must(side.add({map.at('B'), Allegiance::ally, 1.0F}));
    check(side.route(group, there));
    check(side.add_exit(there));
    check(side.add({there, Allegiance::enemy, 1.0F}));
    check(side.change(group, {there, Allegiance::ally, 1.0F}));
    check(side.move(group, there));
    CHECK(side.decide(group));
}

TEST_CASE(
    "What is in a sealed room is heard outside, but sees and threatens nothing until it opens") {
    DrawnLevel map({"A..B+.X."}, "A");
    CHECK(snapped(map.level, map.at('X')) == map.at('B'));

    HeatMap heat{map.level, {.trust_baked_sight = true}};
    heat.advance(20.0F);
    CHECK(heat.look({map.at('X')}));
    CHECK(heat.at(map.node('B')) == 1.0F);

    InfluenceMap influence{map.level};
    const SourceId source = must(influence.add({map.at('A'), 1.0F, 9.0F}));
    REQUIRE(influence.move(source, map.at('X')));
    CHECK(influence.at(map.node('B')) == 0.0F);

    Tactics side{map.level};
    const std::array rifle{Weapon{.reach = 9.0F}};
    const GroupId ally = must(side.add({map.at('A'), Allegiance::ally, 1.0F, rifle}));
    must(side.add({map.at('X'), Allegiance::enemy, 1.0F, rifle}));
    CHECK(side.threat(map.node('B')) == 0.0F);

    REQUIRE(map.set('+', Tile::open_door));
    REQUIRE(side.decide(ally));
    CHECK(side.threat(map.node('B')) > 0.0F);
    CHECK(influence.at(map.node('X')) == Approx(1.0F));
}

TEST_CASE("A source that is sealed in upstairs stays out of the hall below, also once loaded") {
    Storeys world;
    for (const double side : {1.0, 4.0}) {
        world.solids.push_back({{side - 0.1, 1.0, 3.0}, {side + 0.1, 4.0, 6.0}});
        world.solids.push_back({{1.0, side - 0.1, 3.0}, {4.0, side + 0.1, 6.0}});
    }
    const auto level = must(bake(world, world.bake_settings()));
    CHECK(world.on_plan(snapped(level, world.at(2.4, 2.4, 3.0))).z == Approx(3.0));
    InfluenceMap influence{level};
    must(influence.add({world.at(2.4, 2.4, 3.0), 1.0F, 9.0F}));
    const NodeId below = level.nearest_node(world.at(2.5, 2.5, 0.0)).value();
    CHECK(influence.at(below) == 0.0F);
    REQUIRE(load(influence, save(influence)));
    CHECK(influence.at(below) == 0.0F);
}

TEST_CASE("What is inside a shut door belongs to the nearer side") {
    DrawnLevel map({"A.BDC.."}, "A");
    if (GENERATE(true, false)) {
        const DoorId door =
            must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F, {.needs = 1}));
        map.level.world().set_tile(3, 0, Tile::door);
        REQUIRE(map.level.set_open(door, false));
    } else {
        REQUIRE(map.set('D', Tile::door));
    }
    CHECK(snapped(map.level, map.at('D') - glm::vec2{0.1F, 0.0F}) == map.at('B'));
    InfluenceMap influence{map.level};
    must(influence.add({map.at('D') + glm::vec2{0.1F, 0.0F}, 1.0F, 9.0F}));
    CHECK(influence.at(map.node('C')) == Approx(1.0F));
    CHECK(influence.at(map.node('B')) == 0.0F);
}

TEST_CASE("A position off the nodes that is repeated asks nothing and allocates nothing") {
    const CountingWalkWorld<Storeys> world{furnished()};
    const auto level = must(bake(world, world.inner.bake_settings()));
    const glm::vec3 crate = world.inner.at(2.5, 2.5, 4.1);
    InfluenceMap influence{level};
    const SourceId source = must(influence.add({crate, 1.0F, 3.0F}));
    Tactics side{level};
    const GroupId group = must(side.add({crate, Allegiance::ally, 1.0F}));
    BeliefMap belief{level, {.target_speed = 1.0F}};
    HeatMap heat{level, {.trust_baked_sight = true}};
    bool is_routed = false;
    const auto frame = [&] {
        influence.move(source, crate);
        side.move(group, crate);
        is_routed = side.route(group, crate).has_value();
        belief.report_sighting(crate, glm::vec3{0.0F});
        heat.look({crate});
    };
    frame();
    const std::uint64_t asked = world.queries->total();
    CHECK(allocations_in(frame).count == 0);
    CHECK(is_routed);
    CHECK(world.queries->total() == asked);
}

TEST_CASE("A position snaps to the nearest node that sees it, as a test of all nodes finds") {
    const auto seed = GENERATE(1U, 2U, 3U);
    const auto tile_at = [&](int x, int y) {
        const std::uint64_t lot = detail::mix(seed, static_cast<std::uint32_t>(x * 100 + y)) % 8;
        const Tile barrier = lot == 0 ? Tile::wall : Tile::glass;
        return x > 4 && x < 11 ? barrier : Tile::floor;
    };
    const auto level =
        must(bake(must(GridWorld::from_tiles(16, 12, tile_at)), {.start = {0.5F, 0.5F},
                                                                 .spacing = 1.0F,
                                                                 .sight_range = 20.0F,
                                                                 .more_starts = {{15.5F, 0.5F}}}));
    detail::Random random{seed};
    for (int tried = 0; tried < 100; ++tried) {
        const glm::vec2 point{6.0 + 4.0 * random.fraction(), 12.0 * random.fraction()};
        std::optional<float> least;
        for (std::uint32_t node = 0; node < level.node_count(); ++node) {
            const glm::vec2 floor = level.position(NodeId{node});
            if (level.world().line_of_sight(floor, point)) {
                least = std::min(least.value_or(99.0F), glm::distance(floor, point));
            }
        }
        if (least) {
            CHECK(glm::distance(snapped(level, point), point) == Approx(*least));
        }
    }
}

} // namespace skulk::test
