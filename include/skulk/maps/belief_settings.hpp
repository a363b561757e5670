#pragma once

#include <skulk/level/passages.hpp>

#include <cstdint>

namespace skulk {

struct BeliefSettings {
    /// The target's top speed, in world units a second. Above 0. A sighting at a higher speed
    /// raises it until the next report.
    float target_speed = 0.0F;
    std::uint64_t seed = 0;
    /// Belief passes the shut doors and takes the links that these allow.
    Abilities target_abilities = 0;
};

} // namespace skulk
