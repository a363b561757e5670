#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/guards.hpp"
#include "support/level_facts.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/agents/tactics.hpp>
#include <skulk/level/save.hpp>
#include <skulk/maps/belief_map.hpp>
#include <skulk/maps/heat_map.hpp>
#include <skulk/maps/influence_map.hpp>

#include <glm/ext/vector_int2.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <list>
#include <optional>
#include <vector>

namespace skulk::test {
namespace {

/// A square of ground with a height at each whole point. Feet in mid-air collide with nothing.
class Terrain {
public:
    using Position = glm::dvec3;
    static constexpr int side = 14;

    static BakeSettings<Position> settings() {
        return {.spacing = 1.0F, .sight_range = 5.0F, .up = Axis::z};
    }

    double height(Position at) const {
        const glm::dvec2 inside = glm::clamp(glm::dvec2{at}, 0.0, side - 1.0);
        const glm::ivec2 cell = glm::min(glm::ivec2{inside}, side - 2);
        const glm::dvec2 share = inside - glm::dvec2{cell};
        const auto along = [&](int y) {
            return glm::mix(m_heights.at(place(cell.x, y)), m_heights.at(place(cell.x + 1, y)),
                            share.x);
        };
        return glm::mix(along(cell.y), along(cell.y + 1), share.y);
    }

    bool collides(Position feet) const {
        return std::min(feet.x, feet.y) < -0.3 || std::max(feet.x, feet.y) > side - 0.7 ||
               feet.z < height(feet) - 0.05;
    }

    bool line_of_sight(Position from, Position to) const {
        for (int step = 1; step < 8; ++step) {
            const Position at = glm::mix(from, to, step / 8.0);
            if (at.z + 0.7071 < height(at)) {
                return false;
            }
        }
        return true;
    }

    std::optional<Position> walk(Position /*from*/, Position toward) const {
        const Position end{toward.x, toward.y, height(toward)};
        return collides(end) ? std::nullopt : std::optional{end};
    }

    /// Raises or sinks two by two points away from the start, and gives the box that has changed.
    std::array<Position, 2> dent(detail::Random& random) {
        const glm::ivec2 low{2 + random.below(side - 3), 2 + random.below(side - 3)};
        const double rise = 0.1 * (static_cast<int>(random.below(15)) - 8);
        for (int corner = 0; corner < 4; ++corner) {
            m_heights.at(place(low.x + corner % 2, low.y + corner / 2)) += rise;
        }
        return {Position{low - 1, -20.0}, Position{low + 2, 20.0}};
    }

private:
    static std::size_t place(int x, int y) {
        return static_cast<std::size_t>(y) * side + static_cast<std::size_t>(x);
    }

    std::array<double, std::size_t{side} * side> m_heights{};
};

/// A jetty, and a raft that can be moored anywhere along it.
class Harbour {
public:
    Harbour() { moor(0); }

    Level<GridWorld> level =
        must(bake(must(GridWorld::from_tiles(
                      60, 5, [](int, int y) { return y == 0 ? Tile::floor : Tile::wall; })),
                  {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = 8.0F}));

    static glm::vec2 raft(int berth) { return GridWorld::centre(5 * berth + 1, 3); }

    void moor(int berth) {
        fill(m_berth, Tile::wall);
        fill(m_berth = berth, Tile::floor);
    }

private:
    void fill(int berth, Tile tile) {
        for (int cell = 0; cell < 16; ++cell) {
            level.world().set_tile(5 * berth + cell % 4, 1 + cell / 4, tile);
        }
        REQUIRE(level.refresh(glm::vec2{5 * berth, 1}, glm::vec2{5 * berth + 4, 5}));
    }

    int m_berth = 0;
};

TEST_CASE("Ground that is dented again and again keeps its nodes, and equals a fresh bake") {
    auto level = must(bake(Terrain{}, Terrain::settings()));
    const auto baked = must(bake(Terrain{}, Terrain::settings()));
    const std::vector<std::byte> flat = save(level);
    if (GENERATE(false, true)) {
        REQUIRE(level.set_cost({90.0, 90.0, 0.0}, {91.0, 91.0, 1.0}, 2.0F));
    }
    detail::Random random{1};
    for (int round = 0; round < 20; ++round) {
        INFO("round " << round);
        std::list<Job<Status>> jobs;
        for (int to_start = 5; to_start > 0 || !jobs.empty(); --to_start) {
            if (to_start > 0) {
                const auto [low, high] = level.world().dent(random);
                jobs.push_back(level.start_refreshing(low, high));
            }
            jobs.remove_if([&](Job<Status>& job) { return job.run(random.below(3000)); });
        }
        const auto fresh = must(bake(level.world(), Terrain::settings()));
        REQUIRE(facts_of(level, {0.0, 0.0, 0.0}) == facts_of(fresh, {0.0, 0.0, 0.0}));
    }
    CHECK(level.node_count() <= 2 * baked.node_count());
    for (const NodeId node : nodes_of(baked)) {
        CHECK(glm::dvec2{level.position(node)} == glm::dvec2{baked.position(node)});
    }

    const std::vector<std::byte> dented = save(level);
    const auto facts = facts_of(level, {0.0, 0.0, 0.0});
    REQUIRE(load(level, flat));
    CHECK(facts_of(level, {0.0, 0.0, 0.0}) == facts_of(baked, {0.0, 0.0, 0.0}));
    REQUIRE(load(level, dented));
    CHECK(facts_of(level, {0.0, 0.0, 0.0}) == facts);
}

TEST_CASE("Barrels that are pushed about a room leave it within twice a fresh bake") {
    WalkingBoxWorld room;
    room.enclose({-4.5, -4.5}, {4.5, 4.5});
    const BakeSettings<glm::dvec2> settings{
        .start = {-4.0, -4.0}, .spacing = 1.0F, .sight_range = 4.0F};
    detail::Random random{1};
    std::array<glm::dvec2, 12> barrels{};
    for (glm::dvec2& barrel : barrels) {
        barrel = {random.fraction() * 7.0 - 3.0, random.fraction() * 7.0 - 3.0};
        room.walls.emplace_back(barrel - 0.3, barrel + 0.3);
    }
    auto level = must(bake(room, settings));
    for (std::size_t push = 0; push < 150; ++push) {
        glm::dvec2& barrel = barrels.at(push % barrels.size());
        const glm::dvec2 from = barrel;
        barrel = glm::clamp(from + glm::dvec2{random.fraction(), random.fraction()} * 2.0 - 1.0,
                            -3.0, 4.0);
        level.world().walls.at(4 + push % barrels.size()) = Wall{barrel - 0.3, barrel + 0.3};
        REQUIRE(level.refresh(glm::min(from, barrel) - 0.3, glm::max(from, barrel) + 0.3));
    }
    const auto fresh = must(bake(level.world(), settings));
    CHECK(level.node_count() <= 2 * fresh.node_count());
    const auto reached = distances_from(level, level.nearest_node(settings.start).value());
    for (const auto& [node, distance] :
         distances_from(fresh, *fresh.nearest_node(settings.start))) {
        CHECK(reached.contains(level.nearest_node(fresh.position(node)).value()));
    }
}

TEST_CASE("Floor that comes and goes uses the same ids, and a load puts them back") {
    Harbour harbour;
    Level<GridWorld>& level = harbour.level;
    const std::vector<std::byte> saved = save(level);
    for (int berth = 1; berth < 12; ++berth) {
        harbour.moor(berth);
        const auto fresh = must(
            bake(level.world(), {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = 8.0F}));
        REQUIRE(level.node_count() == fresh.node_count());
        REQUIRE(facts_of(level, {0.5F, 0.5F}) == facts_of(fresh, {0.5F, 0.5F}));
    }
    REQUIRE(load(level, saved));
    CHECK(save(level) == saved);
}

TEST_CASE("Nothing that was known of a node follows its id to another place") {
    Harbour harbour;
    const Level<GridWorld>& level = harbour.level;
    const NodeId node = level.nearest_node(Harbour::raft(0)).value();
    HeatMap heat{level};
    BeliefMap belief{level, {.target_speed = 1.0F}};
    InfluenceMap influence{level};
    Tactics tactics{level};
    REQUIRE(heat.advance(100.0F));
    REQUIRE(heat.look({.position = Harbour::raft(0)}));
    REQUIRE(belief.report_sighting(Harbour::raft(0), {}));
    REQUIRE(influence.add({.position = Harbour::raft(0), .range = 3.0F}));
    const GroupId castaway = must(tactics.add({Harbour::raft(0), Allegiance::ally, 1.0F, {}}));

    harbour.moor(9);
    REQUIRE(level.position(node).x > 45.0F);
    if (GENERATE(false, true)) {
        REQUIRE((load(heat, save(heat)) && load(belief, save(belief)) &&
                 load(influence, save(influence)) && load(tactics, save(tactics))));
    }
    for (int frame = 0; frame < 2; ++frame) {
        CHECK(heat.at(node) == 1.0F);
        CHECK(belief.at(node) == 0.0F);
        CHECK(influence.at(node) == 0.0F);
        CHECK_FALSE(tactics.decide(castaway));
        REQUIRE((heat.advance(0.1F) && belief.advance(0.1F)));
    }

    harbour.moor(0);
    CHECK(influence.at(level.nearest_node(Harbour::raft(0)).value()) == 1.0F);
    CHECK(tactics.decide(castaway));
}

TEST_CASE("A learner's spot stays at its place when its node's id goes elsewhere") {
    Harbour harbour;
    const Level<GridWorld>& level = harbour.level;
    HideSpotLearner learner{level, VisibilityClassifier{level}};
    REQUIRE(learner.record({Harbour::raft(0), {0.5F, 0.5F}, 9.0F}));
    const NodeId node = learner.spots().front().node;
    harbour.moor(9);
    REQUIRE(level.position(node).x > 45.0F);
    CHECK(learner.spots().front().node != node);
    harbour.moor(0);
    CHECK(level.position(learner.spots().front().node) == Harbour::raft(0));
}

TEST_CASE("A party searches floor whose ids it had swept or ruled out, and so does its twin") {
    Harbour harbour;
    Guards guards{harbour.level};
    guards.add({8.5F, 0.5F});
    for (const NodeId node : nodes_of(harbour.level)) {
        if (harbour.level.position(node).y > 1.0F) {
            REQUIRE(guards.party.mark(node, {.weight = 0.0F, .needs_inspection = true}));
        }
    }
    guards.run(1.0F);
    harbour.moor(9);
    Guards twin = guards;
    REQUIRE(load(twin.party, save(guards.party)));
    const NodeId corner = harbour.level.nearest_node({45.5F, 4.5F}).value();
    CHECK(guards.run_until_seen(corner, 60.0F));
    CHECK(twin.run_until_seen(corner, 60.0F));
    CHECK(save(twin.party) == save(guards.party));
}

} // namespace
} // namespace skulk::test
