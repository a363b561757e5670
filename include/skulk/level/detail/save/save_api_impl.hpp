#pragma once

// A save is the place, the nodes if they matter, the core's record and then its snapshot.
//
// A core has a `Record`, which `record()` fills and `restored(record, match)` makes a core of. If
// going on exactly takes more than that, it has `transfer_snapshot`, and may `resume` without one.

#include <skulk/level/detail/bake/bake_job.hpp>
#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/level/detail/save/format_1.hpp>
#include <skulk/level/detail/save/level_record.hpp>
#include <skulk/level/detail/save/level_restore.hpp>
#include <skulk/level/detail/save/node_match.hpp>
#include <skulk/level/detail/save/place_record.hpp>
#include <skulk/level/detail/save/save_api.hpp>
#include <skulk/version.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace skulk::detail {

template <class Core>
concept HasSnapshot = requires(Core& core, Archive& archive) { core.transfer_snapshot(archive); };

inline Error other_place() {
    return {ErrorCode::other_level,
            "the save belongs to another level; load it onto a bake of the one it came from"};
}

/// The records of a save in any format. `graph` is null when there is no level yet.
inline Result<Archive> open_records(std::span<const std::byte> bytes, std::uint32_t kind,
                                    const Graph* graph, std::vector<std::byte>& migrated) {
    const Result<Contents> contents = open_envelope(bytes, kind);
    if (!contents) {
        return contents.error();
    }
    if (contents->format > 1) {
        return Archive{contents->bytes};
    }
    const Status status = Format1{contents->bytes, graph}.migrate(kind, migrated);
    return status ? Result<Archive>{Archive{migrated}} : status.error();
}

inline Result<LevelRecord> read_level(std::span<const std::byte> bytes, PlaceRecord& place) {
    std::vector<std::byte> migrated;
    Result<Archive> archive = open_records(bytes, LevelRecord::kind, nullptr, migrated);
    if (!archive) {
        return archive.error();
    }
    LevelRecord record;
    (*archive)(place, record);
    if (!archive->require(archive->is_at_end()) || !is_sound_level(record, place.baked_count)) {
        return fault_of(*archive);
    }
    return record;
}

template <class Core>
std::vector<std::byte> save_as_it_is(const Core& core) {
    using Record = typename Core::Record;
    const Graph& graph = core.graph();
    PlaceRecord place = place_of(graph);
    NodesRecord nodes = Record::has_node_values ? NodesRecord::of(graph) : NodesRecord{};
    Record record = core.record();
    std::uint32_t snapshot_release = HasSnapshot<Core> ? SKULK_VERSION : 0;
    Archive archive = begin_save(Record::kind);
    archive(place, nodes, record, snapshot_release);
    if constexpr (HasSnapshot<Core>) {
        archive.set_level(graph.node_count(), graph.revision());
        // Writing changes nothing.
        const_cast<Core&>(core).transfer_snapshot(archive);
    }
    return end_save(archive);
}

namespace api {

template <class Core>
std::vector<std::byte> save(const Core& core) {
    if constexpr (requires { core.is_behind(); }) {
        // A save cannot tell which changes its object has yet to hear of.
        if (core.is_behind()) {
            const auto copy = std::make_unique<Core>(core);
            copy->note_changes();
            return save_as_it_is(*copy);
        }
    }
    return save_as_it_is(core);
}

template <class Core>
Status load(Core& core, std::span<const std::byte> bytes) {
    using Record = typename Core::Record;
    const Graph& graph = core.graph();
    std::vector<std::byte> migrated;
    Result<Archive> archive = open_records(bytes, Record::kind, &graph, migrated);
    if (!archive) {
        return archive.error();
    }
    PlaceRecord place;
    NodesRecord nodes;
    Record record;
    std::uint32_t snapshot_release = 0;
    (*archive)(place, nodes, record, snapshot_release);
    if (!archive->is_intact()) {
        return fault_of(*archive);
    }
    if (!is_same_place(graph, place)) {
        return other_place();
    }
    const NodeMatch match =
        place.is_bake_of(graph) ? NodeMatch{graph, nodes} : NodeMatch{graph, nodes, place.frame};
    if constexpr (HasSnapshot<Core>) {
        if (snapshot_release == SKULK_VERSION && match.has_same_ids()) {
            Core exact = core.restored(record, match);
            archive->set_level(graph.node_count(), match.is_unchanged() ? graph.revision() : 0);
            exact.transfer_snapshot(*archive);
            if (archive->is_intact()) {
                core = std::move(exact);
                return {};
            }
        }
    }
    Core loaded = core.restored(record, match);
    if constexpr (requires { loaded.resume(record); }) {
        loaded.resume(record);
    }
    core = std::move(loaded);
    return {};
}

SKULK_BOUNDARY std::vector<std::byte> save_level(const Graph& graph) {
    PlaceRecord place = place_of(graph);
    LevelRecord record = LevelRecord::of(graph);
    Archive archive = begin_save(LevelRecord::kind);
    archive(place, record);
    return end_save(archive);
}

SKULK_BOUNDARY Status load_level(const std::shared_ptr<Graph>& graph,
                                 std::span<const std::byte> bytes) {
    PlaceRecord place;
    Result<LevelRecord> record = read_level(bytes, place);
    if (!record) {
        return record.error();
    }
    if (place.is_bake_of(*graph)) {
        return restore_level(*graph, *std::move(record));
    }
    if (!is_same_place(*graph, place)) {
        return other_place();
    }
    if (!record->passages.fits(graph->frame())) {
        return Error{ErrorCode::other_level, "a door or link of the save is too large for this "
                                             "bake's spacing; bake with the spacing that it had"};
    }
    restore_passages(*graph, record->passages);
    // The saved links and sight are those of the world before the patch.
    const auto job =
        std::make_unique<BakeJob>(graph, Point{-greatest_coordinate}, Point{greatest_coordinate});
    Budget budget{Budget::unlimited};
    job->run(budget);
    return job->result().status();
}

SKULK_BOUNDARY Result<std::shared_ptr<Graph>>
make_level(FunctionRef<std::unique_ptr<WorldAdapter>(Axis)> adapt, bool is_3d,
           std::span<const std::byte> bytes) {
    PlaceRecord place;
    Result<LevelRecord> record = read_level(bytes, place);
    if (!record) {
        return record.error();
    }
    const Axis up = record->config.frame.up;
    if ((up != Axis::none) != is_3d) {
        return Error{ErrorCode::other_level,
                     "one of the save and the world is 2D and the other 3D; bake this world"};
    }
    const auto graph = std::make_shared<Graph>(adapt(up), record->config);
    graph->append(record->points);
    graph->name_bake(place.bake_id, place.baked_count);
    const PassagesRecord passages = std::move(record->passages);
    graph->apply(delta_of(*std::move(record)));
    restore_passages(*graph, passages);
    return graph;
}

} // namespace api
} // namespace skulk::detail
