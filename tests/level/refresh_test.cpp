#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/compound.hpp"
#include "support/counting_world.hpp"
#include "support/guards.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"
#include "support/small_worlds.hpp"
#include "support/storey_world.hpp"

#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>
#include <skulk/maps/heat_map.hpp>

#include <glm/ext/vector_int2.hpp>

#include <array>
#include <limits>
#include <list>
#include <optional>
#include <utility>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

constexpr int side = 18;

BakeSettings<glm::vec2> grid_settings() {
    return {.start = GridWorld::centre(side / 2, side / 2), .spacing = 1.0F, .sight_range = 7.0F};
}

GridWorld& grid_in(GridWorld& world) {
    return world;
}

GridWorld& grid_in(OneWayWorld& world) {
    return world.grid;
}

/// Changes a few tiles, but never the start, and begins the repair.
template <class World>
Job<Status> change_somewhere(Level<World>& level, detail::Random& random) {
    const glm::ivec2 low{random.below(side - 1), random.below(side - 1)};
    const glm::ivec2 high = low + glm::ivec2{1 + random.below(2), 1 + random.below(2)};
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const bool is_floor = random.below(3) > 0 || (x == side / 2 && y == side / 2);
            grid_in(level.world())
                .set_tile(x, y, is_floor ? Tile::floor : static_cast<Tile>(1 + random.below(4)));
        }
    }
    return level.start_refreshing(glm::vec2{low}, glm::vec2{high});
}

template <class World>
bool equals_fresh_bake(const Level<World>& level,
                       const BakeSettings<typename World::Position>& settings) {
    return facts_of(level, settings.start) ==
           facts_of(must(bake(level.world(), settings)), settings.start);
}

/// Rooms of 7 by 7 with a door in every wall. The door at (8, 4) is shut.
Level<CountingWorld<GridWorld>> hotel(int rooms_across) {
    const int size = rooms_across * 8;
    GridWorld grid = must(GridWorld::from_tiles(size, size, [](int x, int y) {
        return (x % 8 == 0 && y % 8 != 4) || (y % 8 == 0 && x % 8 != 4) ? Tile::wall : Tile::floor;
    }));
    grid.set_tile(8, 4, Tile::door);
    return must(
        bake(CountingWorld{grid}, {.start = {1.5F, 1.5F}, .spacing = 1.0F, .sight_range = 6.0F}));
}

} // namespace

TEST_CASE("An opened door adds the floor behind it, and a shut one hides it again") {
    DrawnLevel map({"G..+..X"}, "G");
    const NodeId guard = map.node('G');
    PathFinder paths{map.level};
    CHECK_FALSE(map.level.nearest_node(map.at('X')));

    const std::uint64_t revision = map.level.revision();
    REQUIRE(map.set('+', Tile::open_door));
    const NodeId beyond = map.node('X');
    const NodeId doorway = map.node('+');
    CHECK(map.level.revision() > revision);
    CHECK(map.node('G') == guard);
    CHECK(map.level.sees(guard, beyond));
    CHECK(paths.distance(guard, beyond) == 6.0F);

    REQUIRE(map.set('+', Tile::door));
    CHECK_FALSE(map.level.is_walkable(doorway));
    CHECK_FALSE(map.level.sees(doorway, doorway));
    CHECK_FALSE(map.level.sees(guard, doorway));
    CHECK_FALSE(map.level.sees(guard, beyond));
    CHECK_FALSE(paths.distance(guard, beyond));

    REQUIRE(map.set('+', Tile::open_door));
    CHECK(map.level.node_count() == 7);
    CHECK(map.node('+') == doorway);
}

TEMPLATE_TEST_CASE("After any run of changes a level equals a fresh bake, and keeps its ids", "",
                   GridWorld, OneWayWorld) {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    auto level = must(bake(TestType{random_world(seed, side, 40)}, grid_settings()));
    detail::Random random{seed};
    std::vector<glm::vec2> positions;
    for (int change = 0; change < 80; ++change) {
        INFO("seed " << seed << ", change " << change);
        REQUIRE(change_somewhere(level, random).finish());
        REQUIRE((change % 2 == 0 || equals_fresh_bake(level, grid_settings())));
        while (positions.size() < level.node_count()) {
            positions.push_back(
                level.position(NodeId{static_cast<std::uint32_t>(positions.size())}));
        }
    }
    for (const NodeId node : nodes_of(level)) {
        REQUIRE(level.position(node) == positions[index_of(node)]);
        REQUIRE(level.is_walkable(node) == !level.world().collides(level.position(node)));
    }
}

TEST_CASE("A refresh gives the same level however it is sliced") {
    auto whole = must(bake(random_world(4, side, 40), grid_settings()));
    auto sliced = must(bake(random_world(4, side, 40), grid_settings()));
    detail::Random random{4};
    for (int change = 0; change < 30; ++change) {
        detail::Random same = random;
        REQUIRE(change_somewhere(whole, same).finish());
        for (Job<Status> job = change_somewhere(sliced, random); !job.run(1 + same.below(40));) {
        }
        REQUIRE(save(sliced) == save(whole));
    }
}

TEMPLATE_TEST_CASE("Refreshes may overlap while the world keeps changing", "", GridWorld,
                   OneWayWorld) {
    const std::uint64_t seed = GENERATE(5U, 6U, 7U);
    auto level = must(bake(TestType{random_world(seed, side, 40)}, grid_settings()));
    detail::Random random{seed};
    for (int round = 0; round < 20; ++round) {
        std::list<Job<Status>> jobs;
        for (int to_start = 4; to_start > 0 || !jobs.empty();) {
            if (to_start > 0 && random.below(4) == 0) {
                jobs.push_back(change_somewhere(level, random));
                --to_start;
            }
            jobs.remove_if([&](Job<Status>& job) { return job.run(random.below(2000)); });
        }
        INFO("seed " << seed << ", round " << round);
        REQUIRE(equals_fresh_bake(level, grid_settings()));
    }
}

TEST_CASE("A refresh that is dropped half way leaves the level as it was, and can be done again") {
    const Drawing map{"G..#....", "...+....", "...#...X"};
    for (std::uint64_t budget = 0;; budget += 97) {
        auto level = map.bake(map.world(), "G", 7.0F);
        const auto before = facts_of(level, map.at('G'));
        level.world().set_tile(3, 1, Tile::open_door);
        if (level.start_refreshing({3.0F, 1.0F}, {4.0F, 2.0F}).run(budget)) {
            break;
        }
        REQUIRE(facts_of(level, map.at('G')) == before);
        REQUIRE_FALSE(level.nearest_node(map.at('X')));
        REQUIRE(level.refresh({3.0F, 1.0F}, {4.0F, 2.0F}));
        REQUIRE(
            equals_fresh_bake(level, {.start = map.at('G'), .spacing = 1.0F, .sight_range = 7.0F}));
    }
}

TEST_CASE("A door costs the same queries however many rooms lie beyond, in slices of any size") {
    const auto queries_to_open = [](int rooms_across, std::uint64_t budget) {
        auto level = hotel(rooms_across);
        Queries& queries = *level.world().queries;
        level.world().inner.set_tile(8, 4, Tile::open_door);
        std::uint64_t total = 0;
        for (Job<Status> job = level.start_refreshing({8, 4}, {9, 5}); !job.is_done();) {
            queries = {};
            job.run(budget);
            REQUIRE(queries.total() <= budget);
            total += queries.total();
        }
        return total;
    };
    CHECK(queries_to_open(3, 1'000'000) == queries_to_open(8, 200));
}

TEMPLATE_TEST_CASE("A narrow door that swings needs new nodes only the first time", "", BoxWorld,
                   WalkingBoxWorld) {
    detail::Random random{8};
    for (int trial = 0; trial < 15; ++trial) {
        INFO("trial " << trial);
        const double angle = random.fraction() * 6.3;
        TestType world;
        world.enclose({-3.0, -2.5}, {3.0, 2.5}, angle);
        world.walls.emplace_back(glm::dvec2{-0.1, -3.0}, glm::dvec2{0.1, -0.45}, angle);
        world.walls.emplace_back(glm::dvec2{-0.1, 0.45}, glm::dvec2{0.1, 3.0}, angle);
        const Wall door{{-0.05, -0.45}, {0.05, 0.45}, angle};
        world.walls.push_back(door);
        const glm::dvec2 start = rotated({-1.0 - random.fraction(), random.fraction()}, angle);
        auto level = must(bake(world, {.start = start, .spacing = 1.0F, .sight_range = 5.0F}));
        std::vector<std::uint32_t> counts;
        for (int swing = 0; swing < 6; ++swing) {
            const bool is_open = swing % 2 == 0;
            is_open ? level.world().walls.pop_back() : level.world().walls.push_back(door);
            REQUIRE(level.refresh(glm::dvec2{-0.46}, glm::dvec2{0.46}));
            const NodeId beyond = level.nearest_node(rotated({2.0, 0.0}, angle)).value();
            REQUIRE(distances_from(level, *level.nearest_node(start)).contains(beyond) == is_open);
            counts.push_back(level.node_count());
        }
        CHECK(counts.back() == counts[1]);
    }
}

TEST_CASE("Stairs can be blocked and a pit bridged") {
    using World = StoreyWorld<>;
    auto level = must(bake(World{}, World{}.bake_settings()));
    World& world = level.world();
    const auto refresh = [&](const World::Solid& box) {
        REQUIRE(level.refresh(world.at(box.low.x, box.low.y, box.low.z),
                              world.at(box.high.x, box.high.y, box.high.z)));
        REQUIRE(equals_fresh_bake(level, world.bake_settings()));
    };
    for (const World::Solid& solid : {World::Solid{{7.0, 6.0, 0.0}, {8.0, 8.0, 6.0}},
                                      World::Solid{{16.0, 2.0, -1.0}, {20.0, 4.0, 0.0}},
                                      World::Solid{{3.0, 0.0, 1.0}, {4.0, 6.0, 2.0}}}) {
        world.solids.push_back(solid);
        refresh(solid);
        world.solids.pop_back();
        refresh(solid);
    }
}

TEST_CASE("Floor that falls away takes its nodes with it") {
    using World = StoreyWorld<>;
    World world;
    world.solids.push_back({{12.0, 0.0, 2.8}, {16.0, 6.0, 3.0}});
    auto level = must(bake(world, world.bake_settings()));
    const NodeId balcony = level.nearest_node(world.at(14.5, 2.5, 3.0)).value();
    level.world().solids.pop_back();
    REQUIRE(level.refresh(world.at(12.0, 0.0, 2.8), world.at(16.0, 6.0, 3.0)));
    CHECK(equals_fresh_bake(level, world.bake_settings()));
    CHECK_FALSE(
        distances_from(level, *level.nearest_node(world.at(1.5, 1.5, 3.0))).contains(balcony));
}

TEST_CASE("Any box may be refreshed, so long as its corners are finite") {
    auto level = must(bake(random_world(9, side), grid_settings()));
    const std::vector<std::byte> before = save(level);
    constexpr float huge = std::numeric_limits<float>::max();
    CHECK(level.refresh({900.0F, 900.0F}, {901.0F, 901.0F}));
    CHECK(level.refresh({4.0F, 4.0F}, {4.0F, 4.0F}));
    check_refused(level.refresh({0.0F, std::numeric_limits<float>::quiet_NaN()}, {1.0F, 1.0F}),
                  ErrorCode::bad_value, "finite corners");
    CHECK(save(level) == before);

    level.world() = random_world(10, side);
    CHECK(level.refresh({huge, huge}, {-huge, -huge}));
    CHECK(equals_fresh_bake(level, grid_settings()));
}

TEST_CASE("A refresh that would pass the node limit is refused and changes nothing") {
    auto level =
        must(bake(PlainWorld{2.2F}, {.spacing = 1.0F, .sight_range = 3.0F, .max_nodes = 99}));
    const std::vector<std::byte> before = save(level);
    level.world().half_side = 1e9F;
    check_refused(level.refresh({2.0F, 2.0F}, {3.0F, 3.0F}), ErrorCode::over_limit, "99 nodes");
    CHECK(save(level) == before);
}

TEST_CASE("A refresh that changes nothing leaves the revision alone") {
    auto grid = must(bake(random_world(9, side), grid_settings()));
    const std::uint64_t before = grid.revision();
    REQUIRE(grid.refresh({0.0F, 0.0F}, {18.0F, 18.0F}));
    CHECK(grid.revision() == before);

    using World = StoreyWorld<>;
    auto house = must(bake(World{}, World{}.bake_settings()));
    const std::uint64_t baked = house.revision();
    REQUIRE(house.refresh(World{}.at(0.0, 0.0, -2.0), World{}.at(20.0, 8.0, 6.0)));
    CHECK(house.revision() == baked);
}

TEST_CASE("A sliced refresh ends however often others end first") {
    // Nothing, a box outside the level, a far door, and a door in the middle of its work.
    const auto frames_beside = [](std::optional<glm::ivec2> cell) {
        auto level = hotel(8);
        level.world().inner.set_tile(8, 4, Tile::open_door);
        Job<Status> job = level.start_refreshing({8, 4}, {9, 5});
        int frames = 1;
        for (; !job.run(200) && frames < 1000; ++frames) {
            if (cell && frames % 5 == 0) {
                if (cell->x > 0) {
                    const Tile tile = frames % 10 == 0 ? Tile::open_door : Tile::door;
                    level.world().inner.set_tile(cell->x, cell->y, tile);
                }
                REQUIRE(level.refresh(glm::vec2{*cell}, glm::vec2{*cell + 1}));
            }
        }
        CHECK(equals_fresh_bake(level, {.start = {1.5F, 1.5F}, .spacing = 1, .sight_range = 6}));
        return frames;
    };
    const int alone = frames_beside(std::nullopt);
    REQUIRE(alone > 10);
    CHECK(frames_beside(glm::ivec2{-8, 4}) == alone);
    CHECK(frames_beside(glm::ivec2{56, 52}) == alone);
    CHECK(frames_beside(glm::ivec2{12, 8}) <= alone);
}

TEST_CASE("A door that shuts while its opening is being refreshed stays shut") {
    for (std::uint64_t budget = 1; budget < 4000; budget *= 3) {
        auto level = hotel(3);
        level.world().inner.set_tile(8, 4, Tile::open_door);
        Job<Status> opening = level.start_refreshing({8, 4}, {9, 5});
        opening.run(budget);
        const float progress = opening.progress();
        level.world().inner.set_tile(8, 4, Tile::door);
        REQUIRE(level.refresh({8, 4}, {9, 5}));
        CHECK(opening.progress() >= progress);
        REQUIRE(opening.finish());
        CHECK(equals_fresh_bake(level, {.start = {1.5F, 1.5F}, .spacing = 1, .sight_range = 6}));
    }
}

TEST_CASE("Refreshes far apart on a large level may end in any order") {
    const BakeSettings<glm::vec2> settings{.start = {1.5F, 1.5F}, .spacing = 1, .sight_range = 3};
    GridWorld grid = random_world(GENERATE(1U, 2U), 60, 30);
    for (int along = 1; along < 59; ++along) {
        grid.set_tile(along, 1, Tile::floor);
    }
    auto level = must(bake(grid, settings));
    detail::Random random{3};
    for (int round = 0; round < 6; ++round) {
        std::list<Job<Status>> jobs;
        for (int to_start = 40; to_start > 0 || !jobs.empty(); --to_start) {
            const glm::ivec2 cell{random.below(60), 2 + random.below(58)};
            if (to_start > 0) {
                level.world().set_tile(cell.x, cell.y,
                                       random.below(3) > 0 ? Tile::floor : Tile::wall);
                jobs.push_back(level.start_refreshing(glm::vec2{cell}, glm::vec2{cell + 1}));
            }
            jobs.remove_if([&](Job<Status>& job) { return job.run(random.below(3000)); });
        }
        REQUIRE(equals_fresh_bake(level, settings));
    }
}

TEST_CASE("A looker casts again only after a change in its sight, and so does its loaded twin") {
    auto level = hotel(8);
    Queries& queries = *level.world().queries;
    HeatMap heat{level};
    const auto rays_of_a_look = [&](auto& map) {
        queries = {};
        REQUIRE(map.look({.position = {6.5F, 4.5F}}));
        return queries.rays;
    };
    const std::uint64_t first = rays_of_a_look(heat);
    REQUIRE(level.refresh({-9, -9}, {-8, -8}));
    level.world().inner.set_tile(56, 52, Tile::door);
    REQUIRE(level.refresh({56, 52}, {57, 53}));
    HeatMap twin{level};
    REQUIRE(load(twin, save(heat)));
    CHECK(rays_of_a_look(heat) == 0);
    CHECK(rays_of_a_look(twin) == 0);

    level.world().inner.set_tile(8, 4, Tile::open_door);
    REQUIRE(level.refresh({8, 4}, {9, 5}));
    CHECK(rays_of_a_look(heat) > first);
}

TEST_CASE(
    "A refresh among storeys finds every ray that a box alters, however its height is given") {
    const Compound house{1, 1};
    BakeSettings<glm::vec3> settings = house.bake_settings();
    settings.sight_range = 7.0F;
    auto level = must(bake(house, settings));
    detail::Random random{1};
    for (int change = 0; change < 9; ++change) {
        INFO("change " << change);
        // A thin post between the nodes, on either storey.
        const glm::dvec3 low{5.9 + random.below(8), 6.9 + random.below(6), 3.0 * random.below(2)};
        level.world().solids.push_back({low, low + glm::dvec3{0.2, 0.2, 2.8}});
        const double told = std::array{2.8, 0.1, 0.0}.at(static_cast<std::size_t>(change % 3));
        REQUIRE(level.refresh(house.at(low.x, low.y, low.z),
                              house.at(low.x + 0.2, low.y + 0.2, low.z + told)));
    }
    for (const NodeId eye : nodes_of(level)) {
        for (const NodeId target : nodes_of(level)) {
            const glm::vec3 from = level.position(eye);
            const glm::vec3 to = level.position(target);
            if (eye < target && level.is_walkable(eye) && level.is_walkable(target) &&
                glm::distance(from, to) < 6.99F) {
                REQUIRE(level.sees(eye, target) == level.world().line_of_sight(from, to));
            }
        }
    }
}

TEST_CASE("A seeker and its loaded twin think and look on through changes that miss them") {
    const auto play = [](bool is_busy, bool is_reloaded) {
        auto level = hotel(8);
        Guards guards{level, {.thinking_steps = 1000}};
        REQUIRE(guards.party.keep_to(guards.add({1.5F, 1.5F}), {0.0F, 0.0F}, {16.0F, 16.0F}));
        std::vector<std::pair<glm::vec2, std::uint64_t>> frames;
        for (int frame = 0; frame < 120; ++frame) {
            if (is_busy && frame % 7 == 0) {
                level.world().inner.set_tile(56, 52, frame % 2 == 0 ? Tile::door : Tile::floor);
                REQUIRE((level.refresh({56, 52}, {57, 53}) && level.refresh({-9, -9}, {-8, -8})));
                REQUIRE((!is_reloaded || load(guards.party, save(guards.party))));
            }
            *level.world().queries = {};
            guards.step();
            frames.emplace_back(guards[0].position, level.world().queries->rays);
        }
        return frames;
    };
    const auto alone = play(false, false);
    REQUIRE(alone.back().first != alone.front().first);
    CHECK(play(true, false) == alone);
    CHECK(play(true, true) == alone);
}
