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
#include <vector>

namespace skulk::detail {

/// Leaves room to spare, so that a small repair does not copy a large level.
template <class Item>
void reserve_with_room(std::vector<Item>& items, std::size_t size) {
    items.reserve(size > items.capacity() ? size + size / 8 : 0);
}

/// Where the nodes are, and which are near a place. Nodes are only ever added.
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

    std::uint32_t count() const { return static_cast<std::uint32_t>(m_points.size()); }
    std::uint32_t block_count() const { return static_cast<std::uint32_t>(m_blocks.size()); }
    bool are_all_on_lattice() const { return m_are_all_on_lattice; }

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
        m_are_all_on_lattice = m_are_all_on_lattice && frame.is_on_lattice(point);
    }

    std::vector<Point> m_points;
    std::vector<Block> m_blocks;
    std::vector<Box> m_groups;
    Columns m_columns;
    bool m_are_all_on_lattice = true;
};

} // namespace skulk::detail
