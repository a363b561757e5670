#pragma once

// What a path is asked for: who walks, what ground it shuns, and where it may end.

#include <skulk/core/function_ref.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace skulk::detail {

/// The ground that a walker keeps to, in world units.
struct Zone {
    Box box;

    /// With a little room, so that a node on the edge is inside in any unit.
    bool contains(const Graph& graph, NodeId node) const {
        const double room = graph.spacing() / 64.0;
        return box.gap_squared(Box::around(graph.point(node))) <= room * room;
    }

    bool operator==(const Zone& other) const {
        return box.low == other.box.low && box.high == other.box.high;
    }

    void transfer(auto& archive) { archive(box.low, box.high); }
};

/// The share of all the strength at a place that is the enemy's, from 0 to 1.
inline double risk_of(std::uint64_t threat, std::uint64_t support) {
    return threat == 0 ? 0.0 : static_cast<double>(threat) / static_cast<double>(threat + support);
}

/// An influence map in the cost of each step.
struct Danger {
    /// The risk that a friend's ground counts as, which fans groups out.
    static constexpr double crowding = 0.3;

    std::span<const std::uint64_t> threat;
    std::uint64_t support = 0;
    double caution = 0.0;
    const NodeSet* friends = nullptr;
    /// If there are any, it leaves these nodes only when there is no other way.
    const NodeSet* safe = nullptr;
};

/// Detour's query filter. Only `abilities` decide what can be reached; the rest makes ground dear.
struct PathFilter {
    Abilities abilities = 0;
    std::optional<Zone> zone = std::nullopt;
    std::optional<Danger> danger = std::nullopt;

    bool is_plain() const { return !zone && !danger; }

    Cost step_cost(const Graph& graph, NodeId node, Cost cost) const {
        constexpr Cost prohibitive = 1'000'000;
        if (danger) {
            if (danger->safe != nullptr && !danger->safe->contains(node)) {
                return (std::max)(prohibitive, cost);
            }
            const double risk =
                (std::max)(risk_of(danger->threat[index_of(node)], danger->support),
                           danger->friends->contains(node) ? Danger::crowding : 0.0);
            cost += static_cast<Cost>(cost * danger->caution * risk);
        }
        return !zone || zone->contains(graph, node) ? cost : 12 * cost;
    }

    /// What a spacing of a node's ground costs.
    double weight(const Graph& graph, NodeId node) const {
        return 1.0 * step_cost(graph, node, cost_per_spacing) * graph.cost_factor(node);
    }

    double lightest(const Graph& graph, std::span<const NodeId> nodes) const {
        double least = 1e300;
        for (const NodeId node : nodes) {
            least = (std::min)(least, weight(graph, node));
        }
        return least;
    }
};

/// A node, and any other within a radius of a point that `will_do`.
struct Destination {
    NodeId node{};
    Point centre{0.0};
    double radius = 0.0;
    std::optional<FunctionRef<bool(NodeId)>> will_do = std::nullopt;

    bool contains(const Graph& graph, NodeId other) const {
        return other == node ||
               (will_do && length_squared(graph.point(other) - centre) <= radius * radius &&
                (*will_do)(other));
    }

    /// One that it contains, of some nodes of a block.
    std::optional<NodeId> find_in(const Graph& graph, std::uint32_t block, Mask nodes) const {
        if (block == block_of(node) && (nodes & bit_of(node)) != 0) {
            return node;
        }
        const double reach = radius / graph.spacing() + 0.25;
        if (will_do && graph.nodes().block(block).box().gap_squared(
                           Box::around(graph.frame().local(centre))) <= reach * reach) {
            for (; nodes != 0; nodes &= nodes - 1) {
                if (contains(graph, node_at(block, first_slot(nodes)))) {
                    return node_at(block, first_slot(nodes));
                }
            }
        }
        return std::nullopt;
    }
};

/// Leads a search to a destination, by a filter's costs.
class FilteredGuide : public GuideTo {
public:
    FilteredGuide(const Graph& graph, const PathFilter& filter, const Destination& goal)
        : GuideTo{graph, goal.node}, m_graph{graph}, m_filter{filter} {
        if (goal.will_do) {
            const double radius = goal.radius + glm::distance(goal.centre, graph.point(goal.node));
            // The estimate may be 8.3% more than the straight line.
            const double slack =
                radius / graph.spacing() * graph.config().least_cost_per_spacing * 1.09;
            m_slack = static_cast<Cost>((std::min)(slack, 1e9));
        }
    }

    Cost estimate(NodeId node) const { return less_slack(GuideTo::estimate(node)); }
    Cost estimate_at(float x, float y) const { return less_slack(GuideTo::estimate_at(x, y)); }
    Cost step_cost(NodeId node, Cost cost) const { return m_filter.step_cost(m_graph, node, cost); }

private:
    Cost less_slack(Cost estimate) const { return (std::max)(estimate, m_slack) - m_slack; }

    const Graph& m_graph;
    const PathFilter& m_filter;
    Cost m_slack = 0;
};

inline constexpr Cost no_step = greatest_cost;

/// Calls `visit(other, cost_out, cost_back)` for a node's links, and for the gates from it or to it
/// that a traveller passes. A way that is not there costs `no_step`.
template <std::invocable<NodeId, Cost, Cost> Visit>
void for_each_step(const Graph& graph, NodeId node, Traveller traveller, Visit visit) {
    for (const Link& link : graph.links(node)) {
        visit(link.other, link.leads_out() ? link.cost_out : no_step,
              link.leads_back() ? link.cost_back : no_step);
    }
    for (const Gate& gate : graph.gates().at(node)) {
        if (const std::optional<Cost> cost = gate.cost_for(traveller)) {
            gate.from == node ? visit(gate.to, *cost, no_step) : visit(gate.from, no_step, *cost);
        }
    }
}

/// The cheapest way from one node of a path to the next.
struct PathStep {
    Cost cost = no_step;
    /// Null for a plain link.
    const Gate* gate = nullptr;
};

inline PathStep step_between(const Graph& graph, NodeId from, NodeId to, Abilities abilities) {
    PathStep step;
    for (const Link& link : graph.links(from)) {
        step.cost = link.other == to && link.leads_out() ? link.cost_out : step.cost;
    }
    const Gate* const gate = graph.gates().between(from, to, {abilities});
    return gate != nullptr && gate->cost < step.cost ? PathStep{gate->cost, gate} : step;
}

inline const Gate* gate_between(const Graph& graph, NodeId from, NodeId to, Abilities abilities) {
    return graph.gates().has_any(from) ? step_between(graph, from, to, abilities).gate : nullptr;
}

/// The start of a path, up to its first gate.
inline std::span<const NodeId> up_to_gate(const Graph& graph, std::span<const NodeId> path,
                                          Abilities abilities) {
    for (std::size_t step = 1; step < path.size() && !graph.gates().is_empty(); ++step) {
        if (gate_between(graph, path[step - 1], path[step], abilities) != nullptr) {
            return path.first(step);
        }
    }
    return path;
}

inline Cost cost_along(const Graph& graph, std::span<const NodeId> path, Abilities abilities) {
    Cost sum = 0;
    for (std::size_t step = 1; step < path.size(); ++step) {
        sum += step_between(graph, path[step - 1], path[step], abilities).cost;
    }
    return sum;
}

} // namespace skulk::detail
