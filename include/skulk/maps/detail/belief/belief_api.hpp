#pragma once

#include <skulk/core/settings.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/maps/belief_settings.hpp>
#include <skulk/maps/looker.hpp>

#include <memory>
#include <optional>

namespace skulk::detail {

class Belief;
template <>
inline constexpr bool is_saved<Belief> = true;

inline void limit(Ranges& ranges, BeliefSettings& settings) {
    ranges.positive("target_speed", settings.target_speed);
}

namespace api {

std::shared_ptr<Belief> make_belief(SharedGraph graph, const BeliefSettings& settings);
Status report_sighting(Belief& belief, const Point& feet, const Point& velocity);
Status report_noise(Belief& belief, const Point& position, float radius);
void clear(Belief& belief);
Status advance(Belief& belief, float seconds);
Status look(Belief& belief, const Looker<Point>& looker);
float at(const Belief& belief, NodeId node);
std::optional<NodeId> likeliest(const Belief& belief);
float certainty(const Belief& belief);

} // namespace api
} // namespace skulk::detail
