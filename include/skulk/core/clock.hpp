#pragma once

#include <skulk/core/numbers.hpp>
#include <skulk/core/result.hpp>

#include <cstdint>

namespace skulk::detail {

/// Game time in nanoseconds. Whole numbers neither drift nor depend on the frame rate.
using Time = std::int64_t;

inline constexpr Time one_second = 1'000'000'000;
/// About 63 years, which leaves room to add and subtract times.
inline constexpr Time end_of_time = 2'000'000'000 * one_second;

constexpr Time to_time(double seconds) {
    return rounded<Time>(seconds * 1e9);
}

constexpr float to_seconds(Time time) {
    return static_cast<float>(static_cast<double>(time) * 1e-9);
}

/// Moves a clock on, unless the step is negative, not a number or passes the end of time.
inline Status advance_clock(Time& now, float seconds) {
    if (!is_between(seconds, 0.0, static_cast<double>(end_of_time - now) * 1e-9 - 1.0)) {
        return Error{ErrorCode::bad_value,
                     "cannot advance by " + to_text(seconds) +
                         " seconds; give 0 or more, and no more than 63 years in all"};
    }
    now += to_time(seconds);
    return {};
}

} // namespace skulk::detail
