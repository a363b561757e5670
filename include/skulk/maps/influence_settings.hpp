#pragma once

#include <skulk/level/passages.hpp>
#include <skulk/world/concepts.hpp>

#include <cstdint>

namespace skulk {

/// Names a source in its own map. An id that was removed is never given out again.
enum class SourceId : std::uint64_t {};

/// The share of its strength that a source has at `t`, which is distance over range.
enum class Falloff : std::uint8_t {
    linear, ///< 1 - t
    gentle, ///< 1 - t * t
    steep,  ///< (1 - t) * (1 - t)
    none,   ///< 1, as far as the range
};

enum class Spread : std::uint8_t {
    walking,      ///< By the walk from the source: round walls, and one way along one-way links.
    line_of_fire, ///< By the straight line to whatever the source sees.
};

template <WorldPosition Position>
struct InfluenceSource {
    /// Distances are measured from the node that this belongs to.
    Position position = Position{0};
    /// The value at the source. From 0 to 1,000,000.
    float strength = 1.0F;
    /// World units. Above 0, and at most 10,000 spacings or, by line of fire, the sight range.
    float range = 0.0F;
    Falloff falloff = Falloff::linear;
    Spread spread = Spread::walking;
    /// By walking, it passes the shut doors and the links that a character with these could.
    Abilities abilities = 0;
};

struct InfluenceSettings {
    /// The most memory kept for walks already measured, which make a move onto trodden ground
    /// several times cheaper. Values do not depend on it. At most 1 GiB.
    std::uint32_t cache_bytes = 16U << 20U;
};

} // namespace skulk
