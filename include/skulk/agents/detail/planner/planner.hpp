#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/planner/plan_area.hpp>
#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/planner/region_graph.hpp>
#include <skulk/agents/detail/planner/tour.hpp>
#include <skulk/agents/detail/planner/viewpoint_coverage.hpp>
#include <skulk/core/random.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// Works out one request at a time, over as many frames as it takes. Its state follows from the
/// request, the samples and the effort allowed, so a save holds only those and loading replays
/// them.
class Planner {
public:
    bool awaits_samples() const { return m_stage == Stage::awaits_samples && m_samples.empty(); }
    bool is_done() const { return m_stage == Stage::done; }
    const PlanArea& area() const { return m_area; }
    bool has_answer() const { return m_stage >= Stage::tour && !m_tour.stops().empty(); }

    /// Fill it in, then call `begin`.
    PlanRequest& request() { return m_request; }
    /// Fill them in when they are awaited, in the order of their nodes, then call `run` again.
    std::vector<Sample>& samples() { return m_samples; }

    void begin(const Graph& graph) {
        m_samples.clear();
        m_samples.reserve(most_samples);
        restart(graph);
    }

    /// Works until `steps` are used up, samples are awaited or all is done. Takes what it used out
    /// of `steps`.
    void run(const Graph& graph, std::uint64_t& steps) {
        m_budget.allow(steps);
        while (!m_budget.is_spent() && run_stage(graph)) {
            m_stage = static_cast<Stage>(index_of(m_stage) + 1);
        }
        steps = m_budget.withdraw();
    }

    void read_stops(std::vector<NodeId>& stops) const {
        stops.clear();
        for (const Viewpoint stop : has_answer() ? m_tour.stops() : std::span<const Viewpoint>{}) {
            stops.push_back(m_regions.node_of(stop));
        }
    }

    /// The first stop, then the viewpoints that show most for their time, by that measure.
    void read_candidates(std::vector<Candidate>& candidates) {
        candidates.clear();
        if (!has_answer()) {
            return;
        }
        const Viewpoint chosen = m_tour.stops().front();
        candidates.push_back({m_regions.node_of(chosen), 0.0F, Rejection::none});
        Budget uncounted;
        const auto rank = [&](Viewpoint viewpoint, double rate, bool is_barred) {
            const Candidate candidate{m_regions.node_of(viewpoint),
                                      static_cast<float>(rate / m_coverage.sample_count()),
                                      is_barred ? Rejection::blocked : Rejection::outscored};
            if (viewpoint == chosen) {
                candidates.front().score = candidate.score;
                return;
            }
            candidates.insert(
                std::find_if(candidates.begin() + 1, candidates.end(),
                             [&](const Candidate& other) { return other.score < candidate.score; }),
                candidate);
            candidates.resize((std::min)(candidates.size(), most_candidates));
        };
        m_tour.rate_viewpoints(scene(), RegionGraph::origin, {}, uncounted, rank);
    }

    /// False if the thought cannot go on: the level has changed since `begin`, which `is_valid`
    /// says, or the replay went otherwise, as it may when another release wrote the save.
    bool transfer(auto& archive, const Graph& graph, bool is_valid) {
        std::uint64_t allowed = m_budget.allowed();
        Stage stage = m_stage;
        archive(m_request, m_samples, allowed, stage);
        const auto is_before = [](const Sample& first, const Sample& second) {
            return first.node < second.node;
        };
        if (!archive.is_reading()) {
            return true;
        }
        if (!archive.is_intact() || !is_valid || !m_request.is_within_limits() ||
            m_samples.size() > most_samples || allowed >= std::uint64_t{1} << 60U ||
            !std::is_sorted(m_samples.begin(), m_samples.end(), is_before)) {
            return false;
        }
        restart(graph);
        run(graph, allowed);
        return m_stage == stage && (m_samples.empty() || m_area.nodes().contains(m_request.origin));
    }

private:
    enum class Stage : std::uint8_t { area, awaits_samples, regions, coverage, tour, done };

    Scene scene() const { return {m_request, m_regions, m_coverage, m_samples}; }

    void restart(const Graph& graph) {
        m_stage = Stage::area;
        m_budget = Budget{};
        m_random = Random{m_request.seed};
        m_area.begin(graph, m_request.origin, m_search);
    }

    bool run_stage(const Graph& graph) {
        switch (m_stage) {
        case Stage::area:
            return m_area.run(graph, m_request, m_search, m_budget);
        case Stage::awaits_samples:
            if (m_samples.empty() || !m_area.nodes().contains(m_request.origin)) {
                return false;
            }
            m_regions.begin(graph, m_request, m_area, m_samples, m_random, m_search);
            m_coverage.begin(graph, m_samples);
            m_budget.spend(m_area.count() / 2);
            return true;
        case Stage::regions:
            return m_regions.run(graph, m_area, m_search, m_budget);
        case Stage::coverage:
            if (!m_coverage.run(graph, m_regions, m_samples, m_request.range, m_budget)) {
                return false;
            }
            m_tour.begin(scene(), m_budget);
            return true;
        case Stage::tour:
            return m_tour.run(scene(), m_random, m_budget);
        case Stage::done:
            break;
        }
        return false;
    }

    PlanRequest m_request;
    std::vector<Sample> m_samples;
    Budget m_budget;

    Stage m_stage = Stage::done;
    Random m_random;
    GraphSearch m_search;
    PlanArea m_area;
    RegionGraph m_regions;
    ViewpointCoverage m_coverage;
    Tour m_tour;
};

} // namespace skulk::detail
