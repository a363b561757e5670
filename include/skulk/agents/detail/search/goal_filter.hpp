#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/level/detail/path/path_filter.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// The goals that the game does not let one seeker have.
class GoalFilter {
public:
    static constexpr std::size_t most_blocked = 256;

    struct Blocked {
        NodeId goal{};
        Time until = 0;
    };

    void make_room() { m_blocked.reserve(16); }

    const std::optional<Zone>& zone() const { return m_zone; }
    std::span<const Blocked> blocked() const { return m_blocked; }

    void keep_to(const std::optional<Zone>& zone) { m_zone = zone; }

    void block(NodeId goal, Time until) {
        if (m_blocked.size() == most_blocked) {
            m_blocked.erase(m_blocked.begin());
        }
        m_blocked.push_back({goal, until});
    }

    void unblock_expired(Time now) {
        std::erase_if(m_blocked, [&](const Blocked& entry) { return entry.until <= now; });
    }

    void unblock_all() { m_blocked.clear(); }

    void unblock_reused(const Graph& graph, std::uint64_t since) {
        std::erase_if(m_blocked,
                      [&](const Blocked& entry) { return graph.was_reused(entry.goal, since); });
    }

    bool is_blocked(NodeId node) const {
        return std::any_of(m_blocked.begin(), m_blocked.end(),
                           [&](const Blocked& entry) { return entry.goal == node; });
    }

    bool is_in_zone(const Graph& graph, NodeId node) const {
        return !m_zone || m_zone->contains(graph, node);
    }

    bool allows(const Graph& graph, NodeId node) const {
        return !is_blocked(node) && is_in_zone(graph, node);
    }

    /// The same for some nodes of a block.
    Mask allowed(const Graph& graph, std::uint32_t block, Mask nodes) const {
        for_each_node(block, m_zone ? nodes : 0, [&](NodeId node) {
            nodes &= m_zone->contains(graph, node) ? whole_block : ~bit_of(node);
        });
        for (const Blocked& entry : m_blocked) {
            nodes &= block_of(entry.goal) == block ? ~bit_of(entry.goal) : whole_block;
        }
        return nodes;
    }

private:
    std::optional<Zone> m_zone;
    std::vector<Blocked> m_blocked;
};

} // namespace skulk::detail
