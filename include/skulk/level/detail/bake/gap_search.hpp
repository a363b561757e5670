#pragma once

// A visibility roadmap (Siméon, Laumond and Nissoux, 2000), which adds a node only where it joins
// what the lattice could not. On flat ground it is lazy (Bohlin and Kavraki, 2000): a step is taken
// on trust unless its answer could matter.

#include <skulk/core/geometry.hpp>
#include <skulk/level/detail/bake/pending_graph.hpp>
#include <skulk/level/detail/bake/query_replay.hpp>
#include <skulk/level/detail/graph/nearest.hpp>
#include <skulk/level/detail/graph/stride.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>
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
        const Search search{pending, world, home, level_ways(pending, home)};
        if (is_flat(pending.frame(), world) && !flood<&GapSearch::step_lazily>(search)) {
            return std::nullopt;
        }
        return flood<&GapSearch::step>(search);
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

    /// What a flood knows of a spot.
    enum class Mark : std::uint8_t { unknown, has_owner, has_no_owner, reached, closed };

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

    /// The first gap that a step finds.
    template <auto Step>
    std::optional<Point> flood(const Search& search) {
        const Point& centre = search.pending.point(search.home);
        const double pitch = 1.0 * search.pending.frame().spacing / steps_per_spacing;
        m_marks.fill(Mark::unknown);
        m_marks[place_of(0, 0)] = Mark::closed;
        m_frontier.assign(1, Spot{0, 0, centre, search.home});
        for (std::size_t next = 0; next < m_frontier.size();) {
            // A copy, as the frontier grows.
            const Spot from = m_frontier[next++];
            for (const auto [right, down] : directions) {
                const int x = from.x + right;
                const int y = from.y + down;
                if (std::abs(x) > radius || std::abs(y) > radius ||
                    m_marks[place_of(x, y)] == Mark::closed) {
                    continue;
                }
                const Point toward{centre.x + x * pitch, centre.y + y * pitch, from.point.z};
                if (const Spot to{x, y, toward, search.home}; !enter_enclosed(search, to)) {
                    if (std::optional<Point> gap = (this->*Step)(search, from, to)) {
                        return gap;
                    }
                }
            }
        }
        return std::nullopt;
    }

    /// Ground that links enclose is open, and needs no query. False for other ground.
    bool enter_enclosed(const Search& search, const Spot& spot) {
        const int steps = (std::max)(std::abs(spot.x), std::abs(spot.y));
        if (steps > steps_per_spacing || spot.point.z != search.pending.point(search.home).z ||
            !ways_enclose(search.ways, Point{spot.x, spot.y, 0})) {
            return false;
        }
        m_marks[place_of(spot.x, spot.y)] = Mark::closed;
        if (2 * steps < steps_per_spacing) {
            m_frontier.push_back(spot);
        }
        return true;
    }

    std::optional<Point> step(const Search& search, const Spot& from, Spot to) {
        const auto& [pending, world, home, ways] = search;
        Mark& mark = m_marks[place_of(to.x, to.y)];
        // On flat ground one query rules a spot out from every side.
        const bool is_height_known = is_flat(pending.frame(), world);
        if (is_height_known && world.collides(to.point)) {
            mark = Mark::closed;
            return std::nullopt;
        }
        const std::optional<Point> end = stride(world, pending.frame(), from.point, to.point);
        if (!end) {
            return std::nullopt;
        }
        mark = Mark::closed;
        to.point = *end;
        if (!is_height_known && world.collides(to.point)) {
            return std::nullopt;
        }
        const std::optional<NodeId> owner = owner_of(pending, world, to.point);
        if (!owner || is_detour(search, from.owner, *owner)) {
            return bridge(search, from, to.point, owner);
        }
        spread(search, to, *owner);
        return std::nullopt;
    }

    /// Asks about a step only if it would cross a gap. This flood covers all that the true one does
    /// and tries it from every side, so if it finds no gap there is none. What it finds may be
    /// false.
    std::optional<Point> step_lazily(const Search& search, const Spot& from, const Spot& to) {
        Mark& mark = m_marks[place_of(to.x, to.y)];
        NodeId& owner = m_owners[place_of(to.x, to.y)];
        if (mark == Mark::unknown) {
            if (search.world.collides(to.point)) {
                mark = Mark::closed;
                return std::nullopt;
            }
            const std::optional<NodeId> found = owner_of(search.pending, search.world, to.point);
            mark = found ? Mark::has_owner : Mark::has_no_owner;
            owner = found.value_or(NodeId{});
        }
        if (mark == Mark::has_no_owner || is_detour(search, from.owner, owner)) {
            return stride(search.world, search.pending.frame(), from.point, to.point);
        }
        if (std::exchange(mark, Mark::reached) != Mark::reached) {
            spread(search, to, owner);
        }
        return std::nullopt;
    }

    static bool is_detour(const Search& search, NodeId from, NodeId to) {
        return to != from && to != search.home &&
               !leads_to<detour_in_links>(search.pending, from, to);
    }

    void spread(const Search& search, Spot spot, NodeId owner) {
        // Off its own square, a node may own scraps of ground that its own flood cannot get to.
        if (owner == search.home || !is_on_own_square(search.pending, owner, spot.point)) {
            spot.owner = owner;
            m_frontier.push_back(spot);
        }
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

    std::array<Mark, side * side> m_marks{};
    std::array<NodeId, side * side> m_owners{};
    std::vector<Spot> m_frontier;
};

} // namespace skulk::detail
