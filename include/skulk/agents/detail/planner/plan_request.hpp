#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/planner/reach.hpp>
#include <skulk/agents/detail/spots/shortlist.hpp>
#include <skulk/core/archive.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// One equal share of all that is worth seeing.
struct Sample {
    NodeId node{};
    Reach reach = any_reach;

    void transfer(auto& archive) { archive(node, reach); }
};

inline constexpr std::size_t most_samples = 2048;
inline constexpr std::size_t most_stops = 64;

/// What to plan for, from the origin of a `PlanArea`.
struct PlanRequest {
    /// What is to be seen: at least one, in the order of their nodes.
    std::vector<Sample> samples{};
    /// How far the walker sees, in world units.
    float range = 0.0F;
    /// The walk that takes a second, and the one that takes as long as a pause.
    Cost second = 0;
    Cost pause = 0;
    /// The stops that were planned last time, to improve on.
    std::vector<NodeId> stops{};
    /// The first of them is already being walked to, and is given up only for a clear gain.
    bool is_committed = false;
    /// The target is on the move, so only the near future counts.
    bool is_urgent = false;
    /// Goes somewhere near at random instead.
    bool is_aimless = false;
    /// Nodes that must not be stops.
    std::vector<NodeId> barred{};
    /// Stops that have been used lately, which are avoided if a neighbour does nearly as well.
    std::vector<NodeId> worn{};
    /// Steps to spend on improving the tour.
    std::uint32_t polish = 0;
    std::uint64_t seed = 0;

    /// So that filling it in does not allocate.
    void make_room() {
        samples.reserve(most_samples);
        stops.reserve(most_stops + 1);
        worn.reserve(most_stops);
    }

    void transfer(auto& archive) {
        archive(samples, range, second, pause, stops, is_committed, is_urgent, is_aimless, barred,
                worn, polish, seed);
        const auto is_before = [](const Sample& first, const Sample& other) {
            return first.node < other.node;
        };
        archive.require(samples.size() <= most_samples && stops.size() <= most_stops &&
                        polish <= 1'000'000 &&
                        std::is_sorted(samples.begin(), samples.end(), is_before));
    }
};

inline void transfer(Archive& archive, Candidate& candidate) {
    archive(candidate.node, candidate.score, candidate.rejection);
}

struct Plan {
    /// Where to stand, in order. Empty if no place shows anything.
    std::vector<NodeId> stops;
    /// The first stop, then the places that show most for their time, by that measure.
    std::vector<Candidate> candidates;

    void make_room() {
        stops.reserve(most_stops + 1);
        candidates.reserve(most_candidates);
    }

    void transfer(auto& archive) {
        archive(stops, candidates);
        archive.require(stops.size() <= most_stops);
    }
};

} // namespace skulk::detail
