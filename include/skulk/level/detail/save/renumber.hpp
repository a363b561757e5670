#pragma once

#include <skulk/level/detail/save/level_contents.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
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
inline void renumber(LevelContents& level, const std::vector<NodeId>& ids,
                     std::uint32_t block_count) {
    const std::uint32_t baked_count = level.baked_count;
    const auto id_of = [&](NodeId saved) {
        return index_of(saved) < baked_count ? saved : ids[index_of(saved) - baked_count];
    };
    std::vector<std::optional<NodeId>> saved_as(std::size_t{block_count} * block_size);
    std::vector<Mask> walkable(block_count);
    for (std::uint32_t saved = 0; saved < level.points.size(); ++saved) {
        const NodeId node = id_of(NodeId{saved});
        saved_as[index_of(node)] = NodeId{saved};
        walkable[block_of(node)] |= level.is_walkable(NodeId{saved}) ? bit_of(node) : 0;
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

} // namespace skulk::detail
