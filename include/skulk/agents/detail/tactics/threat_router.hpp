#pragma once

// A* with an influence map in the cost of each step.

#include <skulk/agents/detail/tactics/forces.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// The nodes within a radius of a point, and the node that the point belongs to.
struct Vicinity {
    NodeId node{};
    Point centre{0.0};
    double radius = 0.0;

    static Vicinity of(const Graph& graph, NodeId node) { return {node, graph.point(node), 0.0}; }
};

/// The cost of one step along a path.
inline Cost cost_between(const Graph& graph, NodeId from, NodeId to) {
    const auto links = graph.links(from);
    return std::find_if(links.begin(), links.end(),
                        [&](const Link& link) { return link.other == to; })
        ->cost_out;
}

inline Cost cost_along(const Graph& graph, std::span<const NodeId> path) {
    Cost sum = 0;
    for (std::size_t step = 1; step < path.size(); ++step) {
        sum += cost_between(graph, path[step - 1], path[step]);
    }
    return sum;
}

/// Finds one group's paths, by length and threat together.
class ThreatRouter {
public:
    /// Sets whose paths they are. Nothing may change while they are being found.
    void begin(const Forces& forces, const GroupState& group) {
        const Graph& graph = forces.graph();
        m_from = group.node;
        m_is_exhausted = false;
        m_path.reserve(graph.node_count());
        for (const NodeId node : m_friends) {
            m_is_taken.erase(node);
        }
        m_friends.clear();
        m_is_taken.grow(graph.node_count());
        forces.for_each(Allegiance::ally, [&](GroupId /*id*/, const GroupState& ally) {
            m_friends.push_back(ally.node);
            m_is_taken.insert(ally.node);
        });
    }

    /// The path that was last found.
    std::span<const NodeId> path() const { return m_path; }

    /// Looks for a path to the goal's own node, or to a node of its vicinity that `will_do`. With
    /// `allowed`, it keeps to those nodes.
    template <std::predicate<NodeId> WillDo>
    bool find(const Forces& forces, const Vicinity& goal, WillDo will_do, float caution,
              const NodeSet* allowed = nullptr) {
        const Graph& graph = forces.graph();
        const auto is_goal = [&](NodeId node) {
            return node == goal.node ||
                   (length_squared(graph.point(node) - goal.centre) <= goal.radius * goal.radius &&
                    will_do(node));
        };
        if (m_is_exhausted && !has_reached_any(graph, goal, is_goal)) {
            return false;
        }
        const Guide guide{forces, *this, goal, caution, allowed};
        std::optional<NodeId> end;
        m_search.begin(graph);
        m_search.seed(m_from);
        const auto visit = [&](NodeId node, Cost /*cost*/) {
            end = is_goal(node) ? std::optional{node} : std::nullopt;
            return end ? Onward::stop : Onward::spread;
        };
        m_search.spread(graph, greatest_cost, visit, guide);
        m_is_exhausted = !end;
        if (end) {
            m_search.trace(graph, *end, m_path, guide);
        }
        return end.has_value();
    }

    bool find(const Forces& forces, NodeId goal, float caution, const NodeSet* allowed = nullptr) {
        const auto no_other = [](NodeId /*node*/) { return false; };
        return find(forces, Vicinity::of(forces.graph(), goal), no_other, caution, allowed);
    }

private:
    class Guide : public GuideTo {
    public:
        Guide(const Forces& forces, const ThreatRouter& router, const Vicinity& goal, float caution,
              const NodeSet* allowed)
            : GuideTo{forces.graph(), goal.node}, m_threat{forces.threat()},
              m_support{forces.support()[index_of(router.m_from)]}, m_caution{caution},
              m_is_taken{router.m_is_taken}, m_allowed{allowed} {
            const Graph& graph = forces.graph();
            const double radius = goal.radius + glm::distance(goal.centre, graph.point(goal.node));
            // The estimate may be 8.3% more than the straight line.
            const double slack =
                radius / graph.spacing() * graph.config().least_cost_per_spacing * 1.09;
            m_slack = static_cast<Cost>((std::min)(slack, 1e9));
        }

        Cost estimate(NodeId node) const {
            return (std::max)(GuideTo::estimate(node), m_slack) - m_slack;
        }

        Cost step_cost(NodeId node, Cost link_cost) const {
            if (m_allowed != nullptr && !m_allowed->contains(node)) {
                return prohibitive;
            }
            const double risk = (std::max)(risk_of(m_threat[index_of(node)], m_support),
                                           m_is_taken.contains(node) ? crowding : 0.0);
            return link_cost + static_cast<Cost>(link_cost * m_caution * risk);
        }

    private:
        static constexpr Cost prohibitive = 1'000'000;
        /// The risk that a friend's ground counts as, which fans groups out.
        static constexpr double crowding = 0.3;

        std::span<const Amount> m_threat;
        Amount m_support;
        double m_caution;
        const NodeSet& m_is_taken;
        const NodeSet* m_allowed;
        Cost m_slack = 0;
    };

    /// A search that failed has been everywhere, so it answers for the next goal too.
    template <class IsGoal>
    bool has_reached_any(const Graph& graph, const Vicinity& goal, IsGoal is_goal) const {
        bool has_any = m_search.has_reached(goal.node);
        graph.nodes().for_each_block_near(
            Box::around(graph.frame().local(goal.centre)), goal.radius / graph.spacing(),
            [&](std::uint32_t block) {
                for_each_node(block, graph.walkable()[block], [&](NodeId node) {
                    has_any = has_any || (m_search.has_reached(node) && is_goal(node));
                });
            });
        return has_any;
    }

    NodeId m_from{};
    std::vector<NodeId> m_friends;
    NodeSet m_is_taken;
    GraphSearch m_search;
    bool m_is_exhausted = false;
    std::vector<NodeId> m_path;
};

} // namespace skulk::detail
