#pragma once

// Puts a saved level back into a running one.

#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/level/detail/save/level_record.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Pages in which each node has the row that it was saved with, after `rewrite(row)`.
template <class Item, std::invocable<std::vector<Item>&> Rewrite>
std::vector<Page<Item>> repaged(const std::vector<Page<Item>>& pages,
                                const std::vector<std::optional<NodeId>>& saved_as,
                                Rewrite rewrite) {
    std::vector<Page<Item>> result;
    result.reserve(saved_as.size() / block_size);
    std::vector<Item> row;
    for (std::uint32_t block = 0; block < saved_as.size() / block_size; ++block) {
        result.push_back(make_page<Item>(block, [&](NodeId node, Page<Item>& page) {
            if (const std::optional<NodeId> saved = saved_as[index_of(node)]) {
                row.assign(row_of(pages, *saved).begin(), row_of(pages, *saved).end());
                rewrite(row);
                page.add(row);
            }
        }));
    }
    return result;
}

/// Gives the nodes that were added after the bake the ids in `ids`.
inline void renumber(LevelRecord& level, std::uint32_t baked_count, const std::vector<NodeId>& ids,
                     std::uint32_t block_count) {
    const auto id_of = [&](NodeId saved) {
        return index_of(saved) < baked_count ? saved : ids[index_of(saved) - baked_count];
    };
    std::vector<std::optional<NodeId>> saved_as(std::size_t{block_count} * block_size);
    NodeSet walkable;
    walkable.grow(block_count * block_size);
    for (std::uint32_t saved = 0; saved < level.points.size(); ++saved) {
        const NodeId node = id_of(NodeId{saved});
        saved_as[index_of(node)] = NodeId{saved};
        walkable.assign(node, level.is_walkable(NodeId{saved}));
    }
    level.walkable = std::move(walkable);

    level.links = repaged(level.links, saved_as, [&](std::vector<Link>& row) {
        for (Link& link : row) {
            link.other = id_of(link.other);
        }
        std::sort(row.begin(), row.end());
    });
    level.sight = repaged(level.sight, saved_as, [&](std::vector<Patch>& row) {
        std::vector<NodeId> tail;
        for (; !row.empty() && row.back().block() >= baked_count / block_size; row.pop_back()) {
            for_each_node(row.back().block(), row.back().mask(),
                          [&](NodeId saved) { tail.push_back(id_of(saved)); });
        }
        std::sort(tail.begin(), tail.end());
        for (const NodeId node : tail) {
            append_node(row, node);
        }
    });
}

inline GraphDelta delta_of(LevelRecord level) {
    GraphDelta delta;
    delta.walkable = std::move(level.walkable);
    for (std::uint32_t block = 0; block < level.links.size(); ++block) {
        delta.links.emplace_back(block, std::move(level.links[block]));
        delta.sight.emplace_back(block, std::move(level.sight[block]));
    }
    return delta;
}

/// The ids that a graph has for a save's added nodes: that of the same place, or else the saved one
/// if that has moved. The rest are `missing`, and numbered on from the graph's.
inline std::vector<NodeId> ids_for_added(const Graph& graph, std::span<const Point> points,
                                         std::vector<Point>& missing) {
    const std::uint32_t first = graph.baked_count();
    std::vector<std::optional<NodeId>> found(points.size());
    NodeSet taken;
    taken.grow(graph.node_count());
    const auto assign = [&](std::invocable<NodeId> auto candidate_for) {
        for (std::uint32_t saved = first; saved < points.size(); ++saved) {
            const std::optional<NodeId> node =
                found[saved] ? std::nullopt : candidate_for(NodeId{saved});
            if (node && index_of(*node) >= first && !taken.contains(*node)) {
                found[saved] = node;
                taken.insert(*node);
            }
        }
    };
    const auto own_id = [&](NodeId saved) {
        return index_of(saved) < graph.node_count() ? std::optional{saved} : std::nullopt;
    };
    assign([&](NodeId saved) {
        const bool has_stayed = own_id(saved) && graph.frame().is_same_place(
                                                     graph.point(saved), points[index_of(saved)]);
        return has_stayed ? own_id(saved) : std::nullopt;
    });
    assign([&](NodeId saved) { return node_at_place(graph, points[index_of(saved)]); });
    assign([&](NodeId saved) {
        const bool has_moved =
            own_id(saved) && (graph.was_reused(saved, 0) ||
                              graph.frame().overlaps(graph.point(saved), points[index_of(saved)]));
        return has_moved ? own_id(saved) : std::nullopt;
    });

    std::vector<NodeId> ids;
    for (std::uint32_t saved = first; saved < points.size(); ++saved) {
        ids.push_back(found[saved].value_or(
            NodeId{static_cast<std::uint32_t>(graph.node_count() + missing.size())}));
        if (!found[saved]) {
            missing.push_back(points[saved]);
        }
    }
    return ids;
}

/// For a graph of the same bake. Its ids stay: the nodes that it has gained since are covered,
/// those that have moved go back, and those that it lacks are appended.
inline Status restore_level(Graph& running, LevelRecord level) {
    Graph& graph = baked_of(running);
    if (level.config.frame != graph.frame()) {
        return damaged_save();
    }
    std::vector<Point> missing;
    const std::vector<NodeId> ids = ids_for_added(graph, level.points, missing);
    std::vector<NodeMove> moves;
    for (std::uint32_t saved = 0; saved < level.points.size(); ++saved) {
        const bool is_baked = saved < graph.baked_count();
        const NodeId node = is_baked ? NodeId{saved} : ids[saved - graph.baked_count()];
        const Point& point = level.points[saved];
        if (index_of(node) < graph.node_count() && graph.point(node) != point) {
            const bool is_elsewhere = !graph.frame().overlaps(graph.point(node), point);
            if (is_baked && is_elsewhere) {
                return damaged_save();
            }
            moves.push_back({node, point, is_elsewhere});
        }
    }
    sort_by_node(moves);
    graph.append(missing);
    renumber(level, graph.baked_count(), ids, graph.block_count());
    const PassagesRecord passages = std::move(level.passages);
    GraphDelta delta = delta_of(std::move(level));
    delta.moves = std::move(moves);
    apply_baked(running, std::move(delta));
    restore_passages(running, passages);
    return {};
}

} // namespace skulk::detail
