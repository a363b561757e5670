#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/core/top_k.hpp>

#include <cstddef>
#include <span>

namespace skulk::detail {

/// The chosen one comes first, then the highest score, then the lowest id.
constexpr bool ranks_above(const Candidate& first, const Candidate& second) {
    if ((first.rejection == Rejection::none) != (second.rejection == Rejection::none)) {
        return first.rejection == Rejection::none;
    }
    if (first.score != second.score) {
        return first.score > second.score;
    }
    return first.node != second.node ? first.node < second.node
                                     : first.rejection < second.rejection;
}

/// How many candidates a choice keeps, unless the game asks for more.
inline constexpr std::size_t most_candidates = 8;

using Shortlist = TopK<Candidate, ranks_above>;

/// The best `count`, in order, held in `list`. Only those who ask why pay for it.
inline std::span<const Candidate> leaders_of(std::span<const Candidate> candidates,
                                             std::size_t count, Shortlist& list) {
    list.restart(count);
    for (const Candidate& candidate : candidates) {
        list.offer(candidate);
    }
    return list.sort();
}

} // namespace skulk::detail
