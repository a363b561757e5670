#pragma once

// The neighbourhood of the local search: shift, drop or insert a stop, Or-opt (move a run) and
// 2-opt (reverse one).

#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/planner/region_graph.hpp>
#include <skulk/core/random.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// Random changes to a tour that has stops. They favour its start, which is about to be walked, and
/// use straight lines to guess which changes are worth scoring.
class TourMoves {
public:
    TourMoves(const RegionGraph& regions, std::span<const Sample> samples, Random& random,
              std::vector<Viewpoint>& stops)
        : m_regions{regions}, m_samples{samples}, m_random{random}, m_stops{stops} {}

    void make_one() {
        const std::uint32_t percent = m_random.below(100);
        if (percent < 40) {
            Viewpoint& stop = m_stops[early_place()];
            stop = stray_from(stop, 1, 3);
        } else if (percent < 50) {
            m_stops.erase(at(early_place()));
        } else if (percent < 65) {
            move_run();
        } else if (percent < 80) {
            reverse_run();
        } else if (size() < most_stops) {
            percent < 90 ? add_detour() : add_stop_by_sample();
        }
    }

private:
    std::uint32_t size() const { return static_cast<std::uint32_t>(m_stops.size()); }

    std::vector<Viewpoint>::iterator at(std::uint32_t place) {
        return m_stops.begin() + static_cast<std::ptrdiff_t>(place);
    }

    Viewpoint before(std::uint32_t place) const {
        return place == 0 ? RegionGraph::origin : m_stops[place - 1];
    }

    std::uint32_t early_place() {
        const double fraction = m_random.fraction();
        return static_cast<std::uint32_t>(fraction * fraction * size());
    }

    Viewpoint stray_from(Viewpoint viewpoint, std::uint32_t least_hops, std::uint32_t most_hops) {
        std::uint32_t hops = least_hops + m_random.below(most_hops - least_hops + 1);
        for (; hops > 0 && !m_regions.links(viewpoint).empty(); --hops) {
            const std::span<const Link> links = m_regions.links(viewpoint);
            viewpoint = links[m_random.below(static_cast<std::uint32_t>(links.size()))].other;
        }
        return viewpoint;
    }

    /// The straight-line cost of going on from `from` to the stop at a place, if there is one.
    std::int64_t onward(Viewpoint from, std::uint32_t place) const {
        return place < size() ? m_regions.beeline(from, m_stops[place]) : 0;
    }

    /// A number below `count` that is likely to be among the cheapest.
    std::uint32_t good_guess(std::uint32_t count, std::invocable<std::uint32_t> auto cost_of) {
        std::uint32_t best = m_random.below(count);
        std::int64_t best_cost = cost_of(best);
        for (std::uint32_t tries = count / 2; tries > 0; --tries) {
            const std::uint32_t other = m_random.below(count);
            if (const std::int64_t cost = cost_of(other); cost < best_cost) {
                best = other;
                best_cost = cost;
            }
        }
        return best;
    }

    void insert_cheaply(std::span<const Viewpoint> run) {
        const std::uint32_t place = good_guess(size() + 1, [&](std::uint32_t gap) {
            return m_regions.beeline(before(gap), run.front()) + onward(run.back(), gap) -
                   onward(before(gap), gap);
        });
        m_stops.insert(at(place), run.begin(), run.end());
    }

    void add_detour() {
        const std::uint32_t place = early_place();
        const Viewpoint end = m_random.below(2) == 0 ? m_stops[place] : before(place);
        m_stops.insert(at(place), stray_from(end, 2, 9));
    }

    void add_stop_by_sample() {
        const NodeId node =
            m_samples[m_random.below(static_cast<std::uint32_t>(m_samples.size()))].node;
        if (m_regions.covers(node)) {
            insert_cheaply(std::array{stray_from(m_regions.nearest_to(node), 0, 2)});
        }
    }

    void move_run() {
        constexpr std::uint32_t longest = 16;
        const std::uint32_t first = m_random.below(size());
        const std::uint32_t most = m_random.below(2) == 0 ? longest : 2;
        std::array<Viewpoint, longest> room{};
        const std::span run{room.data(), 1 + m_random.below((std::min)(size() - first, most))};
        const auto end = at(first + static_cast<std::uint32_t>(run.size()));
        m_random.below(2) == 0 ? std::reverse_copy(at(first), end, run.begin())
                               : std::copy(at(first), end, run.begin());
        m_stops.erase(at(first), end);
        insert_cheaply(run);
    }

    void reverse_run() {
        const std::uint32_t first = early_place();
        if (first + 1 == size()) {
            return;
        }
        const std::uint32_t extra = good_guess(size() - first - 1, [&](std::uint32_t offset) {
            const std::uint32_t last = first + 1 + offset;
            return m_regions.beeline(before(first), m_stops[last]) +
                   onward(m_stops[first], last + 1) - onward(m_stops[last], last + 1);
        });
        std::reverse(at(first), at(first + extra + 2));
    }

    const RegionGraph& m_regions;
    std::span<const Sample> m_samples;
    Random& m_random;
    std::vector<Viewpoint>& m_stops;
};

} // namespace skulk::detail
