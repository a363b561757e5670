#pragma once

// A bandit with Thompson sampling: regions are the arms, and a round that outlasts its forecast is
// the reward.

#include <skulk/agents/detail/hide/hide_forecast.hpp>
#include <skulk/agents/detail/hide/hide_judge.hpp>
#include <skulk/agents/detail/hide/hide_memory.hpp>
#include <skulk/core/job.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

/// What real rounds say that a forecast does not: where this seeker is slower or quicker than
/// expected, and how much it hurts to hide where it has found the hider before.
class HideLessons {
public:
    HideLessons(const HideMemory& memory, const HideForecast& forecast, NodeId seeker)
        : m_regions(forecast.regions().node_count()) {
        const auto spots = memory.spots();
        double freshness = 1.0;
        for (std::size_t age = 0; age < (std::min)(spots.size(), HideMemory::most_answers); ++age) {
            const HideSpot& spot = spots[spots.size() - 1 - age];
            if (const std::optional<NodeId> region = forecast.regions().region_of(spot.node)) {
                m_rounds.push_back({.spot = spot,
                                    .region = *region,
                                    .expected = expected_of(memory, forecast, seeker, spot),
                                    .freshness = freshness,
                                    .likeness = likeness(memory.graph(), seeker, spot)});
            }
            freshness *= fading;
        }
        rate_rounds();
    }

    /// Spreads each round over the ground near it, oldest first. True once all are done.
    bool run(const Graph& graph, const HideRegions& regions, Budget& budget) {
        for (; !m_rounds.empty() && !budget.is_spent(); m_rounds.pop_back()) {
            learn_from(m_rounds.back(), graph, regions);
            budget.take(m_search.reached().size());
        }
        return m_rounds.empty();
    }

    /// What to multiply a region's forecast by. `lot`, from 0 to 1, picks among the values that the
    /// evidence allows, so that little known ground gets its turn (Thompson, 1933).
    double factor(NodeId id, double lot) const {
        const Region& region = m_regions[index_of(id)];
        constexpr double rounds_that_a_forecast_is_worth = 1.5;
        const double evidence = region.evidence + rounds_that_a_forecast_is_worth;
        const double doubt = (2.0 * lot - 1.0) * 0.1 / std::sqrt(evidence);
        return (std::max)(1.0 + region.surprise / evidence + doubt, 0.01) *
               (1.0 - m_revisits.harm() * region.notoriety);
    }

private:
    /// What is left of a round's weight after one more round.
    static constexpr double fading = 0.94;

    struct Round {
        HideSpot spot;
        NodeId region{};
        double expected = 0.0;
        double freshness = 0.0;
        double likeness = 0.0;
        /// By what share it lasted longer than expected.
        double surprise = 0.0;
    };

    struct Region {
        double evidence = 0.0;
        /// Summed over the evidence.
        double surprise = 0.0;
        /// Up to 1, for the very place where the hider was last found.
        double notoriety = 0.0;
    };

    /// A least-squares line through surprise against notoriety.
    struct Revisits {
        double weight = 1e-9;
        double x = 0.0;
        double y = 0.0;
        double xx = 0.0;
        double xy = 0.0;

        void add(double notoriety, double surprise, double freshness) {
            weight += freshness;
            x += freshness * notoriety;
            y += freshness * surprise;
            xx += freshness * notoriety * notoriety;
            xy += freshness * notoriety * surprise;
        }

        /// The share of its time that a notorious spot loses. Some is assumed until rounds tell.
        double harm() const {
            constexpr double assumed = 0.3;
            constexpr double trust = 0.5;
            const double slope =
                (xy - x * y / weight - trust * assumed) / (xx - x * x / weight + trust);
            return std::clamp(-slope, 0.0, 0.9);
        }
    };

    static double beeline(const Graph& graph, NodeId from, NodeId to) {
        return glm::length(graph.point(to) - graph.point(from));
    }

    /// A round says less when its seeker started somewhere else.
    static double likeness(const Graph& graph, NodeId seeker, const HideSpot& spot) {
        const double apart = beeline(graph, seeker, spot.seeker_start) / graph.frame().sight_range;
        return (std::max)(1.0 - apart, 0.4);
    }

    /// The lateness of a spot from the start that its seeker had.
    static double expected_of(const HideMemory& memory, const HideForecast& forecast, NodeId seeker,
                              const HideSpot& spot) {
        for (const HideAnswer& answer : memory.answers()) {
            if (spot.seeker_start != seeker && answer.seeker_start == spot.seeker_start &&
                answer.node == spot.node) {
                return answer.lateness;
            }
        }
        const Graph& graph = memory.graph();
        const double further = 1.0 * graph.to_cost(beeline(graph, spot.seeker_start, spot.node)) -
                               graph.to_cost(beeline(graph, seeker, spot.node));
        return (std::max)(forecast.lateness(spot.node) + further * forecast.lateness_per_cost(),
                          0.0);
    }

    /// An unfound hider would have lasted a while longer.
    static double seconds_of(const HideSpot& spot) {
        return spot.seconds * (spot.found ? 1.0 : 2.0);
    }

    /// The seeker's pace is taken from the rounds themselves, so only their differences count.
    void rate_rounds() {
        constexpr double slack = 0.2;
        double seconds = 1e-9;
        double lateness = 0.0;
        for (const Round& round : m_rounds) {
            seconds += round.freshness * seconds_of(round.spot);
            lateness += round.freshness * round.expected;
        }
        for (Round& round : m_rounds) {
            const double actual = seconds_of(round.spot) * lateness / seconds;
            round.surprise = std::clamp((actual - round.expected) / (round.expected + slack),
                                        round.spot.found ? -1.0 : 0.0, 2.0);
        }
    }

    void learn_from(const Round& round, const Graph& graph, const HideRegions& regions) {
        const bool is_own = round.spot.hider == Hider::self;
        if (is_own) {
            m_revisits.add(m_regions[index_of(round.region)].notoriety / round.freshness,
                           round.surprise, round.freshness);
        }
        const Cost radius = graph.to_cost(graph.frame().sight_range) / HideRegions::scale + 1;
        m_search.fill(regions, round.region, radius);
        for (const NodeId id : m_search.reached()) {
            Region& region = m_regions[index_of(id)];
            const double remoteness = 1.0 * m_search.cost(id) / radius;
            const double weight = (1.0 - remoteness) * round.freshness * round.likeness;
            region.evidence += weight;
            region.surprise += weight * round.surprise;
            if (is_own && round.spot.found) {
                region.notoriety =
                    (std::max)(region.notoriety, (1.0 - 1.5 * remoteness) * round.freshness);
            }
        }
    }

    /// Those still to be learned from, newest first.
    std::vector<Round> m_rounds;
    std::vector<Region> m_regions;
    Revisits m_revisits;
    GraphSearch m_search;
};

} // namespace skulk::detail
