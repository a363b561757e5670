#pragma once

#include <skulk/world/concepts.hpp>

#include <optional>

namespace skulk {

/// Somebody looking, this frame.
template <WorldPosition Position>
struct Looker {
    /// Where the feet are.
    Position position = Position{0};
    /// A direction of any length; only its part along the ground counts.
    Position facing = Position{0};
    /// The whole width of the view, from 1 to 360. Below 360 it needs a `facing`.
    float cone_degrees = 360.0F;
    /// World units, up to the level's sight range, which it is when left out.
    std::optional<float> range = std::nullopt;
};

} // namespace skulk
