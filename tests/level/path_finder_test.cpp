#include "support/allocations.hpp"
#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/real_levels.hpp"
#include "support/refusals.hpp"
#include "support/small_worlds.hpp"
#include "support/storey_world.hpp"

#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/waypoints.hpp>

#include <glm/ext/vector_int4.hpp>

#include <algorithm>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

/// Negative if any step is not a link.
template <GameWorld World>
double length_of(const Level<World>& level, const std::vector<NodeId>& route) {
    double length = 0.0;
    for (std::size_t step = 1; step < route.size(); ++step) {
        double link = -1e9;
        level.for_each_link(route[step - 1], [&](NodeId other, float link_length) {
            link = other == route[step] ? link_length : link;
        });
        length += link;
    }
    return length;
}

/// Many paths from one finder, as it may learn from those that it has found.
template <GameWorld World>
void check_paths(const Level<World>& level, PathFinder<World>& paths, int starts = 8) {
    detail::Random random{level.revision()};
    for (int start = 0; start < starts; ++start) {
        const NodeId from = random_node(level, random);
        const auto plain = distances_from(level, from);
        for (int goal = 0; goal < 25; ++goal) {
            const NodeId to = goal == 0 ? from : random_node(level, random);
            const std::vector<NodeId> route = paths.route(from, to);
            if (!plain.contains(to) || !level.is_walkable(from)) {
                REQUIRE((route.empty() && !paths.distance(from, to)));
                continue;
            }
            REQUIRE(paths.distance(from, to).value() == Approx(plain.at(to)));
            REQUIRE((route.front() == from && route.back() == to));
            REQUIRE(length_of(level, route) == Approx(plain.at(to)));
        }
    }
}

template <GameWorld World>
void check_paths(const Level<World>& level) {
    PathFinder paths{level};
    check_paths(level, paths);
}

Waypoints<glm::vec2> random_waypoints(std::uint64_t seed) {
    detail::Random random{seed};
    Waypoints<glm::vec2> waypoints{.spacing = 2.0F, .sight_range = 5.0F};
    for (std::uint32_t point = 0; point < 150; ++point) {
        waypoints.positions.emplace_back(random.fraction() * 30.0, random.fraction() * 30.0);
        for (int link = 0; link < 2; ++link) {
            const auto cost = static_cast<float>(0.1 + random.fraction() * 90.0);
            waypoints.links.push_back({.from = point,
                                       .to = (point + 1 + random.below(149)) % 150,
                                       .cost = link == 0 ? std::optional{cost} : std::nullopt,
                                       .one_way = random.below(3) > 0});
        }
    }
    return waypoints;
}

} // namespace

TEST_CASE("Paths on grids are as short as a plain search finds, as the grid changes") {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    auto level =
        must(bake(random_world(seed, 40, 12 * static_cast<std::uint32_t>(seed)),
                  {.start = GridWorld::centre(20, 20), .spacing = 1.0F, .sight_range = 1.0F}));
    PathFinder paths{level};
    check_paths(level, paths);
    for (const Tile tile : {Tile::wall, Tile::floor}) {
        for (int y = 0; y < 40; ++y) {
            level.world().set_tile(15, y, tile);
        }
        REQUIRE(level.refresh({15.0F, 0.0F}, {16.0F, 40.0F}));
        check_paths(level, paths);
    }
}

TEST_CASE("Paths off the lattice, between storeys and over waypoints are shortest too") {
    detail::Random random{4};
    BoxWorld boxes;
    boxes.enclose({-8.0, -8.0}, {8.0, 8.0});
    for (int wall = 0; wall < 14; ++wall) {
        const glm::dvec2 corner{1.0 + 6.0 * random.fraction(), 0.0};
        boxes.walls.emplace_back(corner, corner + glm::dvec2{0.1, 4.0}, 6.3 * random.fraction());
    }
    check_paths(must(bake(boxes, {.spacing = 1.3F, .sight_range = 1.0F})));
    check_paths(must(bake(StoreyWorld{}, StoreyWorld{}.bake_settings())));
    check_paths(must(bake_waypoints(PlainWorld{99.0F}, random_waypoints(5))));
}

TEST_CASE("A bounded flood reaches what a plain search does, in either direction") {
    const auto level = must(bake_waypoints(PlainWorld{99.0F}, random_waypoints(6)));
    const detail::Graph& graph = detail::core_of(level);
    const detail::Cost limit = graph.to_cost(70.0);
    detail::GraphSearch outward;
    detail::GraphSearch inward;
    inward.fill<detail::Flow::inward>(graph, NodeId{0}, limit);
    for (const NodeId from : nodes_of(level)) {
        outward.fill(graph, from, limit);
        std::size_t within = 0;
        for (const auto& [node, distance] : distances_from(level, from)) {
            const detail::Cost cost = graph.to_cost(distance);
            within += cost <= limit ? 1 : 0;
            REQUIRE(outward.cost(node) == (cost <= limit ? cost : detail::GraphSearch::unreached));
        }
        REQUIRE(outward.reached().size() == within);
        REQUIRE(inward.cost(from) == outward.cost(NodeId{0}));
    }
}

TEST_CASE("Finding a path allocates nothing once the finder is warm") {
    const Level<GridWorld> level = random_level(7, 40, 1.0F);
    PathFinder paths{level};
    std::vector<NodeId> route;
    route.reserve(level.node_count());
    paths.route(NodeId{0}, NodeId{1}, route);
    detail::Random random{7};
    const auto find_many = [&] {
        for (int trip = 0; trip < 300; ++trip) {
            paths.route(random_node(level, random), random_node(level, random), route);
        }
    };
    CHECK(allocations_in(find_many).count == 0);
}

TEST_CASE("Path lengths on real maps match their published scenarios") {
    const auto maps = real_files(".map");
    for (const auto& file : real_files(".scen")) {
        const auto map = std::find_if(maps.begin(), maps.end(), [&](const auto& candidate) {
            return candidate.filename() == file.stem();
        });
        REQUIRE(map != maps.end());
        std::istringstream rows{text_of(file)};
        std::string word;
        rows >> word >> word;
        std::vector<double> lengths;
        BakeSettings<glm::vec2> settings{.spacing = 1.0F, .sight_range = 0.5F};
        glm::ivec4 trip{0};
        for (double length = 0.0; rows >> word >> word >> word >> word >> trip.x >> trip.y >>
                                  trip.z >> trip.w >> length;) {
            settings.more_starts.push_back(GridWorld::centre(trip.x, trip.y));
            settings.more_starts.push_back(GridWorld::centre(trip.z, trip.w));
            lengths.push_back(length);
        }
        settings.start = settings.more_starts.at(0);
        const auto level = must(bake(must(GridWorld::from_text(text_of(*map))), settings));
        PathFinder paths{level};
        for (std::size_t row = 0; row < lengths.size(); ++row) {
            INFO(file << ", row " << row);
            const NodeId from = level.nearest_node(settings.more_starts[2 * row]).value();
            const NodeId to = level.nearest_node(settings.more_starts[2 * row + 1]).value();
            // A diagonal costs a whole 362 256ths of a spacing, which is 1.1 in 10,000 short.
            REQUIRE(paths.distance(from, to).value() == Approx(lengths[row]).epsilon(1.2e-4));
        }
    }
}

TEST_CASE("Waypoints keep their numbers, costs and one-way links, and follow doors") {
    const Drawing map{"A..D..B", ".#####.", "C......"};
    auto level = must(bake_waypoints(
        map.world(), {.positions = {map.at('A'), map.at('D'), map.at('B'), map.at('C')},
                      .links = {{.from = 0, .to = 1},
                                {.from = 1, .to = 2},
                                {.from = 0, .to = 3, .cost = 10.0F},
                                {.from = 3, .to = 2, .cost = 1.0F, .one_way = true}},
                      .spacing = 3.0F,
                      .sight_range = 20.0F}));
    PathFinder paths{level};
    CHECK(level.position(NodeId{3}) == map.at('C'));
    CHECK(level.nearest_node({5.2F, 0.5F}) == NodeId{2});
    CHECK(level.nearest_node({3.5F, 2.5F}) == NodeId{3});
    CHECK(level.sees(NodeId{0}, NodeId{2}));
    // Each link is rounded to a 256th of the spacing of 3.
    CHECK(paths.distance(NodeId{3}, NodeId{2}).value() == Approx(1.0).margin(3.0 / 256.0));
    CHECK(paths.distance(NodeId{2}, NodeId{3}).value() == Approx(16.0).margin(3.0 / 256.0));

    level.world().set_tile(3, 0, Tile::door);
    REQUIRE(level.refresh({3.0F, 0.0F}, {4.0F, 1.0F}));
    CHECK_FALSE(level.sees(NodeId{0}, NodeId{2}));
    CHECK(paths.route(NodeId{0}, NodeId{2}) == std::vector{NodeId{0}, NodeId{3}, NodeId{2}});
    CHECK(paths.route(NodeId{2}, NodeId{0}).empty());

    level.world().set_tile(3, 0, Tile::open_door);
    REQUIRE(level.refresh({3.0F, 0.0F}, {4.0F, 1.0F}));
    CHECK(paths.distance(NodeId{2}, NodeId{0}).value() == Approx(6.0));
}

TEST_CASE("Faulty waypoints are refused by name") {
    const auto check = [](std::vector<glm::vec2> positions, WaypointLink link, const char* words) {
        check_refused(bake_waypoints(PlainWorld{9.0F}, {.positions = std::move(positions),
                                                        .links = {link},
                                                        .spacing = 1.0F,
                                                        .sight_range = 5.0F}),
                      ErrorCode::bad_value, words);
    };
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    check({}, {0, 1}, "no waypoints");
    check({{0, 0}, {0, 0}}, {0, 1}, "two waypoints are at (0, 0)");
    check({{0, 0}, {not_a_number, 0}}, {0, 1}, "not a finite position");
    check({{0, 0}, {1, 0}}, {0, 2}, "the link from 0 to 2");
    check({{0, 0}, {1, 0}}, {1, 1}, "two different waypoints");
    check({{0, 0}, {1, 0}}, {0, 1, -1.0F}, "costs -1");
    check({{0, 0}, {1, 0}}, {0, 1, not_a_number}, "a length above 0");
}
