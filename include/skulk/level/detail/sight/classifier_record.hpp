#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/level/detail/sight/classifier_api.hpp>
#include <skulk/level/detail/sight/far_watchers.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace skulk::detail {

struct ClassifierRecord {
    static constexpr std::uint32_t kind = save_tag("CLAS");
    static constexpr std::uint8_t version = 1;
    static constexpr bool has_node_values = true;

    ClassifierSettings settings;
    /// For each node that was walkable when it was counted: its watchers times 2^32, plus its id.
    std::vector<std::uint64_t> order;
    /// For each node.
    std::vector<FarWatchers> far_watchers;
    bool is_current = false;

    void transfer(Archive& archive) {
        archive(settings.share, settings.rule, settings.exact, order, far_watchers, is_current);
        archive.require_valid(settings);
        archive.require(std::is_sorted(order.begin(), order.end()));
    }
};

} // namespace skulk::detail
