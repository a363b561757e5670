#pragma once

// A visibility roadmap (Siméon, Laumond and Nissoux, 2000), which adds a node only where it joins
// what the lattice could not.

#include <skulk/core/geometry.hpp>
#include <skulk/level/detail/bake/pending_graph.hpp>
#include <skulk/level/detail/bake/query_replay.hpp>
#include <skulk/level/detail/graph/nearest.hpp>
#include <skulk/level/detail/graph/stride.hpp>

#include <array>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <vector>

namespace skulk::detail {

/// Whether two points are close enough for a link that is not a lattice step.
inline bool is_within_reach(const Frame& frame, const Point& from, const Point& to) {
    const Column first = frame.column(from);
    const Column second = frame.column(to);
    return std::abs(first.x - second.x) <= 1 && std::abs(first.y - second.y) <= 1 &&
           remoteness(frame, from, to).has_value();
}

/// The nearest node that a straight walk from a point arrives at.
inline std::optional<NodeId> owner_of(const PendingGraph& pending, QueryReplay& world,
                                      const Point& point) {
    return nearest_accepted(pending, point, 1, [&](NodeId node) {
        return arrives(world, pending.frame(), point, pending.point(node));
    });
}

/// Looks round one node for a way through that the lattice misses.
///
/// It floods the ground about the node in steps of a fifth of the spacing: an odd number, so
/// that none lands on the edge of a tile. It asks for a node only where it comes to ground that no
/// node owns, or whose owner is a long way round.
class GapSearch {
public:
    /// Where one more node is needed, if anywhere.
    std::optional<Point> run(const PendingGraph& pending, QueryReplay& world, NodeId home) {
        m_is_reached.fill(false);
        m_is_reached[place_of(0, 0)] = true;
        m_frontier.assign(1, Spot{0, 0, pending.point(home), home});
        const Search search{pending, world, home, level_ways(pending, home)};
        for (std::size_t next = 0; next < m_frontier.size();) {
            // A copy, as the frontier grows.
            const Spot from = m_frontier[next++];
            for (const auto [x, y] : directions) {
                if (std::optional<Point> gap = step(search, from, from.x + x, from.y + y)) {
                    return gap;
                }
            }
        }
        return std::nullopt;
    }

private:
    static constexpr int steps_per_spacing = 5;
    /// Further than a node can own.
    static constexpr int radius = 2 * steps_per_spacing + 1;
    static constexpr std::size_t side = 2 * radius + 1;
    static constexpr int detour_in_links = 3;
    static constexpr std::array<Column, 8> directions{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

    struct Spot {
        int x;
        int y;
        Point point;
        NodeId owner;
    };

    struct Search {
        const PendingGraph& pending;
        QueryReplay& world;
        NodeId home;
        Ways ways;
    };

    static std::size_t place_of(int x, int y) {
        return static_cast<std::size_t>(y + radius) * side + static_cast<std::size_t>(x + radius);
    }

    /// The lattice neighbours at a node's own height that it is linked with both ways.
    static Ways level_ways(const PendingGraph& pending, NodeId node) {
        const Frame& frame = pending.frame();
        Ways ways = 0;
        for (const NodeId other : pending.find(node)->steps) {
            const Point offset =
                (pending.point(other) - pending.point(node)) * (1.0 / frame.spacing);
            if (std::abs(offset.z) < 0.01 && pending.has_step(other, node)) {
                ways |= way_along(offset);
            }
        }
        return frame.is_on_lattice(pending.point(node)) ? ways : Ways{0};
    }

    template <int Links>
    static bool leads_to(const PendingGraph& pending, NodeId from, NodeId to) {
        if constexpr (Links == 1) {
            return pending.has_step(from, to);
        } else {
            return pending.has_step(from, to) || pending.any_step_from(from, [&](NodeId next) {
                return leads_to<Links - 1>(pending, next, to);
            });
        }
    }

    std::optional<Point> step(const Search& search, const Spot& from, int x, int y) {
        if (std::abs(x) > radius || std::abs(y) > radius || m_is_reached[place_of(x, y)]) {
            return std::nullopt;
        }
        const auto& [pending, world, home, ways] = search;
        const Point& centre = pending.point(home);
        const double pitch = 1.0 * pending.frame().spacing / steps_per_spacing;
        const Point toward{centre.x + x * pitch, centre.y + y * pitch, from.point.z};

        // Ground that links enclose is open, and needs no query.
        if (const int steps = (std::max)(std::abs(x), std::abs(y));
            steps <= steps_per_spacing && from.point.z == centre.z &&
            ways_enclose(ways, Point{x, y, 0})) {
            m_is_reached[place_of(x, y)] = true;
            if (2 * steps < steps_per_spacing) {
                m_frontier.push_back({x, y, toward, home});
            }
            return std::nullopt;
        }
        // On flat ground one query rules a spot out from every side.
        if (!world.can_walk() && world.collides(toward)) {
            m_is_reached[place_of(x, y)] = true;
            return std::nullopt;
        }
        const std::optional<Point> end = stride(world, pending.frame(), from.point, toward);
        if (!end) {
            return std::nullopt;
        }
        m_is_reached[place_of(x, y)] = true;
        if (world.can_walk() && world.collides(*end)) {
            return std::nullopt;
        }
        return arrive(search, from, {x, y, *end, home});
    }

    /// Finds who owns a spot that a step has reached, and whether that step crossed a gap.
    std::optional<Point> arrive(const Search& search, const Spot& from, Spot to) {
        const PendingGraph& pending = search.pending;
        const std::optional<NodeId> owner = owner_of(pending, search.world, to.point);
        if (!owner || (owner != from.owner && owner != search.home &&
                       !leads_to<detour_in_links>(pending, from.owner, *owner))) {
            return bridge(search, from, to.point, owner);
        }
        // Off its own square, a node may own scraps of ground that its own flood cannot get to.
        if (owner == search.home || !is_on_own_square(pending, *owner, to.point)) {
            to.owner = *owner;
            m_frontier.push_back(to);
        }
        return std::nullopt;
    }

    static bool is_on_own_square(const PendingGraph& pending, NodeId node, const Point& spot) {
        const Frame& frame = pending.frame();
        return frame.overlaps(pending.point(node), frame.lattice_point(frame.column(spot), 0.0));
    }

    /// The far spot bridges a gap if it can be linked; else the near one is a step towards it.
    static std::optional<Point> bridge(const Search& search, const Spot& from, const Point& to,
                                       std::optional<NodeId> far_owner) {
        const Frame& frame = search.pending.frame();
        const Point& node = search.pending.point(from.owner);
        const auto can_link = [&](const Point& spot) {
            return !frame.overlaps(node, spot) && is_within_reach(frame, node, spot) &&
                   arrives(search.world, frame, node, spot);
        };
        const bool is_taken =
            far_owner && frame.is_same_place(to, search.pending.point(*far_owner));
        if (!is_taken && can_link(to)) {
            return to;
        }
        return can_link(from.point) ? std::optional{from.point} : std::nullopt;
    }

    std::array<bool, side * side> m_is_reached{};
    std::vector<Spot> m_frontier;
};

} // namespace skulk::detail
