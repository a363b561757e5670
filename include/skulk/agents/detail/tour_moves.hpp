#pragma once

#include <skulk/agents/detail/errand.hpp>
#include <skulk/agents/detail/sketch.hpp>
#include <skulk/core/random.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// Random changes to a tour that has stops. They favour its start, which is about to be walked, and
/// use straight lines to guess which changes are worth scoring.
struct TourMoves {
    const Sketch& sketch;
    std::span<const Sample> samples;
    Random& random;
    std::vector<Station>& stops;

    void make_one() {
        const std::uint32_t kind = random.below(100);
        if (kind < 40) {
            Station& stop = stops[early_place()];
            stop = wander_from(stop, 1 + random.below(3));
        } else if (kind < 50) {
            stops.erase(at(early_place()));
        } else if (kind < 70) {
            add_stop();
        } else if (kind < 85) {
            move_run();
        } else {
            reverse_run();
        }
    }

private:
    std::uint32_t size() const { return static_cast<std::uint32_t>(stops.size()); }
    std::vector<Station>::iterator at(std::uint32_t place) {
        return stops.begin() + static_cast<std::ptrdiff_t>(place);
    }
    Station before(std::uint32_t place) const { return place == 0 ? Station{0} : stops[place - 1]; }

    std::uint32_t early_place() {
        const double u = random.fraction();
        return static_cast<std::uint32_t>(std::pow(u, 2) * size());
    }

    Station wander_from(Station station, std::uint32_t hops) {
        for (; hops > 0 && !sketch.links(station).empty(); --hops) {
            const auto links = sketch.links(station);
            station = links[random.below(static_cast<std::uint32_t>(links.size()))].other;
        }
        return station;
    }

    /// The straight-line cost of going on from `from` to the stop at a place, if there is one.
    std::int64_t onward(Station from, std::uint32_t place) const {
        return place < size() ? sketch.beeline(from, stops[place]) : 0;
    }

    /// The cheapest of a few random numbers below `count`.
    std::uint32_t good_guess(std::uint32_t count, std::invocable<std::uint32_t> auto cost_of) {
        std::uint32_t best = random.below(count);
        std::int64_t best_cost = cost_of(best);
        for (std::uint32_t tries = static_cast<std::uint32_t>(count * 0.5); tries > 0; --tries) {
            const std::uint32_t other = random.below(count);
            if (const std::int64_t cost = cost_of(other); cost < best_cost) {
                best = other;
                best_cost = cost;
            }
        }
        return best;
    }

    std::uint32_t place_for(Station first, Station last) {
        return good_guess(size() + 1, [&](std::uint32_t place) {
            return sketch.beeline(before(place), first) + onward(last, place) -
                   onward(before(place), place);
        });
    }

    void add_stop() {
        const NodeId node = samples[random.below(static_cast<std::uint32_t>(samples.size()))].node;
        if (size() < most_stops && sketch.covers(node)) {
            if (random.fraction() < 0.5) {
                const std::uint32_t place = early_place();
                const Station stop = wander_from(random.below(2) ? before(place) : stops[place],
                                                 2 + random.below(8));
                stops.insert(at(place), stop);
                return;
            }
            const Station stop = wander_from(sketch.nearest_to(node), random.below(3));
            stops.insert(at(place_for(stop, stop)), stop);
        }
    }

    void move_run() {
        const std::uint32_t first = random.below(size());
        const std::uint32_t length =
            1 + random.below((std::min)(size() - first, random.below(2) ? 2U : 16U));
        std::array<Station, 16> run{};
        std::copy_n(at(first), length, run.begin());
        if (random.below(2) == 0) {
            std::reverse(run.begin(), run.begin() + length);
        }
        stops.erase(at(first), at(first + length));
        stops.insert(at(place_for(run[0], run[length - 1])), run.begin(), run.begin() + length);
    }

    void reverse_run() {
        const std::uint32_t first = early_place();
        if (first + 1 == size()) {
            return;
        }
        const std::uint32_t last =
            first + 1 + good_guess(size() - first - 1, [&](std::uint32_t extra) {
                const std::uint32_t end = first + 1 + extra;
                return sketch.beeline(before(first), stops[end]) + onward(stops[first], end + 1) -
                       onward(stops[end], end + 1);
            });
        std::reverse(at(first), at(last + 1));
    }
};

} // namespace skulk::detail
