#pragma once

#include <skulk/agents/detail/search/marks.hpp>
#include <skulk/agents/detail/spots/shortlist.hpp>
#include <skulk/core/budget.hpp>
#include <skulk/level/detail/graph/shapes.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

/// The ground that a seeker keeps to, in world units.
struct Zone {
    Box box;

    /// With a little room, so that a node on the edge is inside in any unit.
    bool contains(const Graph& graph, NodeId node) const {
        const double room = graph.spacing() / 64.0;
        return box.gap_squared(Box::around(graph.point(node))) <= room * room;
    }

    void transfer(auto& archive) { archive(box.low, box.high); }
};

/// One equal share of all that is worth seeing.
struct Sample {
    NodeId node{};
    Reach reach = any_reach;

    void transfer(auto& archive) { archive(node, reach); }
};

inline constexpr std::size_t most_samples = 2048;
inline constexpr std::size_t most_stops = 64;
inline constexpr std::uint32_t most_planned_nodes = 16'384;

/// The question that a seeker puts to the planner.
struct PlanRequest {
    NodeId origin{};
    std::optional<Zone> zone;
    /// How many of the nearest nodes to plan over.
    std::uint32_t node_limit = 0;
    float range = 0.0F;
    /// The walk that takes a second, and the one that takes as long as a pause.
    Cost second = 0;
    Cost pause = 0;
    /// The stops that were planned last time, to improve on.
    std::vector<NodeId> stops;
    /// The first of them is already being walked to, and is given up only for a clear gain.
    bool is_committed = false;
    /// The target is on the move, so only the near future counts.
    bool is_urgent = false;
    /// Goes somewhere near at random instead.
    bool is_aimless = false;
    /// Nodes that must not be stops.
    std::vector<NodeId> barred;
    /// Stops that have been used lately, which are avoided if a neighbour does nearly as well.
    std::vector<NodeId> worn;
    /// Steps to spend on improving the tour.
    std::uint32_t polish = 0;
    std::uint64_t seed = 0;

    bool is_within_limits() const {
        return node_limit <= most_planned_nodes && stops.size() <= most_stops &&
               polish <= 1'000'000;
    }

    void transfer(auto& archive) {
        archive(origin, zone, node_limit, range, second, pause, stops, is_committed, is_urgent,
                is_aimless, barred, worn, polish, seed);
    }
};

} // namespace skulk::detail
