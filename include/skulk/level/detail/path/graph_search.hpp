#pragma once

// Dijkstra's algorithm and A*, on whole-number costs: nodes are settled cheapest first.

#include <skulk/core/budget.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/cost_queue.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// Whether a search measures walks away from its seeds, or towards them.
enum class Flow : std::uint8_t { outward, inward };

/// What to do with a node whose cost has become final.
enum class Onward : std::uint8_t {
    spread,
    skip,
    stop,
    pause, ///< Stop, and visit this node again first if the search is resumed.
};

/// What a search runs on: a level's graph, or a coarser graph of it.
template <class Links>
concept Network = requires(const Links& network, NodeId node) {
    { network.node_count() } -> std::same_as<std::uint32_t>;
    { network.links(node) } -> std::same_as<std::span<const Link>>;
};

/// A search's idea of what lies ahead. Derive from it and hide what differs.
struct PlainGuide {
    /// No more than the cost from a node to the goal. It turns Dijkstra's algorithm into A*.
    static Cost estimate(NodeId /*node*/) { return 0; }
    /// The cost of stepping onto a node over a link, from the link's own up to 1,000,000.
    static Cost step_cost(NodeId /*node*/, Cost link_cost) { return link_cost; }
};

template <class Guide>
concept SearchGuide = std::derived_from<Guide, PlainGuide>;

/// Leads a search towards one node.
class GuideTo : public PlainGuide {
public:
    GuideTo(const Graph& graph, NodeId goal)
        : m_nodes{graph.nodes()}, m_goal_x{static_cast<float>(m_nodes.local(goal).x)},
          m_goal_y{static_cast<float>(m_nodes.local(goal).y)},
          m_scale{graph.config().least_cost_per_spacing * graph.shortcut()},
          m_is_octile{graph.are_all_on_lattice() && !graph.config().has_waypoints() &&
                      graph.shortcut() == 1.0} {}

    Cost estimate(NodeId node) const {
        const BlockPositions& block = m_nodes.block(block_of(node)).positions();
        return estimate_at(block.x[slot_of(node)], block.y[slot_of(node)]);
    }

    /// The same from local coordinates.
    Cost estimate_at(float local_x, float local_y) const {
        const float across = std::abs(local_x - m_goal_x);
        const float along = std::abs(local_y - m_goal_y);
        if (!m_is_octile) {
            return static_cast<Cost>(
                (std::min)(glm::length(glm::dvec2{across, along}) * m_scale, 1e9));
        }
        constexpr Cost diagonal_extra = 362 - cost_per_spacing;
        const auto x = static_cast<Cost>(static_cast<std::int32_t>(across + 0.25F));
        const auto y = static_cast<Cost>(static_cast<std::int32_t>(along + 0.25F));
        return (x + y) * diagonal_extra + (std::max)(x, y) * (cost_per_spacing - diagonal_extra);
    }

private:
    const Nodes& m_nodes;
    float m_goal_x;
    float m_goal_y;
    double m_scale;
    bool m_is_octile;
};

/// The one shortest-path routine. It costs what it visits, and allocates only when the level grows.
class GraphSearch {
public:
    static constexpr Cost unreached = ~Cost{0};

    GraphSearch() = default;
    /// For searches that stop within so many nodes, which need less room on a large level.
    explicit GraphSearch(std::uint32_t most_reached) : m_most_reached{most_reached} {}

    /// Makes room for networks of up to a size, so that no search on one allocates.
    void reserve(std::uint32_t node_count) {
        m_costs.reserve(node_count);
        m_is_open.grow(node_count);
        // One to spare, as `lower` writes past the end before it knows that a node is new.
        m_reached.resize((std::max)(m_reached.size(), std::size_t{node_count} + 1));
        m_queue.reset(std::size_t{(std::min)(node_count, m_most_reached)} * 2);
    }

    /// Forgets the last search. The next passes the gates that let `traveller` through.
    void begin(const Network auto& graph, Traveller traveller = {}) {
        m_traveller = traveller;
        for (const NodeId node : reached()) {
            m_costs[index_of(node)] = unreached;
        }
        m_reached_count = 0;
        reserve(graph.node_count());
        m_costs.resize(graph.node_count(), unreached);
    }

    /// For a guided search from one seed, whose estimate this is.
    void start_at(Cost estimate) { m_queue.start_at(estimate); }

    void seed(NodeId node, Cost cost = 0) {
        if (cost < m_costs[index_of(node)]) {
            lower(node, cost, cost);
        }
    }

    /// Calls `visit(node, cost)` for the nodes within `limit`, cheapest first.
    template <Flow Direction = Flow::outward, std::invocable<NodeId, Cost> Visit,
              SearchGuide Guide = PlainGuide>
    void spread(const Network auto& graph, Cost limit, Visit visit, const Guide& guide = {}) {
        limit = (std::min)(limit, greatest_cost);
        while (!m_queue.is_empty()) {
            // A node is queued again whenever it gets cheaper, which leaves stale entries.
            const NodeId node = m_queue.pop().second;
            if (!m_is_open.contains(node)) {
                continue;
            }
            m_is_open.erase(node);
            const Cost cost = m_costs[index_of(node)];
            const Onward onward = visit(node, cost);
            if (onward == Onward::pause) {
                lower(node, cost, cost + guide.estimate(node));
            }
            if (onward >= Onward::stop) {
                return;
            }
            if (onward == Onward::spread) {
                relax_links<Direction>(graph, node, limit, guide);
                relax_gates<Direction>(graph, node, limit, guide);
            }
        }
    }

    /// `spread` at one step a node. False if the steps ran out; call it again to go on.
    template <Flow Direction = Flow::outward, std::invocable<NodeId, Cost> Visit>
    bool spread_in_slices(const Graph& graph, Cost limit, Budget& steps, Visit visit) {
        bool is_paused = false;
        spread<Direction>(graph, limit, [&](NodeId node, Cost cost) {
            is_paused = !steps.take_step();
            return is_paused ? Onward::pause : visit(node, cost);
        });
        return !is_paused;
    }

    /// Measures everything within `limit` of one node.
    template <Flow Direction = Flow::outward>
    void fill(const Network auto& graph, NodeId from, Cost limit = greatest_cost,
              Traveller traveller = {}) {
        begin(graph, traveller);
        seed(from);
        spread<Direction>(graph, limit, [](NodeId, Cost) { return Onward::spread; });
    }

    /// The cost of the cheapest walk, which `trace` then gives.
    template <std::derived_from<GuideTo> Guide>
    std::optional<Cost> find_path(const Graph& graph, NodeId from, NodeId to, const Guide& guide,
                                  Traveller traveller = {}) {
        begin(graph, traveller);
        if (!graph.is_walkable(from) || !graph.is_walkable(to)) {
            return std::nullopt;
        }
        start_at(guide.estimate(from));
        seed(from);
        spread(
            graph, greatest_cost,
            [&](NodeId node, Cost) { return node == to ? Onward::stop : Onward::spread; }, guide);
        return has_reached(to) ? std::optional{cost(to)} : std::nullopt;
    }

    std::optional<Cost> find_path(const Graph& graph, NodeId from, NodeId to,
                                  Traveller traveller = {}) {
        return find_path(graph, from, to, GuideTo{graph, to}, traveller);
    }

    Cost cost(NodeId node) const { return m_costs[index_of(node)]; }
    bool has_reached(NodeId node) const { return cost(node) != unreached; }
    /// Each node that has a cost, once. After a stop some of those costs are not final.
    std::span<const NodeId> reached() const { return {m_reached.data(), m_reached_count}; }

    /// The neighbour that a reached node was reached from; none for a seed.
    template <Flow Direction = Flow::outward, SearchGuide Guide = PlainGuide>
    std::optional<NodeId> parent(const Network auto& graph, NodeId node,
                                 const Guide& guide = {}) const {
        for (const Link& link : graph.links(node)) {
            const Cost step = Direction == Flow::outward ? link.cost_back : link.cost_out;
            if (step != Link::no_way && cost(link.other) < cost(node) &&
                cost(link.other) + guide.step_cost(node, step) <= cost(node)) {
                return link.other;
            }
        }
        std::optional<NodeId> found;
        constexpr Flow backwards = Direction == Flow::outward ? Flow::inward : Flow::outward;
        for_each_gate<backwards>(graph, node, [&](NodeId other, Cost step) {
            if (!found && cost(other) < cost(node) &&
                cost(other) + guide.step_cost(node, step) <= cost(node)) {
                found = other;
            }
        });
        return found;
    }

    /// The nodes between a seed and a reached node, both included, in walking order.
    template <Flow Direction = Flow::outward, SearchGuide Guide = PlainGuide>
    void trace(const Network auto& graph, NodeId reached, std::vector<NodeId>& route,
               const Guide& guide = {}) const {
        route.clear();
        for (std::optional<NodeId> node = reached; node;
             node = parent<Direction>(graph, *node, guide)) {
            route.push_back(*node);
        }
        if constexpr (Direction == Flow::outward) {
            std::reverse(route.begin(), route.end());
        }
    }

private:
    void lower(NodeId node, Cost cost, Cost key) {
        m_reached[m_reached_count] = node;
        m_reached_count += m_costs[index_of(node)] == unreached ? 1U : 0U;
        m_costs[index_of(node)] = cost;
        m_is_open.insert(node);
        m_queue.push(key, node);
    }

    template <Flow Direction, SearchGuide Guide>
    void relax_links(const Network auto& graph, NodeId node, Cost limit, const Guide& guide) {
        const Cost cost = m_costs[index_of(node)];
        const auto step_of = [](const Link& link) -> Cost {
            return Direction == Flow::outward ? link.cost_out : link.cost_back;
        };
        const auto cost_over = [&](const Link& link) {
            return cost + guide.step_cost(link.other, step_of(link));
        };
        const auto is_better = [&](const Link& link) {
            return cost_over(link) < m_costs[index_of(link.other)];
        };
        for_each_link_that(graph.links(node), is_better, [&](const Link& link) {
            const Cost onward = cost_over(link);
            if (step_of(link) != Link::no_way && onward <= limit) {
                prefetch(graph.links(link.other).data());
                lower(link.other, onward, onward + guide.estimate(link.other));
            }
        });
    }

    /// Calls `visit(other, cost)` for each gate from a node, or to it, that the traveller passes.
    template <Flow Direction>
    void for_each_gate([[maybe_unused]] const Network auto& graph, [[maybe_unused]] NodeId node,
                       [[maybe_unused]] std::invocable<NodeId, Cost> auto visit) const {
        if constexpr (requires { graph.gates(); }) {
            for (const Gate& gate : graph.gates().at(node)) {
                const std::optional<Cost> step = gate.cost_for(m_traveller);
                if (step && (Direction == Flow::outward ? gate.from : gate.to) == node) {
                    visit(Direction == Flow::outward ? gate.to : gate.from, *step);
                }
            }
        }
    }

    template <Flow Direction, SearchGuide Guide>
    void relax_gates(const Network auto& graph, NodeId node, Cost limit, const Guide& guide) {
        for_each_gate<Direction>(graph, node, [&](NodeId other, Cost step) {
            const std::uint64_t onward = std::uint64_t{cost(node)} + guide.step_cost(other, step);
            if (onward < cost(other) && onward <= limit) {
                lower(other, static_cast<Cost>(onward),
                      static_cast<Cost>(onward) + guide.estimate(other));
            }
        });
    }

    std::uint32_t m_most_reached = ~std::uint32_t{0};
    Traveller m_traveller;
    std::vector<Cost> m_costs;
    std::vector<NodeId> m_reached;
    std::size_t m_reached_count = 0;
    NodeSet m_is_open;
    CostQueue m_queue;
};

} // namespace skulk::detail
