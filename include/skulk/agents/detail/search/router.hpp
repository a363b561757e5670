#pragma once

#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

/// Finds seekers' routes. A search that fails has seen all that can be reached, so it keeps that,
/// and a sealed room is not searched for again and again.
class Router {
public:
    GraphSearch& flood() { return m_search; }

    /// Sets how many nodes this frame's long searches may reach. The last one may overdraw.
    void allow(std::uint64_t steps) { m_steps = steps; }
    bool is_spent() const { return m_steps == 0; }
    void transfer(auto& archive) { archive(m_steps); }

    /// An empty set, to use until the next call.
    NodeSet& marker(const Graph& graph) {
        m_revision = 0;
        m_reach.grow(graph.node_count());
        m_reach.clear();
        return m_reach;
    }

    /// Fills in the seeker's route, inside its zone where that is not much longer.
    bool route(const Graph& graph, Seeker& seeker, NodeId from, NodeId to) {
        if (!seeker.zone) {
            return route(graph, seeker, from, to, GuideTo{graph, to});
        }
        return route(graph, seeker, from, to, KeepToZone{{graph, to}, graph, *seeker.zone});
    }

    /// Bends the end of a long route to a goal that has moved a little. False if it is not so.
    bool divert(const Graph& graph, Seeker& seeker, NodeId to) {
        constexpr std::size_t tail = 32;
        constexpr double little = 4.0;
        std::vector<NodeId>& nodes = seeker.walker.route();
        if (seeker.zone || seeker.walker.ahead().size() <= 2 * tail ||
            glm::distance(graph.nodes().local(nodes.back()), graph.nodes().local(to)) > little ||
            !graph.sees(nodes.back(), to) || !can_reach(graph, nodes[nodes.size() - tail], to)) {
            return false;
        }
        nodes.resize(nodes.size() - tail);
        m_search.append_trace(graph, to, nodes);
        return true;
    }

    bool can_reach(const Graph& graph, NodeId from, NodeId to) {
        return can_reach(graph, from, to, GuideTo{graph, to});
    }

    /// The first node that can be walked to, of those that `pick(allowed)` offers. `allowed(block)`
    /// leaves out the nodes that the seeker must not have as a goal or is known not to reach.
    template <class Pick>
    std::optional<NodeId> reachable_pick(const Graph& graph, const Seeker& seeker, NodeId from,
                                         Pick pick) {
        const auto allowed = [&](std::uint32_t block) {
            Mask nodes = knows_reach_of(graph, from) ? m_reach[block] : graph.walkable()[block];
            for_each_node(block, seeker.zone ? nodes : 0, [&](NodeId node) {
                nodes &= seeker.may_enter(graph, node) ? whole_block : ~bit_of(node);
            });
            for (const Blocked& entry : seeker.blocked) {
                nodes &= block_of(entry.goal) == block ? ~bit_of(entry.goal) : whole_block;
            }
            return nodes;
        };
        // A miss teaches exactly what can be reached, so the second pick cannot miss.
        const std::optional<NodeId> first = pick(allowed);
        return !first || can_reach(graph, from, *first) ? first : pick(allowed);
    }

private:
    struct KeepToZone : GuideTo {
        const Graph& graph;
        const Zone& zone;

        Cost step_cost(NodeId node, Cost link_cost) const {
            return zone.contains(graph, node) ? link_cost : 12 * link_cost;
        }
    };

    bool knows_reach_of(const Graph& graph, NodeId from) const {
        return m_revision == graph.revision() && m_reach.contains(from);
    }

    template <std::derived_from<GuideTo> Guide>
    bool can_reach(const Graph& graph, NodeId from, NodeId to, const Guide& guide) {
        if (!graph.is_walkable(to) || (knows_reach_of(graph, from) && !m_reach.contains(to))) {
            return false;
        }
        if (m_search.find_path(graph, from, to, guide)) {
            return true;
        }
        marker(graph).insert(from);
        for (const NodeId node : m_search.reached()) {
            m_reach.insert(node);
        }
        m_revision = graph.revision();
        return false;
    }

    template <std::derived_from<GuideTo> Guide>
    bool route(const Graph& graph, Seeker& seeker, NodeId from, NodeId to, const Guide& guide) {
        if (!can_reach(graph, from, to, guide)) {
            return false;
        }
        m_search.trace(graph, to, seeker.walker.route(), guide);
        if (const std::uint64_t reached = m_search.reached().size(); reached > short_search) {
            m_steps -= (std::min)(m_steps, reached);
        }
        return true;
    }

    static constexpr std::uint64_t short_search = 512;

    std::uint64_t m_steps = 0;
    GraphSearch m_search;
    NodeSet m_reach;
    std::uint64_t m_revision = 0;
};

} // namespace skulk::detail
