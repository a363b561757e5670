#pragma once

#include "hide_and_seek/arena.hpp"
#include "hide_and_seek/body.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/agents/search_party.hpp>

#include <cstdint>

namespace hide_and_seek {

using Learner = skulk::HideSpotLearner<skulk::GridWorld>;

/// How the AI plays.
struct Temper {
    bool is_classic = false;
    float skill = 1.0F;
};

inline skulk::PartySettings party_settings(Temper temper, std::uint64_t seed) {
    return {.strategy =
                temper.is_classic ? skulk::SearchStrategy::classic : skulk::SearchStrategy::smart,
            .seed = seed,
            .skill = temper.skill,
            .heat = {.seconds_to_max = 20.0F}};
}

inline Learner make_learner(Arena& arena, Temper temper) {
    return {
        arena.level,
        arena.classifier,
        {.strategy = temper.is_classic ? skulk::HideStrategy::classic : skulk::HideStrategy::smart,
         .seed = arena.random(),
         .skill = temper.skill}};
}

/// Gives a new party the habits of the opponent whose hides `learner` has on record.
inline void teach_habits(Party& party, const Arena& arena, const Learner& learner) {
    for (const skulk::HideSpot& spot : learner.spots()) {
        if (spot.found && spot.hider == skulk::Hider::opponent) {
            party.report_found(arena.level.position(spot.node));
        }
    }
}

} // namespace hide_and_seek
