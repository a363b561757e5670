#pragma once

#include <skulk/maps/detail/heat/heat.hpp>
#include <skulk/maps/detail/heat/heat_api.hpp>

#include <utility>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<Heat> make_heat(SharedGraph graph, const HeatSettings& settings) {
    return std::make_shared<Heat>(std::move(graph), settings);
}

SKULK_BOUNDARY Status advance(Heat& heat, float seconds) {
    return heat.advance(seconds);
}

SKULK_BOUNDARY Status look(Heat& heat, const Looker<Point>& looker) {
    return heat.look(view_of(heat.graph(), looker));
}

SKULK_BOUNDARY void restart(Heat& heat) {
    heat.restart();
}

SKULK_BOUNDARY float at(const Heat& heat, NodeId node) {
    return heat.graph().expect(node) ? heat.at(node) : 0.0F;
}

SKULK_BOUNDARY float seconds_at_max(const Heat& heat, NodeId node) {
    return heat.graph().expect(node) ? heat.seconds_at_max(node) : 0.0F;
}

SKULK_BOUNDARY std::optional<NodeId> hottest(const Heat& heat) {
    return heat.hottest();
}

} // namespace skulk::detail::api
