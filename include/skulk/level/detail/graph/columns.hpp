#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/level/detail/graph/frame.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Finds the nodes in a column, on ground of unknown size: a hash table of 8 by 8 tiles.
class Columns {
public:
    void reserve(std::size_t node_count) { m_next.reserve(node_count); }

    /// Makes room for a column, and gives its newest node.
    std::uint32_t& claim(Column column, std::int32_t layer) {
        const Key tile = tile_of(column, layer);
        std::uint32_t first_head = m_slots[slot_for(tile)].first_head;
        if (first_head == none) {
            if (m_heads.size() / tile_area * 2 >= m_slots.size()) {
                double_slots();
            }
            first_head = static_cast<std::uint32_t>(m_heads.size());
            m_heads.resize(m_heads.size() + tile_area, none);
            m_slots[slot_for(tile)] = {tile, first_head};
        }
        return m_heads[first_head + place_in_tile(column)];
    }

    /// Nodes are numbered in the order that they are added.
    void add(Column column, std::int32_t layer) {
        std::uint32_t& head = claim(column, layer);
        m_next.push_back(head);
        head = static_cast<std::uint32_t>(m_next.size() - 1);
    }

    /// Takes a node out of the column that it is in.
    void lift(NodeId node, Column column, std::int32_t layer) {
        place_for(node, column, layer) = m_next[index_of(node)];
    }

    /// For a node that was lifted. The column is then as if it had always been there.
    void put(NodeId node, Column column, std::int32_t layer) {
        m_next[index_of(node)] = std::exchange(place_for(node, column, layer), index_of(node));
    }

    /// The newest node of each column of a column's tile, row by row, or null if it has none.
    const std::uint32_t* tile(Column column, std::int32_t layer) const {
        const std::uint32_t first = m_slots[slot_for(tile_of(column, layer))].first_head;
        return first == none ? nullptr : &m_heads[first];
    }

    template <std::invocable<NodeId> Visit>
    void for_each_in(Column column, Layers layers, Visit visit) const {
        for (std::int32_t layer = layers.low; layer <= layers.high; ++layer) {
            const std::uint32_t first = m_slots[slot_for(tile_of(column, layer))].first_head;
            for (std::uint32_t node = first == none ? none : m_heads[first + place_in_tile(column)];
                 node != none; node = m_next[node]) {
                visit(NodeId{node});
            }
        }
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static constexpr std::uint32_t tile_area = 64;

    struct Key {
        std::uint64_t ground = 0;
        std::int32_t layer = 0;

        bool operator==(const Key&) const = default;
    };

    struct Slot {
        Key tile;
        std::uint32_t first_head = none;
    };

    /// A column lists its nodes in falling order.
    std::uint32_t& place_for(NodeId node, Column column, std::int32_t layer) {
        std::uint32_t* place = &claim(column, layer);
        while (*place != none && *place > index_of(node)) {
            place = &m_next[*place];
        }
        return *place;
    }

    static Key tile_of(Column column, std::int32_t layer) {
        return {std::uint64_t{static_cast<std::uint32_t>(column.x >> 3)} << 32U |
                    static_cast<std::uint32_t>(column.y >> 3),
                layer};
    }

    static std::uint32_t place_in_tile(Column column) {
        return static_cast<std::uint32_t>((column.y & 7) * 8 + (column.x & 7));
    }

    std::size_t slot_for(Key tile) const {
        const std::uint64_t bits = tile.ground + (static_cast<std::uint64_t>(tile.layer) << 24U);
        const std::uint64_t hash = (bits ^ (bits >> 17U)) * 0x9E37'79B9'7F4A'7C15;
        std::size_t slot = static_cast<std::size_t>(hash >> 36U) & (m_slots.size() - 1);
        while (m_slots[slot].first_head != none && m_slots[slot].tile != tile) {
            slot = (slot + 1) & (m_slots.size() - 1);
        }
        return slot;
    }

    void double_slots() {
        for (const Slot& slot : std::exchange(m_slots, std::vector<Slot>(m_slots.size() * 2))) {
            if (slot.first_head != none) {
                m_slots[slot_for(slot.tile)] = slot;
            }
        }
    }

    std::vector<Slot> m_slots = std::vector<Slot>(16);
    std::vector<std::uint32_t> m_heads;
    std::vector<std::uint32_t> m_next;
};

/// Visits the columns that are at most `rings` from `centre` on each axis.
template <std::invocable<Column> Visit>
void for_each_column(Column centre, int rings, Visit visit) {
    for (int y = -rings; y <= rings; ++y) {
        for (int x = -rings; x <= rings; ++x) {
            visit(Column{centre.x + x, centre.y + y});
        }
    }
}

} // namespace skulk::detail
