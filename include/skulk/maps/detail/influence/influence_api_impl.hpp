#pragma once

#include <skulk/maps/detail/influence/influence.hpp>
#include <skulk/maps/detail/influence/influence_api.hpp>

#include <utility>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<Influence> make_influence(SharedGraph graph,
                                                         const InfluenceSettings& settings) {
    return std::make_shared<Influence>(std::move(graph), settings);
}

SKULK_BOUNDARY Result<SourceId> add(Influence& map, const InfluenceSource<Point>& source) {
    return map.add(source);
}

SKULK_BOUNDARY Status move(Influence& map, SourceId id, const Point& position) {
    return map.move(id, position);
}

SKULK_BOUNDARY Status change(Influence& map, SourceId id, const InfluenceSource<Point>& source) {
    return map.change(id, source);
}

SKULK_BOUNDARY Status remove(Influence& map, SourceId id) {
    return map.remove(id);
}

SKULK_BOUNDARY std::uint32_t source_count(const Influence& map) {
    return map.source_count();
}

SKULK_BOUNDARY float at(const Influence& map, NodeId node) {
    return map.graph().expect(node) ? to_strength(map.values()[index_of(node)]) : 0.0F;
}

} // namespace skulk::detail::api
