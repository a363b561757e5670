#pragma once

#include "console/screen.hpp"

#include <functional>
#include <string_view>

namespace console {

/// The colour for a value from 0 to 1.
using ColourScale = std::function<Colour(float)>;

/// The cell that shows `value`, clamped to 0..1: a patch of colour, or on a screen with no colour
/// one of ` .:;*%&`.
Cell shade(const Screen& screen, const ColourScale& scale, float value);

/// Draws `low`, a bar of 14 shades from 0 to 1 in brackets, and `high`, on one line. Returns the
/// point after it.
Point draw_legend(Screen& screen, Point start, const ColourScale& scale, std::string_view low,
                  std::string_view high);

} // namespace console
