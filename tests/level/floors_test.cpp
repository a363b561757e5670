#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/level_facts.hpp"
#include "support/storey_world.hpp"

#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/shapes.hpp>
#include <skulk/level/path_finder.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

using namespace skulk;
using namespace skulk::test;

namespace {

/// Two rooms, at negative and positive x, that are turned round the origin.
template <class World>
struct TwoRooms {
    /// The wall between them has one opening. It stops `way_round` short of the rooms' far side.
    TwoRooms(detail::Random& random, double opening, double thickness, double way_round = 0.0)
        : angle{random.below(4) == 0 ? 0.0 : random.fraction() * 6.3},
          half_length{thickness / 2.0 + 3.0} {
        const double top = 2.5 + 3.0 * way_round;
        world.enclose({-half_length, -2.5}, {half_length, top}, angle);
        world.walls.emplace_back(glm::dvec2{-thickness / 2.0, -3.0},
                                 glm::dvec2{thickness / 2.0, -opening / 2.0}, angle);
        world.walls.emplace_back(glm::dvec2{-thickness / 2.0, opening / 2.0},
                                 glm::dvec2{thickness / 2.0, top - way_round}, angle);
        start = at(-half_length + 1.0 + random.fraction(), random.fraction());
    }

    glm::dvec2 at(double x, double y) const { return rotated({x, y}, angle); }

    Level<World> bake() const {
        return must(skulk::bake(world, {.start = start, .spacing = 1.0F, .sight_range = 1.0F}));
    }

    std::optional<float> distance_across(const Level<World>& level) const {
        const std::optional<NodeId> from = level.nearest_node(at(1.5 - half_length, 0.0));
        const std::optional<NodeId> to = level.nearest_node(at(half_length - 1.5, 0.0));
        return from && to ? PathFinder{level}.distance(*from, *to) : std::nullopt;
    }

    double angle;
    double half_length;
    World world;
    glm::dvec2 start{0.0};
};

template <class World>
int count_extra_nodes(const Level<World>& level, glm::dvec2 start) {
    int extra = 0;
    for (const NodeId node : nodes_of(level)) {
        const glm::dvec2 offset = level.position(node) - start;
        extra += int{glm::distance(offset, glm::round(offset)) > 1e-6};
    }
    return extra;
}

template <class World>
void check_nothing_in_walls(const Level<World>& level) {
    int faults = 0;
    for (const NodeId node : nodes_of(level)) {
        faults += int{level.world().collides(level.position(node))};
        level.for_each_link(node, [&](NodeId other, float) {
            faults +=
                int{!level.world().line_of_sight(level.position(node), level.position(other))};
        });
    }
    REQUIRE(faults == 0);
}

template <class World>
void check_building(const World& world, double unit) {
    const auto level = must(bake(world, world.bake_settings()));
    const auto node = [&](double x, double y, double z) {
        return level.nearest_node(world.at(x, y, z)).value();
    };
    const NodeId hall = node(1.5, 1.5, 0.0);
    const NodeId gallery = node(1.5, 1.5, 3.0);
    const NodeId pit = node(18.5, 1.5, -1.0);
    CHECK(level.node_count() ==
          must(bake(StoreyWorld{}, StoreyWorld{}.bake_settings())).node_count());
    CHECK(world.on_plan(level.position(gallery)).z == Approx(3.0));
    CHECK(node(1.5, 1.5, 1.7) == hall);
    CHECK(node(1.5, 1.5, 2.9) == gallery);
    CHECK_FALSE(level.sees(hall, gallery));

    PathFinder paths{level};
    // No walk is shorter than the three straight legs to, along and from the stairs, and the best
    // is no longer than those legs along the lattice.
    const double way_up = paths.distance(hall, gallery).value() / unit;
    CHECK(way_up > 5.2 + 6.0 + 9.3);
    CHECK(way_up < 5.9 + 8.5 + 10.7);
    // One can drop onto the stairs, and jump off their side.
    const double way_down = paths.distance(gallery, hall).value() / unit;
    CHECK(way_down > 7.5 + 1.1 + 6.6);
    CHECK(way_down < 8.7 + 6.1 + 5.7);
    CHECK(paths.distance(hall, pit));
    CHECK_FALSE(paths.distance(pit, hall));
}

} // namespace

TEMPLATE_TEST_CASE("A gap with a quarter of the spacing to spare is found in every bake", "",
                   BoxWorld, WalkingBoxWorld) {
    const auto [opening, thickness] = GENERATE(
        table<double, double>({{0.9, 0.1}, {0.9, 0.6}, {0.851, 0.3}, {1.2, 6.0}, {0.851, 4.0}}));
    detail::Random random{19};
    constexpr int bakes = 40;
    int extra_nodes = 0;
    for (int trial = 0; trial < bakes; ++trial) {
        INFO("opening " << opening << ", thickness " << thickness << ", trial " << trial);
        const TwoRooms<TestType> rooms{random, opening, thickness};
        const auto level = rooms.bake();
        REQUIRE(rooms.distance_across(level));
        check_nothing_in_walls(level);
        extra_nodes += count_extra_nodes(level, rooms.start);
    }
    // A node for each spacing of the passage, rounded up, and one at each mouth.
    CHECK(extra_nodes < bakes * (3.0 + thickness));
}

TEMPLATE_TEST_CASE("A narrow shortcut is found though the rooms are joined the long way too", "",
                   BoxWorld, WalkingBoxWorld) {
    detail::Random random{20};
    for (int trial = 0; trial < 40; ++trial) {
        const TwoRooms<TestType> rooms{random, 0.9, 0.2, 2.5};
        // The wall ends 7.5 away, so this is half of the long way.
        REQUIRE(rooms.distance_across(rooms.bake()).value() < 7.5F);
    }
}

TEMPLATE_TEST_CASE("A gap that is narrower than the body joins nothing", "", BoxWorld,
                   WalkingBoxWorld) {
    detail::Random random{21};
    for (int trial = 0; trial < 40; ++trial) {
        const TwoRooms<TestType> rooms{random, 0.5, 0.1};
        REQUIRE_FALSE(rooms.distance_across(rooms.bake()));
    }
}

TEMPLATE_TEST_CASE("A plain room needs next to no nodes off the lattice", "", BoxWorld,
                   WalkingBoxWorld) {
    detail::Random random{22};
    int extra_nodes = 0;
    for (int trial = 0; trial < 20; ++trial) {
        TestType world;
        world.enclose({-5.0, -4.0}, {5.0, 4.0}, random.fraction() * 6.3);
        const glm::dvec2 start{random.fraction(), random.fraction()};
        const auto level =
            must(bake(world, {.start = start, .spacing = 1.0F, .sight_range = 1.0F}));
        extra_nodes += count_extra_nodes(level, start);
    }
    // One a room.
    CHECK(extra_nodes <= 20);
}

TEMPLATE_TEST_CASE("Beside a thin wall, a position belongs to a node on its own side", "", BoxWorld,
                   WalkingBoxWorld) {
    detail::Random random{18};
    for (int trial = 0; trial < 20; ++trial) {
        TwoRooms<TestType> rooms{random, 0.0, 0.02, 1.5};
        rooms.world.body_radius = 0.02;
        const auto level = rooms.bake();
        check_nothing_in_walls(level);
        for (int probe = 0; probe < 50; ++probe) {
            const double side = probe % 2 == 0 ? 1.0 : -1.0;
            const glm::dvec2 feet =
                rooms.at(side * (0.04 + 0.3 * random.fraction()), 5.0 * random.fraction() - 2.0);
            const glm::dvec2 node = level.position(level.nearest_node(feet).value());
            REQUIRE(rotated(node, -rooms.angle).x * side > 0.0);
        }
    }
}

TEST_CASE("A start in a cupboard smaller than the spacing is a level of one node") {
    BoxWorld world;
    world.enclose({-0.4, -0.4}, {0.4, 0.4});
    CHECK(must(bake(world, {.spacing = 2.0F, .sight_range = 9.0F})).node_count() == 1);
}

TEST_CASE("Storeys, stairs and drops come out the same in any axis, unit and place") {
    check_building(StoreyWorld<glm::vec3, Axis::y>{}, 1.0);
    check_building(StoreyWorld<glm::vec3, Axis::x>{0.01}, 0.01);
    check_building(StoreyWorld<glm::dvec3, Axis::z>{100.0, {10'000.0, -10'000.0, 500.0}}, 100.0);
}

TEST_CASE("Every storey is found from any start, even one that hovers") {
    const StoreyWorld world;
    detail::Random random{12};
    for (int trial = 0; trial < 12; ++trial) {
        auto settings = world.bake_settings();
        settings.start = world.at(1.0 + random.fraction(), 1.0 + random.fraction(),
                                  3.0 * (trial % 2) + 0.4 * random.fraction());
        const auto level = must(bake(world, settings));
        const auto reached = distances_from(level, level.nearest_node(settings.start).value());
        CHECK(reached.size() == level.node_count());
        // A node for each square metre of hall, pit and gallery, give or take the longest row.
        CHECK(level.node_count() == Approx(16 * 8 + 4 * 8 + 12 * 6).margin(20));
        for (const double height : {0.0, 3.0}) {
            const NodeId node = level.nearest_node(world.at(9.0, 2.0, height)).value();
            CHECK(world.on_plan(level.position(node)).z == Approx(height).margin(1e-3));
        }
    }
}

TEST_CASE("Vector tests of a block pick the nodes that plain ones pick", "[exact]") {
    using namespace detail;
    Random random{1};
    const auto number = [&] { return static_cast<float>(random.below(33)) / 2.0F - 8.0F; };
    for (int trial = 0; trial < 500; ++trial) {
        Block block;
        for (std::uint32_t slot = 0; slot < block_size; ++slot) {
            block.place(slot, Point{number(), number(), number()});
        }
        const Mask wanted = trial % 2 == 0 ? whole_block : random.next() >> random.below(64);
        const HalfPlane plane{number(), number(), number() * number() * 3.0F};
        const Ball ball{number(), number(), number(), number() * number()};
        REQUIRE(block.within(plane, wanted) == select_plainly(block.positions(), plane, wanted));
        REQUIRE(block.within(ball, wanted) == select_plainly(block.positions(), ball, wanted));
    }
}

TEST_CASE("A building that is many sight ranges high has the same floors as any other") {
    const StoreyWorld world;
    const auto baked_with = [&](float sight_range) {
        auto settings = world.bake_settings();
        settings.spacing = 0.3F;
        settings.sight_range = sight_range;
        return must(bake(world, settings));
    };
    const auto tall = baked_with(0.3F);
    const auto usual = baked_with(1.5F);
    CHECK(tall.node_count() == usual.node_count());
    for (const NodeId node : nodes_of(tall)) {
        const glm::vec3 feet = tall.position(node) + glm::vec3{0.011F, 0.2F, 0.007F};
        const std::optional<NodeId> found = tall.nearest_node(feet);
        const std::optional<NodeId> expected = usual.nearest_node(feet);
        REQUIRE((found && expected));
        REQUIRE(tall.position(*found) == usual.position(*expected));
    }
}
