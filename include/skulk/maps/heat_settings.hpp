#pragma once

#include <cstdint>

namespace skulk {

struct HeatSettings {
    /// Seconds that an unseen node takes to go from 0 to full heat. Above 0.
    float seconds_to_max = 10.0F;
    /// Cools whatever the nearest node's baked sight holds, and casts no rays. It is faster, but
    /// it misses smoke and may cool a node that is just round a corner. It has no effect on a level
    /// that was baked with `estimate_sight`.
    bool trust_baked_sight = false;
    /// Sets each node's starting heat, which is within 0.0001 of 0.
    std::uint64_t seed = 0;
};

} // namespace skulk
