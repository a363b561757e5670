// Hide and seek on a game's own graph, with a ford, a one-way drop and a gate.
//
//      0 --- 1 --- 2 --- 3        1-5 is the ford, five times as slow as a road
//      |     ~           v        3-7 is the drop
//      4 --- 5 --- 6 --- 7        6 is the gate
//                        |
//                  9 --- 8        a yard behind a wall

#include "claims.hpp"
#include "round.hpp"
#include "waypoint_world.hpp"

#include <skulk/level/path_finder.hpp>

#include <cmath>
#include <optional>

namespace {

using skulk::NodeId;

Town make_town() {
    Town town;
    town.places = {{{0, 0}, {{1}, {4}}},  {{4, 0}, {{0}, {2}, {5, 5.0F}}},
                   {{8, 0}, {{1}, {3}}},  {{12, 0}, {{2}, {7}}},
                   {{0, 4}, {{0}, {5}}},  {{4, 4}, {{4}, {6}, {1, 5.0F}}},
                   {{8, 4}, {{5}, {7}}},  {{12, 4}, {{6}, {8}}},
                   {{12, 8}, {{7}, {9}}}, {{8, 8}, {{8}}}};
    town.walls = {{{5, 2}, {11, 2}}, {{-2, 6}, {11, 6}}};
    return town;
}

struct Stroller {
    glm::vec2 feet{0.0F};

    glm::vec2 position() const { return feet; }

    void obey(const skulk::Order<glm::vec2>& order) {
        const float step = engines::seeker_speed * engines::frame_seconds;
        const float distance = glm::distance(feet, order.walk_to);
        feet = distance <= step ? order.walk_to : feet + (order.walk_to - feet) * (step / distance);
    }
};

} // namespace

int main() {
    Town town = make_town();
    skulk::Level level = engines::must(bake_town(town));
    skulk::PathFinder paths{level};
    const auto is_walk_of = [&](float length, std::uint32_t from, std::uint32_t to) {
        return std::abs(paths.distance(NodeId{from}, NodeId{to}).value_or(0.0F) - length) < 0.1F;
    };

    engines::Claims claims;
    claims.state_adapter_is_sound(level);
    claims.state(is_walk_of(12.0F, 1, 5), "the way round is shorter than the ford");
    claims.state(is_walk_of(4.0F, 3, 7) && is_walk_of(28.0F, 7, 3), "the drop leads one way");

    for (const auto strategy : {skulk::SearchStrategy::smart, skulk::SearchStrategy::classic}) {
        Stroller seeker{town.places[0].position};
        const engines::Outcome outcome = engines::play_round(level, {.strategy = strategy}, seeker,
                                                             town.places[9].position, 60.0F);
        claims.state(outcome.found, fmt::format("a seeker finds the hider in the yard in {:.1f} s",
                                                outcome.seconds));
    }

    Town::Place& gate = town.places[6];
    gate.is_shut = true;
    level.refresh(gate.position - 0.5F, gate.position + 0.5F);
    claims.state(is_walk_of(20.0F, 0, 8) && !paths.distance(NodeId{8}, NodeId{0}),
                 "with the gate shut there is a way to the yard and none back");
    return claims.exit_code();
}
