#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random_level.hpp"

#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/path/path_service.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/waypoints.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <tuple>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

constexpr Abilities key = 1;
constexpr int side = 96;

using Walk = std::vector<glm::vec2>;

double length_of(const Walk& walk) {
    double length = 0.0;
    for (std::size_t corner = 1; corner < walk.size(); ++corner) {
        length += glm::distance(walk[corner - 1], walk[corner]);
    }
    return length;
}

/// Whether `is_fine` holds all along a line, for the corners of a square body.
template <class Test>
bool holds_along(glm::vec2 from, glm::vec2 to, float half_width, Test is_fine) {
    const int samples = static_cast<int>(16.0F * glm::distance(from, to)) + 1;
    for (int sample = 0; sample <= samples; ++sample) {
        const glm::vec2 at =
            glm::mix(from, to, static_cast<float>(sample) / static_cast<float>(samples));
        for (const float x : {-half_width, half_width}) {
            if (!is_fine(at + glm::vec2{x, half_width}) ||
                !is_fine(at + glm::vec2{x, -half_width})) {
                return false;
            }
        }
    }
    return true;
}

/// Large enough for regions, and walled into three strips that only doors and links join.
Level<GridWorld> strips(std::uint64_t seed) {
    GridWorld world = random_world(seed, side, 12);
    const BakeSettings<glm::vec2> settings{
        .start = GridWorld::centre(side / 2, side / 2), .spacing = 1.0F, .sight_range = 1.0F};
    for (int y = 0; y < side; ++y) {
        for (const int x : {30, 60}) {
            world.set_tile(x, y, y % 16 == 8 ? Tile::floor : Tile::wall);
        }
    }
    return must(bake(world, settings));
}

/// Adds a shut door in each gap, then links and mud at random. `after_each` sees every stage.
template <class Visit>
void furnish(Level<GridWorld>& level, std::uint64_t seed, Visit after_each) {
    detail::Random random{seed};
    for (int y = 8; y < side; y += 16) {
        for (const int x : {30, 60}) {
            const glm::vec2 at = GridWorld::centre(x, y);
            if (const auto door = level.add_door(at - 0.5F, at + 0.5F, {.needs = key})) {
                REQUIRE(level.set_open(*door, false));
                after_each();
            }
        }
    }
    for (int item = 0; item < 3; ++item) {
        const glm::vec2 from = level.position(random_node(level, random));
        const glm::vec2 to = level.position(random_node(level, random));
        std::ignore = level.add_link(from, to, {.needs = item == 0 ? 0 : key, .one_way = true});
        after_each();
        const glm::vec2 low = glm::floor(level.position(random_node(level, random)));
        REQUIRE(level.set_cost(low, low + 12.0F, 4.0F));
        after_each();
    }
}

/// What a walk costs, taking gates where a leg is one. Fails if any other leg is not clear.
double cost_of(const Level<GridWorld>& level, const Walk& walk, Abilities abilities) {
    const detail::Graph& graph = detail::core_of(level);
    const auto node_at = [&](glm::vec2 at) { return level.nearest_node(at).value(); };
    double cost = 0.0;
    for (std::size_t corner = 1; corner < walk.size(); ++corner) {
        const glm::vec2 from = walk[corner - 1];
        const glm::vec2 to = walk[corner];
        if (const auto* gate = detail::gate_between(graph, node_at(from), node_at(to), abilities)) {
            cost += graph.to_length(gate->cost);
            continue;
        }
        // Nodes are half a cell from walls.
        REQUIRE(holds_along(from, to, 0.49F,
                            [&](glm::vec2 at) { return !level.world().collides(at); }));
        double factors = 0.0;
        int samples = 0;
        REQUIRE(holds_along(from, to, 0.0F, [&](glm::vec2 at) {
            const std::optional<NodeId> node =
                detail::node_at_place(graph, {std::floor(at.x) + 0.5, std::floor(at.y) + 0.5, 0.0});
            factors += node ? graph.cost_factor(*node) : 0.0F;
            ++samples;
            return node && level.is_walkable(*node);
        }));
        cost += glm::distance(from, to) * factors / samples;
    }
    return cost;
}

} // namespace

TEST_CASE("Corners find a clear way exactly when the exact search does, at nearly its cost") {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    const Abilities abilities = GENERATE(Abilities{0}, key);
    Level<GridWorld> level = strips(seed);
    PathFinder paths{level, abilities};
    PathFinder exact{level, abilities};
    furnish(level, seed,
            [&] { paths.corners(level.position(NodeId{0}), level.position(NodeId{9})); });
    detail::Random random{seed};
    double ours = 0.0;
    double least = 0.0;
    for (int trip = 0; trip < 60; ++trip) {
        const NodeId from = random_node(level, random);
        const NodeId to = random_node(level, random);
        if (!level.is_walkable(from) || !level.is_walkable(to)) {
            continue;
        }
        const Walk walk = paths.corners(level.position(from), level.position(to));
        const std::optional<float> distance = exact.distance(from, to);
        REQUIRE(walk.empty() == !distance);
        if (distance) {
            REQUIRE((walk.front() == level.position(from) && walk.back() == level.position(to)));
            ours += cost_of(level, walk, abilities);
            least += *distance;
        }
    }
    // Among such clutter few corners can be cut, and the regions' trees were measured at 13% over.
    CHECK(ours < 1.16 * least);
    // No line is more than 8.3% shorter than the links along it.
    CHECK(ours > least / 1.083);
}

TEST_CASE("Regions that were repaired after every change give the corners of fresh ones") {
    Level<GridWorld> repaired = strips(4);
    Level<GridWorld> fresh = strips(4);
    furnish(repaired, 4, [&] { detail::regions_of(detail::core_of(repaired)); });
    furnish(fresh, 4, [] {});
    PathFinder first{repaired, key};
    PathFinder second{fresh, key};
    detail::Random random{4};
    for (int trip = 0; trip < 200; ++trip) {
        const glm::vec2 from = fresh.position(random_node(fresh, random));
        const glm::vec2 to = fresh.position(random_node(fresh, random));
        REQUIRE(first.corners(from, to) == second.corners(from, to));
    }
}

TEST_CASE("A sliced search gives the route of one that is done at once") {
    const Level<GridWorld> level = strips(5);
    const detail::Graph& graph = detail::core_of(level);
    const NodeId from{0};
    const NodeId to{level.node_count() / 2};
    detail::PathService at_once;
    detail::PathService sliced;
    int frames = 0;
    for (; !sliced.prepare(graph, {}, from, to); ++frames) {
        sliced.allow(graph, 3);
    }
    CHECK(frames > 2);
    CHECK(std::ranges::equal(sliced.route(graph, {}, from, {to}),
                             at_once.route(graph, {}, from, {to})));
}

TEST_CASE("Corners between any two positions keep clear of walls, and allocate nothing") {
    const Level<GridWorld> level = strips(6);
    PathFinder paths{level};
    detail::Random random{6};
    const auto anywhere = [&] {
        const glm::vec2 node = level.position(random_node(level, random));
        const auto x = static_cast<float>(random.fraction());
        return node + 0.8F * (glm::vec2{x, random.fraction()} - 0.5F);
    };
    Walk walk;
    walk.reserve(1000);
    paths.corners(level.position(NodeId{0}), level.position(NodeId{1}), walk);
    for (int trip = 0; trip < 100; ++trip) {
        const glm::vec2 from = anywhere();
        const glm::vec2 to = anywhere();
        REQUIRE(allocations_in([&] { paths.corners(from, to, walk); }).count == 0);
        REQUIRE((walk.front() == from && walk.back() == to));
        for (std::size_t corner = 1; corner < walk.size(); ++corner) {
            // The ends are as little as 0.1 from a wall.
            REQUIRE(holds_along(walk[corner - 1], walk[corner], 0.09F,
                                [&](glm::vec2 at) { return !level.world().collides(at); }));
        }
    }
}

TEST_CASE("Open ground takes one straight walk, mud is skirted, and bad ends get none") {
    DrawnLevel map({"...........", "A..........", "...........", "..........B", "..........."});
    PathFinder paths{map.level};
    const glm::vec2 from = map.at('A') + 0.2F;
    const glm::vec2 to = map.at('B') - 0.3F;
    CHECK(paths.corners(from, to) == Walk{from, to});
    CHECK(paths.corners(from, from) == Walk{from});
    CHECK(paths.corners(from, {500.0F, 0.0F}).empty());
    CHECK(paths.corners({std::numeric_limits<float>::quiet_NaN(), 0.0F}, to).empty());

    REQUIRE(map.level.set_cost({4.0F, 0.0F}, {7.0F, 4.0F}, 9.0F));
    const Walk walk = paths.corners(from, to);
    for (std::size_t corner = 1; corner < walk.size(); ++corner) {
        CHECK(holds_along(walk[corner - 1], walk[corner], 0.0F,
                          [](glm::vec2 at) { return at.x < 4.0F || at.x > 7.0F || at.y > 4.0F; }));
    }
}

TEST_CASE("Corners cut between waypoints, but not round a wall or past a link with its own cost") {
    const Drawing map{".........", "....B....", ".........", ".A.....C.", ".........", "........."};
    const auto length_with = [&](GridWorld world, std::optional<float> cost) {
        const auto level = must(bake_waypoints(
            std::move(world), {.positions = {map.at('A'), map.at('B'), map.at('C')},
                               .links = {{.from = 0, .to = 1}, {.from = 1, .to = 2, .cost = cost}},
                               .spacing = 2.0F,
                               .sight_range = 20.0F}));
        return length_of(PathFinder{level}.corners(map.at('A'), map.at('C')));
    };
    const double by_links = 2.0 * std::sqrt(13.0);
    CHECK(length_with(map.world(), std::nullopt) == Approx(6.0));
    CHECK(length_with(map.world(), 30.0F) == Approx(by_links));
    // The line would pass half a cell from this wall, and every waypoint has more room than that.
    GridWorld walled = map.world();
    walled.set_tile(4, 4, Tile::wall);
    CHECK(length_with(walled, std::nullopt) == Approx(by_links));
}
