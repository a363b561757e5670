#pragma once

// Plans where to stand so that some samples are seen soon: it draws viewpoints and their regions,
// finds what each viewpoint covers, and orders a tour of them. It knows nothing of seekers.

#include <skulk/agents/detail/planner/plan_area.hpp>
#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/planner/region_graph.hpp>
#include <skulk/agents/detail/planner/tour.hpp>
#include <skulk/agents/detail/planner/viewpoint_coverage.hpp>
#include <skulk/core/budget.hpp>
#include <skulk/core/random.hpp>

#include <cstdint>
#include <span>

namespace skulk::detail {

/// Works out one request at a time, in steps that cost about as much as one node of a search. The
/// plan does not depend on the slicing.
class Planner {
public:
    void begin(const PlanRequest& request) {
        m_request.make_room();
        m_request = request;
        restart();
    }

    /// True once the plan is as good as it will get. `area` and `search` must be as it left them.
    bool run(const Graph& graph, const PlanArea& area, GraphSearch& search, Budget& frame) {
        m_budget.allow(frame.left());
        while (m_stage != Stage::done && !m_budget.is_spent() && run_stage(graph, area, search)) {
            m_stage = static_cast<Stage>(index_of(m_stage) + 1);
        }
        frame.take(frame.left() - m_budget.withdraw());
        return m_stage == Stage::done;
    }

    /// Whether `read` would give any stop.
    bool has_answer() const { return m_stage >= Stage::tour && !m_tour.stops().empty(); }

    /// The best so far.
    void read(Plan& plan) {
        plan.stops.clear();
        plan.candidates.clear();
        if (!has_answer()) {
            return;
        }
        for (const Viewpoint stop : m_tour.stops()) {
            plan.stops.push_back(m_regions.node_of(stop));
        }
        Candidate chosen{plan.stops.front(), 0.0F, Rejection::none};
        m_shortlist.restart(most_candidates);
        const auto rank = [&](Viewpoint viewpoint, double rate, bool is_barred) {
            const auto score = static_cast<float>(rate / m_coverage.sample_count());
            if (m_regions.node_of(viewpoint) == chosen.node) {
                chosen.score = score;
            } else {
                m_shortlist.offer({m_regions.node_of(viewpoint), score,
                                   is_barred ? Rejection::blocked : Rejection::outscored});
            }
        };
        Budget uncounted;
        m_tour.rate_viewpoints(scene(), RegionGraph::origin, {}, uncounted, rank);
        m_shortlist.offer(chosen);
        const std::span<const Candidate> leaders = m_shortlist.sort();
        plan.candidates.assign(leaders.begin(), leaders.end());
    }

    /// Its state follows from the request and the steps allowed, so reading replays them.
    void transfer(auto& archive, const Graph& graph, const PlanArea& area, GraphSearch& search) {
        Budget replay{m_budget.allowed()};
        archive(m_request, replay);
        if (archive.is_reading() &&
            archive.require(!m_request.samples.empty() && area.nodes().contains(area.origin()))) {
            restart();
            run(graph, area, search, replay);
        }
    }

private:
    enum class Stage : std::uint8_t { viewpoints, regions, coverage, tour, done };

    Scene scene() const { return {m_request, m_regions, m_coverage}; }

    void restart() {
        m_stage = Stage::viewpoints;
        m_budget = Budget{};
        m_random = Random{m_request.seed};
    }

    bool run_stage(const Graph& graph, const PlanArea& area, GraphSearch& search) {
        if (m_stage == Stage::viewpoints) {
            m_regions.begin(graph, m_request, area, m_random, search);
            m_coverage.begin(graph, m_request.samples);
            m_budget.spend(area.count() / 2);
            return true;
        }
        if (m_stage == Stage::regions) {
            return m_regions.run(graph, area, search, m_budget);
        }
        if (m_stage == Stage::tour) {
            return m_tour.run(scene(), m_random, m_budget);
        }
        if (!m_coverage.run(graph, m_regions, m_request.samples, m_request.range, m_budget)) {
            return false;
        }
        m_tour.begin(scene(), m_budget);
        return true;
    }

    PlanRequest m_request;
    Budget m_budget;

    Stage m_stage = Stage::viewpoints;
    Random m_random;
    RegionGraph m_regions;
    ViewpointCoverage m_coverage;
    Tour m_tour;
    Shortlist m_shortlist{most_candidates};
};

} // namespace skulk::detail
