#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/level/detail/graph/columns.hpp>
#include <skulk/level/detail/graph/frame.hpp>
#include <skulk/level/detail/graph/shapes.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Leaves room to spare, so that a small repair does not copy a large level.
template <class Item>
void reserve_with_room(std::vector<Item>& items, std::size_t size) {
    items.reserve(size > items.capacity() ? size + size / 8 : 0);
}

/// A node that has followed its ground up or down, or whose id has gone to another place.
struct NodeMove {
    NodeId node{};
    Point to{0.0};
    bool is_reuse = false;
};

inline void sort_by_node(std::vector<NodeMove>& moves) {
    std::sort(moves.begin(), moves.end(), [](const NodeMove& first, const NodeMove& second) {
        return first.node < second.node;
    });
}

/// Where the nodes are, and which are near a place. Nodes are added and moved, never removed.
class Nodes {
public:
    /// After it, appending the same points does not allocate.
    void make_room(const Frame& frame, std::span<const Point> points) {
        const std::size_t needed = m_points.size() + points.size();
        reserve_with_room(m_points, needed);
        reserve_with_room(m_blocks, needed / block_size + 1);
        reserve_with_room(m_groups, needed / block_size / group_size + 1);
        m_columns.reserve(m_points.capacity());
        for (const Point& point : points) {
            m_columns.claim(frame.column(point), frame.layer(point.z));
        }
    }

    void append(const Frame& frame, std::span<const Point> points) {
        for (const Point& point : points) {
            append(frame, point);
        }
    }

    /// In rising order of node. If memory runs out, nothing has changed.
    void move(const Frame& frame, std::span<NodeMove> moves) {
        for (const NodeMove& move : moves) {
            m_columns.claim(frame.column(move.to), frame.layer(move.to.z));
        }
        for (const NodeMove& move : moves) {
            const Point& from = point(move.node);
            m_columns.lift(move.node, frame.column(from), frame.layer(from.z));
            m_columns.put(move.node, frame.column(move.to), frame.layer(move.to.z));
            m_off_lattice_count += frame.is_on_lattice(from) ? 1U : 0U;
            m_off_lattice_count -= frame.is_on_lattice(move.to) ? 1U : 0U;
        }
        swap_places(frame, moves);
    }

    /// Swaps each node's point with its `to`, and leaves the columns alone. A second call undoes
    /// it.
    void swap_places(const Frame& frame, std::span<NodeMove> moves) noexcept {
        for (std::size_t place = 0; place < moves.size(); ++place) {
            const std::uint32_t block = block_of(moves[place].node);
            std::swap(m_points[index_of(moves[place].node)], moves[place].to);
            if (place + 1 == moves.size() || block_of(moves[place + 1].node) != block) {
                for_each_node(block, members(block), [&](NodeId node) {
                    m_blocks[block].place(slot_of(node), frame.local(point(node)));
                });
                Box& group = m_groups[block / group_size];
                group = group.joined(m_blocks[block].box());
            }
        }
    }

    /// A local box that holds them all. There must be a node.
    Box bounds() const {
        Box all = m_groups.front();
        for (const Box& group : m_groups) {
            all = all.joined(group);
        }
        return all;
    }

    std::uint32_t count() const { return static_cast<std::uint32_t>(m_points.size()); }
    std::uint32_t block_count() const { return static_cast<std::uint32_t>(m_blocks.size()); }
    bool are_all_on_lattice() const { return m_off_lattice_count == 0; }

    std::span<const Point> points() const { return m_points; }
    const Point& point(NodeId node) const { return m_points[index_of(node)]; }
    const Block& block(std::uint32_t block) const { return m_blocks[block]; }
    const Columns& columns() const { return m_columns; }

    Point local(NodeId node) const {
        const BlockPositions& positions = m_blocks[block_of(node)].positions();
        const std::uint32_t slot = slot_of(node);
        return Point{positions.x[slot], positions.y[slot], positions.z[slot]};
    }

    /// The nodes that a block has; only the last may be short.
    Mask members(std::uint32_t block) const { return nodes_below(count(), block); }

    /// Visits, in rising order, each block that comes within `reach` of a local box.
    template <std::invocable<std::uint32_t> Visit>
    void for_each_block_near(const Box& box, double reach, Visit visit) const {
        const double limit = (reach + 0.25) * (reach + 0.25) * (1.0 + 1e-5);
        for (std::uint32_t group = 0; group < m_groups.size(); ++group) {
            if (m_groups[group].gap_squared(box) > limit) {
                continue;
            }
            const std::uint32_t end = (std::min)((group + 1) * group_size, block_count());
            for (std::uint32_t block = group * group_size; block < end; ++block) {
                if (m_blocks[block].box().gap_squared(box) <= limit) {
                    visit(block);
                }
            }
        }
    }

private:
    static constexpr std::uint32_t group_size = 64;

    void append(const Frame& frame, const Point& point) {
        const NodeId node{count()};
        const Point local = frame.local(point);
        if (index_of(node) % (group_size * block_size) == 0) {
            m_groups.push_back(Box::around(local));
        }
        if (slot_of(node) == 0) {
            m_blocks.emplace_back();
        }
        m_groups.back() = m_groups.back().joined(Box::around(local));
        m_blocks.back().place(slot_of(node), local);
        m_points.push_back(point);
        m_columns.add(frame.column(point), frame.layer(point.z));
        m_off_lattice_count += frame.is_on_lattice(point) ? 0U : 1U;
    }

    std::vector<Point> m_points;
    std::vector<Block> m_blocks;
    std::vector<Box> m_groups;
    Columns m_columns;
    std::uint32_t m_off_lattice_count = 0;
};

} // namespace skulk::detail
