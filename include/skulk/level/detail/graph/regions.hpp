#pragma once

// A level's regions, for hierarchical path finding (after HPA*: Botea, Mueller and Schaeffer). A
// region is a piece of a block, on one kind of ground, that two-way links join. It keeps a
// shortest-path tree to its centre, and its cheapest crossing to each region next to it.

#include <skulk/core/catch_up_gate.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/level/detail/graph/link.hpp>
#include <skulk/level/passages.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// A link or a gate that leads out of a region.
struct Crossing {
    NodeId exit{};
    NodeId entry{};
    /// That of the region which it leads to.
    NodeId centre{};
    /// From centre to centre.
    Cost cost = 0;
    Abilities needs = 0;
    /// Copies, which save a search from reading other pages: where that centre is in local
    /// coordinates, and its region's place in its page.
    float x = 0.0F;
    float y = 0.0F;
    std::uint32_t owner = 0;
};

struct Region {
    Mask members = 0;
    NodeId centre{};
    std::uint32_t first_crossing = 0;
    std::uint32_t crossing_count = 0;
};

/// The regions of one block. The arrays have an item for each of its nodes.
struct RegionPage {
    /// One unit of `depths`, in the level's costs.
    static constexpr Cost depth_unit = 16;

    std::vector<Region> regions;
    std::vector<Crossing> crossings;
    bool has_dear_ground = false;
    std::array<std::uint8_t, block_size> owners{};
    /// The slot of the next node towards the centre.
    std::array<std::uint8_t, block_size> parents{};
    std::array<std::uint16_t, block_size> depths{};
};

/// It follows from the links and gates alone, whatever their history. Get it from `regions_of`.
struct Regions {
    std::vector<RegionPage> pages;
    /// How many regions come before each page.
    std::vector<std::uint32_t> firsts;
    std::uint32_t count = 0;
    /// For each node, how far from its id are those of the lattice neighbours that it has links
    /// with, towards -x, +x, -y and +y. 0 if there is none, or that does not fit.
    std::vector<std::array<std::int16_t, 4>> sides;
    bool has_dear_ground = false;
    CatchUpGate upkeep;

    /// These three are for a walkable node. Numbers last until the level changes.
    std::uint32_t number_of(NodeId node) const {
        return firsts[block_of(node)] + pages[block_of(node)].owners[slot_of(node)];
    }

    const Region& region_of(NodeId node) const {
        const RegionPage& page = pages[block_of(node)];
        return page.regions[page.owners[slot_of(node)]];
    }

    std::span<const Crossing> crossings_from(NodeId node) const {
        const Region& region = region_of(node);
        return std::span{pages[block_of(node)].crossings}.subspan(region.first_crossing,
                                                                  region.crossing_count);
    }
};

} // namespace skulk::detail
