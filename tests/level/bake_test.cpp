#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"
#include "support/small_worlds.hpp"

#include <skulk/level/bake.hpp>
#include <skulk/level/save.hpp>

#include <limits>
#include <set>
#include <utility>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

using Cell = std::pair<int, int>;

BakeSettings<glm::vec2> from_middle(int side, float sight_range = 8.0F) {
    return {.start = GridWorld::centre(side / 2, side / 2),
            .spacing = 1.0F,
            .sight_range = sight_range};
}

Cell cell_of(glm::vec2 position) {
    return {static_cast<int>(position.x), static_cast<int>(position.y)};
}

/// Eight neighbours, with no corner cut.
std::set<Cell> steps_from(const GridWorld& world, Cell from) {
    std::set<Cell> steps;
    for (int y = from.second - 1; y <= from.second + 1; ++y) {
        for (int x = from.first - 1; x <= from.first + 1; ++x) {
            if (!blocks_walking(world.tile(x, y)) && !blocks_walking(world.tile(from.first, y)) &&
                !blocks_walking(world.tile(x, from.second)) && Cell{x, y} != from) {
                steps.emplace(x, y);
            }
        }
    }
    return steps;
}

/// With one node at the start, the right links everywhere mean the right nodes too.
template <GameWorld World>
void check_one_node_a_cell(const Level<World>& level, const GridWorld& grid, glm::vec2 start) {
    REQUIRE(distances_from(level, level.nearest_node(start).value()).size() == level.node_count());
    std::set<Cell> cells;
    for (const NodeId node : nodes_of(level)) {
        const Cell cell = cell_of(level.position(node));
        REQUIRE(level.position(node) == GridWorld::centre(cell.first, cell.second));
        REQUIRE(cells.insert(cell).second);
        std::set<Cell> linked;
        level.for_each_link(
            node, [&](NodeId other, float) { linked.insert(cell_of(level.position(other))); });
        REQUIRE(linked == steps_from(grid, cell));
    }
}

template <GameWorld World>
int count_wrong_sight(const Level<World>& level) {
    int wrong = 0;
    const std::vector<NodeId> nodes = nodes_of(level);
    for (const NodeId from : nodes) {
        for (const NodeId to : nodes) {
            const glm::vec2 way = level.position(to) - level.position(from);
            const bool is_seen =
                from == to ||
                (glm::dot(way, way) <= level.sight_range() * level.sight_range() &&
                 level.world().line_of_sight(level.position(from), level.position(to)));
            wrong += int{level.sees(from, to) != is_seen};
        }
    }
    return wrong;
}

/// A tile world as a game would write it in ten lines: sight is sampled, and glass is clear.
struct HomeMadeWorld {
    using Position = glm::vec2;

    bool collides(Position feet) const { return grid.collides(feet); }

    bool line_of_sight(Position from, Position to) const {
        for (int step = 0; step <= 40; ++step) {
            const auto [x, y] = cell_of(from + (to - from) * (static_cast<float>(step) / 40.0F));
            if (blocks_sight(grid.tile(x, y))) {
                return false;
            }
        }
        return true;
    }

    GridWorld grid;
};

struct FlatHall {
    using Position = glm::vec3;
    bool collides(Position feet) const {
        return std::abs(feet.x) > 2.2F || std::abs(feet.z) > 2.2F;
    }
    bool line_of_sight(Position /*from*/, Position /*to*/) const { return true; }
};

} // namespace

TEST_CASE("A tile map gets one node for each cell that can be reached") {
    const GridWorld grid = random_world(GENERATE(range(1U, 6U)), 24, GENERATE(10U, 30U));
    const auto settings = from_middle(24, 2.0F);
    check_one_node_a_cell(must(bake(grid, settings)), grid, settings.start);
    check_one_node_a_cell(must(bake(CountingWorld{grid}, settings)), grid, settings.start);
    check_one_node_a_cell(must(bake(HomeMadeWorld{grid}, settings)), grid, settings.start);
    check_one_node_a_cell(must(bake(OneWayWorld{grid}, settings)), grid, settings.start);
}

TEST_CASE("Nobody squeezes between two panes of glass that meet at a corner") {
    const Drawing map{"A.=.", "..=.", "==X.", "...."};
    CHECK(map.bake(map.world(), "A").node_count() == 4);
    CHECK(map.bake(HomeMadeWorld{map.world()}, "A").node_count() == 4);
}

TEST_CASE("Neither sight nor a link slips between diagonal walls") {
    const DrawnLevel map({"....", ".##.", ".A#.", "##B."}, "A");
    CHECK_FALSE(map.level.sees(map.node('A'), map.node('B')));
    CHECK_FALSE(map.level.sees(map.node('B'), map.node('A')));
    CHECK(distances_from(map.level, map.node('A')).at(map.node('B')) == Approx(10.0));
}

TEST_CASE("Baked sight is the world's sight within the range") {
    const GridWorld grid = random_world(7, 26, GENERATE(4U, 20U));
    const auto settings = from_middle(26, GENERATE(0.5F, 5.0F, 12.5F, 1e6F));
    CHECK(count_wrong_sight(must(bake(grid, settings))) == 0);
    CHECK(count_wrong_sight(must(bake(OneWayWorld{grid}, settings))) == 0);
}

TEST_CASE("One-way sight is not mirrored") {
    const Drawing map{"A......B"};
    const auto level = map.bake(OneWayWorld{map.world()}, "A");
    CHECK(level.sees(*level.nearest_node(map.at('A')), *level.nearest_node(map.at('B'))));
    CHECK_FALSE(level.sees(*level.nearest_node(map.at('B')), *level.nearest_node(map.at('A'))));
}

TEST_CASE("A world with symmetric sight is asked half as often") {
    const CountingWalkWorld<GridWorld, true> symmetric{random_world(1, 20)};
    const CountingWalkWorld<GridWorld, false> plain{random_world(1, 20)};
    CHECK(save(must(bake(symmetric, from_middle(20)))) == save(must(bake(plain, from_middle(20)))));
    CHECK(symmetric.queries->rays * 2 == plain.queries->rays);
}

TEST_CASE("Floor that cannot be walked to has nodes only if it has a start") {
    const Drawing map{"G..=X."};
    CHECK_FALSE(map.bake(map.world(), "G").nearest_node(map.at('X')));
    CHECK(map.bake(map.world(), "GX").node_count() == 5);
    CHECK(map.bake(map.world(), "GXGX.").node_count() == 5);
}

TEST_CASE("A position finds the node of its own cell, and none off the level") {
    const Level<GridWorld> level = random_level(3, 20);
    detail::Random random{3};
    for (int trial = 0; trial < 2000; ++trial) {
        const NodeId node = random_node(level, random);
        const glm::dvec2 offset{random.fraction() - 0.5, random.fraction() - 0.5};
        REQUIRE(level.nearest_node(level.position(node) + glm::vec2{offset * 0.99}) == node);
    }
    for (const float outside : {-5.0F, 1e30F, not_a_number}) {
        CHECK_FALSE(level.nearest_node({outside, 3.0F}));
    }
}

TEST_CASE("A bake in slices keeps to its budget and gives the same level") {
    const CountingWorld world{random_world(2, 16)};
    const std::vector<std::byte> whole = save(must(bake(world, from_middle(16))));
    const std::uint64_t queries_in_one_go = std::exchange(*world.queries, {}).total();

    const std::uint64_t budget = GENERATE(3U, 200U);
    auto job = start_baking(world, from_middle(16));
    std::uint64_t most = 0;
    bool does_progress_fall = false;
    while (!job.is_done()) {
        const std::uint64_t before = world.queries->total();
        const float progress = job.progress();
        job.run(budget);
        most = std::max(most, world.queries->total() - before);
        does_progress_fall = does_progress_fall || job.progress() < progress;
    }
    CHECK(most == budget);
    CHECK_FALSE(does_progress_fall);
    CHECK(world.queries->total() == queries_in_one_go);
    CHECK(save(must(job.finish())) == whole);
}

TEST_CASE("A bake that is dropped half way lets go of its world") {
    const CountingWorld world{random_world(2, 16)};
    for (const std::uint64_t budget : {0U, 500U, 40'000U}) {
        CHECK_FALSE(start_baking(world, from_middle(16)).run(budget));
        CHECK(world.queries.use_count() == 1);
    }
}

TEST_CASE("A start inside a wall or out of reach is refused") {
    const Drawing map{"A#"};
    const auto from = [&](glm::vec2 start, glm::vec2 second) {
        return bake(
            map.world(),
            {.start = start, .spacing = 1.0F, .sight_range = 5.0F, .more_starts = {second}});
    };
    const glm::vec2 floor = map.at('A');
    check_refused(from(map.at('#'), floor), ErrorCode::off_level, "(1.5, 0.5) is inside a wall");
    check_refused(from(floor, {9.0F, 9.0F}), ErrorCode::off_level, "(9, 9) is inside a wall");
    check_refused(from({not_a_number, 0.0F}, floor), ErrorCode::bad_value, "not a finite");
    check_refused(from({1e9F, 0.0F}, floor), ErrorCode::bad_value, "use doubles");
}

TEST_CASE("Lengths that are not above zero are refused before the world is asked") {
    const float length =
        GENERATE(0.0F, -1.0F, +not_a_number, std::numeric_limits<float>::infinity());
    const CountingWorld world{PlainWorld{3.0F}};
    check_refused(bake(world, {.spacing = length, .sight_range = 5.0F}), ErrorCode::bad_value,
                  "spacing");
    check_refused(validate(BakeSettings<glm::vec2>{.spacing = 1.0F, .sight_range = length}),
                  ErrorCode::bad_value, "sight_range");
    CHECK(world.queries->total() == 0);
}

TEST_CASE("A 3D world must say which way is up, and walk or be flat") {
    BakeSettings<glm::vec3> settings{
        .start = {0.0F, 7.0F, 0.0F}, .spacing = 1.0F, .sight_range = 5.0F};
    check_refused(bake(FlatHall{}, settings), ErrorCode::bad_value, "set `up`");
    settings.up = Axis::y;
    check_refused(bake(FlatHall{}, settings), ErrorCode::bad_value, "flat_floor");
    settings.flat_floor = true;
    const auto level = must(bake(FlatHall{}, settings));
    CHECK(level.node_count() == 25);
    CHECK(level.position(*level.nearest_node({1.1F, 8.0F, -2.0F})) == glm::vec3{1.0F, 7.0F, -2.0F});
}

TEST_CASE("The node limit is exact") {
    BakeSettings<glm::vec2> settings{.spacing = 1.0F, .sight_range = 2.0F, .max_nodes = 25};
    CHECK(bake(PlainWorld{2.2F}, settings));
    settings.max_nodes = 24;
    check_refused(bake(PlainWorld{2.2F}, settings), ErrorCode::over_limit, "limit of 24 nodes");
}

TEST_CASE("A world with no edge is refused at the default limit, before any sight is baked") {
    const CountingWorld world{PlainWorld{1e30F}};
    check_refused(bake(world, {.spacing = 1.0F, .sight_range = 20.0F}), ErrorCode::over_limit,
                  "limit of 2000000 nodes");
    // A node has four links of its own. Each takes a ray and up to six probes, a quarter of a
    // spacing apart. Sight would take over 600 rays a node.
    CHECK(world.queries->total() < 4 * (1 + 6) * 2'000'000);
}

TEST_CASE("Sight that would pass its limit is refused, and at once if it is far past") {
    const CountingWorld<PlainWorld, true> world{PlainWorld{15.0F}};
    BakeSettings<glm::vec2> settings{.spacing = 1.0F, .sight_range = 100.0F};
    const std::uint64_t needed = must(bake(world, settings)).sight_bytes();
    const std::uint64_t all_rays = world.queries->rays;

    settings.max_sight_bytes = needed;
    CHECK(bake(world, settings));
    settings.max_sight_bytes = needed - 1;
    check_refused(bake(world, settings), ErrorCode::over_limit, "shorten sight_range");
    settings.max_sight_bytes = needed / 2;
    *world.queries = {};
    check_refused(bake(world, settings), ErrorCode::over_limit, "shorten sight_range");
    // Baking until the limit was reached would take half of the rays. "At once" is an order of
    // magnitude fewer than all.
    CHECK(world.queries->rays < all_rays / 10);
}

TEST_CASE("An optional query with the wrong signature is not passed over") {
    struct ForgetsConst {
        using Position = glm::vec2;
        std::optional<Position> walk(Position from, Position /*toward*/) { return last = from; }
        void lines_of_sight(Position from, std::span<const Position> /*targets*/,
                            std::span<bool> /*seen*/) {
            last = from;
        }
        Position last{0.0F};
    };
    STATIC_REQUIRE(detail::MisdeclaresWalk<ForgetsConst>);
    STATIC_REQUIRE(detail::MisdeclaresBatches<ForgetsConst>);
    STATIC_REQUIRE_FALSE(detail::MisdeclaresWalk<GridWorld>);
    STATIC_REQUIRE_FALSE(detail::MisdeclaresBatches<GridWorld>);
}
