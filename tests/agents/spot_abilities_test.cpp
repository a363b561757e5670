#include "support/catch.hpp"
#include "support/drawn_level.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/agents/spot_picker.hpp>

namespace skulk::test {
namespace {

constexpr Abilities has_key = 1;
constexpr Abilities can_climb = 2;

/// Shuts a door on `D` that takes the key, and is worth a walk of 3.
void lock(DrawnLevel& map) {
    const DoorId door = must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F,
                                                {.needs = has_key, .cost = 3.0F}));
    map.level.world().set_tile(static_cast<int>(map.at('D').x), 0, Tile::door);
    REQUIRE(map.level.set_open(door, false));
}

} // namespace

TEST_CASE("A hider goes through a locked door only with its key, and with time to open it") {
    DrawnLevel map({"S.HDX"}, "S");
    lock(map);
    HideSpotLearner learner{map.level,
                            VisibilityClassifier{map.level},
                            {.strategy = GENERATE(HideStrategy::smart, HideStrategy::classic)}};
    HideRequest<glm::vec2> request{map.at('H'), map.at('S'), 1.0F};
    request.abilities = can_climb;
    CHECK_FALSE(learner.choose(request));
    request.abilities = has_key;
    request.seconds_allowed = 5.1F;
    CHECK(learner.choose(request) == map.at('X'));
    request.seconds_allowed = 4.9F;
    CHECK_FALSE(learner.choose(request));
}

TEST_CASE("A hider and a picker take a ladder only if they can climb") {
    DrawnLevel map({"S.H#X"}, "SX");
    must(map.level.add_link(map.at('H'), map.at('X'), {.needs = can_climb}));
    const Abilities abilities = GENERATE(has_key, can_climb);
    HideSpotLearner learner{map.level, VisibilityClassifier{map.level}};
    const auto hide = learner.choose({.from = map.at('H'),
                                      .seeker_start = map.at('S'),
                                      .seeker_speed = 1.0F,
                                      .abilities = abilities});
    CHECK(hide.has_value() == (abilities == can_climb));
    SpotPicker picker{map.level};
    const auto spot = picker.around(map.at('H'), 9.0F, abilities).hidden_from(map.at('S')).best();
    CHECK(spot.has_value() == (abilities == can_climb));
}

TEST_CASE("In a race for a spot, each side passes the doors that it has the key to") {
    DrawnLevel map({"E.DX........A"}, "A");
    lock(map);
    SpotPicker picker{map.level};
    const auto wins = [&](char spot, Abilities own, Abilities enemy) {
        return picker.around(map.at('A'), 20.0F, own)
            .within(map.at(spot), 0.1F)
            .reached_before(map.at('E'), spot == 'X' ? 1.0F : 0.0F, 1.0F, enemy)
            .best()
            .has_value();
    };
    CHECK(wins('X', 0, 0));
    CHECK_FALSE(wins('X', 0, has_key));
    CHECK(wins('.', has_key, 0));
    CHECK_FALSE(wins('.', 0, 0));
}

} // namespace skulk::test
