#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/random_level.hpp"
#include "support/storey_world.hpp"

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>
#include <skulk/level/waypoints.hpp>
#include <skulk/maps/detail/influence/lattice_fill.hpp>
#include <skulk/maps/influence_map.hpp>

#include <glm/ext/vector_int2.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <thread>
#include <vector>

namespace skulk::test {
namespace {

using GridInfluence = InfluenceMap<GridWorld>;

std::vector<float> influence_on(const Level<GridWorld>& level, const GridInfluence& map) {
    std::vector<float> values;
    values.reserve(level.node_count());
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        values.push_back(map.at(NodeId{node}));
    }
    return values;
}

GridInfluence::Source random_source(const Level<GridWorld>& level, detail::Random& random) {
    NodeId node = random_node(level, random);
    while (!level.is_walkable(node)) {
        node = random_node(level, random);
    }
    return {.position = level.position(node),
            .strength = static_cast<float>(random.fraction() * 100.0),
            .range = static_cast<float>(0.5 + random.fraction() * 7.5),
            .falloff = static_cast<Falloff>(random.below(4)),
            .spread = static_cast<Spread>(random.below(2))};
}

TEST_CASE("influence goes round a wall and never through it") {
    DrawnLevel map({"E#A...", //
                    ".#....", //
                    ".g...."},
                   "E");
    InfluenceMap threat{map.level};
    REQUIRE(threat.add({.position = map.at('E'), .strength = 10.0F, .range = 12.0F}));
    CHECK(threat.at(map.node('E')) == 10.0F);
    CHECK(threat.at(map.node('A')) == Approx(10.0 * (1.0 - 6.0 / 12.0)));

    map.set('g', Tile::wall);
    CHECK(threat.at(map.node('A')) == 0.0F);
}

TEST_CASE("influence does not slip between diagonal walls") {
    const DrawnLevel map({"....", //
                          ".##.", //
                          ".A#.", //
                          "##B."},
                         "A");
    InfluenceMap threat{map.level};
    REQUIRE(threat.add({.position = map.at('A'), .strength = 20.0F, .range = 20.0F}));
    CHECK(threat.at(map.node('B')) == Approx(20.0 - 10.0));
}

TEST_CASE("influence on foot passes the gates that its source could, and is saved so") {
    const DrawnLevel map({"S.a#b.X"}, "SX");
    constexpr Abilities climbs = 2;
    (*detail::handle_of(map.level))
        .gates()
        .add({map.node('a'), map.node('b'), 3 * detail::cost_per_spacing, 0, climbs});
    // The longer range is beyond the quick fill.
    const float range = GENERATE(10.0F, 1000.0F);
    GridInfluence::Source source{.position = map.at('S'), .strength = range, .range = range};
    InfluenceMap threat{map.level};
    const SourceId id = *threat.add(source);
    CHECK(threat.at(map.node('X')) == 0.0F);

    source.abilities = climbs;
    REQUIRE(threat.change(id, source));
    CHECK(threat.at(map.node('X')) == Approx(range - 7.0F));
    InfluenceMap twin{map.level};
    REQUIRE(load(twin, save(threat)));
    CHECK(twin.at(map.node('X')) == threat.at(map.node('X')));

    REQUIRE(threat.move(id, map.at('X')));
    CHECK(threat.at(map.node('S')) == 0.0F);
}

TEST_CASE("each falloff follows its curve") {
    const DrawnLevel map({"Sa..be"}, "S");
    const auto [falloff, at_a_quarter, at_the_range] =
        GENERATE(table<Falloff, double, double>({{Falloff::linear, 0.75, 0.0},
                                                 {Falloff::gentle, 15.0 / 16.0, 0.0},
                                                 {Falloff::steep, 9.0 / 16.0, 0.0},
                                                 {Falloff::none, 1.0, 1.0}}));
    InfluenceMap threat{map.level};
    REQUIRE(threat.add({.position = map.at('S'), .range = 4.0F, .falloff = falloff}));
    CHECK(threat.at(map.node('a')) == Approx(at_a_quarter));
    CHECK(threat.at(map.node('b')) == at_the_range);
    CHECK(threat.at(map.node('e')) == 0.0F);
}

TEST_CASE("a line of fire crosses glass and stops at corners") {
    DrawnLevel map({"S.=.a", //
                    ".####", //
                    "..b.."},
                   "Sa");
    InfluenceMap fire{map.level};
    REQUIRE(fire.add({.position = map.at('S'), .range = 8.0F, .spread = Spread::line_of_fire}));
    CHECK(fire.at(map.node('a')) == Approx(0.5));
    CHECK(fire.at(map.node('b')) == 0.0F);

    map.set('=', Tile::wall);
    CHECK(fire.at(map.node('a')) == 0.0F);
}

TEST_CASE("influence takes the stairs and one-way drops, in any unit") {
    const double unit = GENERATE(1.0, 100.0);
    const StoreyWorld<glm::dvec3, Axis::z> world{unit};
    const auto level = must(bake(world, world.bake_settings()));
    const NodeId hall = level.nearest_node(world.at(9.5, 1.5, 0.0)).value();
    const NodeId gallery = level.nearest_node(world.at(9.5, 1.5, 3.0)).value();
    const NodeId pit = level.nearest_node(world.at(17.5, 1.5, -1.0)).value();
    const auto range = static_cast<float>(50.0 * unit);
    const float walk = PathFinder{level}.distance(hall, gallery).value();
    // The foot of the stairs is 7 away, and they rise for over 5 before 4.5 lead back.
    REQUIRE(walk > (7.0 + 5.0 + 4.5) * unit);

    InfluenceMap threat{level};
    const SourceId source = must(threat.add({.position = level.position(hall), .range = range}));
    CHECK(threat.at(gallery) == Approx(1.0F - walk / range).margin(1e-5));
    // The pit is 7 along the hall, and a step of 1 along and 1 down. Costs are in 256ths of a
    // spacing.
    CHECK(threat.at(pit) == Approx(1.0 - (7.0 + std::sqrt(2.0)) / 50.0).margin(1.0 / 256.0 / 50.0));

    REQUIRE(threat.move(source, level.position(pit)));
    CHECK(threat.at(hall) == 0.0F);
}

TEST_CASE("a read straight after a refresh sees the new floor") {
    DrawnLevel map({"G..+..X"}, "G");
    InfluenceMap threat{map.level};
    REQUIRE(threat.add({.position = map.at('G'), .strength = 12.0F, .range = 12.0F}));
    const GridInfluence& reader = threat;

    map.set('+', Tile::open_door);
    CHECK(reader.at(map.node('X')) == Approx(6.0));
    map.set('+', Tile::door);
    CHECK(reader.at(map.node('X')) == 0.0F);

    const NodeId own = map.node('G');
    map.set('G', Tile::wall);
    CHECK(reader.at(own) == 0.0F);
    map.set('G', Tile::floor);
    CHECK(reader.at(own) == 12.0F);
}

TEST_CASE("threads may all be the first to read after a refresh", "[threads]") {
    DrawnLevel map({"G..+..X"}, "G");
    InfluenceMap threat{map.level};
    REQUIRE(threat.add({.position = map.at('G'), .strength = 12.0F, .range = 12.0F}));
    map.set('+', Tile::open_door);
    const NodeId beyond = map.node('X');

    float other_reading = 0.0F;
    std::thread other{[&] { other_reading = threat.at(beyond); }};
    const float reading = threat.at(beyond);
    other.join();
    CHECK(reading == Approx(6.0));
    CHECK(other_reading == reading);
}

TEST_CASE("a map that has been through many changes equals one built afresh") {
    const std::uint32_t cache_bytes = GENERATE(0U, 4'000U, 1'000'000U);
    Level<GridWorld> level = random_level(cache_bytes, 22);
    detail::Random random{cache_bytes};
    InfluenceMap map{level, {.cache_bytes = cache_bytes}};
    std::map<SourceId, GridInfluence::Source> sources;

    const auto change_a_source = [&] {
        const GridInfluence::Source drawn = random_source(level, random);
        const std::uint32_t place = random.below(24);
        if (place >= sources.size()) {
            sources[must(map.add(drawn))] = drawn;
            return;
        }
        auto& [id, source] = *std::next(sources.begin(), place);
        if (const std::uint32_t kind = random.below(4); kind == 0) {
            REQUIRE(map.remove(id));
            sources.erase(SourceId{id});
        } else if (kind == 1) {
            REQUIRE(map.change(id, source = drawn));
        } else {
            REQUIRE(map.move(id, source.position = drawn.position));
        }
    };
    for (int round = 0; round < 40; ++round) {
        for (int change = 0; change < 60; ++change) {
            change_a_source();
        }
        const glm::ivec2 cell{random.below(22), random.below(22)};
        const glm::vec2 centre = GridWorld::centre(cell.x, cell.y);
        if (std::none_of(sources.begin(), sources.end(),
                         [&](const auto& entry) { return entry.second.position == centre; })) {
            const bool is_wall = level.world().collides(centre);
            level.world().set_tile(cell.x, cell.y, is_wall ? Tile::floor : Tile::wall);
            REQUIRE(level.refresh(centre - 0.5F, centre + 0.5F));
        }
        InfluenceMap fresh{level, {.cache_bytes = 0}};
        for (const auto& [id, source] : sources) {
            REQUIRE(fresh.add(source));
        }
        REQUIRE(influence_on(level, map) == influence_on(level, fresh));
    }
    for (const auto& [id, source] : sources) {
        map.remove(id);
    }
    CHECK(influence_on(level, map) == std::vector<float>(level.node_count()));
}

TEST_CASE("influence follows the shortest walks, at any range and however uneven the links") {
    struct Void {
        using Position = glm::vec2;
        bool collides(Position /*feet*/) const { return false; }
        bool line_of_sight(Position /*from*/, Position /*to*/) const { return false; }
    };
    const auto check_against_paths = [](const auto& level, float range) {
        InfluenceMap map{level};
        PathFinder paths{level};
        REQUIRE(map.add({.position = level.position(NodeId{0}), .range = range}));
        for (std::uint32_t node = 0; node < level.node_count(); ++node) {
            const float walk = paths.distance(NodeId{0}, NodeId{node}).value_or(range);
            REQUIRE(map.at(NodeId{node}) == Approx(std::max(1 - walk / range, 0.0F)).margin(1e-4));
        }
    };
    // Each waypoint has a link to every later one, and the fewer the steps the dearer the walk.
    Waypoints<glm::vec2> ladder{.spacing = 1.0F, .sight_range = 1.0F};
    for (std::uint32_t to = 0; to < 14; ++to) {
        ladder.positions.emplace_back(static_cast<float>((14 - to) % 14), 0.0F);
        for (std::uint32_t from = 0; from < to; ++from) {
            ladder.links.push_back({(14 - from) % 14, 14 - to, (to - from) * (to - from), true});
        }
    }
    const float range = GENERATE(9.0F, 200.0F, 400.0F);
    check_against_paths(random_level(6, 24), range);
    check_against_paths(must(bake_waypoints(Void{}, ladder)), range);
}

TEST_CASE("the fill along lines equals the plain search, whichever links a lattice lacks") {
    /// Open ground on which some steps, drawn by lot, are barred both ways.
    struct Fenced {
        using Position = glm::vec2;

        bool collides(Position feet) const {
            return std::max(std::abs(feet.x), std::abs(feet.y)) > 15.5F;
        }
        static bool line_of_sight(Position /*from*/, Position /*to*/) { return true; }

        std::optional<Position> walk(Position from, Position toward) const {
            const glm::ivec2 sum{from + toward + 99.5F};
            const bool is_barred =
                detail::mix(static_cast<std::uint64_t>(sum.x), static_cast<std::uint64_t>(sum.y)) %
                    100 <
                percent;
            return is_barred || glm::distance(from, toward) < 0.9F ? std::nullopt
                                                                   : std::optional{toward};
        }

        std::uint64_t percent = 0;
    };
    const auto compare = [](const auto& level) {
        const detail::Graph& graph = *detail::graph_of(level);
        detail::LatticeFill fill;
        fill.make_room(graph);
        detail::GraphSearch search;
        detail::Random random{1};
        std::vector<detail::Reached> found(graph.node_count() + 1);
        int answered = 0;
        for (int trial = 0; trial < 60; ++trial) {
            const NodeId from{random.below(graph.node_count())};
            const detail::Cost limit = 1 + random.below(60 * detail::cost_per_spacing);
            if (const auto count = fill.fill(graph, from, limit, found)) {
                search.fill(graph, from, limit);
                REQUIRE(*count == search.reached().size());
                REQUIRE(std::all_of(found.begin(), found.begin() + *count, [&](auto step) {
                    return step.cost == search.cost(step.node);
                }));
                ++answered;
            }
        }
        CHECK(answered > 20);
    };
    const std::uint32_t percent = GENERATE(0U, 5U, 20U, 40U);
    compare(must(bake(Fenced{percent}, {.spacing = 1.0F, .sight_range = 1.0F})));
    compare(must(bake(random_world(percent, 70),
                      {.start = GridWorld::centre(35, 35), .spacing = 1.0F, .sight_range = 1.0F})));
}

TEST_CASE("the strongest sources pile up without overflow or loss of the weakest") {
    const DrawnLevel map({"S."}, "S");
    InfluenceMap threat{map.level};
    REQUIRE(threat.add({.position = map.at('S'), .strength = 0.001F, .range = 2.0F}));
    std::vector<SourceId> giants(5'000);
    for (SourceId& giant : giants) {
        giant = must(threat.add({.position = map.at('S'), .strength = 1e6F, .range = 2.0F}));
    }
    CHECK(threat.at(map.node('S')) == Approx(5e9));
    for (const SourceId giant : giants) {
        threat.remove(giant);
    }
    CHECK(threat.at(map.node('S')) == Approx(0.001).epsilon(1e-4));
}

TEST_CASE("a bad source is refused by name and the map stays as it was") {
    const DrawnLevel map({"S....#"}, "S");
    InfluenceMap threat{map.level};
    const glm::vec2 here = map.at('S');
    const SourceId source = must(threat.add({.position = here, .range = 3.0F}));
    const SourceId stale = must(threat.add({.position = here, .range = 3.0F}));
    threat.remove(stale);
    REQUIRE(must(threat.add({.position = here, .range = 3.0F})) != stale);
    const std::vector<float> before = influence_on(map.level, threat);

    const auto check_refused = [&](const GridInfluence::Source& bad, const char* cause) {
        CHECK_THAT(threat.add(bad).error().message, Contains(cause));
        CHECK_THAT(threat.change(source, bad).error().message, Contains(cause));
    };
    using Limits = std::numeric_limits<float>;
    for (const float bad : {-1.0F, 1e30F, Limits::infinity(), Limits::quiet_NaN()}) {
        check_refused({.position = here, .strength = bad, .range = 3.0F}, "strength");
        check_refused({.position = here, .range = bad}, "range");
        check_refused({.position = glm::vec2{bad * 90.0F}, .range = 3.0F}, "off the level");
        CHECK(threat.move(source, glm::vec2{bad * 90.0F}).error().code == ErrorCode::off_level);
    }
    check_refused({.position = here}, "range is 0");
    check_refused({.position = here, .range = 21.0F, .spread = Spread::line_of_fire}, "to 20");
    for (const SourceId unknown : {stale, SourceId{}, SourceId{~std::uint64_t{0}}}) {
        CHECK(threat.move(unknown, here).error().code == ErrorCode::unknown_id);
        CHECK(threat.remove(unknown).error().code == ErrorCode::unknown_id);
    }
    CHECK(influence_on(map.level, threat) == before);
    CHECK(threat.source_count() == 2);
}

TEST_CASE("a loaded influence map has the same values and gives out the same ids") {
    const Level<GridWorld> level = random_level(3, 20);
    detail::Random random{3};
    InfluenceMap saved{level};
    const SourceId gone = must(saved.add(random_source(level, random)));
    const SourceId kept = must(saved.add(random_source(level, random)));
    saved.remove(gone);

    InfluenceMap loaded{level};
    REQUIRE(loaded.add(random_source(level, random)));
    REQUIRE(load(loaded, save(saved)));
    CHECK(influence_on(level, loaded) == influence_on(level, saved));
    CHECK_FALSE(loaded.remove(gone));

    const GridInfluence::Source next = random_source(level, random);
    CHECK(must(loaded.add(next)) == must(saved.add(next)));
    REQUIRE((loaded.remove(kept) && saved.remove(kept)));
    CHECK(influence_on(level, loaded) == influence_on(level, saved));
}

TEST_CASE("sources that come, move and go allocate nothing once the map is warm") {
    const Level<GridWorld> level = random_level(4, 30);
    detail::Random random{4};
    InfluenceMap threat{level, {.cache_bytes = 20'000}};
    const auto anywhere = [&] { return level.position(random_node(level, random)); };
    const auto play = [&](int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            const SourceId source = *threat.add({.position = anywhere(), .range = 6.0F});
            threat.move(source, anywhere());
            threat.remove(source);
        }
    };
    play(1);
    CHECK(allocations_in([&] { play(500); }).count == 0);
}

TEST_CASE("A very large cache is not claimed until it is needed") {
    const DrawnLevel map({"A....."}, "A");
    InfluenceMap danger{map.level, {.cache_bytes = 1U << 30U}};
    const auto add = [&] { must(danger.add({.position = map.at('A'), .range = 4.0F})); };
    // No more than the default cache, and a megabyte for all the rest.
    CHECK(allocations_in(add).bytes < InfluenceSettings{}.cache_bytes + (1U << 20U));
}

} // namespace
} // namespace skulk::test
