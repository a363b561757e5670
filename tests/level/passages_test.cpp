#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"
#include "support/storey_world.hpp"

#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>
#include <skulk/level/waypoints.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace skulk::test {
namespace {

constexpr Abilities key = 1;
constexpr Abilities climbs = 2;

template <class World>
std::optional<float> walk_for(const Level<World>& level, Abilities abilities, NodeId from,
                              NodeId to) {
    const detail::Graph& graph = detail::core_of(level);
    const auto cost =
        detail::GraphSearch{}.find_path(graph, from, to, detail::Traveller{abilities});
    return cost ? std::optional{graph.to_length(*cost)} : std::nullopt;
}

template <class World>
DoorId door_on(Level<World>& level, glm::vec2 centre, const DoorSettings& settings = {}) {
    return must(level.add_door(centre - 0.5F, centre + 0.5F, settings));
}

TEST_CASE("A declared door shuts and opens without a query, and is a way for whoever has its key") {
    const Drawing map{"...#...", "A..D..B", "...#..."};
    Level level = map.bake(CountingWorld{map.world()}, "A");
    const NodeId near_side = level.nearest_node(map.at('A')).value();
    const NodeId far_side = level.nearest_node(map.at('B')).value();
    const NodeId doorway = level.nearest_node(map.at('D')).value();
    const auto open = facts_of(level, map.at('A'));
    const auto queries = level.world().queries->total();
    const DoorId door = door_on(level, map.at('D'), {.needs = key, .cost = 3.0F});

    REQUIRE(level.set_open(door, false));
    CHECK(level.is_open(door) == false);
    CHECK_FALSE(level.sees(near_side, far_side));
    CHECK_FALSE(level.is_walkable(doorway));
    CHECK_FALSE(PathFinder{level}.distance(near_side, far_side));
    CHECK(walk_for(level, key | climbs, near_side, far_side) == 6.0F + 3.0F);
    const auto revision = level.revision();
    REQUIRE(level.set_open(door, false));
    CHECK(level.revision() == revision);

    const bool is_kept = GENERATE(true, false);
    REQUIRE((is_kept ? level.set_open(door, true) : level.remove_door(door)));
    CHECK(level.world().queries->total() == queries);
    CHECK(facts_of(level, map.at('A')) == open);
}

TEST_CASE("Doors one behind another need both keys, and a glass one hides nothing") {
    DrawnLevel map({"A.DE.B"}, "A");
    const DoorId first = door_on(map.level, map.at('D'), {.needs = key, .blocks_sight = false});
    const DoorId second = door_on(map.level, map.at('E'), {.needs = climbs});
    const NodeId from = map.node('A');
    const NodeId to = map.node('B');
    REQUIRE((map.level.set_open(first, false) && map.level.set_open(second, false)));
    CHECK_FALSE(walk_for(map.level, key, from, to));
    // Each door is worth a walk of 2 spacings unless it says otherwise.
    CHECK(walk_for(map.level, key | climbs, to, from) == 5.0F + 2.0F + 2.0F);
    CHECK_FALSE(map.level.sees(from, to));
    REQUIRE(map.level.set_open(second, true));
    CHECK(walk_for(map.level, key, from, to) == 5.0F + 2.0F);
    CHECK(map.level.sees(from, to));
}

TEST_CASE("A thin door shuts its own storey, and no other") {
    StoreyWorld<> world;
    Level level = must(bake(world, world.bake_settings()));
    const DoorId door =
        must(level.add_door(world.at(5.9, 3.0, 0.0), world.at(6.1, 8.0, 2.8), {.needs = key}));
    const auto node = [&](double x, double z) {
        return level.nearest_node(world.at(x, 4.5, z)).value();
    };
    REQUIRE(level.set_open(door, false));
    CHECK_FALSE(level.sees(node(3.5, 0.0), node(8.5, 0.0)));
    CHECK(walk_for(level, key, node(3.5, 0.0), node(8.5, 0.0)) == 5.0F + 2.0F);
    CHECK(level.sees(node(3.5, 3.0), node(8.5, 3.0)));
    CHECK(walk_for(level, 0, node(3.5, 3.0), node(8.5, 3.0)) == 5.0F);
}

TEMPLATE_TEST_CASE("A refresh beside a shut door leaves a wide body its way through", "", BoxWorld,
                   WalkingBoxWorld) {
    // Wherever the lattice falls, nodes lie within a body's radius of the door, or only extras pass
    // it.
    const glm::dvec2 start{1.0 + 0.125 * GENERATE(range(0, 8)), 1.0 + 0.25 * GENERATE(range(0, 4))};
    CAPTURE(start.x, start.y);
    // No ray passes exactly through a corner of this frame, where rounding would decide it.
    TestType world;
    world.enclose({0.0, 0.0}, {12.0, 8.0});
    world.walls.emplace_back(glm::dvec2{5.9, 0.0}, glm::dvec2{6.1, 3.371});
    world.walls.emplace_back(glm::dvec2{5.9, 4.617}, glm::dvec2{6.1, 8.0});
    Level level = must(bake(world, {.start = start, .spacing = 1.0F, .sight_range = 20.0F}));
    const auto open = facts_of(level, start);
    const DoorId door = must(level.add_door({5.9, 3.371}, {6.1, 4.617}, {.needs = key}));
    level.world().walls.emplace_back(glm::dvec2{5.9, 3.371}, glm::dvec2{6.1, 4.617});
    REQUIRE(level.set_open(door, false));
    REQUIRE(level.refresh({4.0, 2.0}, {8.0, 6.0}));
    const NodeId from = level.nearest_node({2.0, 4.0}).value();
    const NodeId to = level.nearest_node({10.0, 4.0}).value();
    CHECK_FALSE(walk_for(level, 0, from, to));
    CHECK(walk_for(level, key, from, to));
    level.world() = world;
    REQUIRE(level.set_open(door, true));
    // A ray is not tried in the last hundredth of a spacing before a shut door.
    const std::array frame{Wall{{5.92, 0.0}, {6.08, 3.35}}, Wall{{5.92, 4.64}, {6.08, 8.0}}};
    const auto reopened = facts_of(level, start);
    REQUIRE(reopened.size() == open.size());
    for (const auto& [place, facts] : reopened) {
        CHECK(facts.links == open.at(place).links);
        CHECK(std::ranges::includes(facts.seen, open.at(place).seen));
    }
    for (std::uint32_t index = 0; index < level.node_count(); ++index) {
        level.for_each_seen(NodeId{index}, [&](NodeId seen) {
            CHECK(std::ranges::none_of(frame, [&](const Wall& wall) {
                return wall.blocks(level.position(NodeId{index}), level.position(seen));
            }));
        });
    }
}

TEST_CASE("A door shuts a long link between waypoints") {
    Level level = must(bake_waypoints(must(GridWorld::from_text(".........")),
                                      {.positions = {{0.5F, 0.5F}, {8.5F, 0.5F}},
                                       .links = {{0, 1}},
                                       .spacing = 1.0F,
                                       .sight_range = 9.0F}));
    REQUIRE(level.set_open(door_on(level, {4.5F, 0.5F}, {.needs = key}), false));
    CHECK_FALSE(level.sees(NodeId{0}, NodeId{1}));
    CHECK_FALSE(walk_for(level, 0, NodeId{0}, NodeId{1}));
    CHECK(walk_for(level, key, NodeId{1}, NodeId{0}) == 8.0F + 2.0F);
}

TEST_CASE("A link is for those with its ability, one way if it says so, while both ends are free") {
    DrawnLevel map({"A.F#T.B"}, "AB");
    const NodeId from = map.node('A');
    const NodeId to = map.node('B');
    const LinkId ladder =
        must(map.level.add_link(map.at('F'), map.at('T'), {.needs = climbs, .one_way = true}));
    CHECK(walk_for(map.level, climbs, from, to) == 6.0F);
    CHECK_FALSE(walk_for(map.level, climbs, to, from));
    CHECK_FALSE(walk_for(map.level, key, from, to));
    REQUIRE(map.set('T', Tile::wall));
    CHECK_FALSE(walk_for(map.level, climbs, from, to));
    REQUIRE(map.set('T', Tile::floor));
    CHECK(walk_for(map.level, climbs, from, to) == 6.0F);
    REQUIRE(map.level.remove_link(ladder));
    CHECK_FALSE(walk_for(map.level, climbs, from, to));
}

TEST_CASE("A link that is quicker than walking is found, though it leads away at first") {
    DrawnLevel map({"F...A.........B.T"}, "A");
    must(map.level.add_link(map.at('F'), map.at('T'), {.cost = 1.0F}));
    CHECK(PathFinder{map.level}.distance(map.node('A'), map.node('B')) == 4.0F + 1.0F + 2.0F);
}

TEST_CASE("Mud costs its factor, on floor that is found later too, until it is painted over") {
    DrawnLevel map({"A.M+..B"}, "A");
    REQUIRE(map.level.set_cost({2.0F, 0.0F}, {5.0F, 1.0F}, 3.0F));
    REQUIRE(map.set('+', Tile::floor));
    PathFinder paths{map.level};
    CHECK(paths.distance(map.node('A'), map.node('B')) == 3.0F + 3.0F * 3.0F);
    CHECK(map.level.cost(map.node('M')) == 3.0F);
    const std::size_t size = save(map.level).size();
    REQUIRE(map.level.set_cost({2.0F, 0.0F}, {5.0F, 1.0F}, 2.0F));
    CHECK(save(map.level).size() == size);
    REQUIRE(map.level.set_cost({0.0F, 0.0F}, {9.0F, 1.0F}, 1.0F));
    CHECK(paths.distance(map.node('A'), map.node('B')) == 6.0F);
}

TEST_CASE("Bad boxes, stale ids and absurd costs are refused, and change nothing") {
    DrawnLevel map({"A.D.B"}, "A");
    Level<GridWorld>& level = map.level;
    const DoorId gone = door_on(level, map.at('D'));
    const LinkId cut = must(level.add_link(map.at('A'), map.at('B')));
    REQUIRE((level.remove_door(gone) && level.remove_link(cut)));
    const auto before = save(level);
    const glm::vec2 nowhere{std::numeric_limits<float>::quiet_NaN()};
    check_refused(level.add_door(nowhere, map.at('D')), ErrorCode::bad_value, "finite corners");
    check_refused(level.add_door({0, 0}, {1e6F, 1e6F}), ErrorCode::over_limit, "64 spacings");
    check_refused(level.add_door({20, 20}, {21, 21}), ErrorCode::off_level, "open it in the world");
    check_refused(level.add_door({2, 0}, {3, 1}, {.cost = -1.0F}), ErrorCode::bad_value, "cost");
    check_refused(level.add_door({2, 0}, {3, 1}, {.muffling = 1e9F}), ErrorCode::bad_value,
                  "muffling");
    check_refused(level.set_open(gone, false), ErrorCode::unknown_id, "no door");
    check_refused(level.remove_door(DoorId{}), ErrorCode::unknown_id);
    CHECK_FALSE(level.is_open(gone).has_value());
    check_refused(level.add_link(map.at('A'), {40, 40}), ErrorCode::off_level, "(40, 40)");
    check_refused(level.add_link(nowhere, map.at('A')), ErrorCode::off_level);
    check_refused(level.add_link(map.at('A'), map.at('A') + 0.1F), ErrorCode::bad_value,
                  "both ends");
    check_refused(level.add_link(map.at('A'), map.at('B'), {.cost = 0.0F}), ErrorCode::bad_value,
                  "cost");
    check_refused(level.remove_link(cut), ErrorCode::unknown_id, "no link");
    check_refused(level.set_cost(nowhere, map.at('B'), 2.0F), ErrorCode::bad_value,
                  "finite corners");
    for (const float factor : {0.5F, -1.0F, 1e9F, nowhere.x}) {
        check_refused(level.set_cost(map.at('A'), map.at('B'), factor), ErrorCode::bad_value,
                      "factor");
    }
    CHECK(save(level) == before);
}

/// Makes random changes to a level, and keeps a list of them to make again on a fresh bake.
class Builder {
public:
    static constexpr int side = 14;

    explicit Builder(std::uint64_t seed)
        : m_random{seed}, m_open{random_world(seed, side, 15)}, level{bake_all(m_open)} {}

    void change() {
        const std::pair cell{below(side), below(side)};
        const glm::vec2 centre = GridWorld::centre(cell.first, cell.second);
        const bool is_floor = m_open.tile(cell.first, cell.second) == Tile::floor;
        const int kind = below(8);
        if (kind < 2 && is_floor && !m_doors.contains(cell)) {
            const Result<DoorId> door = level.add_door(centre - 0.5F, centre + 0.5F,
                                                       {.needs = static_cast<Abilities>(below(3))});
            if (door) {
                m_doors[cell] = *door;
            }
        } else if (kind < 5 && !m_doors.empty()) {
            const auto [place, door] =
                *std::next(m_doors.begin(), below(static_cast<int>(m_doors.size())));
            const bool opens = !*level.is_open(door);
            level.world().set_tile(place.first, place.second, opens ? Tile::floor : Tile::door);
            REQUIRE(level.set_open(door, opens));
        } else if (kind == 5) {
            REQUIRE(level.set_cost(centre, centre + static_cast<float>(below(4)),
                                   1.0F + static_cast<float>(below(3))));
            static_cast<void>(level.add_link(centre, GridWorld::centre(below(side), 3),
                                             {.needs = climbs, .one_way = below(2) == 0}));
        } else if (!m_doors.contains(cell)) {
            for (GridWorld* const world : {&m_open, &level.world()}) {
                world->set_tile(cell.first, cell.second, is_floor ? Tile::wall : Tile::floor);
            }
            REQUIRE(level.refresh(centre - 0.5F, centre + 0.5F));
        }
    }

    void open_every_door() {
        level.world() = m_open;
        for (const auto& entry : m_doors) {
            REQUIRE(level.set_open(entry.second, true));
        }
    }

    static Level<GridWorld> bake_all(const GridWorld& world) {
        BakeSettings<glm::vec2> settings{.spacing = 1.0F, .sight_range = 9.0F};
        for (int cell = 0; cell < side * side; ++cell) {
            if (!world.collides(GridWorld::centre(cell % side, cell / side))) {
                settings.start = GridWorld::centre(cell % side, cell / side);
                settings.more_starts.push_back(settings.start);
            }
        }
        return must(bake(world, settings));
    }

private:
    int below(int count) {
        return static_cast<int>(m_random.below(static_cast<std::uint32_t>(count)));
    }

    detail::Random m_random;
    GridWorld m_open;
    std::map<std::pair<int, int>, DoorId> m_doors;

public:
    Level<GridWorld> level;
};

/// Sight and links as the world has them now, between the nodes that the level has.
void check_against_fresh_bake(const Level<GridWorld>& level) {
    const Level fresh = Builder::bake_all(level.world());
    std::map<NodeId, NodeId> twins;
    for (const NodeId node : nodes_of(level)) {
        if (level.is_walkable(node)) {
            twins[node] = fresh.nearest_node(level.position(node)).value();
            REQUIRE(fresh.position(twins[node]) == level.position(node));
        }
    }
    for (const auto& [node, twin] : twins) {
        CAPTURE(level.position(node).x, level.position(node).y);
        int wrong_sight = 0;
        for (const auto& [other, other_twin] : twins) {
            wrong_sight += int{level.sees(node, other) != fresh.sees(twin, other_twin)};
        }
        REQUIRE(wrong_sight == 0);
        std::map<NodeId, float> links;
        level.for_each_link(node, [&](NodeId other, float length) {
            links[twins.at(other)] = length * 2.0F / (level.cost(node) + level.cost(other));
        });
        fresh.for_each_link(twin, [&](NodeId other, float length) {
            // Costs are whole 256ths of a spacing.
            REQUIRE(links[other] == Approx(length).margin(1.0 / 256.0));
            links.erase(other);
        });
        REQUIRE(links.empty());
    }
}

TEST_CASE("After random doors, links, costs and refreshes, a level equals a fresh bake and its own "
          "save") {
    const std::uint64_t seed = GENERATE(range(1U, 13U));
    Builder builder{seed};
    Level running = must(load_level(builder.level.world(), save(builder.level)));
    for (int step = 1; step <= 80; ++step) {
        CAPTURE(seed, step);
        builder.change();
        if (step % 8 == 0) {
            check_against_fresh_bake(builder.level);
            const Level loaded = must(load_level(builder.level.world(), save(builder.level)));
            running.world() = builder.level.world();
            REQUIRE(load(running, save(builder.level)));
            // The hash takes in links, gates and sight, and those two have made them from nothing.
            const auto hash = detail::core_of(builder.level).state_hash();
            REQUIRE(detail::core_of(loaded).state_hash() == hash);
            REQUIRE(detail::core_of(running).state_hash() == hash);
        }
    }
    builder.open_every_door();
    check_against_fresh_bake(builder.level);
}

} // namespace
} // namespace skulk::test
