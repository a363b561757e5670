#pragma once

#include <skulk/debug/colour.hpp>

#include <span>
#include <string_view>

namespace skulk {

/// All that an engine needs for skulk to draw through it. Positions are the game's own and lie on
/// the floor, so a 3D sink may want to lift them a little. `size` is a width in world units.
template <class Sink, class Position>
concept DrawSink = requires(Sink& sink, Position at, float size, Colour colour) {
    sink.point(at, size, colour);
    sink.line(at, at, colour);
};

/// Optional. `label(at, text)` writes the scores of candidates. The text lasts only for the call.
template <class Sink, class Position>
concept DrawsLabels =
    requires(Sink& sink, Position at, std::string_view text) { sink.label(at, text); };

/// Optional. `fan(corners, colour)` tints the triangles that spread from the first corner. A sink
/// without it gets view cones as outlines.
template <class Sink, class Position>
concept DrawsFans = requires(Sink& sink, std::span<const Position> corners, Colour colour) {
    sink.fan(corners, colour);
};

/// For what is drawn over a map. None of these is in the scale of `colour_of`.
namespace ink {
inline constexpr Colour plain{255, 255, 255};
inline constexpr Colour faint{110, 120, 140};
inline constexpr Colour view{130, 225, 255};
inline constexpr Colour accent{255, 92, 170};
} // namespace ink

} // namespace skulk
