#pragma once

#include <cstdint>

namespace skulk::detail {

/// How many nodes see a node from beyond the sight range. Baked sight counts the rest exactly.
struct FarWatchers {
    std::uint32_t count = 0;
    /// 0 when the count is exact.
    std::uint32_t samples = 0;

    void transfer(auto& archive) { archive(count, samples); }
};

} // namespace skulk::detail
