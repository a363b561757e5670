#pragma once

#include <skulk/core/ids.hpp>

#include <cstdint>

namespace skulk {

/// Why a goal, spot or target was not chosen.
enum class Rejection : std::uint8_t {
    none,         ///< It was chosen.
    outscored,    ///< Nothing is known against it, but another was preferred.
    unreachable,  ///< There is no way there.
    too_far,      ///< The walk is too long.
    in_sight,     ///< Someone who must not see it does.
    out_of_sight, ///< Someone who must see it does not.
    taken,        ///< A friend has it.
    outside_zone, ///< It lies outside the ground that was allowed.
    blocked,      ///< The game could not get there.
    used_lately,  ///< It was chosen a short while ago.
    enemy_first,  ///< An enemy would be there as soon.
    outgunned,    ///< The threat there is too great for the support.
    filtered,     ///< It failed a test of the game's own.
};

constexpr const char* name(Rejection rejection) {
    switch (rejection) {
    case Rejection::none:
        return "chosen";
    case Rejection::outscored:
        return "outscored";
    case Rejection::unreachable:
        return "unreachable";
    case Rejection::too_far:
        return "too far";
    case Rejection::in_sight:
        return "in sight";
    case Rejection::out_of_sight:
        return "out of sight";
    case Rejection::taken:
        return "taken";
    case Rejection::outside_zone:
        return "outside the zone";
    case Rejection::blocked:
        return "blocked";
    case Rejection::used_lately:
        return "used lately";
    case Rejection::enemy_first:
        return "an enemy gets there first";
    case Rejection::outgunned:
        return "outgunned";
    case Rejection::filtered:
        return "filtered out";
    }
    return "unknown";
}

/// One of the places that a choice weighed.
struct Candidate {
    NodeId node{};
    /// Higher is better. Scores compare only within one choice.
    float score = 0.0F;
    Rejection rejection = Rejection::none;

    bool operator==(const Candidate&) const = default;
};

} // namespace skulk
