#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/guards.hpp"

#include <skulk/debug/draw_agents.hpp>
#include <skulk/debug/world_checker.hpp>
#include <skulk/skulk.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace skulk::test {
namespace {

/// Tiles in which `=` is a crate 1.1 high. Eyes are at 1.6, and a crouching head at 0.8.
struct CrateWorld {
    using Position = glm::vec2;

    GridWorld tiles;

    bool collides(Position feet) const { return tiles.collides(feet); }
    bool line_of_sight(Position from, Position to) const { return tiles.line_of_sight(from, to); }

    bool sees_crouched(Position from, Position to) const {
        const Position low_part = (from - to) * 0.375F;
        const int samples = 1 + static_cast<int>(16.0F * glm::length(low_part));
        for (int sample = 1; sample <= samples; ++sample) {
            if (collides(to +
                         low_part * (static_cast<float>(sample) / static_cast<float>(samples)))) {
                return false;
            }
        }
        return line_of_sight(from, to);
    }
};

struct ForgetsConst : CrateWorld {
    bool sees_crouched(Position /*from*/, Position /*to*/) { return tiles.collides({}); }
};

template <bool Answer>
struct AlwaysSays : CrateWorld {
    static bool sees_crouched(Position /*from*/, Position /*to*/) { return Answer; }
};

const Drawing storeroom{"....#.........#.....", //
                        "....#.........#.....", //
                        "....#...=X....#.....", //
                        "G....D..=.....#.....", //
                        "....#.........#.....", //
                        "....###########.....", //
                        "....................", //
                        "...................."};

Level<CrateWorld> with_crates(const Drawing& map) {
    return map.bake(CrateWorld{map.world()}, "G");
}

Level<CrateWorld> cluttered_room(std::uint64_t seed) {
    const auto tile_at = [&](int x, int y) {
        const bool is_crate = detail::mix(seed, static_cast<std::uint32_t>(x * 100 + y)) % 7 == 0;
        return is_crate && x > 1 ? Tile::glass : Tile::floor;
    };
    return must(bake(CrateWorld{must(GridWorld::from_tiles(20, 14, tile_at))},
                     {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = 20.0F}));
}

/// Whether a guard has someone who crouches in a cone of 100 degrees.
bool spots(Guards<CrateWorld>& guards, glm::vec2 thief) {
    const glm::vec2 way = thief - guards[0].position;
    return glm::dot(way, guards[0].order.facing) >= 0.64F * glm::length(way) &&
           guards.level.world().sees_crouched(guards[0].position, thief);
}

} // namespace

TEST_CASE("A sees_crouched with the wrong signature is noticed") {
    STATIC_REQUIRE(detail::MisdeclaresCrouchedSight<ForgetsConst>);
    STATIC_REQUIRE_FALSE(detail::MisdeclaresCrouchedSight<CrateWorld>);
    STATIC_REQUIRE_FALSE(detail::MisdeclaresCrouchedSight<GridWorld>);
}

TEST_CASE("A look clears just the nodes where it would show someone crouching") {
    const auto level = cluttered_room(GENERATE(1U, 2U));
    const glm::vec2 eye{1.5F, 6.5F};
    HeatMap heat{level, {.trust_baked_sight = GENERATE(false, true)}};
    heat.advance(20.0F);
    REQUIRE(heat.look({eye}));
    for (std::uint32_t index = 0; index < level.node_count(); ++index) {
        const NodeId node{index};
        CHECK((heat.at(node) == 0.0F) == level.world().sees_crouched(eye, level.position(node)));
    }
}

TEST_CASE("Belief lingers behind a crate") {
    const auto level = with_crates(storeroom);
    BeliefMap belief{level, {.target_speed = 0.01F}};
    REQUIRE(belief.report_noise(storeroom.at('X'), 3.0F));
    belief.advance(4.0F);
    REQUIRE(belief.look({storeroom.at('D')}));
    CHECK(belief.at(*level.nearest_node(storeroom.at('X'))) > 0.0F);
    CHECK(belief.at(*level.nearest_node(storeroom.at('X') - glm::vec2{2.0F, 1.0F})) == 0.0F);
}

TEST_CASE("A thief who runs into a room and crouches behind its only crate is found every time") {
    float seconds = 0.0F;
    for (int place = 0; place < 40; ++place) {
        const int x = 6 + place % 7;
        const int y = place / 7 % 5;
        CAPTURE(place);
        GridWorld tiles = storeroom.world();
        tiles.set_tile(8, 2, Tile::floor);
        tiles.set_tile(8, 3, Tile::floor);
        tiles.set_tile(x, y, Tile::glass);
        Guards guards{storeroom.bake(CrateWorld{tiles}, "G"),
                      {.seed = static_cast<std::uint64_t>(place)}};
        guards.add(storeroom.at('G'), {.speed = 3.0F, .cone_degrees = 100.0F});
        guards.think();
        REQUIRE(guards.party.report_sighting(storeroom.at('D'), {4.0F, 0.0F}));
        const glm::vec2 thief = GridWorld::centre(x + 1, y);
        CHECK(guards.run_until([&] { return spots(guards, thief); },
                               PartySettings{}.give_up_seconds));
        seconds += guards.seconds;
    }
    // Time to walk to the room, to its far end and back. Trying the corridor first takes longer.
    CHECK(seconds / 40.0F < (5.0F + 9.0F + 9.0F) / 3.0F);
}

TEST_CASE("Among low cover, a loaded party goes on as the saved one") {
    Guards guards{cluttered_room(4)};
    guards.add({0.5F, 0.5F}, {.speed = 3.0F, .cone_degrees = 100.0F});
    guards.run(4.0F);
    Guards twin = guards;
    REQUIRE(load(twin.party, save(guards.party)));
    guards.run(15.0F);
    twin.run(15.0F);
    CHECK(twin[0].position == guards[0].position);
    CHECK(save(twin.party) == save(guards.party));
}

TEST_CASE("A sweep of a cluttered room ends, having looked behind every crate") {
    const std::uint64_t seed = GENERATE(1U, 2U, 3U);
    const auto level = cluttered_room(seed);
    Guards guards{level, {.seed = seed}};
    guards.add({0.5F, 0.5F}, {.speed = 3.0F, .cone_degrees = GENERATE(100.0F, 360.0F)});
    std::vector<glm::vec2> unseen;
    unseen.reserve(level.node_count());
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        unseen.push_back(level.position(NodeId{node}));
    }
    const auto has_swept = [&] {
        std::erase_if(unseen, [&](glm::vec2 place) {
            return level.world().sees_crouched(guards[0].position, place);
        });
        return guards.party.phase() == Reason::give_up;
    };
    // Sooner than it could step on every node.
    CHECK(guards.run_until(has_swept, static_cast<float>(level.node_count()) / 3.0F));
    CHECK(unseen.empty());
    CHECK(allocations_in([&] { guards.run(5.0F); }).count == 0);
}

TEST_CASE("A hider crouches behind a crate in plain view, and slices do not change its choice") {
    const Drawing hall{"..........", //
                       "G.....=X..", //
                       ".........."};
    const auto level = with_crates(hall);
    const HideRequest<glm::vec2> request{hall.at('G'), hall.at('G'), 3.0F};
    HideSpotLearner learner{level, VisibilityClassifier{level}};
    HideSpotLearner twin = learner;
    CHECK(learner.choose(request) == hall.at('X'));
    auto job = twin.start_choosing(request);
    while (!job.run(1)) {
    }
    CHECK(job.finish() == hall.at('X'));

    const auto plain = hall.bake(hall.world(), "G");
    CHECK_FALSE(HideSpotLearner{plain, VisibilityClassifier{plain}}.choose(request));
}

TEST_CASE("Of two like rooms, a hider takes the one with low cover") {
    const Drawing rooms{".......#.#.......", //
                        ".......#.#..===..", //
                        ".......#.#..=X=..", //
                        ".................", //
                        "########G########"};
    const auto level = with_crates(rooms);
    HideSpotLearner learner{level, VisibilityClassifier{level}, {.seed = GENERATE(1U, 2U, 3U, 4U)}};
    const glm::vec2 spot = learner.choose({rooms.at('G'), rooms.at('G'), 3.0F}).value();
    CHECK(glm::distance(spot, rooms.at('X')) < 2.9F);
}

TEST_CASE("A picker finds where one is hidden when crouched, with a shot when standing") {
    const auto level = with_crates(storeroom);
    const glm::vec2 enemy = storeroom.at('D');
    SpotPicker picker{level};
    const NodeId cover = picker.around(enemy, 9.0F).in_low_cover_from(enemy).best().value();
    CHECK(level.position(cover) == storeroom.at('X') - glm::vec2{0.0F, 1.0F});
    CHECK(picker.around(storeroom.at('X'), 0.5F).hidden_when_crouched(enemy).best());
    CHECK_FALSE(picker.around(storeroom.at('X'), 0.5F).hidden_from(enemy).best());

    SpotPicker plain{storeroom.bake(storeroom.world(), "G")};
    CHECK_FALSE(plain.around(enemy, 30.0F).in_low_cover_from(enemy).best());
    const auto hidden = plain.around(enemy, 30.0F).hidden_from(enemy).best();
    CHECK(plain.around(enemy, 30.0F).hidden_when_crouched(enemy).best() == hidden);
}

TEST_CASE("The checker reports a sees_crouched that is blind or sees through walls") {
    const auto faults = [](const auto& world) {
        const auto findings = check_world(storeroom.bake(world, "G")).findings;
        return std::count_if(findings.begin(), findings.end(), [](const auto& finding) {
            return finding.fault == WorldFault::crouched_sight;
        });
    };
    const CrateWorld world{storeroom.world()};
    CHECK(faults(world) == 0);
    CHECK(faults(AlwaysSays<false>{world}) > 0);
    CHECK(faults(AlwaysSays<true>{world}) > 0);
    CHECK(check_world(cluttered_room(1)).findings.empty());
}

TEST_CASE("Low cover is drawn behind a crate, within the view") {
    struct Dots {
        void point(glm::vec2 at, float /*size*/, Colour /*colour*/) { all.push_back(at); }
        void line(glm::vec2 /*from*/, glm::vec2 /*to*/, Colour /*colour*/) {}

        std::vector<glm::vec2> all;
    } dots;
    const auto level = with_crates(storeroom);
    draw_low_cover(dots, level, {storeroom.at('D'), {-1.0F, 0.0F}, 90.0F});
    CHECK(dots.all.empty());
    draw_low_cover(dots, level, {storeroom.at('D'), {1.0F, 0.0F}, 90.0F});
    CHECK(std::count(dots.all.begin(), dots.all.end(), storeroom.at('X')) == 1);
    CHECK(std::all_of(dots.all.begin(), dots.all.end(), [](glm::vec2 at) { return at.x > 9.0F; }));
}

} // namespace skulk::test
