#pragma once

// Bit-parallel ray casting. A word holds a bit for each eye of an 8 by 8 square of tiles, and one
// AND for each cell of a trie of rays carries all 64 rays on.

#include <skulk/core/node_set.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/bit_square.hpp>
#include <skulk/level/detail/sight/ray_trie.hpp>
#include <skulk/world/tiles.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// What the nodes on the tile centres of a `GridWorld` see, exactly as its rays would say.
class TileSight {
public:
    /// Whether every node of some blocks stands on the very centre of a tile.
    static bool suits(const Graph& graph, std::span<const std::uint32_t> blocks) {
        bool are_centred = true;
        for (const std::uint32_t block : blocks) {
            for_each_node(block, graph.nodes().members(block), [&](NodeId node) {
                are_centred = are_centred && is_tile_centre(graph.point(node));
            });
        }
        return are_centred;
    }

    /// Finds the nodes in range that an eye sees in each of `blocks`, which are the same at every
    /// call. It is quick for as long as the eyes stay in one square, as those in Hilbert order do.
    void look(const Graph& graph, const RayTrie& trie, NodeId eye,
              std::span<const std::uint32_t> blocks) {
        const Column column = graph.frame().column(graph.point(eye));
        m_eye = 8 * static_cast<std::size_t>(column.y & 7) + static_cast<std::size_t>(column.x & 7);
        if (const Column corner{column.x & ~7, column.y & ~7}; m_corner != corner) {
            m_corner = corner;
            m_reach = trie.reach();
            read_tiles(graph);
            cast_rays(trie);
            m_rows.resize(blocks.size());
            for (std::size_t place = 0; place < blocks.size(); ++place) {
                gather(graph.nodes().block(blocks[place]).positions(), m_rows[place]);
            }
        }
    }

    /// Of the block at a place in `blocks`.
    Mask seen(std::size_t place) const { return m_rows[place][m_eye]; }

private:
    /// The width of the ground that the square's eyes can see.
    int side() const { return 2 * m_reach + 8; }

    /// Slides the square over the tiles in reach, a column and then a row at a time.
    void read_tiles(const Graph& graph) {
        const Tiles& tiles = *graph.world().tiles();
        const int left = static_cast<int>(graph.frame().origin.x) + m_corner->x - m_reach;
        const int top = static_cast<int>(graph.frame().origin.y) + m_corner->y - m_reach;
        const int width = side();
        m_clear.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(width));
        for (int row = 0; row < width; ++row) {
            const Tile* const line = &tiles.at(0, std::clamp(top + row, -1, tiles.height()));
            Mask* const squares = m_clear.data() + row * width;
            const Mask* const above = row == 0 ? squares : squares - width;
            Mask run = 0;
            for (int column = 0; column < width; ++column) {
                const Tile tile = line[std::clamp(left + column, -1, tiles.width())];
                run = run >> 1U | Mask{!blocks_sight(tile)} << 7U;
                squares[column] = above[column] >> 8U | run << 56U;
            }
        }
    }

    void cast_rays(const RayTrie& trie) {
        m_seen.assign(m_clear.size() + static_cast<std::size_t>(7 * side()), 0);
        for (const int across : {-1, 1}) {
            for (const int along : {-side(), side()}) {
                cast_octant(trie.cells(), across, along);
                cast_octant(trie.cells(), along, across);
            }
        }
    }

    void cast_octant(std::span<const RayTrie::Cell> cells, int forward, int sideways) {
        constexpr Mask first = 0x0101'0101'0101'0101;
        constexpr std::array<Mask, 8> columns{first,       first << 1U, first << 2U, first << 3U,
                                              first << 4U, first << 5U, first << 6U, first << 7U};
        const Mask* const clear = m_clear.data() + (m_reach + 7) * side() + m_reach + 7;
        Mask* const seen = m_seen.data() + (m_reach + 7) * side() + m_reach;
        // The eyes whose rays get as far as each depth. A diagonal touches three cells a step.
        std::array<Mask, 3 * RayTrie::greatest_reach + 2> eyes{whole_block};
        for (std::size_t index = 0; index < cells.size();) {
            const RayTrie::Cell& cell = cells[index++];
            const int offset = cell.forward * forward + cell.sideways * sideways;
            const Mask through = eyes[cell.depth] & clear[offset];
            eyes[cell.depth + 1] = through;
            if (through == 0) {
                index = cell.skip;
            } else if (cell.is_target) {
                Mask* const targets = seen + offset;
                for (std::size_t column = 0; column < columns.size(); ++column) {
                    targets[column] |= through & columns[column];
                }
            }
        }
    }

    /// Finds the eyes that see each node of a block, and turns that round.
    void gather(const BlockPositions& positions, BitSquare& rows) const {
        Mask any = 0;
        for (std::uint32_t slot = 0; slot < block_size; ++slot) {
            const int x = static_cast<int>(positions.x[slot]) - m_corner->x + m_reach;
            const int y = static_cast<int>(positions.y[slot]) - m_corner->y + m_reach;
            Mask eyes = 0;
            if (x >= 0 && y >= 0 && x < side() && y < side()) {
                const Mask* const seen = m_seen.data() + (y + 7) * side() + x;
                for (int row = 0; row < 8; ++row) {
                    eyes |= seen[-row * side()] & Mask{0xFF} << static_cast<unsigned>(8 * row);
                }
            }
            rows[slot] = eyes;
            any |= eyes;
        }
        if (any != 0) {
            transpose(rows);
        }
    }

    /// The first column of the square of eyes, and the bit of the one that is looking.
    std::optional<Column> m_corner;
    std::size_t m_eye = 0;
    int m_reach = 0;
    /// For each tile in reach, which tiles are clear in the square that ends there.
    std::vector<Mask> m_clear;
    /// The eyes that see a tile, by its column and by its row less the eye's own.
    std::vector<Mask> m_seen;
    std::vector<BitSquare> m_rows;
};

} // namespace skulk::detail
