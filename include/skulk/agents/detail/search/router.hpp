#pragma once

#include <skulk/agents/detail/search/goal_filter.hpp>
#include <skulk/core/budget.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace skulk::detail {

/// Finds seekers' routes. A search that fails has seen all that can be reached, so it keeps that,
/// and a sealed room is not searched for again and again.
class Router {
public:
    /// Sets how many nodes this frame's long searches may reach. The last one may overdraw.
    void allow(std::uint64_t steps) { m_budget = Budget{steps}; }
    bool is_spent() const { return m_budget.is_spent(); }
    void transfer(auto& archive) { archive(m_budget); }

    /// Inside the zone where that is not much longer; empty if there is no way. It lasts until the
    /// next call.
    std::span<const NodeId> route(const Graph& graph, const GoalFilter& filter, NodeId from,
                                  NodeId to) {
        const std::span<const NodeId> nodes =
            filter.zone() ? trace(graph, from, to, KeepToZone{{graph, to}, graph, *filter.zone()})
                          : trace(graph, from, to, GuideTo{graph, to});
        if (!nodes.empty() && m_search.reached().size() > short_search) {
            m_budget.spend(m_search.reached().size());
        }
        return nodes;
    }

    /// A new end for a long route, in place of its last `bend` nodes, if the goal has moved only a
    /// little. Otherwise it is empty.
    std::span<const NodeId> bend_end(const Graph& graph, std::span<const NodeId> ahead, NodeId to) {
        constexpr double little = 4.0;
        if (ahead.size() <= 2 * bend ||
            glm::distance(graph.nodes().local(ahead.back()), graph.nodes().local(to)) > little ||
            !graph.sees(ahead.back(), to)) {
            return {};
        }
        return trace(graph, ahead[ahead.size() - bend], to, GuideTo{graph, to});
    }

    bool can_reach(const Graph& graph, NodeId from, NodeId to) {
        return search(graph, from, to, GuideTo{graph, to});
    }

    /// The first node that can be walked to, of those that `pick(allowed)` offers. `allowed(block)`
    /// leaves out the nodes that the filter does, and those known to be out of reach.
    template <class Pick>
    std::optional<NodeId> reachable_pick(const Graph& graph, const GoalFilter& filter, NodeId from,
                                         Pick pick) {
        const auto allowed = [&](std::uint32_t block) {
            const NodeSet& nodes = knows_reach_of(graph, from) ? m_reach : graph.walkable();
            return filter.allowed(graph, block, nodes[block]);
        };
        // A miss teaches exactly what can be reached, so the second pick cannot miss.
        const std::optional<NodeId> first = pick(allowed);
        return !first || can_reach(graph, from, *first) ? first : pick(allowed);
    }

    /// Visits nodes in the order of their walk to one, for as long as `visit` returns true.
    template <std::predicate<NodeId> Visit>
    void for_each_by_walk_to(const Graph& graph, NodeId to, Visit visit) {
        m_found.reset();
        m_search.begin(graph);
        m_search.seed(to);
        m_search.spread<Flow::inward>(graph, greatest_cost, [&](NodeId node, Cost /*cost*/) {
            return visit(node) ? Onward::spread : Onward::stop;
        });
    }

    static constexpr std::size_t bend = 32;

private:
    static constexpr std::uint64_t short_search = 512;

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
    bool search(const Graph& graph, NodeId from, NodeId to, const Guide& guide) {
        if (!graph.is_walkable(to) || (knows_reach_of(graph, from) && !m_reach.contains(to))) {
            return false;
        }
        const auto question = std::same_as<Guide, GuideTo>
                                  ? std::optional{std::tuple{from, to, graph.revision()}}
                                  : std::nullopt;
        if (question && question == m_found) {
            return true;
        }
        m_found.reset();
        if (m_search.find_path(graph, from, to, guide)) {
            m_found = question;
            return true;
        }
        m_reach.grow(graph.node_count());
        m_reach.clear();
        m_reach.insert(from);
        for (const NodeId node : m_search.reached()) {
            m_reach.insert(node);
        }
        m_revision = graph.revision();
        return false;
    }

    template <std::derived_from<GuideTo> Guide>
    std::span<const NodeId> trace(const Graph& graph, NodeId from, NodeId to, const Guide& guide) {
        if (!search(graph, from, to, guide)) {
            return {};
        }
        m_route.reserve((std::min)(graph.node_count(), 4096U));
        m_search.trace(graph, to, m_route, guide);
        return m_route;
    }

    Budget m_budget;
    GraphSearch m_search;
    /// The ends and the revision of the shortest path that `m_search` holds, if it holds one. A
    /// strategy asks whether a goal can be reached just before the party asks for the route.
    std::optional<std::tuple<NodeId, NodeId, std::uint64_t>> m_found;
    std::vector<NodeId> m_route;
    NodeSet m_reach;
    std::uint64_t m_revision = 0;
};

} // namespace skulk::detail
