#pragma once

#include <skulk/agents/morale.hpp>
#include <skulk/agents/weapon.hpp>
#include <skulk/maps/influence_settings.hpp>

namespace skulk {

struct TacticsSettings {
    /// A target out of reach is worth attacking when support is at least this many times the
    /// threat there. 0 or more.
    float attack_ratio = 0.8F;
    /// How much longer a step counts where threat is all there is. From 0, which takes the shortest
    /// path, to 14.
    float caution = 1.0F;
    /// Beyond its reach, a group's threat or support fades out over the ground that it walks in
    /// this many seconds, or turns. 0 or more.
    float lookahead_seconds = 3.0F;
    MoraleSettings morale = {};
    AmmunitionGuess ammunition_guess = {};
    /// For each of the two maps, threat and support.
    InfluenceSettings maps = {};
};

} // namespace skulk
