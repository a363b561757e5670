#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/level/classifier_settings.hpp>
#include <skulk/level/passages.hpp>
#include <skulk/world/concepts.hpp>

#include <cstdint>
#include <optional>

namespace skulk {

/// What the hider knows as a round begins.
template <WorldPosition Position>
struct HideRequest {
    /// Where the hider's feet are.
    Position from = Position{0};
    Position seeker_start = Position{0};
    /// World units a second. Above 0.
    float seeker_speed = 0.0F;
    /// The time that the hider has to get there: 0 or more, and unlimited when left out.
    std::optional<float> seconds_allowed = std::nullopt;
    /// The hider's own, which is the seeker's when left out.
    std::optional<float> speed = std::nullopt;
    /// The hider's own, for the shut doors and links on its way.
    Abilities abilities = 0;
};

enum class Hider : std::uint8_t { self, opponent };

/// How a round ended.
template <WorldPosition Position>
struct HideRecord {
    /// Where the hider was.
    Position position = Position{0};
    Position seeker_start = Position{0};
    /// From the start of the search until the hider was found or the round ended. 0 or more.
    float seconds = 0.0F;
    bool found = true;
    Hider hider = Hider::self;
};

/// A record as the learner keeps it.
struct HideSpot {
    /// The node nearest the hider.
    NodeId node{};
    /// The node's kind at the time.
    NodeKind kind = NodeKind::open;
    NodeId seeker_start{};
    float seconds = 0.0F;
    bool found = true;
    Hider hider = Hider::self;

    bool operator==(const HideSpot&) const = default;
};

} // namespace skulk
