#include "support/allocations.hpp"
#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"
#include "support/small_worlds.hpp"
#include "support/storey_world.hpp"

#include <skulk/level/save.hpp>
#include <skulk/maps/detail/heat/heat.hpp>
#include <skulk/maps/heat_map.hpp>

#include <glm/ext/vector_int2.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

constexpr float frame = 1.0F / 60.0F;

/// The rules as they are written: every node is visited in every tick.
struct LiteralHeat {
    struct Node {
        double heat = 0.0;
        double timer = 0.0;

        void advance(double seconds, double to_max) {
            timer += std::max(0.0, seconds - (1.0 - heat) * to_max);
            heat = std::min(1.0, heat + seconds / to_max);
        }
    };

    void advance(double seconds) {
        never_seen.advance(seconds, seconds_to_max);
        for (Node& node : nodes) {
            node.advance(seconds, seconds_to_max);
        }
    }

    void look(const Level<GridWorld>& level, const Looker<glm::vec2>& looker) {
        const NodeId own = level.nearest_node(looker.position).value();
        level.for_each_seen(own, [&](NodeId node) {
            if (node == own || is_in_view(looker, level.position(node))) {
                nodes[index_of(node)] = {};
            }
        });
    }

    static bool is_in_view(const Looker<glm::vec2>& looker, glm::vec2 target) {
        const glm::dvec2 way{target - looker.position};
        const double cosine =
            glm::dot(glm::normalize(way), glm::normalize(glm::dvec2{looker.facing}));
        return glm::length(way) <= looker.range.value_or(1e9F) &&
               cosine >= std::cos(looker.cone_degrees * std::acos(-1.0) / 360.0) - 1e-9;
    }

    double seconds_to_max = 0.0;
    std::vector<Node> nodes{};
    Node never_seen{};
};

/// Wanders at 4 units a second, and stops now and then.
struct Wanderer {
    template <GameWorld World>
    void step(const World& world, detail::Random& random) {
        heading += 0.2 * random.fraction() - 0.1;
        is_resting = random.below(60) == 0 ? !is_resting : is_resting;
        const glm::dvec2 next = feet + rotated({is_resting ? 0.0 : 4.0 * frame, 0.0}, heading);
        using Position = typename World::Position;
        if (world.walk(Position{feet}, Position{next})) {
            feet = next;
        } else {
            heading += 1.0;
        }
    }

    glm::dvec2 feet{0.0};
    double heading = 0.0;
    bool is_resting = false;
};

/// Notes when it last showed each target to the looker whose turn it is.
struct Witness : WalkingBoxWorld {
    bool line_of_sight(Position from, Position to) const {
        const bool is_clear = BoxWorld::line_of_sight(from, to);
        if (is_clear && from == eye) {
            (*shown)[{to.x, to.y}] = tick;
        }
        return is_clear;
    }

    using Log = std::map<std::pair<double, double>, int>;
    Log* shown = nullptr;
    Position eye{99.0};
    int tick = 0;
};

template <GameWorld World>
std::set<NodeId> cooled_by(const Level<World>& level,
                           const Looker<typename World::Position>& looker,
                           const HeatSettings& settings = {}) {
    HeatMap heat{level, settings};
    heat.advance(5.0F);
    REQUIRE(heat.look(looker));
    std::set<NodeId> cooled;
    for (const NodeId node : nodes_of(level)) {
        if (heat.at(node) == 0.0F) {
            cooled.insert(node);
        }
    }
    return cooled;
}

/// The seed starts each node at up to this heat, which settles which is hottest.
constexpr double starting_heat = 1e-4;
/// A few roundings of a float of up to 20 seconds.
constexpr double rounding = 1e-5;

} // namespace

TEST_CASE("An unseen node heats to 1, then its timer runs, and a look resets both") {
    const DrawnLevel map({"A.#X"}, "AX");
    HeatMap heat{map.level, {.seconds_to_max = 4.0F}};
    const NodeId node = map.node('A');
    heat.advance(1.0F);
    CHECK(heat.at(node) == Approx(0.25).margin(starting_heat + rounding));
    CHECK(heat.seconds_at_max(node) == 0.0F);
    heat.advance(5.0F);
    CHECK(heat.at(node) == 1.0F);
    CHECK(heat.seconds_at_max(node) == Approx(2.0).margin(4.0 * starting_heat + rounding));

    heat.look({.position = map.at('A')});
    CHECK(heat.at(node) == 0.0F);
    CHECK(heat.seconds_at_max(node) == 0.0F);
    CHECK(heat.hottest() == map.node('X'));
    heat.restart();
    CHECK(heat.at(map.node('X')) <= starting_heat);
}

TEST_CASE("The seed decides which node starts hottest") {
    const Level<GridWorld> level = random_level(1, 12);
    std::set<NodeId> hottest;
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        hottest.insert(HeatMap{level, {.seed = seed}}.hottest().value());
        CHECK(HeatMap{level, {.seed = seed}}.hottest() == HeatMap{level, {.seed = seed}}.hottest());
    }
    // Ten fair draws from 100 nodes or more give under 7 different ones less than once in 1,000.
    CHECK(hottest.size() >= 7);
}

TEST_CASE("Heat on baked sight follows a literal model through cones, ranges and refreshes") {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U, 4U);
    auto level =
        must(bake(random_world(seed, 36, 30),
                  {.start = GridWorld::centre(18, 18), .spacing = 1.0F, .sight_range = 8.0F}));
    HeatMap heat{level, {.seconds_to_max = 3.0F, .trust_baked_sight = true, .seed = seed}};
    LiteralHeat literal{.seconds_to_max = 3.0};
    detail::Random random{seed};
    const auto fraction = [&] { return static_cast<float>(random.fraction()); };
    for (int tick = 0; tick < 200; ++tick) {
        const float seconds = tick % 7 == 0 ? 0.0F : 0.2F * fraction();
        heat.advance(seconds);
        literal.advance(seconds);
        if (tick % 5 == 4) {
            const glm::ivec2 cell{random.below(36), random.below(36)};
            level.world().set_tile(cell.x, cell.y, tick % 2 == 0 ? Tile::wall : Tile::floor);
            REQUIRE(level.refresh(glm::vec2{cell}, glm::vec2{cell + 1}));
        }
        literal.nodes.resize(level.node_count(), literal.never_seen);
        for (std::uint32_t lookers = random.below(5); lookers > 0; --lookers) {
            const NodeId node = random_node(level, random);
            // Angles and ranges that put no node on the very edge of a view.
            const Looker<glm::vec2> looker{
                .position = level.position(node) +
                            glm::vec2{0.25F, -0.25F} * static_cast<float>(random.below(2)),
                .facing = glm::vec2{rotated({3.0, 0.0}, random.below(8) * std::acos(0.0) / 2.0)},
                .cone_degrees =
                    std::array{360.0F, 300.0F, 184.0F, 120.0F, 2.0F}.at(random.below(5)),
                .range = tick % 2 == 0 ? std::optional{4.6F} : std::nullopt};
            if (level.is_walkable(node)) {
                REQUIRE(heat.look(looker));
                literal.look(level, looker);
            }
        }
        double worst = 0.0;
        double longest = 0.0;
        for (const NodeId node : nodes_of(level)) {
            const auto [expected, timer] = literal.nodes[index_of(node)];
            worst = std::max({worst, std::abs(heat.at(node) - expected),
                              std::abs(heat.seconds_at_max(node) - timer)});
            longest = std::max(longest, level.is_walkable(node) ? expected * 3.0 + timer : 0.0);
        }
        INFO("seed " << seed << ", tick " << tick);
        REQUIRE(worst < 3.0 * starting_heat + rounding);
        const NodeId hottest = heat.hottest().value();
        REQUIRE(level.is_walkable(hottest));
        REQUIRE(heat.at(hottest) * 3.0 + heat.seconds_at_max(hottest) ==
                Approx(longest).margin(3.0 * starting_heat + rounding));
    }
}

TEST_CASE("The hottest node is the stalest, and the lowest id wins a tie") {
    const Level<GridWorld> level = random_level(5, 48, 6.0F);
    HeatMap heat{level, {.seconds_to_max = 1000.0F, .trust_baked_sight = true}};
    const detail::Heat& inside = detail::core_of(heat);
    const std::vector<NodeId> nodes = nodes_of(level);
    for (int tick = 0; tick < 900; ++tick) {
        heat.advance(tick % 3 == 0 ? frame : 0.0F);
        heat.look({.position = level.position(heat.hottest().value())});
        REQUIRE(heat.hottest() ==
                *std::min_element(nodes.begin(), nodes.end(), [&](NodeId a, NodeId b) {
                    return inside.last_seen(a) < inside.last_seen(b);
                }));
    }
}

TEST_CASE("Heat does not depend on the frame rate, even after sixty days") {
    const DrawnLevel map({"A."}, "A");
    const float days = GENERATE(0.0F, 60.0F);
    const int frames = GENERATE(1, 15 * 30, 15 * 60, 15 * 240);
    HeatMap heat{map.level};
    heat.advance(days * 86'400.0F);
    heat.look({.position = map.at('A')});
    for (int tick = 0; tick < frames; ++tick) {
        heat.advance(15.0F / static_cast<float>(frames));
    }
    CHECK(heat.seconds_at_max(map.node('A')) == Approx(5.0).margin(rounding));
}

TEST_CASE("By default a node cools only if the world showed it to that looker within a second") {
    detail::Random random{GENERATE(1U, 2U, 3U)};
    Witness world;
    world.enclose({-5.0, -5.0}, {5.0, 5.0});
    world.body_radius = 0.1;
    for (int wall = 0; wall < 8; ++wall) {
        const glm::dvec2 corner{1.0 + 3.0 * random.fraction(), 0.0};
        world.walls.emplace_back(corner, corner + glm::dvec2{0.05, 2.5}, 6.3 * random.fraction());
    }
    auto level = must(bake(world, {.spacing = 1.0F, .sight_range = 7.0F}));
    HeatMap heat{level};
    const std::vector<NodeId> nodes = nodes_of(level);
    std::array<Wanderer, 3> lookers{{{{0.0, 0.3}, 1.0}, {{0.3, -0.3}, 3.0}, {{-0.3, -0.2}, 5.0}}};
    std::array<Witness::Log, 3> shown;
    int unshown = 0;
    int cooled = 0;
    int in_sight = 0;
    for (int tick = 100; tick < 700; ++tick) {
        heat.advance(frame);
        std::vector<NodeId> warm = nodes;
        for (std::size_t turn = 0; turn < 3; ++turn) {
            // The order changes now and then.
            const std::size_t who = (turn + static_cast<std::size_t>(tick) / 10) % 3;
            lookers.at(who).step(world, random);
            const glm::dvec2 eye = lookers.at(who).feet;
            level.world().shown = &shown.at(who);
            level.world().eye = eye;
            level.world().tick = tick;
            REQUIRE(heat.look({.position = eye}));
            std::erase_if(warm, [&](NodeId node) {
                const glm::dvec2 at = level.position(node);
                const bool is_cooled = heat.at(node) == 0.0F;
                cooled += int{is_cooled};
                unshown += int{is_cooled && shown.at(who)[{at.x, at.y}] < tick - 60};
                in_sight += int{glm::distance(at, eye) <= 7.0 && world.line_of_sight(eye, at)};
                return is_cooled;
            });
        }
    }
    CHECK(unshown == 0);
    // Cooling nothing would pass that check too. No share is promised, as baked sight must propose
    // a node first, so this is only a floor under what has been measured.
    CHECK(cooled > in_sight * 0.7);
}

TEST_CASE("A looker on a node cools just what baked sight says, with any cone") {
    const Level<GridWorld> level = random_level(6, 24);
    detail::Random random{6};
    for (const float cone : {360.0F, 200.0F, 90.0F}) {
        const Looker<glm::vec2> looker{
            level.position(random_node(level, random)), {1.0F, 2.0F}, cone};
        CHECK(cooled_by(level, looker) == cooled_by(level, looker, {.trust_baked_sight = true}));
    }
}

TEST_CASE("Smoke that nobody reports lets a room heat within a second") {
    DrawnLevel map({"G..S..X"}, "G");
    HeatMap heat{map.level};
    const auto watch = [&](int frames) {
        for (int tick = 0; tick < frames; ++tick) {
            heat.advance(frame);
            heat.look({.position = map.at('G')});
        }
        return heat.at(map.node('X'));
    };
    CHECK(watch(GENERATE(1, 50, 133)) == 0.0F);
    map.level.world().set_tile(3, 0, Tile::wall);
    CHECK(watch(60) > 0.0F);
    map.level.world().set_tile(3, 0, Tile::floor);
    CHECK(watch(60) == 0.0F);
}

TEST_CASE("Heat follows a door at once, and is kept elsewhere") {
    DrawnLevel map({"G..+..X", ".######", ".K#####"}, "G");
    HeatMap heat{map.level};
    heat.look({.position = map.at('K')});
    heat.advance(2.0F);
    heat.look({.position = map.at('G')});
    REQUIRE(map.set('+', Tile::open_door));
    CHECK(heat.at(map.node('K')) == Approx(0.2));
    CHECK(heat.at(map.node('X')) == Approx(0.2).margin(starting_heat + rounding));

    heat.look({.position = map.at('G')});
    CHECK(heat.at(map.node('X')) == 0.0F);
    REQUIRE(map.set('+', Tile::door));
    heat.advance(frame);
    heat.look({.position = map.at('G')});
    CHECK(heat.at(map.node('X')) > 0.0F);
    CHECK(heat.hottest() == map.node('K'));
}

TEST_CASE("A level with no walkable node has no hottest one") {
    DrawnLevel map({"A"}, "A");
    HeatMap heat{map.level};
    REQUIRE(map.set('A', Tile::wall));
    CHECK_FALSE(heat.hottest());
    heat.advance(1.0F);
    CHECK_FALSE(heat.hottest());
}

TEST_CASE("A look cools its own storey, in a jump too, and not the one above") {
    const StoreyWorld world;
    const auto level = must(bake(world, world.bake_settings()));
    const std::set<NodeId> cooled =
        cooled_by(level, {.position = world.at(1.6, 1.4, GENERATE(0.0, 0.9))});
    CHECK(cooled.contains(level.nearest_node(world.at(2.5, 1.5, 0.0)).value()));
    CHECK_FALSE(cooled.contains(level.nearest_node(world.at(1.5, 1.5, 3.0)).value()));
}

TEST_CASE("Watching costs a ray a node a second, and none on baked sight") {
    const CountingWorld world{PlainWorld{5.2F}};
    const auto level = must(bake(world, {.spacing = 1.0F, .sight_range = 20.0F}));
    const bool trusts = GENERATE(false, true);
    HeatMap heat{level, {.trust_baked_sight = trusts}};
    *world.queries = {};
    for (int tick = 0; tick < 600; ++tick) {
        heat.advance(frame);
        // Two stand back to back on the very same spot.
        for (const float facing : {1.0F, -1.0F}) {
            heat.look({.position = {0.2F, 0.2F}, .facing = {facing, 0.0F}, .cone_degrees = 179.0F});
        }
    }
    // Once on coming into view, and once in each of the 10 seconds.
    CHECK(world.queries->rays <= (trusts ? 0 : (1 + 10) * level.node_count()));
}

TEST_CASE("A bad look or time step is refused and changes nothing") {
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    const DrawnLevel map({"A..#.."}, "A", 5.0F);
    HeatMap heat{map.level};
    heat.advance(1.0F);
    const std::vector<std::byte> before = save(heat);
    const glm::vec2 at = map.at('A');
    check_refused(heat.advance(-1.0F), ErrorCode::bad_value);
    check_refused(heat.look({.position = {25.5F, 0.5F}}), ErrorCode::off_level, "(25.5, 0.5)");
    check_refused(heat.look({.position = {not_a_number, 0.5F}}), ErrorCode::off_level);
    check_refused(heat.look({.position = at, .cone_degrees = 90.0F}), ErrorCode::bad_value,
                  "facing");
    for (const float bad : {-1.0F, 361.0F, not_a_number}) {
        check_refused(heat.look({at, {1.0F, 0.0F}, bad}), ErrorCode::bad_value, "cone_degrees");
        check_refused(heat.look({.position = at, .range = bad}), ErrorCode::bad_value, "range");
    }
    check_refused(validate(HeatSettings{.seconds_to_max = 0.0F}), ErrorCode::bad_value,
                  "seconds_to_max");
    CHECK(save(heat) == before);
}

TEST_CASE("A loaded heat map carries on exactly as the saved one") {
    const Level<GridWorld> level = random_level(7, 24);
    HeatMap unbroken{level, {.seconds_to_max = 2.0F, .seed = 7}};
    HeatMap loaded{must(load_level(level.world(), save(level)))};
    detail::Random random{7};
    std::array<Wanderer, 2> lookers{{{{12.5, 12.5}, 0.0}, {{12.5, 12.5}, 2.0}}};
    for (int tick = 0; tick < 1000; ++tick) {
        if (tick % 250 == 0) {
            REQUIRE(load(loaded, save(unbroken)));
        }
        unbroken.advance(frame);
        loaded.advance(frame);
        for (Wanderer& wanderer : lookers) {
            wanderer.step(level.world(), random);
            const Looker<glm::vec2> looker{
                glm::vec2{wanderer.feet}, glm::vec2{rotated({1.0, 0.0}, wanderer.heading)}, 200.0F};
            REQUIRE((unbroken.look(looker) && loaded.look(looker)));
        }
        REQUIRE(loaded.hottest() == unbroken.hottest());
        REQUIRE((tick % 50 != 49 || save(loaded) == save(unbroken)));
    }
}

TEST_CASE("A warm frame allocates nothing, whether lookers walk or leap") {
    const Level<GridWorld> level = random_level(8, 40);
    HeatMap heat{level, {.trust_baked_sight = GENERATE(false, true)}};
    detail::Random random{8};
    std::vector<Wanderer> lookers(4, {{20.5, 20.5}});
    const auto play = [&](int frames, float seconds) {
        for (int tick = 0; tick < frames; ++tick) {
            heat.advance(seconds);
            for (Wanderer& wanderer : lookers) {
                wanderer.step(level.world(), random);
                heat.look({glm::vec2{wanderer.feet}, {1.0F, 0.0F}, 120.0F});
            }
            heat.look({.position = level.position(random_node(level, random))});
        }
    };
    // Each leap takes a gaze for a second, so short frames make enough of them.
    play(120, frame / 2.0F);
    CHECK(allocations_in([&] {
              play(1000, frame);
              heat.restart();
              play(10, frame);
          }).count == 0);
}
