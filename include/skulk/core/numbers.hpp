#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <type_traits>

namespace skulk::detail {

template <std::floating_point Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <std::floating_point Real>
BitsOf<Real> bits_of(Real value) {
    BitsOf<Real> bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

/// False for NaN and infinity, under fast math too.
inline bool is_finite(double value) {
    constexpr std::uint64_t exponent = 0x7FF0'0000'0000'0000;
    // Volatile, or fast math sees through the copy and drops the test.
    const volatile std::uint64_t bits = bits_of(value);
    return (bits & exponent) != exponent;
}

inline bool is_between(double value, double low, double high) {
    return is_finite(value) && value >= low && value <= high;
}

/// Halves round up. Unlike `std::lround` it is inlined. `value` must fit.
template <std::integral Whole>
constexpr Whole rounded(double value) {
    const double raised = value + 0.5;
    const auto whole = static_cast<std::int64_t>(raised);
    return static_cast<Whole>(static_cast<double>(whole) > raised ? whole - 1 : whole);
}

/// A number for a message.
inline std::string to_text(double value) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.7g", value);
    return text.data();
}

} // namespace skulk::detail
