#pragma once

#include <skulk/core/function_ref.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/maps/looker.hpp>

#include <cstddef>

namespace skulk::detail {

inline constexpr std::size_t view_slices = 96;

namespace api {

/// Gives the feet, then where each of a fan of rays ends. False for a looker that sees nothing.
bool view_outline(const Graph& graph, const Looker<Point>& looker,
                  FunctionRef<void(const Point&)> add_corner);

/// Visits the nodes in a looker's view where it would see someone who stands, but not one who
/// crouches.
void for_each_in_low_cover(const Graph& graph, const Looker<Point>& looker,
                           FunctionRef<void(NodeId)> visit);

} // namespace api
} // namespace skulk::detail
