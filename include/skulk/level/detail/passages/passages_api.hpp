#pragma once

#include <skulk/core/function_ref.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/level/passages.hpp>

#include <optional>

namespace skulk::detail::api {

Result<DoorId> add_door(Graph& level, const Point& low, const Point& high,
                        const DoorSettings& settings);
Status set_open(Graph& level, DoorId door, bool is_open);
Status remove_door(Graph& level, DoorId door);
std::optional<bool> is_open(const Graph& level, DoorId door);
Result<LinkId> add_link(Graph& level, const Point& from, const Point& to,
                        const LinkSettings& settings);
Status remove_link(Graph& level, LinkId link);
Status set_cost(Graph& level, const Point& low, const Point& high, float factor);
float cost(const Graph& level, NodeId node);
/// Calls `visit(low, high, is_open)` for each door.
void for_each_door(const Graph& level, FunctionRef<void(const Point&, const Point&, bool)> visit);
/// Calls `visit(from, to, one_way)` for each of the game's links.
void for_each_game_link(const Graph& level,
                        FunctionRef<void(const Point&, const Point&, bool)> visit);

} // namespace skulk::detail::api
