#pragma once

// Place recognition. A save keeps a sample of the steps between its nodes, open and blocked.
// Another bake is of the same place if its world still gives much the same answers about them. The
// world is asked, not the bake, so where a bake started and which doors it found shut make no
// difference.

#include <skulk/core/archive.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/graph/stride.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

/// Some of a level's steps, evenly spread.
struct StepSample {
    /// Its two ends, in local coordinates.
    using Step = std::array<float, 6>;
    static constexpr std::size_t most_steps = 256;

    /// How many steps the sample was drawn from.
    std::uint32_t population = 0;
    std::vector<Step> steps;

    void add(const Point& from, const Point& to) {
        const glm::vec3 first{from};
        const glm::vec3 second{to};
        steps.push_back({first.x, first.y, first.z, second.x, second.y, second.z});
    }

    void thin_out() {
        population = static_cast<std::uint32_t>(steps.size());
        if (steps.size() > most_steps) {
            for (std::size_t kept = 0; kept < most_steps; ++kept) {
                // The jitter keeps the sample from falling in step with a regular level.
                const double place = (static_cast<double>(kept) + lot_of(0, kept)) / most_steps;
                steps[kept] = steps[static_cast<std::size_t>(place * population)];
            }
            steps.resize(most_steps);
        }
    }

    void transfer(Archive& archive) {
        archive(population, steps);
        archive.require(steps.size() <= most_steps);
    }
};

/// Opens every save: which bake it was made on, and what the place was like.
struct PlaceRecord {
    static constexpr std::uint8_t version = 1;

    std::uint64_t bake_id = 0;
    std::uint32_t baked_count = 0;
    Frame frame;
    /// Waypoints' links are trusted, not walked, so their steps are lines of sight.
    bool has_waypoints = false;
    StepSample open;
    StepSample blocked;

    bool is_bake_of(const Graph& graph) const {
        return bake_id == graph.bake_id() && baked_count == graph.baked_count();
    }

    void transfer(Archive& archive) {
        archive(bake_id, baked_count, frame, has_waypoints, open, blocked);
        archive.require_valid(frame);
    }
};

inline void sample_lattice_steps(const Graph& graph, NodeId node, PlaceRecord& place) {
    const Point here = graph.nodes().local(node);
    for (const Column way : {Column{1, 0}, Column{0, 1}, Column{-1, 0}, Column{0, -1}}) {
        const Point step{way.x, way.y, 0};
        const auto links = graph.links(node);
        const auto link = std::find_if(links.begin(), links.end(), [&](const Link& other) {
            return length_squared(ground(graph.nodes().local(other.other) - here - step)) < 0.01;
        });
        (link != links.end() && link->leads_out() ? place.open : place.blocked)
            .add(here, here + step);
    }
}

/// To the nearest waypoint of its block that it sees, and the nearest in range that it does not.
inline void sample_sight_lines(const Graph& graph, NodeId node, PlaceRecord& place) {
    const Nodes& nodes = graph.nodes();
    const std::uint32_t block = block_of(node);
    const Mask others =
        nodes.block(block).within(graph.sight_ball(node), graph.walkable()[block] & ~bit_of(node));
    const Mask seen = mask_in(graph.sight(node), block);
    for (const bool is_seen : {true, false}) {
        std::optional<Point> nearest;
        for_each_node(block, others & (is_seen ? seen : ~seen), [&](NodeId other) {
            const auto gap = [&](const Point& to) {
                return length_squared(to - nodes.local(node));
            };
            nearest =
                !nearest || gap(nodes.local(other)) < gap(*nearest) ? nodes.local(other) : nearest;
        });
        if (nearest) {
            (is_seen ? place.open : place.blocked).add(nodes.local(node), *nearest);
        }
    }
}

inline PlaceRecord place_of(const Graph& graph) {
    constexpr std::uint32_t most_nodes = 1024;
    PlaceRecord place{graph.bake_id(),
                      graph.baked_count(),
                      graph.frame(),
                      graph.config().has_waypoints(),
                      {},
                      {}};
    const std::uint32_t count = (std::min)(graph.node_count(), most_nodes);
    for (std::uint32_t pick = 0; pick < count; ++pick) {
        const NodeId node{
            static_cast<std::uint32_t>((pick + lot_of(1, pick)) * graph.node_count() / count)};
        if (graph.is_walkable(node) && place.has_waypoints) {
            sample_sight_lines(graph, node, place);
        } else if (graph.is_walkable(node) && graph.frame().is_on_lattice(graph.point(node))) {
            sample_lattice_steps(graph, node, place);
        }
    }
    place.open.thin_out();
    place.blocked.thin_out();
    return place;
}

/// How many of a sample's steps are now in each state.
struct StepCounts {
    double open = 0.0;
    double blocked = 0.0;
    /// There is no floor left to take it from.
    double buried = 0.0;

    double all() const { return open + blocked + buried; }
};

inline StepCounts retrace(const Graph& graph, const PlaceRecord& place, const StepSample& sample) {
    const WorldAdapter& world = graph.world();
    const Frame& frame = place.frame;
    StepCounts counts;
    for (const StepSample::Step& step : sample.steps) {
        const Point from = frame.origin + Point{step[0], step[1], step[2]} * double{frame.spacing};
        const Point to = frame.origin + Point{step[3], step[4], step[5]} * double{frame.spacing};
        if (!is_sound(from) || !is_sound(to) || world.collides(from) ||
            (place.has_waypoints && !find_node(graph, from))) {
            ++counts.buried;
        } else if (place.has_waypoints) {
            ++(world.sees(from, to) ? counts.open : counts.blocked);
        } else {
            const std::optional<Point> end = stride(world, frame, from, to);
            ++(end && !world.collides(*end) ? counts.open : counts.blocked);
        }
    }
    return counts;
}

/// A patch may add walls, take some away, or move a few. docs/saving.md states the rule.
inline bool is_same_place(const Graph& graph, const PlaceRecord& place) {
    if (place.is_bake_of(graph)) {
        return true;
    }
    if (place.frame.up != graph.frame().up || place.open.steps.empty()) {
        return false;
    }
    const StepCounts floor = retrace(graph, place, place.open);
    const StepCounts walls = retrace(graph, place, place.blocked);
    const double share_gone = walls.open / (std::max)(walls.open + walls.blocked, 1.0);
    const double share_lost = 1.0 - floor.open / floor.all();
    // More than moving a crate of two by two nodes does, even in the smallest room.
    const bool have_walls_gone = share_gone > 0.1 && share_gone * place.blocked.population > 8.5;
    const bool has_lost_floor = share_lost * place.open.population > 24.5;
    const bool is_rebuilt = have_walls_gone ? has_lost_floor || share_lost > 0.1
                                            : has_lost_floor && share_lost > 1.0 / 3.0;
    return share_gone < 0.5 && share_lost < 0.5 && !is_rebuilt;
}

} // namespace skulk::detail
