#pragma once

#include <skulk/core/function_ref.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/level/passages.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace skulk::detail {

struct Paths;

namespace api {

std::shared_ptr<Paths> make_paths(SharedGraph graph, Abilities abilities);
void set_abilities(Paths& paths, Abilities abilities);
std::optional<float> distance(Paths& paths, NodeId from, NodeId to);
void route(Paths& paths, NodeId from, NodeId to, std::vector<NodeId>& nodes);
void corners(Paths& paths, const Point& from, const Point& to, FunctionRef<void(const Point&)> add);

} // namespace api
} // namespace skulk::detail
