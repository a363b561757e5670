#pragma once

// The one path query of everything that walks. A near goal gets a flat A*, which is exact. A far
// one gets A* over the regions, and a route that wants straightening.

#include <skulk/core/budget.hpp>
#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/detail/path/path_filter.hpp>
#include <skulk/level/detail/path/reach_memory.hpp>
#include <skulk/level/detail/path/region_search.hpp>
#include <skulk/level/detail/path/sliced_search.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// A goal is near if it is within so many spacings, and a flat search finds it among so many nodes.
struct Nearness {
    double spacings = 32.0;
    std::size_t nodes = 4096;
};

/// Scratch space and a frame's budget, for one thread. A route that it gives has every node, each
/// joined to the next by a link or a gate; it is empty if there is no way, and lasts until the next
/// call.
class PathService {
public:
    PathService() = default;

    /// Ready for its first query. Only a flat search of more than `most_reached` nodes allocates.
    PathService(const Graph& graph, std::uint32_t most_reached) : m_flat{most_reached} {
        m_flat.begin(graph);
        make_room(graph);
    }

    /// For a level that may have grown.
    void make_room(const Graph& graph) {
        m_coarse.make_room(regions_of(graph));
        m_memory.make_room(graph);
        m_route.reserve((std::min)(graph.node_count(), 8192U));
        m_scratch.reserve(m_route.capacity());
    }

    /// Sets how many steps this frame's long searches may take, and goes on with the sliced one.
    void allow(const Graph& graph, std::uint64_t steps) {
        m_budget = Budget{steps};
        m_sliced.make_room(graph);
        m_sliced.run(graph, m_budget);
    }

    /// It is done at once, and may overdraw the budget by one search of the regions.
    std::span<const NodeId> route(const Graph& graph, const PathFilter& filter, NodeId from,
                                  const Destination& goal, Nearness nearness = {}) {
        if (m_memory.rules_out(graph, filter.abilities, from, goal)) {
            return {};
        }
        if (is_near(graph, from, goal.node, nearness)) {
            const std::size_t most = is_always_flat(graph) ? graph.node_count() : nearness.nodes;
            if (const Outcome outcome = search_flat(graph, filter, from, goal, most, m_route);
                outcome != Outcome::too_far) {
                return outcome == Outcome::found ? m_route : std::span<const NodeId>{};
            }
        }
        const bool is_prepared = !goal.will_do && m_sliced.collect(graph, filter, from, goal.node);
        if (!is_prepared) {
            m_budget.spend(search_regions(graph, filter, from, goal));
        }
        const RegionSearch& search = is_prepared ? m_sliced.search() : m_coarse;
        if (!search.has_found()) {
            m_memory.learn(graph, filter.abilities, search);
            return {};
        }
        search.trace(regions_of(graph), from, m_route);
        refine(graph, filter, goal);
        return m_route;
    }

    /// The cheapest there is, however long that takes to find.
    std::span<const NodeId> exact_route(const Graph& graph, const PathFilter& filter, NodeId from,
                                        NodeId to) {
        const bool has_way =
            !m_memory.rules_out(graph, filter.abilities, from, {to}) &&
            search_flat(graph, filter, from, {to}, graph.node_count(), m_route) == Outcome::found;
        return has_way ? m_route : std::span<const NodeId>{};
    }

    /// The sliced query. Ask in each frame, until it gives a node that `route` can now answer for
    /// within the budget: `to`, or what `to` was when the search began.
    std::optional<NodeId> prepare(const Graph& graph, const PathFilter& filter, NodeId from,
                                  NodeId to) {
        if (graph.sees(from, to)) {
            return to;
        }
        if (const std::optional<NodeId> goal = m_sliced.goal_for(graph, filter, from);
            goal && is_near(graph, *goal, to)) {
            return goal;
        }
        if (m_budget.is_spent()) {
            return std::nullopt;
        }
        if (is_near(graph, from, to) || m_memory.rules_out(graph, filter.abilities, from, {to})) {
            return to;
        }
        m_sliced.begin(graph, filter, from, to);
        m_sliced.run(graph, m_budget);
        return m_sliced.goal_for(graph, filter, from);
    }

    /// The first node that can be walked to, of those that `pick(reachable)` offers.
    /// `reachable(block)` leaves out the nodes that are known to be out of reach.
    template <class Pick>
    std::optional<NodeId> reachable_pick(const Graph& graph, Abilities abilities, NodeId from,
                                         Pick pick) {
        const auto reachable = [&](std::uint32_t block) {
            return m_memory.possible(graph, abilities, from, block);
        };
        // A miss teaches exactly what can be reached, so the second pick cannot miss.
        const std::optional<NodeId> first = pick(reachable);
        return !first || can_reach(graph, abilities, from, *first) ? first : pick(reachable);
    }

    bool can_reach(const Graph& graph, Abilities abilities, NodeId from, NodeId to) {
        if (m_memory.rules_out(graph, abilities, from, {to})) {
            return false;
        }
        search_regions(graph, {abilities}, from, {to});
        if (!m_coarse.has_found()) {
            m_memory.learn(graph, abilities, m_coarse);
        }
        return m_coarse.has_found();
    }

    /// Scratch space that any query overwrites.
    GraphSearch& flat_search() { return m_flat; }

    void transfer(auto& archive, const Graph& graph) {
        archive(m_budget);
        m_memory.transfer(archive, graph);
        m_sliced.transfer(archive, graph);
    }

private:
    /// A flat search of no more nodes than this is not counted.
    static constexpr std::size_t trifle = 512;

    enum class Outcome : std::uint8_t { found, no_way, too_far };

    /// Waypoints are few and in no order, so their regions would save nothing.
    static bool is_always_flat(const Graph& graph) {
        return graph.node_count() <= Nearness{}.nodes || graph.config().has_waypoints();
    }

    static bool is_near(const Graph& graph, NodeId from, NodeId to, Nearness nearness = {}) {
        return is_always_flat(graph) ||
               length_squared(graph.nodes().local(to) - graph.nodes().local(from)) <=
                   nearness.spacings * nearness.spacings;
    }

    Outcome search_flat(const Graph& graph, const PathFilter& filter, NodeId from,
                        const Destination& goal, std::size_t most_nodes,
                        std::vector<NodeId>& route) {
        Outcome outcome = Outcome::no_way;
        const auto search = [&](const auto& guide) {
            NodeId last = from;
            const auto visit = [&](NodeId node, Cost /*cost*/) {
                last = node;
                if (goal.contains(graph, node)) {
                    outcome = Outcome::found;
                } else if (m_flat.reached().size() > most_nodes) {
                    outcome = Outcome::too_far;
                }
                return outcome == Outcome::no_way ? Onward::spread : Onward::stop;
            };
            m_flat.begin(graph, {filter.abilities});
            m_flat.start_at(guide.estimate(from));
            m_flat.seed(from);
            m_flat.spread(graph, greatest_cost, visit, guide);
            if (outcome == Outcome::found) {
                m_flat.trace(graph, last, route, guide);
            }
        };
        filter.is_plain() && !goal.will_do ? search(GuideTo{graph, goal.node})
                                           : search(FilteredGuide{graph, filter, goal});
        if (outcome == Outcome::no_way) {
            m_memory.learn(graph, filter.abilities, m_flat);
        } else if (m_flat.reached().size() > trifle) {
            m_budget.spend(m_flat.reached().size());
        }
        return outcome;
    }

    /// Says how many steps it took.
    std::uint64_t search_regions(const Graph& graph, const PathFilter& filter, NodeId from,
                                 const Destination& goal) {
        Budget steps{Budget::unlimited};
        m_coarse.begin(graph, from);
        m_coarse.run(graph, filter, goal, steps);
        return steps.spent();
    }

    /// Turns a route by the regions' trees into one to walk.
    void refine(const Graph& graph, const PathFilter& filter, const Destination& goal) {
        const auto is_end = [&](NodeId node) { return goal.contains(graph, node); };
        if (goal.will_do) {
            m_route.erase(std::find_if(m_route.begin(), m_route.end() - 1, is_end) + 1,
                          m_route.end());
        }
        if (!filter.danger) {
            return;
        }
        // Regions weigh danger only at their centres, and it will have moved before the walker is
        // far along. So the first stretch is found again, node by node.
        const std::size_t stretch = (std::min)(m_route.size() - 1, std::size_t{32});
        if (search_flat(graph, filter, m_route.front(), {m_route[stretch]}, Nearness{}.nodes,
                        m_scratch) == Outcome::found) {
            const std::span<const NodeId> rest = std::span{m_route}.subspan(stretch + 1);
            m_scratch.insert(m_scratch.end(), rest.begin(), rest.end());
            m_route.swap(m_scratch);
        }
    }

    Budget m_budget;
    ReachMemory m_memory;
    GraphSearch m_flat;
    RegionSearch m_coarse;
    SlicedSearch m_sliced;
    std::vector<NodeId> m_route;
    std::vector<NodeId> m_scratch;
};

} // namespace skulk::detail
