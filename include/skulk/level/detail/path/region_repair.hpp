#pragma once

// Finds a level's regions when they are first asked for, and after that only in the blocks that
// have changed: connected components, then Bellman-Ford for each one's tree.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/regions.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The lattice neighbour that a node has a two-way link with, in one direction.
inline std::optional<NodeId> neighbour_along(const Graph& graph, NodeId node, Ways way) {
    if ((graph.ways(node) & way) != 0) {
        for (const Link& link : graph.links(node)) {
            if (link.is_two_way() &&
                way_along(graph.nodes().local(link.other) - graph.nodes().local(node)) == way) {
                return link.other;
            }
        }
    }
    return std::nullopt;
}

/// In the order of `Regions::sides`.
inline constexpr std::array<Ways, 4> side_ways{way_bit(-1, 0), way_bit(1, 0), way_bit(0, -1),
                                               way_bit(0, 1)};

class RegionRepair {
public:
    RegionRepair(const Graph& graph, Regions& regions) : m_graph{graph}, m_regions{regions} {}

    /// If memory runs out, it can be run again.
    void run(std::uint64_t since) {
        const std::uint32_t blocks = m_graph.block_count();
        m_regions.pages.resize(blocks);
        m_regions.firsts.resize(blocks);
        m_regions.sides.resize(m_graph.node_count());
        m_regions.count = 0;
        m_regions.has_dear_ground = false;
        // A crossing's cost depends on the trees at both of its ends.
        std::vector<bool> is_stale(blocks);
        for (std::uint32_t block = 0; block < blocks; ++block) {
            if (m_graph.has_changed(block, since)) {
                divide(block);
                mark_with_neighbours(block, is_stale);
            }
            const RegionPage& page = m_regions.pages[block];
            m_regions.firsts[block] = m_regions.count;
            m_regions.count += static_cast<std::uint32_t>(page.regions.size());
            m_regions.has_dear_ground = m_regions.has_dear_ground || page.has_dear_ground;
        }
        for (std::uint32_t block = 0; block < blocks; ++block) {
            if (is_stale[block]) {
                find_crossings(block);
            }
        }
    }

private:
    void mark_with_neighbours(std::uint32_t block, std::vector<bool>& is_stale) const {
        is_stale[block] = true;
        for (const Link& link : m_graph.link_pages()[block].items()) {
            is_stale[block_of(link.other)] = true;
        }
        for_each_node(block, m_graph.walkable()[block], [&](NodeId node) {
            for (const Gate& gate : m_graph.gates().at(node)) {
                is_stale[block_of(gate.from)] = true;
            }
        });
    }

    void divide(std::uint32_t block) {
        RegionPage& page = m_regions.pages[block];
        page.regions.clear();
        page.has_dear_ground = false;
        for_each_node(block, m_graph.walkable()[block], [&](NodeId node) {
            note_links(node);
            page.has_dear_ground = page.has_dear_ground || m_graph.cost_factor(node) > 1.0F;
        });
        for (Mask left = m_graph.walkable()[block]; left != 0;) {
            Mask members = 0;
            for (Mask open = Mask{1} << first_slot(left); open != 0; open &= ~members) {
                const std::uint32_t slot = first_slot(open);
                members |= Mask{1} << slot;
                open |= m_joined[slot];
                page.owners[slot] = static_cast<std::uint8_t>(page.regions.size());
            }
            left &= ~members;
            page.regions.push_back({members, centre_of(block, members)});
            grow_tree(page.regions.back().centre, page);
        }
    }

    void note_links(NodeId node) {
        const std::uint32_t slot = slot_of(node);
        const Point here = m_graph.nodes().local(node);
        m_joined[slot] = 0;
        m_regions.sides[index_of(node)] = {};
        for (const Link& link : m_graph.links(node)) {
            if (!link.is_two_way()) {
                continue;
            }
            if (block_of(link.other) == block_of(node) &&
                m_graph.cost_factor(link.other) == m_graph.cost_factor(node)) {
                m_joined[slot] |= bit_of(link.other);
            }
            const std::int64_t gap = std::int64_t{index_of(link.other)} - index_of(node);
            const Ways way = way_along(m_graph.nodes().local(link.other) - here);
            for (std::size_t side = 0; side < side_ways.size(); ++side) {
                if (way == side_ways[side] && gap >= -32'767 && gap <= 32'767) {
                    m_regions.sides[index_of(node)][side] = static_cast<std::int16_t>(gap);
                }
            }
        }
    }

    /// The member that is nearest to their mean.
    NodeId centre_of(std::uint32_t block, Mask members) const {
        Point mean{0.0};
        for_each_node(block, members, [&](NodeId node) { mean += m_graph.nodes().local(node); });
        mean /= 1.0 * count_bits(members);
        const auto gap = [&](NodeId node) {
            return length_squared(m_graph.nodes().local(node) - mean);
        };
        NodeId centre = node_at(block, first_slot(members));
        for_each_node(block, members,
                      [&](NodeId node) { centre = gap(node) < gap(centre) ? node : centre; });
        return centre;
    }

    void grow_tree(NodeId centre, RegionPage& page) const {
        std::array<Cost, block_size> costs{};
        costs.fill(greatest_cost);
        costs[slot_of(centre)] = 0;
        page.parents[slot_of(centre)] = static_cast<std::uint8_t>(slot_of(centre));
        Mask lowered = bit_of(centre);
        const auto relax = [&](NodeId node) {
            const std::uint32_t slot = slot_of(node);
            page.depths[slot] = static_cast<std::uint16_t>((std::min)(
                (costs[slot] + RegionPage::depth_unit - 1) / RegionPage::depth_unit, Cost{0xFFFF}));
            for (const Link& link : m_graph.links(node)) {
                const std::uint32_t other = slot_of(link.other);
                const Cost cost = costs[slot] + (std::max)(link.cost_out, link.cost_back);
                if (block_of(link.other) == block_of(node) &&
                    (m_joined[slot] & bit_of(link.other)) != 0 && cost < costs[other]) {
                    costs[other] = cost;
                    page.parents[other] = static_cast<std::uint8_t>(slot);
                    lowered |= bit_of(link.other);
                }
            }
        };
        while (lowered != 0) {
            for_each_node(block_of(centre), std::exchange(lowered, Mask{0}), relax);
        }
    }

    void find_crossings(std::uint32_t block) {
        RegionPage& page = m_regions.pages[block];
        m_found.clear();
        for (Region& region : page.regions) {
            region.first_crossing = static_cast<std::uint32_t>(m_found.size());
            for_each_node(block, region.members, [&](NodeId node) {
                for (const Link& link : m_graph.links(node)) {
                    if (link.leads_out()) {
                        offer(region, node, link.other, link.cost_out, 0);
                    }
                }
                for (const Gate& gate : m_graph.gates().at(node)) {
                    if (gate.from == node && m_graph.is_walkable(gate.to)) {
                        offer(region, node, gate.to, gate.cost, gate.needs);
                    }
                }
            });
            region.crossing_count =
                static_cast<std::uint32_t>(m_found.size()) - region.first_crossing;
        }
        page.crossings.assign(m_found.begin(), m_found.end());
    }

    /// Keeps the cheapest to each region, for each set of abilities.
    void offer(const Region& region, NodeId exit, NodeId entry, Cost step, Abilities needs) {
        if (block_of(entry) == block_of(exit) && (region.members & bit_of(entry)) != 0) {
            return;
        }
        const auto depth = [&](NodeId node) {
            return m_regions.pages[block_of(node)].depths[slot_of(node)] * RegionPage::depth_unit;
        };
        const NodeId centre = m_regions.region_of(entry).centre;
        const BlockPositions& places = m_graph.nodes().block(block_of(centre)).positions();
        const Crossing crossing{exit,
                                entry,
                                centre,
                                depth(exit) + step + depth(entry),
                                needs,
                                places.x[slot_of(centre)],
                                places.y[slot_of(centre)],
                                m_regions.pages[block_of(centre)].owners[slot_of(centre)]};
        for (Crossing& known : std::span{m_found}.subspan(region.first_crossing)) {
            if (known.centre == crossing.centre && known.needs == needs) {
                known = crossing.cost < known.cost ? crossing : known;
                return;
            }
        }
        m_found.push_back(crossing);
    }

    const Graph& m_graph;
    Regions& m_regions;
    /// For each node of the block in hand, those that a link puts in its region.
    std::array<Mask, block_size> m_joined{};
    std::vector<Crossing> m_found;
};

/// Up to date. Threads that only read the level may call it together.
inline const Regions& regions_of(const Graph& graph) {
    Regions& regions = graph.region_cache();
    regions.upkeep.pass(graph.revision(),
                        [&](std::uint64_t since) { RegionRepair{graph, regions}.run(since); });
    return regions;
}

} // namespace skulk::detail
