#pragma once

#include <skulk/level/detail/save/level_record.hpp>
#include <skulk/level/detail/save/level_stamp.hpp>
#include <skulk/level/detail/save/save_api.hpp>

#include <utility>

namespace skulk::detail::api {

template <class Core>
std::vector<std::byte> save(const Core& core) {
    Archive archive = begin_save(Core::save_kind, core.graph());
    // Writing changes nothing.
    const_cast<Core&>(core).transfer(archive);
    return end_save(archive);
}

template <class Core>
Status load(Core& core, std::span<const std::byte> bytes) {
    Result<Archive> archive = open_save(bytes, Core::save_kind, core.graph());
    if (!archive) {
        return archive.error();
    }
    const std::shared_ptr<Core> loaded = clone(core);
    loaded->transfer(*archive);
    if (!archive->require(archive->is_at_end())) {
        return damaged_save();
    }
    core = std::move(*loaded);
    return {};
}

SKULK_BOUNDARY std::vector<std::byte> save_level(const Graph& graph) {
    return LevelRecord::write(graph);
}

SKULK_BOUNDARY Status load_level(const std::shared_ptr<Graph>& graph,
                                 std::span<const std::byte> bytes) {
    Result<LevelRecord> record = LevelRecord::read(bytes);
    return record ? record->restore(*graph) : record.error();
}

SKULK_BOUNDARY Result<std::shared_ptr<Graph>>
make_level(FunctionRef<std::unique_ptr<WorldAdapter>(Axis)> adapt, bool is_3d,
           std::span<const std::byte> bytes) {
    Result<LevelRecord> record = LevelRecord::read(bytes);
    if (!record) {
        return record.error();
    }
    const Axis up = record->config().frame.up;
    if ((up != Axis::none) != is_3d) {
        return Error{ErrorCode::other_level,
                     "one of the save and the world is 2D and the other 3D; bake this world"};
    }
    const auto graph = std::make_shared<Graph>(adapt(up), record->config());
    record->fill(*graph);
    return graph;
}

} // namespace skulk::detail::api
