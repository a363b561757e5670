#pragma once

#include <skulk/agents/candidate.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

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

/// Brings the best `count` to the front, in order. Only those who ask why pay for sorting.
inline std::span<const Candidate> leaders_of(std::vector<Candidate>& candidates,
                                             std::size_t count) {
    count = (std::min)(count, candidates.size());
    std::partial_sort(candidates.begin(), candidates.begin() + static_cast<std::ptrdiff_t>(count),
                      candidates.end(), ranks_above);
    return {candidates.data(), count};
}

} // namespace skulk::detail
