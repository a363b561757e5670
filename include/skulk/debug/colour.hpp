#pragma once

#include <skulk/core/numbers.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace skulk {

/// In sRGB.
struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;

    bool operator==(const Colour&) const = default;
};

/// The colour for a value from 0 to 1: navy, through grey, to yellow. It grows steadily lighter and
/// never sets red against green, so it reads with any colour blindness. NaN counts as 0.
inline Colour colour_of(float value) {
    constexpr std::array<Colour, 5> stops{
        {{0, 16, 72}, {32, 76, 140}, {124, 126, 132}, {200, 176, 92}, {255, 236, 60}}};
    const double share = detail::is_finite(value) ? std::clamp(value, 0.0F, 1.0F) : 0.0F;
    const double along = share * (stops.size() - 1);
    const std::size_t below = (std::min)(static_cast<std::size_t>(along), stops.size() - 2);
    const auto blend = [&](std::uint8_t Colour::* channel) {
        const double low = stops[below].*channel;
        const double high = stops[below + 1].*channel;
        return detail::rounded<std::uint8_t>(low +
                                             (high - low) * (along - static_cast<double>(below)));
    };
    return {blend(&Colour::red), blend(&Colour::green), blend(&Colour::blue)};
}

} // namespace skulk
