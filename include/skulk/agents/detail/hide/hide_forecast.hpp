#pragma once

#include <skulk/agents/detail/hide/hide_brief.hpp>
#include <skulk/agents/detail/hide/hide_judge.hpp>
#include <skulk/agents/detail/hide/hide_regions.hpp>
#include <skulk/agents/detail/hide/search_simulation.hpp>
#include <skulk/core/job.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// How late each node is likely to be seen, from simulations of several styles of search.
class HideForecast {
public:
    HideForecast(const Graph& graph, const HideBrief& brief, std::uint64_t seed)
        : m_seed{seed}, m_pause{1.0 * graph.to_cost(1.5 * brief.seeker_speed)}, m_regions{graph},
          m_earliness(graph.node_count()) {
        m_walks.begin(graph, HideRegions::seeker);
        m_walks.seed(brief.seeker.node);
    }

    /// `reach` is the ground that the hider can get to.
    bool run(const Graph& graph, const GraphSearch& reach, Budget& budget) {
        if (m_planned == 0 && !find_regions(graph, reach, budget)) {
            return false;
        }
        while (m_done < m_planned && m_simulation.run(graph, m_regions, budget) &&
               add_up_simulation(budget)) {
            if (++m_done < m_planned) {
                begin_simulation(graph);
            }
        }
        return m_done == m_planned;
    }

    float progress() const {
        return m_planned == 0 ? 0.0F
                              : static_cast<float>(m_done + 1) / static_cast<float>(m_planned + 1);
    }

    /// 1 for a node that is seen after an average time.
    double lateness(NodeId node) const {
        return (std::max)(m_never - m_earliness[index_of(node)], 0.0) / m_done;
    }

    /// The lateness that a walk of one unit of cost adds.
    double lateness_per_cost() const { return m_per_cost / m_done; }

    const HideRegions& regions() const { return m_regions; }

private:
    bool find_regions(const Graph& graph, const GraphSearch& reach, Budget& budget) {
        // The seeker's ground beyond the hider's matters less the further off it is.
        constexpr std::size_t margin = 16'000;
        const auto add = [&](NodeId node, Cost) {
            m_regions.add(graph, node);
            ++m_covered;
            m_met += reach.has_reached(node) ? 1U : 0U;
            m_beyond += m_met == reach.reached().size() ? 1U : 0U;
            return m_beyond > margin ? Onward::stop : Onward::spread;
        };
        if (!m_walks.spread_in_slices(graph, greatest_cost, budget, add)) {
            return false;
        }
        // Large levels get fewer simulations, but one of each style at least.
        m_planned = 3 * std::clamp(30'000 / m_covered, 1U, 4U);
        begin_simulation(graph);
        return true;
    }

    void begin_simulation(const Graph& graph) {
        constexpr std::array styles{SearchStyle::thrifty, SearchStyle::nearest,
                                    SearchStyle::roaming};
        m_added = 0;
        m_simulation.begin(graph, m_regions, styles[m_done % styles.size()], m_pause,
                           mix(m_seed, m_done));
    }

    /// Each simulation is measured against its own mean, so that slow styles count no more.
    bool add_up_simulation(Budget& budget) {
        const double per_cost = 1.0 / (m_simulation.mean_walk() + m_pause + 1.0);
        const double never = 2.0 * (m_simulation.walk() + m_pause + 1.0) * per_cost;
        for (const auto sightings = m_simulation.sightings(); m_added < sightings.size();
             ++m_added) {
            const auto& [nodes, walk] = sightings[m_added];
            if (!budget.take_step()) {
                return false;
            }
            const auto early = static_cast<float>(never - (walk + m_pause) * per_cost);
            for_each_node(nodes.block(), nodes.mask(),
                          [&](NodeId node) { m_earliness[index_of(node)] += early; });
        }
        m_never += never;
        m_per_cost += per_cost;
        return true;
    }

    std::uint64_t m_seed;
    double m_pause;
    GraphSearch m_walks;
    HideRegions m_regions;
    std::uint32_t m_covered = 0;
    std::uint32_t m_met = 0;
    std::uint32_t m_beyond = 0;
    SearchSimulation m_simulation;
    std::size_t m_added = 0;
    std::uint32_t m_planned = 0;
    std::uint32_t m_done = 0;
    /// The summed lateness of a node that no simulation saw, and how far short of it each node is.
    double m_never = 0.0;
    std::vector<float> m_earliness;
    double m_per_cost = 0.0;
};

} // namespace skulk::detail
