#pragma once

#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <cstdint>
#include <utility>

namespace skulk::detail {

/// The nodes that a plan covers: the nearest to its origin, inside the zone, with a way back.
/// Ground beyond a one-way drop is thus left until nothing else remains.
class PlanArea {
public:
    const NodeSet& nodes() const { return m_nodes; }
    std::uint32_t count() const { return m_count; }
    /// Whether it holds every node that can be walked to.
    bool is_whole() const { return m_is_whole; }

    void begin(const Graph& graph, NodeId origin, GraphSearch& search) {
        for (NodeSet* const set : {&m_nodes, &m_outward}) {
            set->grow(graph.node_count());
            set->clear();
        }
        m_count = 0;
        m_is_whole = true;
        m_has_one_way = false;
        m_is_coming_back = false;
        search.begin(graph);
        search.seed(origin);
    }

    bool run(const Graph& graph, const PlanRequest& request, GraphSearch& search, Budget& budget) {
        if (!m_is_coming_back) {
            if (!go_out(graph, request, search, budget)) {
                return false;
            }
            if (!m_has_one_way) {
                return true;
            }
            std::swap(m_nodes, m_outward);
            m_count = 0;
            m_is_coming_back = true;
            search.begin(graph);
            search.seed(request.origin);
        }
        return come_back(graph, search, budget);
    }

private:
    bool go_out(const Graph& graph, const PlanRequest& request, GraphSearch& search,
                Budget& budget) {
        return search.spread_in_slices(graph, greatest_cost, budget, [&](NodeId node, Cost) {
            const bool is_full = m_count >= request.node_limit;
            if (is_full || (request.zone && !request.zone->contains(graph, node))) {
                m_is_whole = false;
                return is_full ? Onward::stop : Onward::skip;
            }
            admit(node);
            for (const Link& link : graph.links(node)) {
                m_has_one_way |= !link.leads_back();
            }
            return Onward::spread;
        });
    }

    bool come_back(const Graph& graph, GraphSearch& search, Budget& budget) {
        const auto visit = [&](NodeId node, Cost /*cost*/) {
            if (!m_outward.contains(node)) {
                return Onward::skip;
            }
            admit(node);
            m_outward.erase(node);
            return Onward::spread;
        };
        if (!search.spread_in_slices<Flow::inward>(graph, greatest_cost, budget, visit)) {
            return false;
        }
        for (std::uint32_t block = 0; block < m_outward.block_count(); ++block) {
            m_is_whole = m_is_whole && m_outward[block] == 0;
        }
        return true;
    }

    void admit(NodeId node) {
        m_nodes.insert(node);
        ++m_count;
    }

    NodeSet m_nodes;
    NodeSet m_outward;
    std::uint32_t m_count = 0;
    bool m_is_whole = true;
    bool m_has_one_way = false;
    bool m_is_coming_back = false;
};

} // namespace skulk::detail
