#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/nearest.hpp>
#include <skulk/level/detail/save/envelope.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

/// Opens every save: which bake it belongs to, and what refreshes had made of it.
struct LevelStamp {
    std::uint64_t bake_id = 0;
    std::uint64_t state_hash = 0;
    std::uint32_t baked_count = 0;
    std::vector<Point> added_points;

    static LevelStamp of(const Graph& graph) {
        const auto added = graph.nodes().points().subspan(graph.baked_count());
        return {graph.bake_id(), graph.state_hash(), graph.baked_count(),
                std::vector<Point>(added.begin(), added.end())};
    }

    Status fits(const Graph& graph) const {
        if (bake_id != graph.bake_id() || baked_count != graph.baked_count()) {
            return Error{ErrorCode::other_level, "the save belongs to another level, or another "
                                                 "bake of it; load it onto the one it came from"};
        }
        return {};
    }

    /// Finds the added nodes in `graph` by their positions.
    NodeMatch match_with(const Graph& graph) const {
        NodeMatch match{.baked_count = baked_count, .added = {}, .revision = graph.revision()};
        bool are_ids_equal = true;
        for (const Point& point : added_points) {
            const NodeId own_id{baked_count + static_cast<std::uint32_t>(match.added.size())};
            match.added.push_back(find(graph, point));
            are_ids_equal = are_ids_equal && match.added.back().nearest == own_id;
        }
        if (!are_ids_equal || state_hash != graph.state_hash()) {
            match.revision = 0;
        }
        return match;
    }

    void transfer(auto& archive) { archive(bake_id, state_hash, baked_count, added_points); }

private:
    NodeMatch::Added find(const Graph& graph, const Point& point) const {
        std::optional<NodeId> same;
        const Layers layers = graph.frame().layers_near(point.z, graph.spacing());
        graph.for_each_in(graph.frame().column(point), layers, [&](NodeId node) {
            if (index_of(node) >= baked_count &&
                graph.frame().is_same_place(graph.point(node), point)) {
                same = node;
            }
        });
        if (same) {
            return {*same, true};
        }
        const auto any = [](NodeId /*node*/) { return true; };
        return {nearest_accepted(graph, point, 1, any).value_or(NodeId{}), false};
    }
};

inline Archive begin_save(std::uint32_t kind, const Graph& graph) {
    Archive archive = begin_save(kind);
    LevelStamp stamp = LevelStamp::of(graph);
    archive(stamp);
    archive.match_nodes({.baked_count = 0, .added = {}, .revision = graph.revision()});
    return archive;
}

/// An archive that reads nodes as those of `graph`.
inline Result<Archive> open_save(std::span<const std::byte> bytes, std::uint32_t kind,
                                 const Graph& graph) {
    Result<Archive> archive = open_save(bytes, kind);
    if (!archive) {
        return archive;
    }
    LevelStamp stamp;
    (*archive)(stamp);
    if (!archive->is_intact()) {
        return damaged_save();
    }
    if (const Status fit = stamp.fits(graph); !fit) {
        return fit.error();
    }
    archive->match_nodes(stamp.match_with(graph));
    return archive;
}

} // namespace skulk::detail
