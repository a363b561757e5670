#pragma once

// Canonical Dijkstra (Sturtevant and Rabin, 2016), label-correcting. Of the many equal walks across
// a lattice it takes only the one whose diagonal steps come first, so it runs along straight lines
// and visits most nodes once. It reads 6 bytes of the level for each, and none of its links.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/distance_fill.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A fast path for `DistanceFill`, on the plain lattice of a 2D level.
class LatticeFill {
public:
    void make_room(const Graph& graph) {
        if (graph.frame().up == Axis::none && !graph.config().has_waypoints()) {
            m_labels.resize(std::size_t{side} * side, unreached);
            m_tiles.resize(std::size_t{tiles_a_side} * tiles_a_side);
            m_turns.resize(most_turns);
        }
    }

    /// As `DistanceFill::fill`. It gives nothing if the walk is long, or meets a gate, hard ground
    /// or a one-way link.
    std::optional<std::uint32_t> fill(const Graph& graph, NodeId from, Cost limit,
                                      std::span<Reached> found) {
        if (m_labels.empty() || !graph.are_all_on_lattice() || !graph.is_plain(from) ||
            limit / cost_per_spacing > furthest) {
            return std::nullopt;
        }
        const Cell start =
            frame_window(graph, from, static_cast<int>(limit / cost_per_spacing) + 1);
        Run run{*this, graph, limit, found.data()};
        if (run.enter(start, 0)) {
            run.turn(start, 0, graph.ways(from));
        }
        for (std::size_t next = 0; next < run.turn_count && run.is_sound; ++next) {
            run.take(m_turns[next]);
        }
        for (Reached& step : found.first(run.count)) {
            step.cost = std::exchange(m_labels[step.cost], unreached);
            run.is_sound =
                run.is_sound && (graph.gates().is_empty() || !graph.gates().has_any(step.node));
        }
        return run.is_sound ? std::optional{run.count} : std::nullopt;
    }

private:
    /// A place in a square window on the lattice, row by row.
    using Cell = std::uint32_t;
    static constexpr std::uint32_t side = 128;
    static constexpr std::uint32_t tiles_a_side = side / 8;
    /// In spacings. The window begins at the corner of a tile, and has a rim.
    static constexpr std::uint32_t furthest = side / 2 - 6;
    static constexpr std::uint16_t unreached = 0xFFFF;
    static constexpr std::size_t most_turns = 2048;

    /// A line that is yet to be run, from a cell that had a cost. `way` is the place of its bit.
    struct Turn {
        std::uint16_t cell = 0;
        std::uint16_t cost = 0;
        std::uint16_t way = 0;
    };

    /// One fill. Until its end, the `cost` of what it has found holds the cell.
    struct Run {
        LatticeFill& window;
        const Graph& graph;
        Cost limit;
        Reached* found;
        std::uint32_t count = 0;
        std::size_t turn_count = 0;
        bool is_sound = true;

        static constexpr Cell beside(Cell cell, int x, int y) {
            return cell + static_cast<Cell>(y * int{side} + x);
        }

        static constexpr Ways if_any(int ways, Ways then) { return ways != 0 ? then : Ways{0}; }

        NodeId node_at(Cell cell) const {
            const std::uint32_t x = cell % side;
            const std::uint32_t y = cell / side;
            return NodeId{window.m_tiles[y / 8 * tiles_a_side + x / 8][y % 8 * 8 + x % 8]};
        }

        Ways ways_at(Cell cell) const { return graph.ways(node_at(cell)); }

        /// False if the cell is no cheaper for it.
        bool enter(Cell cell, Cost cost) {
            std::uint16_t& label = window.m_labels[cell];
            if (cost > limit || cost >= label) {
                return false;
            }
            const NodeId node = node_at(cell);
            found[count] = {node, cell};
            count += label == unreached ? 1U : 0U;
            label = static_cast<std::uint16_t>(cost);
            is_sound = is_sound && graph.is_plain(node);
            return true;
        }

        void turn(Cell cell, Cost cost, unsigned ways) {
            for (; ways != 0; ways &= ways - 1) {
                is_sound = is_sound && turn_count < most_turns;
                window.m_turns[turn_count++ % most_turns] = {
                    static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(cost),
                    static_cast<std::uint16_t>(std::countr_zero(ways))};
            }
        }

        /// The ways to one side of a straight line that the cell before serves as well.
        template <int X, int Y, int Side>
        Ways served_beside(Cell cell, Ways before) const {
            constexpr int x = -Y * Side;
            constexpr int y = X * Side;
            const Ways behind = if_any(before & way_bit(x, y), way_bit(x - X, y - Y));
            if ((before & way_bit(X + x, Y + y)) == 0) {
                return behind;
            }
            return behind | way_bit(x, y) |
                   if_any(ways_at(beside(cell, x, y)) & way_bit(X, Y), way_bit(X + x, Y + y));
        }

        /// The same for a diagonal, on the side of its part `X`, `Y`.
        template <int X, int Y, int OtherX, int OtherY>
        Ways served_across(Cell cell, Ways before) const {
            if ((before & way_bit(X, Y)) == 0) {
                return 0;
            }
            return way_bit(-OtherX, -OtherY) |
                   if_any(ways_at(beside(cell, -OtherX, -OtherY)) & way_bit(X, Y),
                          way_bit(X - OtherX, Y - OtherY));
        }

        /// Runs a line from a cell whose ways are `before`.
        template <int X, int Y>
        void line(Cell cell, Cost cost, Ways before) {
            constexpr bool is_diagonal = X != 0 && Y != 0;
            constexpr Cost step = is_diagonal ? cost_per_diagonal : cost_per_spacing;
            while ((before & way_bit(X, Y)) != 0 && enter(beside(cell, X, Y), cost + step)) {
                cell = beside(cell, X, Y);
                cost += step;
                const Ways ways = ways_at(cell);
                unsigned served = way_bit(X, Y) | way_bit(-X, -Y);
                if constexpr (is_diagonal) {
                    line<X, 0>(cell, cost, ways);
                    line<0, Y>(cell, cost, ways);
                    served |= way_bit(X, 0) | way_bit(0, Y);
                    served |= served_across<X, 0, 0, Y>(cell, before);
                    served |= served_across<0, Y, X, 0>(cell, before);
                } else {
                    served |= served_beside<X, Y, 1>(cell, before);
                    served |= served_beside<X, Y, -1>(cell, before);
                }
                turn(cell, cost, ways & ~served);
                before = ways;
            }
        }

        void take(Turn turn) {
            using Line = void (Run::*)(Cell, Cost, Ways);
            constexpr std::array<Line, 9> lines{
                &Run::line<-1, -1>, &Run::line<0, -1>, &Run::line<1, -1>,
                &Run::line<-1, 0>,  nullptr,           &Run::line<1, 0>,
                &Run::line<-1, 1>,  &Run::line<0, 1>,  &Run::line<1, 1>};
            if (window.m_labels[turn.cell] == turn.cost) {
                (this->*lines[turn.way])(turn.cell, turn.cost, ways_at(turn.cell));
            }
        }
    };

    /// Finds the tiles within `reach` of a node, and gives its cell.
    Cell frame_window(const Graph& graph, NodeId centre, int reach) {
        const Column middle = graph.frame().column(graph.point(centre));
        const Column corner{(middle.x - reach) & ~7, (middle.y - reach) & ~7};
        for (int y = 0; corner.y + y <= middle.y + reach; y += 8) {
            for (int x = 0; corner.x + x <= middle.x + reach; x += 8) {
                m_tiles[static_cast<std::size_t>(y / 8) * tiles_a_side +
                        static_cast<std::size_t>(x / 8)] =
                    graph.nodes().columns().tile({corner.x + x, corner.y + y}, 0);
            }
        }
        return Run::beside(0, middle.x - corner.x, middle.y - corner.y);
    }

    std::vector<std::uint16_t> m_labels;
    std::vector<const std::uint32_t*> m_tiles;
    std::vector<Turn> m_turns;
};

} // namespace skulk::detail
