#pragma once

#include <skulk/agents/order.hpp>

#include <cstdint>

namespace skulk::detail {

/// What a seeker is about, most urgent first. One that has nothing to do falls back on the next.
enum class SearchMode : std::uint8_t {
    chase,
    investigate,
    /// Checks what has not been seen since the alarm, nearest to it first.
    comb,
    /// Checks what has not been seen this round.
    sweep,
    patrol,
};

constexpr Reason reason_for(SearchMode duty) {
    switch (duty) {
    case SearchMode::chase:
        return Reason::chase;
    case SearchMode::investigate:
        return Reason::investigate;
    case SearchMode::comb:
    case SearchMode::sweep:
        return Reason::sweep;
    case SearchMode::patrol:
        break;
    }
    return Reason::patrol;
}

/// On a fresh trail a seeker does not pause, and keeps rethinking as it walks.
constexpr bool is_urgent(SearchMode duty) {
    return duty <= SearchMode::investigate;
}

} // namespace skulk::detail
