#pragma once

#include <skulk/core/settings.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/maps/heat_settings.hpp>
#include <skulk/maps/looker.hpp>

#include <memory>
#include <optional>

namespace skulk::detail {

class Heat;
template <>
inline constexpr bool is_saved<Heat> = true;

inline void limit(Ranges& ranges, HeatSettings& settings) {
    ranges.positive("seconds_to_max", settings.seconds_to_max);
}

namespace api {

std::shared_ptr<Heat> make_heat(SharedGraph graph, const HeatSettings& settings);
Status advance(Heat& heat, float seconds);
Status look(Heat& heat, const Looker<Point>& looker);
void restart(Heat& heat);
float at(const Heat& heat, NodeId node);
float seconds_at_max(const Heat& heat, NodeId node);
std::optional<NodeId> hottest(const Heat& heat);

} // namespace api
} // namespace skulk::detail
