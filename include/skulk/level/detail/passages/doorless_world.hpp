#pragma once

#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/graph/world_adapter.hpp>
#include <skulk/level/detail/passages/door.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The game's world as it would be with every declared door open, which is what a refresh bakes.
/// A ray or a walk through a shut door is tried on either side of it. A wide body cannot be tried
/// so close, and keeps the ways that it is known to have had.
class DoorlessWorld final : public WorldAdapter {
public:
    /// `graph` is the level with all its doors open.
    DoorlessWorld(const WorldAdapter& world, const Doors& doors, const Graph& graph)
        : WorldAdapter{world}, m_world{world}, m_doors{doors}, m_graph{graph} {}

    /// Call it whenever a door has moved, come or gone.
    void follow_doors() {
        m_shut.clear();
        for (const Door& door : m_doors) {
            if (!door.is_open) {
                m_shut.push_back(door.doorway);
            }
        }
    }

    const Tiles* tiles() const override { return nullptr; }
    Point as_asked(const Point& point) const override { return m_world.as_asked(point); }

    /// As far as a node there could own ground.
    bool is_clear_of_doors(const Point& point) const override {
        return std::none_of(m_shut.begin(), m_shut.end(), [&](const Doorway& doorway) {
            return doorway.widened(2.0 * m_graph.spacing()).contains(point);
        });
    }

    bool collides(const Point& feet) const override {
        if (!is_beside_door(feet, feet)) {
            return m_world.collides(feet);
        }
        if (const std::optional<NodeId> node = node_at_place(m_graph, feet)) {
            return !m_graph.is_walkable(*node) && m_world.collides(feet);
        }
        // A lattice point that got no node while the door was open has no room now.
        const bool is_in_door = next_door(feet, feet, 0.0) && !m_graph.frame().is_on_lattice(feet);
        return !is_in_door && !known_floor(feet, feet) && m_world.collides(feet);
    }

    std::optional<Point> walk(const Point& from, const Point& toward) const override {
        const std::optional<Point> end = m_world.walk(from, toward);
        if ((end && m_graph.frame().overlaps(*end, toward)) || !is_beside_door(from, toward)) {
            return end;
        }
        const std::optional<Point> known = known_floor(from, toward);
        if (known && sees(from, *known)) {
            return known;
        }
        const auto can_walk_piece = [&](const Point& start, const Point& goal) {
            const std::optional<Point> got = m_world.walk(start, goal);
            return got && m_graph.frame().is_same_place(*got, goal);
        };
        return next_door(from, toward, 0.0) && is_clear_beside_doors(from, toward, can_walk_piece)
                   ? toward
                   : end;
    }

    bool sees(const Point& from, const Point& to) const override {
        return is_clear_beside_doors(from, to, [&](const Point& eye, const Point& target) {
            return m_world.sees(eye, target);
        });
    }

    void sees_each(const Point& from, std::span<const Point> points,
                   std::span<const NodeId> targets, std::span<bool> seen) const override {
        const auto is_through_door = [&](NodeId target) {
            return next_door(from, points[index_of(target)], 0.0).has_value();
        };
        if (std::none_of(targets.begin(), targets.end(), is_through_door)) {
            m_world.sees_each(from, points, targets, seen);
            return;
        }
        for (std::size_t index = 0; index < targets.size(); ++index) {
            seen[index] = sees(from, points[index_of(targets[index])]);
        }
    }

private:
    /// Enough to be clear of a box, in floats too.
    double nudge() const { return m_graph.spacing() / 256.0; }

    /// A body is less than a spacing wide.
    bool is_beside_door(const Point& from, const Point& to) const {
        return std::any_of(m_shut.begin(), m_shut.end(), [&](const Doorway& doorway) {
            return doorway.widened(0.45 * m_graph.spacing()).crosses(from, to);
        });
    }

    /// The first stretch of a line, of those that end beyond a share of it, that is in a shut door.
    std::optional<std::pair<double, double>> next_door(const Point& from, const Point& to,
                                                       double share) const {
        std::optional<std::pair<double, double>> first;
        for (const Doorway& doorway : m_shut) {
            const auto stretch = doorway.clip(from, to);
            first = stretch && stretch->second >= share && (!first || stretch < first) ? stretch
                                                                                       : first;
        }
        return first;
    }

    /// Whether `is_clear(from, to)` holds for each piece of a line that is outside the shut doors.
    template <std::predicate<const Point&, const Point&> IsClear>
    bool is_clear_beside_doors(const Point& from, const Point& to, IsClear is_clear) const {
        const Point line = to - from;
        // Pieces end at multiples of a power of two, which lie exactly on the line even in floats.
        int exponent = 0;
        std::frexp(nudge() / (glm::length(ground(line)) + nudge()), &exponent);
        const double tick = std::ldexp(1.0, exponent);
        for (double share = 0.0; share <= 1.0;) {
            const std::optional<std::pair<double, double>> door = next_door(from, to, share);
            if (!door) {
                return is_clear(from + line * share, to);
            }
            const double before = std::floor(door->first / tick - 0.5) * tick;
            if ((before > share && !is_clear(from + line * share, from + line * before)) ||
                touches_frame(from + line * door->first, line, is_clear) ||
                touches_frame(from + line * door->second, line, is_clear)) {
                return false;
            }
            share = std::ceil(door->second / tick + 0.5) * tick;
        }
        return true;
    }

    /// Whether a line that is at the very corner of a door grazes something beside it.
    bool touches_frame(const Point& point, const Point& line, const auto& is_clear) const {
        const auto is_at_corner = [&](const Doorway& doorway) {
            const Point gaps = (glm::min)(glm::abs(point - doorway.box().low),
                                          glm::abs(point - doorway.box().high));
            return (std::max)(gaps.x, gaps.y) < nudge() / 16.0;
        };
        if (std::none_of(m_shut.begin(), m_shut.end(), is_at_corner)) {
            return false;
        }
        const Heading along = heading_of(ground(line), Heading{1.0, 0.0});
        const Point aside =
            Point{along.y < 0.0 ? 1.0 : -1.0, along.x < 0.0 ? -1.0 : 1.0, 0.0} * nudge();
        return std::any_of(sides.begin(), sides.end(), [&](double side) {
            const Point near_end = point + aside * side;
            const Point far_end = point + aside * (2.0 * side);
            return !next_door(near_end, far_end, 0.0) && !is_clear(near_end, far_end);
        });
    }

    /// Where a walk ends that keeps to one link, or to a step through a door to a node that was
    /// covered and so had none.
    std::optional<Point> known_floor(const Point& from, const Point& to) const {
        const Frame& frame = m_graph.frame();
        std::vector<NodeId> nodes;
        for_each_column(frame.column((from + to) * 0.5), 1, [&](Column column) {
            m_graph.for_each_in(column, frame.layers_near(from.z, frame.spacing),
                                [&](NodeId node) { nodes.push_back(node); });
        });
        for (const NodeId first : nodes) {
            for (const NodeId second : nodes) {
                const Point& start = m_graph.point(first);
                const Point line = m_graph.point(second) - start;
                const auto onto_step = [&](const Point& point) {
                    return start + line * std::clamp(glm::dot(ground(point - start), ground(line)) /
                                                         (length_squared(ground(line)) + 1e-18),
                                                     0.0, 1.0);
                };
                if (frame.is_same_place(onto_step(from), from) &&
                    frame.overlaps(onto_step(to), to) &&
                    glm::dot(ground(to - from), ground(line)) >= 0.0 &&
                    is_known_step(first, second)) {
                    return onto_step(to);
                }
            }
        }
        return std::nullopt;
    }

    bool is_known_step(NodeId from, NodeId to) const {
        const Point offset = m_graph.nodes().local(to) - m_graph.nodes().local(from);
        return are_linked(m_graph, from, to) ||
               (m_graph.is_walkable(from) != m_graph.is_walkable(to) && way_along(offset) != 0 &&
                std::abs(offset.z) < 0.25 &&
                next_door(m_graph.point(from), m_graph.point(to), 0.0));
    }

    static constexpr std::array sides{-1.0, 1.0};

    const WorldAdapter& m_world;
    const Doors& m_doors;
    const Graph& m_graph;
    std::vector<Doorway> m_shut;
};

} // namespace skulk::detail
