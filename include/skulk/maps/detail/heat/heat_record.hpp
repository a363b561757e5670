#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/maps/detail/heat/heat_api.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace skulk::detail {

inline void transfer(Archive& archive, HeatSettings& settings) {
    archive(settings.seconds_to_max, settings.trust_baked_sight, settings.seed);
    archive.require_valid(settings);
}

struct HeatRecord {
    static constexpr std::uint32_t kind = save_tag("HEAT");
    static constexpr std::uint8_t version = 1;
    static constexpr bool has_node_values = true;

    HeatSettings settings;
    /// How often it has been restarted.
    std::uint64_t round = 0;
    Time now = 0;
    Time round_start = 0;
    /// For each node.
    std::vector<Time> last_seen;

    void transfer(Archive& archive) {
        archive(settings, round, now, round_start, last_seen);
        archive.require(0 <= round_start && round_start <= now && now <= end_of_time &&
                        all_between(last_seen, -end_of_time, 2 * end_of_time));
    }
};

} // namespace skulk::detail
