#pragma once

#include <skulk/core/ids.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

/// For the accessors of inner loops. In a large unit GCC runs out of its allowance for inlining.
#ifdef __GNUC__
#define SKULK_ALWAYS_INLINE __attribute__((always_inline)) inline
#else
#define SKULK_ALWAYS_INLINE inline
#endif

namespace skulk::detail {

/// Nodes come in blocks of 64 consecutive ids, and a mask has a bit for each node of a block.
using Mask = std::uint64_t;
inline constexpr std::uint32_t block_size = 64;
inline constexpr Mask whole_block = ~Mask{0};

constexpr std::uint32_t block_of(NodeId node) {
    return index_of(node) / block_size;
}

constexpr std::uint32_t slot_of(NodeId node) {
    return index_of(node) % block_size;
}

constexpr Mask bit_of(NodeId node) {
    return Mask{1} << slot_of(node);
}

constexpr NodeId node_at(std::uint32_t block, std::uint32_t slot) {
    return NodeId{block * block_size + slot};
}

constexpr std::uint32_t blocks_for(std::uint32_t node_count) {
    return (node_count + block_size - 1) / block_size;
}

/// The nodes of a block whose ids are below `count`.
constexpr Mask nodes_below(std::uint32_t count, std::uint32_t block) {
    if (block != count / block_size) {
        return block < count / block_size ? whole_block : 0;
    }
    return bit_of(NodeId{count}) - 1;
}

constexpr std::uint32_t first_slot(Mask mask) {
    return static_cast<std::uint32_t>(std::countr_zero(mask));
}

/// Without a `-march` flag `std::popcount` is a library call, and slower than this.
constexpr std::uint32_t count_bits(Mask mask) {
    mask -= (mask >> 1U) & 0x5555'5555'5555'5555;
    mask = (mask & 0x3333'3333'3333'3333) + ((mask >> 2U) & 0x3333'3333'3333'3333);
    mask = (mask + (mask >> 4U)) & 0x0F0F'0F0F'0F0F'0F0F;
    return static_cast<std::uint32_t>((mask * 0x0101'0101'0101'0101) >> 56U);
}

template <std::invocable<NodeId> Visit>
constexpr void for_each_node(std::uint32_t block, Mask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) {
        visit(node_at(block, first_slot(mask)));
    }
}

/// Some of the nodes of one block. The mask is kept in halves so that a patch takes 12 bytes.
class Patch {
public:
    Patch() = default;
    Patch(std::uint32_t block, Mask mask)
        : m_block{block}, m_low{static_cast<std::uint32_t>(mask)},
          m_high{static_cast<std::uint32_t>(mask >> 32U)} {}

    std::uint32_t block() const { return m_block; }
    Mask mask() const { return m_low | (Mask{m_high} << 32U); }

    bool operator==(const Patch&) const = default;
    void transfer(auto& archive) { archive(m_block, m_low, m_high); }

private:
    std::uint32_t m_block = 0;
    std::uint32_t m_low = 0;
    std::uint32_t m_high = 0;
};

/// A sparse set of nodes: patches in rising order of block.
using Patches = std::span<const Patch>;

inline Mask mask_in(Patches patches, std::uint32_t block) {
    const auto found = std::partition_point(patches.begin(), patches.end(),
                                            [&](Patch patch) { return patch.block() < block; });
    return found != patches.end() && found->block() == block ? found->mask() : 0;
}

inline bool has_node(Patches patches, NodeId node) {
    return (mask_in(patches, block_of(node)) & bit_of(node)) != 0;
}

/// Adds a node whose id is above all the others.
inline void append_node(std::vector<Patch>& patches, NodeId node) {
    if (patches.empty() || patches.back().block() != block_of(node)) {
        patches.emplace_back(block_of(node), 0);
    }
    patches.back() = Patch{block_of(node), patches.back().mask() | bit_of(node)};
}

inline std::uint32_t count_nodes(Patches patches) {
    std::uint32_t count = 0;
    for (const Patch patch : patches) {
        count += count_bits(patch.mask());
    }
    return count;
}

template <std::invocable<NodeId> Visit>
void for_each_node(Patches patches, Visit visit) {
    for (const Patch patch : patches) {
        for_each_node(patch.block(), patch.mask(), visit);
    }
}

/// Calls `visit(first_patch, second_patch)` for each block in which two sets differ.
template <std::invocable<Patch, Patch> Visit>
void for_each_difference(Patches first, Patches second, Visit visit) {
    auto one = first.begin();
    auto other = second.begin();
    while (one != first.end() && other != second.end()) {
        if (one->block() == other->block()) {
            if (one->mask() != other->mask()) {
                visit(*one, *other);
            }
            ++one;
            ++other;
        } else if (one->block() < other->block()) {
            visit(*one, Patch{one->block(), 0});
            ++one;
        } else {
            visit(Patch{other->block(), 0}, *other);
            ++other;
        }
    }
    std::for_each(one, first.end(), [&](Patch patch) { visit(patch, Patch{patch.block(), 0}); });
    std::for_each(other, second.end(), [&](Patch patch) { visit(Patch{patch.block(), 0}, patch); });
}

/// A dense set of nodes: one mask for every block.
class NodeSet {
public:
    /// Makes room for nodes below `node_count`, keeping the members.
    void grow(std::uint32_t node_count) {
        m_masks.resize((std::max)(block_count(), blocks_for(node_count)));
    }

    void clear() { std::fill(m_masks.begin(), m_masks.end(), Mask{0}); }
    SKULK_ALWAYS_INLINE void insert(NodeId node) { m_masks[block_of(node)] |= bit_of(node); }
    SKULK_ALWAYS_INLINE void erase(NodeId node) { m_masks[block_of(node)] &= ~bit_of(node); }
    void assign(NodeId node, bool member) { member ? insert(node) : erase(node); }

    /// False for a node that there is no room for.
    SKULK_ALWAYS_INLINE bool contains(NodeId node) const {
        return block_of(node) < block_count() && (m_masks[block_of(node)] & bit_of(node)) != 0;
    }

    std::uint32_t block_count() const { return static_cast<std::uint32_t>(m_masks.size()); }
    Mask operator[](std::uint32_t block) const { return m_masks[block]; }
    Mask& operator[](std::uint32_t block) { return m_masks[block]; }

    template <std::invocable<NodeId> Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t block = 0; block < block_count(); ++block) {
            for_each_node(block, m_masks[block], visit);
        }
    }

    void transfer(auto& archive) { archive(m_masks); }

private:
    std::vector<Mask> m_masks;
};

} // namespace skulk::detail
