#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/drawn_level.hpp"
#include "support/random_level.hpp"

#include <skulk/agents/spot_picker.hpp>
#include <skulk/level/visibility_classifier.hpp>
#include <skulk/maps/influence_map.hpp>

#include <limits>
#include <set>

namespace skulk::test {
namespace {

DrawnLevel alcove_level(float sight_range = 20.0F) {
    return DrawnLevel({"S....H..a", //
                       "######c##", //
                       "######b##"},
                      "H", sight_range);
}

template <GameWorld World>
Rejection verdict_on(SpotPicker<World>& picker, NodeId node) {
    for (const Candidate& candidate : picker.candidates(1'000)) {
        if (candidate.node == node) {
            return candidate.rejection;
        }
    }
    return Rejection::too_far;
}

TEST_CASE("cover is in the alcove and never in plain view, however short the baked sight") {
    DrawnLevel map = alcove_level(GENERATE(20.0F, 3.0F));
    SpotPicker picker{map.level};
    const auto cover = [&] {
        return picker.around(map.at('H'), 10.0F).hidden_from(map.at('S')).best();
    };
    CHECK(cover() == map.node('c'));
    CHECK(picker.candidates().front().node == map.node('c'));
    CHECK(picker.candidates().front().rejection == Rejection::none);
    CHECK(verdict_on(picker, map.node('b')) == Rejection::outscored);
    CHECK(verdict_on(picker, map.node('H')) == Rejection::in_sight);

    map.set('b', Tile::wall);
    map.set('c', Tile::wall);
    CHECK_FALSE(cover());
    CHECK(picker.status());
    CHECK(verdict_on(picker, map.node('a')) == Rejection::in_sight);
}

TEST_CASE("the spot picker keeps one-way sight the right way round") {
    struct EastwardSight {
        using Position = glm::vec2;
        bool collides(Position feet) const { return grid.collides(feet); }
        bool line_of_sight(Position from, Position to) const { return from.x <= to.x; }
        GridWorld grid;
    };
    const Drawing drawing{"wHe"};
    const auto level = drawing.bake(EastwardSight{drawing.world()}, "H");
    const glm::vec2 here = drawing.at('H');
    SpotPicker picker{level};
    const auto west = level.nearest_node(drawing.at('w'));
    const auto east = level.nearest_node(drawing.at('e'));
    CHECK(picker.around(here, 5.0F).hidden_from(here).best() == west);
    CHECK(picker.around(here, 5.0F).not_taken(here, 0.5F).with_view_of(here).best() == west);
    CHECK(picker.around(here, 5.0F).not_taken(here, 0.5F).in_sight_of(here).best() == east);
}

TEST_CASE("each filter of the spot picker gives its own reason") {
    const DrawnLevel map = alcove_level();
    SpotPicker picker{map.level};
    const auto spot = picker.around(map.at('H'), 10.0F)
                          .reached_before(map.at('S'), 1.0F, 1.0F)
                          .not_taken(map.at('H'), 2.0F)
                          .where([&](NodeId node) { return node != map.node('b'); })
                          .best();
    CHECK(spot == map.node('a'));
    CHECK(verdict_on(picker, map.node('S')) == Rejection::enemy_first);
    CHECK(verdict_on(picker, map.node('c')) == Rejection::taken);
    CHECK(verdict_on(picker, map.node('b')) == Rejection::filtered);

    CHECK_FALSE(picker.around(map.at('H'), 2.0F).within(map.at('S'), 2.0F).best());
    CHECK(verdict_on(picker, map.node('H')) == Rejection::outside_zone);
}

TEST_CASE("a spot behind a slow enemy is not reached before it") {
    const DrawnLevel map({"H.E.......a"}, "H");
    SpotPicker picker{map.level};
    picker.around(map.at('H'), 20.0F).reached_before(map.at('E'), 1.0F, 10.0F).best();
    CHECK(verdict_on(picker, map.node('a')) == Rejection::enemy_first);
}

TEST_CASE("weights trade one score against another, whatever their units") {
    const DrawnLevel map = alcove_level();
    InfluenceMap loot{map.level};
    REQUIRE(loot.add({.position = map.at('a'), .strength = 0.01F, .range = 2.0F}));
    SpotPicker picker{map.level};
    const auto choice = [&](float greed) {
        return picker.around(map.at('H'), 10.0F).prefer(greed, loot).prefer_near(1.0F).best();
    };
    CHECK(choice(0.5F) == map.node('H'));
    CHECK(choice(0.7F) == map.node('a'));

    const VisibilityClassifier classifier{map.level};
    CHECK(picker.around(map.at('H'), 10.0F).prefer_unexposed(1.0F, classifier).best() ==
          map.node('c'));
}

TEST_CASE("costly tests run last, and only until a leader passes") {
    const Drawing drawing{"S....H..a", "######c##", "######b##"};
    const CountingWorld<GridWorld> world{drawing.world()};
    const auto level = drawing.bake(world, "H");
    SpotPicker picker{level};
    const std::uint64_t rays_before = world.queries->rays;
    int asked = 0;
    const auto spot = picker.around(drawing.at('H'), 10.0F)
                          .hidden_from(drawing.at('S'))
                          .best([&](NodeId /*node*/) { return ++asked == 2; });
    CHECK(spot == level.nearest_node(drawing.at('b')));
    CHECK(asked == 2);
    CHECK(world.queries->rays - rays_before == 2);
}

TEST_CASE("one of the best few is any of them and no other, by the seed") {
    const DrawnLevel map({"Hab....."}, "H");
    SpotPicker picker{map.level};
    picker.around(map.at('H'), 10.0F);
    std::set<NodeId> picked;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        picked.insert(picker.one_of_best(3, seed).value());
        CHECK(picker.one_of_best(3, seed) == picker.one_of_best(3, seed));
    }
    CHECK(picked == std::set{map.node('H'), map.node('a'), map.node('b')});
    CHECK_FALSE(picker.one_of_best(0, 1));
}

TEST_CASE("a bad argument gives no spot and is named, and the next question starts clean") {
    const DrawnLevel map = alcove_level();
    const glm::vec2 here = map.at('H');
    const float bad = GENERATE(-1e30F, std::numeric_limits<float>::infinity(),
                               std::numeric_limits<float>::quiet_NaN());
    SpotPicker picker{map.level};
    const auto check_refused = [&](SpotPicker<GridWorld>& question, const char* cause) {
        CHECK_FALSE(question.prefer_near(1.0F).reached_before(here, 1.0F, 1.0F).best());
        CHECK_THAT(question.status().error().message, Contains(cause));
    };
    CHECK_FALSE(picker.hidden_from(here).reached_before(here, 1.0F, 1.0F).best());
    check_refused(picker.around(glm::vec2{bad}, 5.0F), "off the level");
    check_refused(picker.around(here, bad), "walking distance");
    check_refused(picker.around(here, 5.0F).hidden_from(glm::vec2{bad}), "off the level");
    check_refused(picker.around(here, 5.0F).not_taken(here, bad), "radius");
    check_refused(picker.around(here, 5.0F).reached_before(here, bad, 1.0F), "enemy_speed");
    check_refused(picker.around(here, 5.0F).reached_before(glm::vec2{bad}, 1.0F, 1.0F), "enemy");
    check_refused(picker.around(here, 5.0F).prefer_near(bad), "weight");
    CHECK(picker.around(here, 0.0F).best() == map.node('H'));
}

TEST_CASE("picking a spot allocates nothing once the picker is warm") {
    const Level<GridWorld> level = random_level(2, 30);
    detail::Random random{2};
    SpotPicker picker{level};
    const auto anywhere = [&] { return level.position(random_node(level, random)); };
    const auto ask = [&](int times) {
        for (int time = 0; time < times; ++time) {
            picker.around(anywhere(), 9.0F).hidden_from(anywhere()).prefer_near(1.0F);
            picker.reached_before(anywhere(), 1.0F, 1.0F).one_of_best(3, 1);
        }
    };
    ask(1);
    CHECK(allocations_in([&] { ask(200); }).count == 0);
}

} // namespace
} // namespace skulk::test
