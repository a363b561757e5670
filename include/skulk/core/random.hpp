#pragma once

#include <cstdint>

namespace skulk::detail {

/// Scrambles two numbers into one, by the finaliser of SplitMix64 (Steele, Lea and GraphSearch,
/// 2014).
constexpr std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
    std::uint64_t bits = first * 0x9E37'79B9'7F4A'7C15 + second + 1;
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EB;
    return bits ^ (bits >> 31U);
}

/// From 0 up to, but never, 1, and the same whenever it is asked for.
constexpr double lot_of(std::uint64_t seed, std::uint64_t index) {
    return static_cast<double>(mix(seed, index) >> 11U) * 0x1p-53;
}

/// Gives the same numbers on every toolchain, which the standard distributions do not.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : m_state{mix(seed, 0)} {}

    std::uint64_t next() { return mix(++m_state, 0); }

    /// From 0 to `count - 1`.
    std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(((next() >> 32U) * count) >> 32U);
    }

    /// From 0 up to, but never, 1.
    double fraction() { return lot_of(++m_state, 0); }

    void transfer(auto& archive) { archive(m_state); }

private:
    std::uint64_t m_state;
};

} // namespace skulk::detail
