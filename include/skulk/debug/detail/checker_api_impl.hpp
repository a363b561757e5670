#pragma once

#include <skulk/debug/detail/checker_api.hpp>
#include <skulk/debug/detail/world_checks.hpp>

namespace skulk::detail::api {

SKULK_BOUNDARY WorldReport<Point> check_world(const Graph& graph, std::span<const Point> characters,
                                              std::uint64_t max_queries, bool has_batches) {
    return run_checks(graph, characters, max_queries, has_batches);
}

} // namespace skulk::detail::api
