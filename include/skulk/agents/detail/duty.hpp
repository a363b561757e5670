#pragma once

#include <skulk/agents/order.hpp>

#include <cstdint>

namespace skulk::detail {

/// What a seeker is about, most urgent first. One that has nothing to do falls back on the next.
enum class Duty : std::uint8_t {
    chase,
    investigate,
    /// Checks what has not been seen since the alarm, nearest to it first.
    comb,
    /// Checks what has not been seen this round.
    sweep,
    patrol,
};

constexpr Reason reason_for(Duty duty) {
    switch (duty) {
    case Duty::chase:
        return Reason::chase;
    case Duty::investigate:
        return Reason::investigate;
    case Duty::comb:
    case Duty::sweep:
        return Reason::sweep;
    case Duty::patrol:
        break;
    }
    return Reason::patrol;
}

/// On a fresh trail a seeker does not pause, and keeps rethinking as it walks.
constexpr bool is_urgent(Duty duty) {
    return duty <= Duty::investigate;
}

} // namespace skulk::detail
