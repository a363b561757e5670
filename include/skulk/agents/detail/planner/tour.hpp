#pragma once

// The travelling repairman problem, with what is seen in place of what is visited: a greedy tour,
// then local search.

#include <skulk/agents/detail/planner/legs.hpp>
#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/planner/region_graph.hpp>
#include <skulk/agents/detail/planner/tour_moves.hpp>
#include <skulk/agents/detail/planner/viewpoint_coverage.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// What a tour is planned from.
struct Scene {
    const PlanRequest& request;
    const RegionGraph& regions;
    const ViewpointCoverage& coverage;
};

/// Orders stops so that the samples are seen as early as can be, counting what is seen on the way.
///
/// The last plan is extended greedily, by the most samples for the time, and then improved by
/// threshold accepting (Dueck and Scheuer, 1990), which is annealing without `exp`. Times are
/// measured as the region graph's costs.
class Tour {
public:
    /// The best so far. It is empty until the first stop has been chosen.
    std::span<const Viewpoint> stops() const { return m_best; }

    void begin(const Scene& scene, Budget& budget) {
        const auto& [request, regions, coverage] = scene;
        m_legs.begin(regions);
        m_search.reserve(RegionGraph::most_viewpoints);
        for (std::vector<Viewpoint>* const stops : {&m_best, &m_current, &m_trial}) {
            stops->clear();
            stops->reserve(most_stops);
        }
        regions.find_viewpoints(request.barred, m_barred);
        regions.find_viewpoints(request.worn, m_worn);
        m_second = request.second / RegionGraph::coarseness + 1;
        // A walk by way of viewpoints is about a seventh longer than the real one, so pauses must
        // be.
        m_pause = std::int64_t{request.pause} / (RegionGraph::coarseness - 1) + m_second / 10;
        m_seen = {};
        m_length = 0;
        m_polish_start.reset();
        for (const NodeId node : request.is_aimless ? std::span<const NodeId>{} : request.stops) {
            if (regions.covers(node) && !m_barred.contains(regions.nearest_to(node))) {
                append_if_useful(scene, regions.nearest_to(node), budget);
            }
        }
        const bool is_kept = request.is_committed && !m_best.empty() &&
                             regions.node_of(m_best.front()) == request.stops.front();
        m_commitment = is_kept ? std::optional{m_best.front()} : std::nullopt;
    }

    bool run(const Scene& scene, Random& random, Budget& budget) {
        if (scene.request.is_aimless) {
            wander(scene, random, budget);
            return true;
        }
        while (!m_polish_start && !budget.is_spent()) {
            if (!extend(scene, budget)) {
                begin_polishing(scene, budget);
            }
        }
        while (m_polish_start && !budget.is_spent()) {
            if (m_legs.is_full() || budget.spent() - *m_polish_start >= m_polish) {
                return true;
            }
            try_a_change(scene, random, budget);
        }
        return false;
    }

    /// Calls `visit(viewpoint, rate, is_barred)` for the nearest viewpoints that show anything new,
    /// with the samples that each shows for a second of walking and pausing.
    template <std::invocable<Viewpoint, double, bool> Visit>
    void rate_viewpoints(const Scene& scene, Viewpoint from, const SampleSet& seen, Budget& budget,
                         Visit visit) {
        std::uint32_t left_to_rate = 100;
        m_search.begin(scene.regions);
        m_search.seed(from);
        m_search.spread(scene.regions, greatest_cost, [&](Viewpoint viewpoint, Cost cost) {
            budget.spend(3);
            if (const std::uint32_t gain = scene.coverage.gain(viewpoint, seen); gain > 0) {
                const auto time = static_cast<double>(cost + m_pause + m_second);
                visit(viewpoint, static_cast<double>(gain * m_second) / time,
                      m_barred.contains(viewpoint));
                left_to_rate -= m_barred.contains(viewpoint) ? 0U : 1U;
            }
            return left_to_rate > 0 ? Onward::spread : Onward::stop;
        });
    }

private:
    const Legs::Leg& leg(const Scene& scene, Viewpoint from, Viewpoint to, Budget& budget) {
        return m_legs.between(from, to, scene.regions, scene.coverage, budget);
    }

    Viewpoint last_stop() const { return m_best.empty() ? RegionGraph::origin : m_best.back(); }

    bool append_if_useful(const Scene& scene, Viewpoint stop, Budget& budget) {
        const Legs::Leg& walk = leg(scene, last_stop(), stop, budget);
        Mask fresh = 0;
        for (const Legs::Glimpse& glimpse : m_legs.glimpses(walk)) {
            fresh |= glimpse.samples & ~m_seen[glimpse.word];
            m_seen[glimpse.word] |= glimpse.samples;
        }
        if (fresh != 0) {
            m_best.push_back(stop);
            m_length += walk.cost + m_pause;
        }
        return fresh != 0;
    }

    /// False when there is nothing more to add.
    bool extend(const Scene& scene, Budget& budget) {
        constexpr std::size_t most_urgent_stops = 6;
        if (m_best.size() >= (scene.request.is_urgent ? most_urgent_stops : most_stops)) {
            return false;
        }
        for (const Patch patch : scene.coverage.in_passing(last_stop())) {
            m_seen[patch.block()] |= patch.mask();
        }
        std::optional<Viewpoint> best;
        double best_rate = 0.0;
        rate_viewpoints(scene, last_stop(), m_seen, budget,
                        [&](Viewpoint viewpoint, double rate, bool is_barred) {
                            if (rate > best_rate && !is_barred) {
                                best = viewpoint;
                                best_rate = rate;
                            }
                        });
        return best && append_if_useful(scene, *best, budget);
    }

    /// Anywhere within three seconds.
    void wander(const Scene& scene, Random& random, Budget& budget) {
        std::uint32_t count = 0;
        m_search.fill(scene.regions, RegionGraph::origin, static_cast<Cost>(3 * m_second));
        for (const Viewpoint viewpoint : m_search.reached().subspan(1)) {
            if (!m_barred.contains(viewpoint) && random.below(++count) == 0) {
                m_best.assign(1, viewpoint);
            }
        }
        if (m_best.empty()) {
            extend(scene, budget);
        }
    }

    void begin_polishing(const Scene& scene, Budget& budget) {
        const std::uint64_t stops = m_best.size();
        m_horizon = m_length + (scene.request.is_urgent ? 0 : m_length / 3) + 2 * m_second;
        m_polish = (std::min)(std::uint64_t{scene.request.polish},
                              24 * stops * scene.regions.node_count());
        m_polish_start = budget.spent();
        m_current = m_best;
        m_score = m_best_score = score(scene, m_current, 0, budget);
        // A fraction of what it costs to put one stop's samples off by one leg.
        m_tolerance = 0.3 * scene.coverage.sample_count() * static_cast<double>(m_length) /
                      static_cast<double>(stops * stops + 1);
    }

    void try_a_change(const Scene& scene, Random& random, Budget& budget) {
        budget.spend(4);
        m_trial = m_current;
        TourMoves{scene.regions, scene.request.samples, random, m_trial}.make_one();
        if (m_trial.empty() || m_trial == m_current ||
            std::any_of(m_trial.begin(), m_trial.end(),
                        [&](Viewpoint stop) { return m_barred.contains(stop); })) {
            return;
        }
        const double left = 1.0 - static_cast<double>(budget.spent() - *m_polish_start) /
                                      static_cast<double>(m_polish);
        const std::int64_t least =
            m_score - static_cast<std::int64_t>(m_tolerance * left * left * random.fraction());
        if (const std::int64_t trial = score(scene, m_trial, least, budget); trial >= least) {
            std::swap(m_current, m_trial);
            m_score = trial;
            if (trial > m_best_score) {
                m_best = m_current;
                m_best_score = trial;
            }
        }
    }

    /// The sum, over the samples, of how long before the horizon each is seen. It gives up as soon
    /// as the sum is sure to be below `least`.
    std::int64_t score(const Scene& scene, std::span<const Viewpoint> stops, std::int64_t least,
                       Budget& budget) {
        const auto positive = [](std::int64_t time) { return (std::max)(time, std::int64_t{0}); };
        std::int64_t unseen = scene.coverage.sample_count();
        const bool keeps_commitment = !stops.empty() && stops.front() == m_commitment;
        std::int64_t sum = keeps_commitment ? unseen * m_second * 2 / 3 : 0;
        std::int64_t time_left = m_horizon;
        SampleSet seen{};
        Viewpoint at = RegionGraph::origin;
        for (const Viewpoint stop : stops) {
            if (sum + unseen * positive(time_left) < least) {
                break;
            }
            const Legs::Leg& walk = leg(scene, std::exchange(at, stop), stop, budget);
            time_left -= m_worn.contains(stop) ? m_second / 3 : 0;
            for (const Legs::Glimpse& glimpse : m_legs.glimpses(walk)) {
                const std::int64_t count = count_bits(glimpse.samples & ~seen[glimpse.word]);
                seen[glimpse.word] |= glimpse.samples;
                sum += count * positive(time_left - glimpse.after);
                unseen -= count;
            }
            time_left -= walk.cost + m_pause;
            budget.spend(1);
        }
        return sum;
    }

    Legs m_legs;
    GraphSearch m_search;
    NodeSet m_barred;
    NodeSet m_worn;
    std::optional<Viewpoint> m_commitment;
    std::int64_t m_second = 0;
    std::int64_t m_pause = 0;

    std::vector<Viewpoint> m_best;
    SampleSet m_seen{};
    std::int64_t m_length = 0;

    std::optional<std::uint64_t> m_polish_start;
    std::uint64_t m_polish = 0;
    std::int64_t m_horizon = 0;
    double m_tolerance = 0.0;
    std::vector<Viewpoint> m_current;
    std::vector<Viewpoint> m_trial;
    std::int64_t m_score = 0;
    std::int64_t m_best_score = 0;
};

} // namespace skulk::detail
