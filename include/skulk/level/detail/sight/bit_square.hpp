#pragma once

#include <skulk/core/node_set.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace skulk::detail {

/// A bit for each pair of 64 things and 64 others.
using BitSquare = std::array<Mask, block_size>;

/// Swaps rows and columns, by swapping ever smaller quarters. The sizes are constants so that the
/// compiler vectorises the loops.
template <std::uint32_t Half = block_size / 2>
void transpose(BitSquare& rows) {
    constexpr Mask keep = whole_block / ((Mask{1} << Half) + 1);
    for (std::size_t first = 0; first < block_size; first += 2 * Half) {
        Mask* const upper = &rows[first];
        for (std::size_t row = 0; row < Half; ++row) {
            const Mask swapped = ((upper[row] >> Half) ^ upper[row + Half]) & keep;
            upper[row] ^= swapped << Half;
            upper[row + Half] ^= swapped;
        }
    }
    if constexpr (Half > 1) {
        transpose<Half / 2>(rows);
    }
}

} // namespace skulk::detail
