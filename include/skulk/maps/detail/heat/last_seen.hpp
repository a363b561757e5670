#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/level/detail/graph/nodes.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// When each node was last seen. The nodes of a block that were seen most lately share one time,
/// so a node is written only when it leaves the view.
class LastSeen {
public:
    static constexpr Time never_again = 4 * end_of_time;

    std::uint32_t count() const { return static_cast<std::uint32_t>(m_times.size()); }

    void clear() {
        m_times.clear();
        m_latest.clear();
    }

    void make_room(std::uint32_t node_count) {
        m_latest.resize(blocks_for(node_count));
        reserve_with_room(m_times, node_count);
    }

    /// After `make_room`.
    void add(Time time) { m_times.push_back(time); }

    void reset(NodeId node, Time time) {
        m_latest[block_of(node)].nodes &= ~bit_of(node);
        m_times[index_of(node)] = time;
    }

    Time at(NodeId node) const {
        const Latest& latest = m_latest[block_of(node)];
        return (latest.nodes & bit_of(node)) != 0 ? latest.time : m_times[index_of(node)];
    }

    void mark_seen(Patch patch, Time now) {
        Latest& latest = m_latest[patch.block()];
        if (latest.time == now) {
            latest.nodes |= patch.mask();
            return;
        }
        const Time before = latest.time;
        for_each_node(patch.block(), latest.nodes & ~patch.mask(),
                      [&](NodeId node) { m_times[index_of(node)] = before; });
        latest = {patch.mask(), now};
    }

    /// The earliest time among some nodes of a block, and the first node that has it.
    std::pair<Time, NodeId> earliest(std::uint32_t block, Mask nodes) const {
        const Latest& latest = m_latest[block];
        std::pair<Time, NodeId> best{never_again, NodeId{}};
        for_each_node(block, nodes & ~latest.nodes, [&](NodeId node) {
            if (m_times[index_of(node)] < best.first) {
                best = {m_times[index_of(node)], node};
            }
        });
        if (const Mask shared = nodes & latest.nodes; shared != 0) {
            best = (std::min)(best, std::pair{latest.time, node_at(block, first_slot(shared))});
        }
        return best;
    }

private:
    struct Latest {
        Mask nodes = 0;
        Time time = 0;
    };

    std::vector<Time> m_times;
    std::vector<Latest> m_latest;
};

} // namespace skulk::detail
