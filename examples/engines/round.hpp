#pragma once

#include <skulk/agents/search_party.hpp>

#include <glm/geometric.hpp>

#include <concepts>

namespace engines {

inline constexpr float frame_seconds = 1.0F / 30.0F;
inline constexpr float seeker_speed = 4.0F;

/// A character that the engine moves. `obey` takes one frame.
template <class Body, class Position>
concept Character = requires(Body& body, const skulk::Order<Position>& order) {
    { body.position() } -> std::same_as<Position>;
    body.obey(order);
};

struct Outcome {
    float seconds = 0.0F;
    bool found = false;
};

/// A hider crouches, in a world where that makes a difference.
template <skulk::GameWorld World, class Position = typename World::Position>
bool sees_hider(const World& world, Position seeker, Position hider) {
    if constexpr (skulk::AnswersCrouchedSight<World>) {
        return world.sees_crouched(seeker, hider);
    } else {
        return world.line_of_sight(seeker, hider);
    }
}

/// One seeker, who sees all round, looks for a hider who keeps still.
template <skulk::GameWorld World, class Position = typename World::Position>
Outcome play_round(const skulk::Level<World>& level, const skulk::PartySettings& settings,
                   Character<Position> auto& body, Position hider, float seconds_allowed) {
    skulk::SearchParty party{level, settings};
    const skulk::SeekerId seeker = *party.add({.speed = seeker_speed});
    Outcome outcome;
    for (; outcome.seconds < seconds_allowed; outcome.seconds += frame_seconds) {
        const Position feet = body.position();
        const float distance = glm::distance(feet, hider);
        if (distance < 0.1F ||
            (distance <= level.sight_range() && sees_hider(level.world(), feet, hider))) {
            outcome.found = true;
            break;
        }
        party.advance(frame_seconds);
        body.obey(party.update(seeker, {.position = feet}));
    }
    return outcome;
}

} // namespace engines
