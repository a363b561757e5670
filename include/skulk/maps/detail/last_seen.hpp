#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/core/clock.hpp>
#include <skulk/core/node_set.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// When each node was last seen. The nodes of a block that were seen most lately share one stamp,
/// so a node is written only when it leaves the view.
class LastSeen {
public:
    static constexpr Time never_again = 4 * end_of_time;

    std::uint32_t count() const { return static_cast<std::uint32_t>(m_stamps.size()); }

    void clear() {
        m_stamps.clear();
        m_latest.clear();
    }

    void add(Time stamp) {
        m_stamps.push_back(stamp);
        m_latest.resize(blocks_for(count()));
    }

    Time at(NodeId node) const {
        const Latest& latest = m_latest[block_of(node)];
        return (latest.nodes & bit_of(node)) != 0 ? latest.stamp : m_stamps[index_of(node)];
    }

    void stamp(Patch patch, Time now) {
        Latest& latest = m_latest[patch.block()];
        if (latest.stamp == now) {
            latest.nodes |= patch.mask();
            return;
        }
        const Time before = latest.stamp;
        for_each_node(patch.block(), latest.nodes & ~patch.mask(),
                      [&](NodeId node) { m_stamps[index_of(node)] = before; });
        latest = {patch.mask(), now};
    }

    /// The earliest stamp among some nodes of a block, and the first node that has it.
    std::pair<Time, NodeId> earliest(std::uint32_t block, Mask nodes) const {
        const Latest& latest = m_latest[block];
        std::pair<Time, NodeId> best{never_again, NodeId{}};
        for_each_node(block, nodes & ~latest.nodes, [&](NodeId node) {
            if (m_stamps[index_of(node)] < best.first) {
                best = {m_stamps[index_of(node)], node};
            }
        });
        if (const Mask shared = nodes & latest.nodes; shared != 0) {
            best = (std::min)(best, std::pair{latest.stamp, node_at(block, first_slot(shared))});
        }
        return best;
    }

    /// Before reading, give every node a stamp for want of a saved one.
    void transfer(Archive& archive) {
        std::vector<Time> stamps(count());
        for (std::uint32_t node = 0; node < count(); ++node) {
            stamps[node] = at(NodeId{node});
        }
        archive.per_node(stamps);
        if (archive.is_reading()) {
            clear();
            for (const Time stamp : stamps) {
                archive.require(stamp >= -end_of_time && stamp <= 2 * end_of_time);
                add(stamp);
            }
        }
    }

private:
    struct Latest {
        Mask nodes = 0;
        Time stamp = 0;
    };

    std::vector<Time> m_stamps;
    std::vector<Latest> m_latest;
};

/// A wide tree of lower bounds on the stamps in each block. Stamps mostly rise, which keeps a bound
/// true for free, so it is corrected only when a search comes to it.
class StampBounds {
public:
    /// Set the bound of each new block afterwards.
    void resize(std::uint32_t block_count) {
        std::size_t size = block_count;
        for (std::size_t level = 0; level == 0 || m_levels[level - 1].size() > 1; ++level) {
            m_levels.resize((std::max)(m_levels.size(), level + 1));
            m_levels[level].resize(size, LastSeen::never_again);
            size = (size + fan_out - 1) / fan_out;
        }
    }

    Time bound(std::uint32_t block) const { return m_levels.front()[block]; }

    void set(std::uint32_t block, Time bound) {
        std::size_t place = block;
        for (std::vector<Time>& level : m_levels) {
            level[place] = bound;
            place /= fan_out;
            bound = level[least_child(level, place)];
        }
    }

    /// The first block with the lowest bound.
    std::uint32_t lowest() const {
        std::size_t place = 0;
        for (auto level = m_levels.rbegin(); level != m_levels.rend(); ++level) {
            place = least_child(*level, place);
        }
        return static_cast<std::uint32_t>(place);
    }

private:
    static constexpr std::size_t fan_out = 16;

    static std::size_t least_child(const std::vector<Time>& level, std::size_t parent) {
        std::size_t least = parent * fan_out;
        const std::size_t end = (std::min)(least + fan_out, level.size());
        for (std::size_t child = least + 1; child < end; ++child) {
            least = level[child] < level[least] ? child : least;
        }
        return least;
    }

    std::vector<std::vector<Time>> m_levels;
};

} // namespace skulk::detail
