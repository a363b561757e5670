#pragma once

// Dominance regions of a pursuit game, by Dijkstra's algorithm from all chasers at once.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// Someone who sets out from a node. Cost times pace is a time, in whole numbers so that a dead
/// heat is exactly one.
struct Racer {
    static constexpr std::uint32_t standstill = 1U << 31U;

    Racer(const Graph& graph, NodeId start, float speed, Abilities able_to = 0)
        : pace{speed > 0.0F ? rounded<std::uint32_t>(std::clamp(65'536.0 * graph.spacing() / speed,
                                                                1.0, 1.0 * standstill))
                            : standstill},
          abilities{able_to}, node{start} {}

    std::uint64_t time_for(Cost cost) const { return std::uint64_t{cost} * pace; }
    Cost cap(Cost limit) const { return pace == standstill ? 0 : limit; }

    auto operator<=>(const Racer&) const = default;

    std::uint32_t pace;
    Abilities abilities;
    NodeId node;
};

/// When the first of some chasers could get to each node, and so where a runner can get first.
class Pursuit {
public:
    static constexpr std::uint64_t never = ~std::uint64_t{0};

    void make_room(const Graph& graph) {
        m_search.begin(graph);
        m_reached.reserve(graph.node_count());
        m_arrivals.resize(graph.node_count(), never);
    }

    /// `chasers` are sorted, so the fastest come first. Each is followed for `limit`.
    void chase(const Graph& graph, std::span<const Racer> chasers, Cost limit) {
        for (const NodeId node : m_reached) {
            m_arrivals[index_of(node)] = never;
        }
        m_reached.clear();
        make_room(graph);
        const bool are_alike =
            std::all_of(chasers.begin(), chasers.end(), [&](const Racer& chaser) {
                return chaser.abilities == chasers.front().abilities;
            });
        while (!chasers.empty()) {
            const Racer first = chasers.front();
            m_search.begin(graph, Traveller{first.abilities});
            for (; !chasers.empty() && chasers.front().pace == first.pace &&
                   chasers.front().abilities == first.abilities;
                 chasers = chasers.subspan(1)) {
                m_search.seed(chasers.front().node);
            }
            // Where a faster chaser comes first, it is first to all that lies beyond, unless
            // this one has a way that it lacks.
            m_search.spread(graph, first.cap(limit), [&](NodeId node, Cost cost) {
                return improve(node, first.time_for(cost)) || !are_alike ? Onward::spread
                                                                         : Onward::skip;
            });
        }
    }

    std::uint64_t arrival(NodeId node) const { return m_arrivals[index_of(node)]; }

    /// A tie goes to the chaser. The runner's own node is its own, whoever else is there.
    bool is_first(const Racer& runner, NodeId node, Cost cost) const {
        return node == runner.node || runner.time_for(cost) < arrival(node);
    }

    /// Calls `visit(node, cost, is_first)`, nearest first, for the nodes that the runner gets to
    /// without being headed off and for those where it is, until `visit` returns false.
    template <std::predicate<NodeId, Cost, bool> Visit>
    void outrun(const Graph& graph, const Racer& runner, Cost limit, Visit visit) {
        m_search.begin(graph, Traveller{runner.abilities});
        m_search.seed(runner.node);
        m_search.spread(graph, runner.cap(limit), [&](NodeId node, Cost cost) {
            const bool is_in_time = is_first(runner, node, cost);
            if (!visit(node, cost, is_in_time)) {
                return Onward::stop;
            }
            return is_in_time ? Onward::spread : Onward::skip;
        });
    }

private:
    bool improve(NodeId node, std::uint64_t time) {
        std::uint64_t& earliest = m_arrivals[index_of(node)];
        if (time >= earliest) {
            return false;
        }
        if (earliest == never) {
            m_reached.push_back(node);
        }
        earliest = time;
        return true;
    }

    GraphSearch m_search;
    std::vector<std::uint64_t> m_arrivals;
    std::vector<NodeId> m_reached;
};

} // namespace skulk::detail
