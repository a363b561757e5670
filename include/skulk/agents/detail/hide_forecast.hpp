#pragma once

#include <skulk/agents/detail/hide_brief.hpp>
#include <skulk/agents/detail/hide_judge.hpp>
#include <skulk/agents/detail/hide_rehearsal.hpp>
#include <skulk/agents/detail/hide_sketch.hpp>
#include <skulk/core/job.hpp>
#include <skulk/level/detail/flood.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// How late each node is likely to be seen, from rehearsals of several styles of search.
class HideForecast {
public:
    HideForecast(const Graph& graph, const HideBrief& brief, std::uint64_t seed)
        : m_seed{seed}, m_pause{1.0 * graph.to_cost(1.5 * brief.seeker_speed)}, m_sketch{graph},
          m_earliness(graph.node_count()) {
        m_walks.begin(graph);
        m_walks.seed(brief.seeker.node);
    }

    /// `reach` is the ground that the hider can get to.
    bool run(const Graph& graph, const Flood& reach, Budget& budget) {
        if (m_planned == 0 && !draw_sketch(graph, reach, budget)) {
            return false;
        }
        while (m_done < m_planned && m_rehearsal.run(graph, m_sketch, budget) &&
               add_up_rehearsal(budget)) {
            if (++m_done < m_planned) {
                begin_rehearsal(graph);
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

    const HideSketch& sketch() const { return m_sketch; }

private:
    bool draw_sketch(const Graph& graph, const Flood& reach, Budget& budget) {
        // The seeker's ground beyond the hider's matters less the further off it is.
        constexpr std::size_t margin = 16'000;
        const auto add = [&](NodeId node, Cost) {
            m_sketch.add(graph, node);
            ++m_sketched;
            m_met += reach.has_reached(node) ? 1U : 0U;
            m_beyond += m_met == reach.reached().size() ? 1U : 0U;
            return m_beyond > margin ? Onward::stop : Onward::spread;
        };
        if (!m_walks.spread_in_slices(graph, greatest_cost, budget, add)) {
            return false;
        }
        // Large levels get fewer rehearsals, but one of each style at least.
        m_planned = 3 * std::clamp(30'000 / m_sketched, 1U, 4U);
        begin_rehearsal(graph);
        return true;
    }

    void begin_rehearsal(const Graph& graph) {
        constexpr std::array styles{SearchStyle::thrifty, SearchStyle::nearest,
                                    SearchStyle::roaming};
        m_added = 0;
        m_rehearsal.begin(graph, m_sketch, styles[m_done % styles.size()], m_pause,
                          mix(m_seed, m_done));
    }

    /// Each rehearsal is measured against its own mean, so that slow styles count no more.
    bool add_up_rehearsal(Budget& budget) {
        const double per_cost = 1.0 / (m_rehearsal.mean_walk() + m_pause + 1.0);
        const double never = 2.0 * (m_rehearsal.walk() + m_pause + 1.0) * per_cost;
        for (const auto sightings = m_rehearsal.sightings(); m_added < sightings.size();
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
    Flood m_walks;
    HideSketch m_sketch;
    std::uint32_t m_sketched = 0;
    std::uint32_t m_met = 0;
    std::uint32_t m_beyond = 0;
    Rehearsal m_rehearsal;
    std::size_t m_added = 0;
    std::uint32_t m_planned = 0;
    std::uint32_t m_done = 0;
    /// The summed lateness of a node that no rehearsal saw, and how far short of it each node is.
    double m_never = 0.0;
    std::vector<float> m_earliness;
    double m_per_cost = 0.0;
};

} // namespace skulk::detail
