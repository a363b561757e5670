#pragma once

#include <cstdint>

namespace skulk {

enum class HideStrategy : std::uint8_t {
    /// Hides where a seeker is likely to look last, and corrects that by how real rounds went.
    smart,
    /// Tries both kinds of node, then hides at any node of the kind that has lasted longer.
    classic,
};

struct HideSettings {
    HideStrategy strategy = HideStrategy::smart;
    std::uint64_t seed = 0;
    /// From 0, which takes any spot that is out of sight, to 1. Classic ignores it.
    float skill = 1.0F;
};

} // namespace skulk
