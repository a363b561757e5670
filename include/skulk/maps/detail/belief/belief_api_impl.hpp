#pragma once

#include <skulk/maps/detail/belief/belief.hpp>
#include <skulk/maps/detail/belief/belief_api.hpp>

#include <utility>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<Belief> make_belief(SharedGraph graph,
                                                   const BeliefSettings& settings) {
    return std::make_shared<Belief>(std::move(graph), settings);
}

SKULK_BOUNDARY Status report_sighting(Belief& belief, const Point& feet, const Point& velocity) {
    return belief.report_sighting(feet, velocity).status();
}

SKULK_BOUNDARY Status report_noise(Belief& belief, const Point& position, float radius) {
    return belief.report_noise(position, radius).status();
}

SKULK_BOUNDARY void clear(Belief& belief) {
    belief.clear();
}

SKULK_BOUNDARY Status advance(Belief& belief, float seconds) {
    return belief.advance(seconds);
}

SKULK_BOUNDARY Status look(Belief& belief, const Looker<Point>& looker) {
    return belief.look(view_of(belief.graph(), looker));
}

SKULK_BOUNDARY float at(const Belief& belief, NodeId node) {
    return belief.graph().expect(node) ? belief.at(node) : 0.0F;
}

SKULK_BOUNDARY std::optional<NodeId> likeliest(const Belief& belief) {
    return belief.likeliest();
}

SKULK_BOUNDARY float certainty(const Belief& belief) {
    return belief.certainty();
}

} // namespace skulk::detail::api
