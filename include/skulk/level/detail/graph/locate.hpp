#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/nearest.hpp>
#include <skulk/level/detail/graph/stride.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>

namespace skulk::detail {

/// A position and the node that it belongs to.
struct NodeLocation {
    Point point{0.0};
    NodeId node{};

    void transfer(auto& archive) { archive(point, node); }
};

inline bool are_linked(const Graph& graph, NodeId from, NodeId to) {
    const auto links = graph.links(from);
    return std::any_of(links.begin(), links.end(),
                       [&](const Link& link) { return link.other == to && link.leads_out(); });
}

/// By a link or a gate.
inline bool can_step(const Graph& graph, NodeId from, NodeId to, Traveller traveller) {
    return are_linked(graph, from, to) || graph.gates().between(from, to, traveller) != nullptr;
}

/// Whether a position may be a long way above or below its node.
enum class Footing : std::uint8_t { any, on_floor };

/// Finds the node that a position belongs to: the nearest on its own side of any wall.
/// In the open it asks the world nothing.
class Locator {
public:
    /// `before` is where the same character was a moment ago, which saves most queries near walls.
    Locator(const Graph& graph, const Point& feet, Footing footing,
            const std::optional<NodeLocation>& before = std::nullopt, bool may_cast_rays = true)
        : m_graph{graph}, m_feet{feet}, m_footing{footing}, m_may_cast_rays{may_cast_rays} {
        const double small_step = graph.spacing() / 4.0;
        if (before && is_sound(feet) &&
            length_squared(feet - before->point) <= small_step * small_step) {
            m_node_before = before->node;
            m_has_moved = feet != before->point;
        }
    }

    /// Whether `before` was close enough to have a say.
    bool remembers() const { return m_node_before.has_value(); }

    std::optional<NodeId> find() const {
        if (is_still_on_node()) {
            return m_node_before;
        }
        if (!is_sound(m_feet)) {
            return std::nullopt;
        }
        const int rings = m_graph.config().lookup_rings;
        if (const std::optional<NodeId> node = nearest_accepted(
                m_graph, m_feet, rings, [&](NodeId offer) { return can_walk_to(offer); })) {
            return node;
        }
        // Feet that are pressed into a wall, in mid-air or far from any waypoint cannot walk there.
        const bool may_be_airborne = m_graph.frame().up != Axis::none;
        if (!may_be_airborne && !m_graph.config().has_waypoints() &&
            !m_graph.world().collides(m_feet)) {
            return std::nullopt;
        }
        return nearest_accepted(m_graph, m_feet, rings,
                                [&](NodeId offer) { return is_just_short_of(offer); });
    }

private:
    /// Most frames end here, without a look-up: on a plain lattice no other node is nearer.
    bool is_still_on_node() const {
        if (!m_node_before || !m_graph.are_all_on_lattice()) {
            return false;
        }
        const Point offset = m_feet - m_graph.point(*m_node_before);
        const double well_inside = 0.45 * m_graph.spacing();
        return std::abs(offset.x) < well_inside && std::abs(offset.y) < well_inside &&
               std::abs(offset.z) < m_graph.spacing() / 64.0 && m_graph.is_walkable(*m_node_before);
    }

    bool can_walk_to(NodeId node) const {
        const Frame& frame = m_graph.frame();
        const Point& target = m_graph.point(node);
        const Point offset = (m_feet - target) * (1.0 / frame.spacing);
        const bool is_in_column = std::abs(offset.x) <= 0.5 && std::abs(offset.y) <= 0.5;
        if ((node == m_node_before && offset.z > -0.75) ||
            (is_in_column && std::abs(offset.z) <= 0.25 &&
             ways_enclose(m_graph.ways(node), offset))) {
            return true;
        }
        const bool is_next_door = m_has_moved && are_linked(m_graph, *m_node_before, node);
        const Probing probing{.probes_per_spacing = 16,
                              .casts_ray = m_may_cast_rays && !is_next_door};
        const WorldAdapter& world = m_graph.world();
        const Point landed{m_feet.x, m_feet.y, target.z};
        // From higher than a jump, there may be another floor in between.
        const bool may_land = offset.z > 0.25 && (m_footing == Footing::any || offset.z <= 1.0);
        if (arrives(world, frame, m_feet, target, probing)) {
            return m_footing == Footing::any || offset.z >= -0.25 || !is_beneath_floor_of(node);
        }
        return may_land && arrives(world, frame, landed, target, probing);
    }

    /// A navmesh takes feet that are close under a ceiling for feet on the floor above it.
    bool is_beneath_floor_of(NodeId node) const {
        const Frame& frame = m_graph.frame();
        const Point& target = m_graph.point(node);
        std::optional<double> lower;
        const auto consider = [&](NodeId other) {
            const double height = m_graph.point(other).z;
            if (height <= m_feet.z && !are_linked(m_graph, node, other)) {
                lower = (std::max)(lower.value_or(height), height);
            }
        };
        for_each_column(frame.column(target), 1, [&](Column column) {
            m_graph.for_each_in(column, frame.layers_near(m_feet.z, frame.headroom()), consider);
        });
        const WorldAdapter& world = m_graph.world();
        const std::optional<Point> end =
            lower && world.can_walk() ? stride(world, frame, target, m_feet) : std::nullopt;
        return end && is_under_ceiling(frame, m_feet.z, *lower, end->z);
    }

    /// Whether the feet see a node, and are less than half a spacing from free ground towards it.
    bool is_just_short_of(NodeId node) const {
        const Point& target = m_graph.point(node);
        if (m_footing == Footing::on_floor && !m_graph.frame().is_same_floor(m_feet.z, target.z)) {
            return false;
        }
        const glm::dvec2 way = ground(target - m_feet);
        const double step = (std::min)(0.45 * m_graph.spacing(), glm::length(way));
        const glm::dvec2 stepped = ground(m_feet) + heading_of(way, Heading{0.0}) * step;
        const Point freed{stepped.x, stepped.y, target.z};
        const WorldAdapter& world = m_graph.world();
        return !world.collides(freed) &&
               (!m_may_cast_rays || world.sees(m_feet, target) || world.sees(target, m_feet));
    }

    const Graph& m_graph;
    Point m_feet;
    Footing m_footing;
    std::optional<NodeId> m_node_before;
    bool m_has_moved = false;
    bool m_may_cast_rays;
};

/// The strict answer, for `nearest_node` and for saves. What a game reports goes through `snap`.
inline std::optional<NodeId> locate(const Graph& graph, const Point& feet) {
    return Locator{graph, feet, Footing::any}.find();
}

/// The node, covered or not, that is too close to a point to tell apart from it.
inline std::optional<NodeId> node_at_place(const Graph& graph, const Point& point) {
    const Frame& frame = graph.frame();
    std::optional<NodeId> best;
    const auto gap = [&](NodeId node) { return length_squared(graph.point(node) - point); };
    graph.for_each_in(frame.column(point), frame.layers_near(point.z, frame.spacing),
                      [&](NodeId node) {
                          if (frame.is_same_place(graph.point(node), point) &&
                              (!best || gap(node) <= gap(*best))) {
                              best = node;
                          }
                      });
    return best;
}

/// The node for a place where a node once was, perhaps on another bake.
inline std::optional<NodeId> find_node(const Graph& graph, const Point& point) {
    const std::optional<NodeId> same = is_sound(point) ? node_at_place(graph, point) : std::nullopt;
    return same ? same : locate(graph, point);
}

/// The node nearest to a local point as the crow flies, of those in `among(block)`.
template <std::invocable<std::uint32_t> Among>
std::optional<NodeId> nearest_among(const Graph& graph, const Point& local, Among among) {
    std::optional<NodeId> best;
    double best_gap = 1e300;
    for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
        if (graph.nodes().block(block).box().gap_squared(Box::around(local)) > best_gap) {
            continue;
        }
        for_each_node(block, among(block), [&](NodeId node) {
            if (const double gap = length_squared(graph.nodes().local(node) - local);
                gap < best_gap) {
                best = node;
                best_gap = gap;
            }
        });
    }
    return best;
}

/// `find_node`, or for a place that the level lacks, the nearest node through any wall.
inline NodeId stand_in_for(const Graph& graph, const Point& point) {
    if (const std::optional<NodeId> node = find_node(graph, point)) {
        return *node;
    }
    const auto walkable = [&](std::uint32_t block) { return graph.walkable()[block]; };
    return nearest_among(graph, graph.frame().local(point), walkable).value_or(NodeId{});
}

} // namespace skulk::detail
