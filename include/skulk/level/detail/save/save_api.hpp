#pragma once

#include <skulk/core/function_ref.hpp>
#include <skulk/level/detail/graph/level_api.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace skulk::detail::api {

// Templates, so that a game compiles the saving only of what it saves.
template <class Core>
std::vector<std::byte> save(const Core& core);
template <class Core>
Status load(Core& core, std::span<const std::byte> bytes);

std::vector<std::byte> save_level(const Graph& graph);
Status load_level(const std::shared_ptr<Graph>& graph, std::span<const std::byte> bytes);
/// `adapt(up)` gives the world, once the save has said which way is up.
Result<std::shared_ptr<Graph>> make_level(FunctionRef<std::unique_ptr<WorldAdapter>(Axis)> adapt,
                                          bool is_3d, std::span<const std::byte> bytes);

} // namespace skulk::detail::api
