#pragma once

#include <skulk/core/budget.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/detail/path/path_filter.hpp>

#include <cstdint>
#include <utility>

namespace skulk::detail {

inline constexpr std::uint32_t most_planned_nodes = 16'384;

/// The nodes that a plan covers: the nearest to its origin, inside the zone, with a way back.
/// Ground beyond a one-way drop is thus left until nothing else remains.
class PlanArea {
public:
    NodeId origin() const { return m_origin; }
    Traveller traveller() const { return {m_filter.abilities}; }
    const NodeSet& nodes() const { return m_nodes; }
    std::uint32_t count() const { return m_count; }
    /// Whether it holds every node that can be walked to.
    bool is_whole() const { return m_is_whole; }

    /// Whether the level's changes after a revision could have altered it, or sight from it.
    bool is_touched(const Graph& graph, std::uint64_t since) const {
        for (std::uint32_t block = 0; block < m_nodes.block_count(); ++block) {
            if (((m_nodes[block] | m_outward[block]) != 0 || block == block_of(m_origin)) &&
                (graph.has_changed(block, since) || graph.has_sight_changed(block, since))) {
                return true;
            }
        }
        return graph.node_count() != m_level_size;
    }

    /// `search` is scratch space, which must be left alone until `run` returns true.
    void begin(const Graph& graph, NodeId origin, const PathFilter& filter,
               std::uint32_t most_nodes, GraphSearch& search) {
        m_origin = origin;
        m_filter = filter;
        m_most_nodes = most_nodes;
        m_level_size = graph.node_count();
        m_steps = 0;
        for (NodeSet* const set : {&m_nodes, &m_outward}) {
            set->grow(graph.node_count());
            set->clear();
        }
        m_count = 0;
        m_is_whole = true;
        m_has_one_way = false;
        m_is_coming_back = false;
        search.begin(graph, traveller());
        search.seed(origin);
    }

    bool run(const Graph& graph, GraphSearch& search, Budget& budget) {
        const std::uint64_t before = budget.spent();
        const bool is_done = find_nodes(graph, search, budget);
        m_steps += budget.spent() - before;
        return is_done;
    }

    /// Its state follows from the question and the steps taken, so reading replays them. False if
    /// that did not finish it.
    bool transfer(auto& archive, const Graph& graph, GraphSearch& search) {
        archive(m_origin, m_filter.abilities, m_filter.zone, m_most_nodes, m_steps);
        if (!archive.is_reading() || !archive.require(m_most_nodes <= most_planned_nodes)) {
            return true;
        }
        Budget replay{m_steps};
        begin(graph, m_origin, m_filter, m_most_nodes, search);
        return run(graph, search, replay);
    }

private:
    bool find_nodes(const Graph& graph, GraphSearch& search, Budget& budget) {
        if (!m_is_coming_back) {
            if (!go_out(graph, search, budget)) {
                return false;
            }
            if (!m_has_one_way) {
                return true;
            }
            std::swap(m_nodes, m_outward);
            m_count = 0;
            m_is_coming_back = true;
            search.begin(graph, traveller());
            search.seed(m_origin);
        }
        return come_back(graph, search, budget);
    }

    bool go_out(const Graph& graph, GraphSearch& search, Budget& budget) {
        return search.spread_in_slices(graph, greatest_cost, budget, [&](NodeId node, Cost) {
            const bool is_full = m_count >= m_most_nodes;
            if (is_full || (m_filter.zone && !m_filter.zone->contains(graph, node))) {
                m_is_whole = false;
                return is_full ? Onward::stop : Onward::skip;
            }
            admit(node);
            m_has_one_way |= graph.gates().has_any(node);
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

    NodeId m_origin{};
    PathFilter m_filter;
    std::uint32_t m_most_nodes = 0;
    std::uint64_t m_steps = 0;

    /// What its sets and the search have room for.
    std::uint32_t m_level_size = 0;
    NodeSet m_nodes;
    NodeSet m_outward;
    std::uint32_t m_count = 0;
    bool m_is_whole = true;
    bool m_has_one_way = false;
    bool m_is_coming_back = false;
};

} // namespace skulk::detail
