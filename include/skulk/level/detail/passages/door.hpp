#pragma once

// A door remembers what it cuts, so that opening and shutting it asks the world nothing.

#include <skulk/core/slot_map.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/passages/doorway.hpp>
#include <skulk/level/passages.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

using BlockSet = std::set<std::uint32_t>;

struct Door {
    DoorId id{};
    Box box;
    DoorSettings settings;
    bool is_open = true;

    // These follow from the above, and from the level with all its doors open.
    Doorway doorway;
    /// The nodes inside it.
    std::vector<NodeId> covered;
    /// The blocks that have such a node, or a link through it.
    BlockSet link_blocks;
    /// The pages of sight that it changes, as they are when it alone is shut.
    std::map<std::uint32_t, Page<Patch>> shut_sight;
    /// While it is shut: the gates that begin with it, and the blocks that they pass.
    std::vector<Gate> gates;
    BlockSet gate_blocks;

    bool cuts(const Graph& graph, NodeId from, NodeId to) const {
        return doorway.crosses(graph.point(from), graph.point(to));
    }

    Box local_box(const Graph& graph) const {
        return {graph.frame().local(doorway.box().low), graph.frame().local(doorway.box().high)};
    }

    /// In spacings: no link through it has an end that is further off.
    static double link_reach(const Graph& graph) {
        return graph.config().has_waypoints() ? 1e9 : 3.0;
    }

    void find_links(const Graph& graph) {
        covered.clear();
        link_blocks.clear();
        graph.nodes().for_each_block_near(
            local_box(graph), link_reach(graph), [&](std::uint32_t block) {
                for_each_node(block, graph.walkable()[block], [&](NodeId node) {
                    const auto links = graph.links(node);
                    const bool is_inside = doorway.contains(graph.point(node));
                    if (is_inside) {
                        covered.push_back(node);
                    }
                    if (is_inside || std::any_of(links.begin(), links.end(), [&](const Link& link) {
                            return cuts(graph, node, link.other);
                        })) {
                        link_blocks.insert(block);
                    }
                });
            });
    }

    void find_sight(const Graph& graph, std::uint32_t block) {
        const Box local = local_box(graph).widened(Point{0.25});
        const auto is_hidden = [&](NodeId eye, NodeId target) {
            return settings.blocks_sight ? cuts(graph, eye, target)
                                         : doorway.contains(graph.point(eye)) ||
                                               doorway.contains(graph.point(target));
        };
        bool hides_any = false;
        Page<Patch> page = make_page<Patch>(block, [&](NodeId eye, Page<Patch>& rows) {
            for (const Patch patch :
                 index_of(eye) < graph.node_count() ? graph.sight(eye) : Patches{}) {
                const Box between = graph.nodes()
                                        .block(patch.block())
                                        .box()
                                        .joined(Box::around(graph.nodes().local(eye)));
                Mask hidden = 0;
                for_each_node(
                    patch.block(), between.gap_squared(local) > 0.0 ? 0 : patch.mask(),
                    [&](NodeId target) { hidden |= is_hidden(eye, target) ? bit_of(target) : 0; });
                hides_any = hides_any || hidden != 0;
                if (hidden != patch.mask()) {
                    rows.add({patch.block(), patch.mask() & ~hidden});
                }
            }
        });
        if (hides_any) {
            shut_sight[block] = std::move(page);
        } else {
            shut_sight.erase(block);
        }
    }
};

inline constexpr std::uint32_t most_passages = 65'536;
using Doors = SlotMap<DoorId, Door, most_passages>;

inline Page<Patch> common_sight(const Page<Patch>& first, const Page<Patch>& second,
                                std::uint32_t block) {
    const auto add_row = [&](NodeId eye, Page<Patch>& page) {
        for (const Patch patch : first.row(slot_of(eye))) {
            if (const Mask both = patch.mask() & mask_in(second.row(slot_of(eye)), patch.block());
                both != 0) {
                page.add({patch.block(), both});
            }
        }
    };
    return make_page<Patch>(block, add_row, first.items().size());
}

/// A block's sight while some doors are shut. `graph` has them all open.
inline Page<Patch> sight_past(std::span<const Door* const> doors, const Graph& graph,
                              std::uint32_t block) {
    std::optional<Page<Patch>> page;
    for (const Door* const door : doors) {
        if (const auto shut = door->shut_sight.find(block); shut != door->shut_sight.end()) {
            page = page ? common_sight(*page, shut->second, block) : shut->second;
        }
    }
    return page.value_or(graph.sight_pages()[block]);
}

} // namespace skulk::detail
