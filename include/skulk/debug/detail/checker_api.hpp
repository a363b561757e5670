#pragma once

#include <skulk/debug/world_fault.hpp>
#include <skulk/level/detail/graph/level_api.hpp>

#include <cstdint>
#include <span>

namespace skulk::detail::api {

WorldReport<Point> check_world(const Graph& graph, std::span<const Point> characters,
                               std::uint64_t max_queries, bool has_batches);

} // namespace skulk::detail::api
