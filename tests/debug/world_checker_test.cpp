#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/drawn_level.hpp"
#include "support/random_level.hpp"
#include "support/storey_world.hpp"

#include <skulk/debug/world_checker.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>

namespace skulk::test {
namespace {

template <class Position>
bool has_only(const WorldReport<Position>& report, WorldFault fault) {
    return !report.findings.empty() &&
           std::all_of(report.findings.begin(), report.findings.end(),
                       [&](const WorldFinding<Position>& found) { return found.fault == fault; });
}

/// Two rooms of 6 by 6, with a door between them at (6, 3).
template <class World = BoxWorld>
World two_rooms(double door_width = 2.0, double radians = 0.0) {
    World world;
    world.enclose({0, 0}, {12, 6}, radians);
    world.walls.emplace_back(glm::dvec2{5.8, 0}, glm::dvec2{6.2, 3 - door_width / 2}, radians);
    world.walls.emplace_back(glm::dvec2{5.8, 3 + door_width / 2}, glm::dvec2{6.2, 6}, radians);
    return world;
}

template <class World>
Level<World> bake_rooms(World world, glm::dvec2 start = {1.5, 1.5}, float spacing = 1.0F) {
    return must(bake(std::move(world), {.start = start, .spacing = spacing, .sight_range = 3.0F}));
}

struct OneWayMirror : BoxWorld {
    static constexpr bool symmetric_sight = true;

    bool line_of_sight(Position from, Position to) const {
        return BoxWorld::line_of_sight(from, to) && (from.x < 9.0 || to.x >= 9.0);
    }
};

struct HonestMirror : OneWayMirror {
    static constexpr bool symmetric_sight = false;
};

struct BatchWithoutWalls : BoxWorld {
    void lines_of_sight(Position /*from*/, std::span<const Position> /*targets*/,
                        std::span<bool> seen) const {
        std::fill(seen.begin(), seen.end(), true);
    }
};

/// Like a physics engine's, its rays miss a body that they start in.
struct UnfilteredBody : WalkingBoxWorld {
    Wall body{{3.2, 3.2}, {3.8, 3.8}};
    bool is_solid = false;

    bool collides(Position feet) const {
        return BoxWorld::collides(feet) || (is_solid && body.distance(feet) < body_radius);
    }

    bool line_of_sight(Position from, Position to) const {
        return BoxWorld::line_of_sight(from, to) &&
               (body.distance(from) <= 0.0 || !body.blocks(from, to));
    }
};

struct RaysFromTheFeet : StoreyWorld<> {
    bool line_of_sight(Position from, Position to) const {
        const Position down{0.0F, -1.61F, 0.0F};
        return StoreyWorld::line_of_sight(from + down, to + down);
    }
};

} // namespace

TEST_CASE("The checker finds no fault in a sound world") {
    SECTION("of tiles") {
        const WorldReport report = check_world(random_level(GENERATE(1U, 2U, 3U), 20));
        CHECK(report.findings.empty());
        CHECK(report.followed_every_wall);
    }
    SECTION("with glass, a shut door and walls that touch at a corner") {
        const DrawnLevel map({"G..=..", ".#.###", "#.#...", "##..+."}, "G");
        CHECK(check_world(map.level).findings.empty());
    }
    SECTION("of walls at any angle") {
        const double angle = GENERATE(0.0, 0.3, 0.8);
        const auto level = bake_rooms(two_rooms(1.0, angle), rotated({1.5, 1.5}, angle));
        CHECK(check_world(level).findings.empty());
    }
    SECTION("of several storeys") {
        const StoreyWorld world;
        const auto level = must(bake(world, world.bake_settings()));
        CHECK(check_world(level, {.characters = {world.at(2.2, 4.1, 3)}}).findings.empty());
    }
    SECTION("whose one-way sight is not declared symmetric") {
        CHECK(check_world(bake_rooms(two_rooms<HonestMirror>())).findings.empty());
    }
}

TEST_CASE("The checker names a pair that breaks declared symmetry") {
    const auto level = bake_rooms(two_rooms<OneWayMirror>());
    const WorldReport report = check_world(level);
    REQUIRE(has_only(report, WorldFault::one_way_sight));
    // A report keeps at most four findings of a kind.
    CHECK(report.findings.size() <= 4);
    for (const auto& finding : report.findings) {
        CHECK(level.world().line_of_sight(finding.from, finding.to));
        CHECK_FALSE(level.world().line_of_sight(finding.to, finding.from));
        CHECK_THAT(finding.message, Contains("remove symmetric_sight"));
    }
}

TEST_CASE("The checker names a pair that the batch query gets wrong") {
    const auto level = bake_rooms(two_rooms<BatchWithoutWalls>());
    const WorldReport report = check_world(level);
    REQUIRE(has_only(report, WorldFault::batch_disagrees));
    CHECK_FALSE(level.world().line_of_sight(report.findings[0].from, report.findings[0].to));
    CHECK_THAT(report.findings[0].message, Contains("lines_of_sight"));
}

TEST_CASE("The checker notices rays that hit the floor") {
    const RaysFromTheFeet world;
    const WorldReport report = check_world(must(bake(world, world.bake_settings())));
    REQUIRE(has_only(report, WorldFault::hits_floor));
    CHECK_THAT(report.findings[0].message, Contains("add eye height"));
}

TEST_CASE("The checker notices queries that run into a character") {
    const glm::dvec2 feet{3.5, 3.5};
    auto world = two_rooms<UnfilteredBody>();

    SECTION("who stands on a node") {
        const WorldReport report = check_world(bake_rooms(world));
        REQUIRE(has_only(report, WorldFault::hits_character));
        CHECK_THAT(report.findings[0].message, Contains("every ray to (3.5, 3.5)"));
    }
    SECTION("who stands between nodes, once it is told where") {
        const WorldReport report = check_world(bake_rooms(world, {1, 1}), {.characters = {feet}});
        REQUIRE(has_only(report, WorldFault::hits_character));
        CHECK(report.findings[0].from == feet);
    }
    SECTION("who leaves no room for itself") {
        world.is_solid = true;
        const WorldReport report = check_world(bake_rooms(world), {.characters = {feet}});
        REQUIRE(has_only(report, WorldFault::hits_character));
        CHECK_THAT(report.findings[0].message, Contains("filter characters out of collides"));
    }
}

TEST_CASE("The checker finds a room that the spacing cuts off, and its advice joins it") {
    // The body has 0.1 to spare, between the places that the bake tries.
    const BoxWorld world = two_rooms(0.7);
    const auto level = bake_rooms(world);
    REQUIRE_FALSE(level.nearest_node({9, 3}));

    const WorldReport report = check_world(level);
    REQUIRE(has_only(report, WorldFault::cut_off));
    CHECK(report.findings.size() == 1);
    // Within a spacing of the door, and beyond the far face of its wall.
    CHECK(glm::distance(report.findings[0].from, {6, 3}) < 1.0);
    CHECK(report.findings[0].to.x > 6.2);
    CHECK_THAT(report.findings[0].message, Contains("narrow the spacing to 0.25"));

    CHECK(bake_rooms(world, {1.5, 1.5}, 0.25F).nearest_node({9, 3}));
}

TEST_CASE("The checker finds a door that was opened without a refresh") {
    DrawnLevel map({"G..+....", "...#...."}, "G");
    map.level.world().set_tile(3, 0, Tile::open_door);
    CHECK(has_only(check_world(map.level), WorldFault::cut_off));
}

TEST_CASE("The checker keeps to its queries, and running out of them is no finding") {
    const auto level = bake_rooms(CountingWorld<BoxWorld, true>{two_rooms()});
    const std::uint64_t allowed = GENERATE(0U, 1U, 7U, 100U, 1234U, 5000U);
    const std::uint64_t before = level.world().queries->total();
    const glm::dvec2 nowhere{std::numeric_limits<double>::max()};

    const WorldReport report =
        check_world(level, {.characters = {{2, 2}, nowhere}, .max_queries = allowed});
    CHECK(level.world().queries->total() - before == report.queries);
    CHECK(report.queries <= allowed);
    CHECK(report.findings.empty());
    CHECK_FALSE(report.followed_every_wall);
}

} // namespace skulk::test
