#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"
#include "support/small_worlds.hpp"
#include "support/storey_world.hpp"

#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>
#include <skulk/level/visibility_classifier.hpp>
#include <skulk/level/waypoints.hpp>
#include <skulk/maps/heat_map.hpp>

#include <span>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

using Bytes = std::vector<std::byte>;

DrawnLevel three_rooms() {
    return DrawnLevel({"X.#...#.Y", "..L.G.R..", "..#...#.."}, "G", 4.0F);
}

/// Baked with the doors L and R shut.
DrawnLevel shut_rooms() {
    DrawnLevel map = three_rooms();
    GridWorld world = map.world();
    world.set_tile(2, 1, Tile::door);
    world.set_tile(6, 1, Tile::door);
    map.level = map.bake(world, "G", 4.0F);
    return map;
}

void check_spoilt_saves_are_refused(auto& object, const Bytes& bytes) {
    const Bytes before = save(object);
    REQUIRE(before != bytes);
    int wrongly_taken = 0;
    for (std::size_t place = 0; place < bytes.size(); ++place) {
        const Status cut = load(object, std::span{bytes}.first(place));
        wrongly_taken += int{cut || cut.error().code != ErrorCode::cut_short};
        Bytes flipped = bytes;
        flipped[place] ^= std::byte{1} << (place % 8);
        wrongly_taken += int{static_cast<bool>(load(object, flipped))};
    }
    CHECK(wrongly_taken == 0);

    const auto load_changed = [&](std::size_t place) {
        Bytes changed = bytes;
        changed.at(place) ^= std::byte{0x40};
        return load(object, changed);
    };
    check_refused(load_changed(0), ErrorCode::not_a_save, "not a skulk save");
    check_refused(load_changed(4), ErrorCode::newer_format, "later release");
    check_refused(load_changed(bytes.size() / 2), ErrorCode::damaged, "damaged");
    CHECK(save(object) == before);
    CHECK(load(object, bytes));
    CHECK(save(object) == bytes);
}

/// Calls `try_load` with saves whose contents were changed and whose checksum was made to fit.
void forge_saves(const Bytes& bytes, auto try_load) {
    detail::Random random{1};
    for (std::size_t place = detail::Envelope::front_size; place < bytes.size(); ++place) {
        Bytes forged = bytes;
        forged[place] =
            static_cast<std::byte>(place % 2 == 0 ? random.below(256) : random.below(4));
        detail::seal(forged);
        REQUIRE(allocations_in([&] { try_load(forged); }).bytes < 200'000);
    }
}

} // namespace

TEST_CASE("A level and a classifier are made from bytes without a query") {
    const Level<GridWorld> baked = random_level(1, 20);
    const VisibilityClassifier classifier{baked, {.share = 0.3F, .rule = ClosedRule::least_seen}};
    const auto level = must(load_level(CountingWorld{baked.world()}, save(baked)));
    const auto loaded = must(load_classifier(level, save(classifier)));
    CHECK(level.world().queries->total() == 0);
    CHECK(loaded.is_current());
    CHECK(save(level) == save(baked));
    CHECK(facts_of(level, {10.5F, 10.5F}) == facts_of(baked, {10.5F, 10.5F}));
    for (const NodeId node : nodes_of(level)) {
        REQUIRE(level.position(node) == baked.position(node));
        REQUIRE(loaded.exposure(node) == classifier.exposure(node));
        REQUIRE(loaded.kind(node) == classifier.kind(node));
    }
}

TEST_CASE("Levels with storeys or waypoints come back whole, and only into a world like theirs") {
    const StoreyWorld<glm::dvec3, Axis::z> world{100.0, glm::dvec3{1e4}};
    const auto storeys = must(bake(world, world.bake_settings()));
    const glm::dvec3 start = world.bake_settings().start;
    CHECK(facts_of(must(load_level(world, save(storeys))), start) == facts_of(storeys, start));
    check_refused(load_level(PlainWorld{}, save(storeys)), ErrorCode::other_level, "2D");

    const auto waypoints = must(bake_waypoints(PlainWorld{9.0F}, {.positions = {{0, 0}, {5, 0}},
                                                                  .links = {{0, 1, 7.0F, true}},
                                                                  .spacing = 4.0F,
                                                                  .sight_range = 9.0F}));
    auto loaded = must(load_level(PlainWorld{3.0F}, save(waypoints)));
    for (const float half_side : {3.0F, 9.0F}) {
        loaded.world().half_side = half_side;
        REQUIRE(loaded.refresh({3.0F, -1.0F}, {9.0F, 1.0F}));
        CHECK(PathFinder{loaded}.distance(NodeId{0}, NodeId{1}).value_or(0.0F) ==
              (half_side > 5.0F ? 7.0F : 0.0F));
    }
}

TEST_CASE("A save that is cut short, damaged or newer is refused, and the object is untouched") {
    DrawnLevel map = three_rooms();
    VisibilityClassifier classifier{map.level};
    check_spoilt_saves_are_refused(classifier,
                                   save(VisibilityClassifier{map.level, {.share = 0.5F}}));

    HeatMap heat{map.level};
    heat.look({.position = map.at('G')});
    const Bytes looked = save(heat);
    heat.advance(1.0F);
    check_spoilt_saves_are_refused(heat, looked);

    const Bytes open = save(map.level);
    REQUIRE(map.set('L', Tile::door));
    check_spoilt_saves_are_refused(map.level, open);
}

TEST_CASE("A save of another kind or from another level is refused") {
    DrawnLevel map = three_rooms();
    HeatMap heat{map.level};
    check_refused(load(heat, save(map.level)), ErrorCode::other_kind, "another kind");
    check_refused(load_level(map.world(), save(heat)), ErrorCode::other_kind);

    const DrawnLevel other({"X........", ".#######.", "G........"}, "G", 4.0F);
    check_refused(load(heat, save(HeatMap{other.level})), ErrorCode::other_level, "another level");
    check_refused(load(map.level, save(other.level)), ErrorCode::other_level);
    check_refused(load_classifier(map.level, save(VisibilityClassifier{other.level})),
                  ErrorCode::other_level);
    CHECK(load(heat, save(HeatMap{three_rooms().level})));
}

TEST_CASE("A save loads whichever doors have moved since, and in whichever order") {
    DrawnLevel first = shut_rooms();
    REQUIRE((first.set('L', Tile::open_door) && first.set('R', Tile::open_door)));
    HeatMap heat{first.level};
    heat.advance(5.0F);
    heat.look({.position = first.at('X'), .range = 1.0F});
    const VisibilityClassifier classifier{first.level};

    DrawnLevel second = shut_rooms();
    const std::string_view doors = GENERATE("", "R", "RL", "LR");
    for (const char door : doors) {
        REQUIRE(second.set(door, Tile::open_door));
    }
    HeatMap loaded_heat{second.level};
    REQUIRE(load(loaded_heat, save(heat)));
    auto loaded_classifier = must(load_classifier(second.level, save(classifier)));
    CHECK(loaded_classifier.is_current() == (doors == "LR"));
    for (const NodeId node : nodes_of(second.level)) {
        const NodeId same = first.level.nearest_node(second.level.position(node)).value();
        REQUIRE(loaded_heat.at(node) == heat.at(same));
    }

    const NodeId guard = second.node('G');
    const std::optional<NodeId> right = second.level.nearest_node(second.at('Y'));
    second.level.world() = first.level.world();
    REQUIRE(load(second.level, save(first.level)));
    CHECK(facts_of(second.level, second.at('G')) == facts_of(first.level, first.at('G')));
    CHECK(second.node('G') == guard);
    CHECK(second.node('Y') == right.value_or(second.node('Y')));
    CHECK(load_level(second.level.world(), save(second.level)));
}

TEST_CASE("Loading an older save of a level covers the nodes that it has gained") {
    DrawnLevel map = shut_rooms();
    const Bytes shut = save(map.level);
    REQUIRE(map.set('L', Tile::open_door));
    const NodeId beyond = map.node('X');
    HeatMap heat{map.level};
    heat.advance(5.0F);
    heat.look({.position = map.at('G')});

    map.level.world().set_tile(2, 1, Tile::door);
    REQUIRE(load(map.level, shut));
    CHECK_FALSE(map.level.is_walkable(beyond));
    CHECK(map.level.is_walkable(heat.hottest().value()));
    REQUIRE(map.set('L', Tile::open_door));
    CHECK(map.node('X') == beyond);
}

TEST_CASE("A forged save is refused or harmless, and claims little memory") {
    DrawnLevel map = shut_rooms();
    REQUIRE(map.set('L', Tile::open_door));
    HeatMap heat{map.level};
    heat.look({.position = map.at('G')});
    const auto play = [&](auto& heat_map) {
        heat_map.advance(0.5F);
        heat_map.look({.position = map.at('G')});
        return heat_map.hottest();
    };
    forge_saves(save(heat), [&](const Bytes& forged) {
        load(heat, forged);
        play(heat);
    });
    forge_saves(save(VisibilityClassifier{map.level}), [&](const Bytes& forged) {
        if (const auto classifier = load_classifier(map.level, forged)) {
            static_cast<void>(classifier->rank(NodeId{1}) + classifier->exposure_error(NodeId{1}));
        }
    });
    forge_saves(save(map.level), [&](const Bytes& forged) {
        if (const auto level = load_level(map.world(), forged)) {
            HeatMap fresh{*level};
            PathFinder{*level}.route(NodeId{0}, play(fresh).value_or(NodeId{0}));
        }
    });
}
