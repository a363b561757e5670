#pragma once

#include <skulk/agents/order.hpp>
#include <skulk/agents/search_settings.hpp>

#include <cstdint>

namespace skulk::detail {

/// What a seeker is about, most urgent first. One that has nothing to do falls back on the next.
/// Saves hold these numbers.
enum class SearchMode : std::uint8_t {
    chase,
    investigate,
    /// Checks what has not been seen since the alarm, nearest to it first.
    comb,
    /// Checks what has not been seen this round.
    sweep,
    patrol,
    /// The classic strategy's only mode. It wants nothing seen but its goal.
    hottest,
};

constexpr SearchMode first_routine(const PartySettings& settings) {
    return settings.strategy == SearchStrategy::classic ? SearchMode::hottest : SearchMode::sweep;
}

constexpr Reason reason_for(SearchMode mode) {
    switch (mode) {
    case SearchMode::chase:
        return Reason::chase;
    case SearchMode::investigate:
        return Reason::investigate;
    case SearchMode::comb:
    case SearchMode::sweep:
        return Reason::sweep;
    case SearchMode::patrol:
        return Reason::patrol;
    case SearchMode::hottest:
        break;
    }
    return Reason::hottest;
}

/// On a fresh trail a seeker does not pause, and keeps rethinking as it walks.
constexpr bool is_urgent(SearchMode mode) {
    return mode <= SearchMode::investigate;
}

} // namespace skulk::detail
