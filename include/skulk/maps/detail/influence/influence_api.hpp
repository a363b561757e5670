#pragma once

#include <skulk/core/settings.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/maps/influence_settings.hpp>

#include <cstdint>
#include <memory>

namespace skulk::detail {

class Influence;
template <>
inline constexpr bool is_saved<Influence> = true;

inline void limit(Ranges& ranges, InfluenceSettings& settings) {
    ranges.within("cache_bytes", settings.cache_bytes, 0, 1U << 30U);
}

namespace api {

std::shared_ptr<Influence> make_influence(SharedGraph graph, const InfluenceSettings& settings);
Result<SourceId> add(Influence& map, const InfluenceSource<Point>& source);
Status move(Influence& map, SourceId id, const Point& position);
Status change(Influence& map, SourceId id, const InfluenceSource<Point>& source);
Status remove(Influence& map, SourceId id);
std::uint32_t source_count(const Influence& map);
float at(const Influence& map, NodeId node);

} // namespace api
} // namespace skulk::detail
