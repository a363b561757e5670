#pragma once

#include <skulk/level/detail/graph/level_api.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace skulk::detail {

struct Paths;

namespace api {

std::shared_ptr<Paths> make_paths(SharedGraph graph);
std::optional<float> distance(Paths& paths, NodeId from, NodeId to);
void route(Paths& paths, NodeId from, NodeId to, std::vector<NodeId>& nodes);

} // namespace api
} // namespace skulk::detail
