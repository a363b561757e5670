#pragma once

// What a game adds to a baked level: doors, and links such as ladders.

#include <cstdint>
#include <optional>

namespace skulk {

/// Bits that the game names: a key, hands, climbing. A character has all that a passage needs, or
/// does not pass.
using Abilities = std::uint32_t;

/// An id that was removed is never given out again.
enum class DoorId : std::uint32_t {};
enum class LinkId : std::uint32_t {};

struct DoorSettings {
    /// What it takes to open it. With nothing, anyone can.
    Abilities needs = 0;
    /// The walk that opening it is worth, in world units: up to 1,000 spacings, and 2 when left
    /// out.
    std::optional<float> cost = std::nullopt;
    /// The further walk that it is worth to a sound while it is shut: up to 1,000 spacings, and 4
    /// when left out.
    std::optional<float> muffling = std::nullopt;
    /// False for glass or bars.
    bool blocks_sight = true;
};

struct LinkSettings {
    Abilities needs = 0;
    /// The walk that taking it is worth, in world units: above 0 and up to 1,000 spacings. Left
    /// out, it is the link's length.
    std::optional<float> cost = std::nullopt;
    bool one_way = false;
};

} // namespace skulk
