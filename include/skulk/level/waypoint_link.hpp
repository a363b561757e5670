#pragma once

#include <cstdint>
#include <optional>

namespace skulk {

struct WaypointLink {
    /// Places in the list of waypoints.
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    /// What walking it counts as, in world units. Above 0. Left out, it is the link's length.
    std::optional<float> cost = std::nullopt;
    bool one_way = false;
};

} // namespace skulk
