#pragma once

// Path following with string pulling: walk to the furthest node of the route that a straight line
// gets to.

#include <skulk/core/geometry.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/path/straightener.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Whether four points a spacing, along the line to a node, are on ground that links enclose. The
/// classic seeker's orders depend on this very test; all others use a `Straightener`.
inline bool is_straight_open(const Graph& graph, const NodeLocation& from, NodeId to) {
    const Point start = graph.frame().local(from.point);
    const Point line = graph.nodes().local(to) - start;
    const int count = static_cast<int>((std::min)(4.0 * glm::length(ground(line)), 1000.0)) + 1;
    NodeId node = from.node;
    for (int sample = 0; sample <= count; ++sample) {
        const Point point = start + line * (1.0 * sample / count);
        Point offset = point - graph.nodes().local(node);
        const int x = int{offset.x > 0.5} - int{offset.x < -0.5};
        const int y = int{offset.y > 0.5} - int{offset.y < -0.5};
        if (x != 0 || y != 0) {
            const std::optional<NodeId> next = neighbour_along(graph, node, way_bit(x, y));
            if (!next) {
                return false;
            }
            node = *next;
            offset = point - graph.nodes().local(node);
        }
        if (!ways_enclose(graph.ways(node), offset)) {
            return false;
        }
    }
    return node == to;
}

/// Within `spacings` of the segment, seen from above, and on the same floor as it.
inline bool is_on_line(const Graph& graph, const Point& point, const Point& from, const Point& to,
                       double spacings) {
    const glm::dvec2 line = ground(to - from);
    const double along = glm::dot(ground(point - from), line) / (length_squared(line) + 1e-18);
    const Point off = (from + (to - from) * std::clamp(along, 0.0, 1.0) - point) / graph.spacing();
    return length_squared(ground(off)) <= spacings * spacings &&
           std::abs(off.z) <= 1.0 + std::abs(to.z - from.z) / graph.spacing();
}

/// Leads a character along a route, one straight walk at a time.
class PathCorridor {
public:
    enum class Progress : std::uint8_t { walking, arrived, lost };

    void make_room(const Graph& graph) { m_route.reserve((std::min)(graph.node_count(), 4096U)); }

    /// From the node that is being walked to.
    std::span<const NodeId> ahead() const { return std::span{m_route}.subspan(m_target); }
    /// From the last node that was reached.
    std::span<const NodeId> remaining() const { return std::span{m_route}.subspan(m_passed); }

    /// The gate that the present step is through, or null.
    const Gate* gate(const Graph& graph) const {
        return m_target == m_passed + 1
                   ? gate_between(graph, m_route[m_passed], m_route[m_target], m_abilities)
                   : nullptr;
    }

    /// `route` starts from the character's node.
    void set_off(const Graph& graph, std::span<const NodeId> route, const NodeLocation& at,
                 Abilities abilities, bool cuts_corners) {
        m_route.assign(route.begin(), route.end());
        m_abilities = abilities;
        m_cuts_corners = cuts_corners;
        m_passed = m_target = 0;
        m_from = at.point;
        // Between the first two nodes already, there is no need to go back to the first.
        const bool is_under_way =
            m_route.size() > 1 &&
            is_on_line(graph, at.point, graph.point(m_route[0]), graph.point(m_route[1]), 0.02);
        pass(graph, at, is_under_way);
    }

    /// The nodes that are dropped must lie beyond the one that is being walked to.
    void replace_end(std::size_t dropped, std::span<const NodeId> ending) {
        m_route.reserve(m_route.size() - dropped + ending.size());
        m_route.resize(m_route.size() - dropped);
        m_route.insert(m_route.end(), ending.begin(), ending.end());
    }

    /// The level has changed, so the next `follow` checks the route.
    void doubt_route() { m_is_doubted = true; }

    /// `step` is how far the character can have walked since the last call.
    Progress follow(const Graph& graph, const NodeLocation& at, double step, bool has_stalled) {
        if (std::exchange(m_is_doubted, false) && !is_still_open(graph, at)) {
            return Progress::lost;
        }
        const Point& target = graph.point(m_route[m_target]);
        if (has_reached(graph, at, step, has_stalled)) {
            if (m_target + 1 == m_route.size()) {
                return Progress::arrived;
            }
            m_passed = m_target;
            pass(graph, at, true);
            return Progress::walking;
        }
        if (is_on_line(graph, at.point, m_from, target, 0.1) || at.node == m_route[m_target]) {
            return Progress::walking;
        }
        // Anywhere before a door will do.
        if (at.node == m_route[m_passed] && gate(graph) != nullptr) {
            return Progress::walking;
        }
        // The game has taken its own way. Carry on from wherever that meets the route.
        const auto met = std::find(m_route.begin() + static_cast<std::ptrdiff_t>(m_passed),
                                   m_route.end(), at.node);
        if (met != m_route.end()) {
            m_passed = m_target = static_cast<std::uint32_t>(met - m_route.begin());
            m_from = at.point;
            pass(graph, at, false);
        } else if (gate(graph) == nullptr && may_go_straight(graph, at)) {
            m_from = at.point;
        } else {
            return Progress::lost;
        }
        return Progress::walking;
    }

    void transfer(auto& archive) {
        archive(m_route, m_passed, m_target, m_from, m_abilities, m_cuts_corners, m_is_doubted);
        archive.require(m_passed <= m_target &&
                        m_target < (std::max)(m_route.size(), std::size_t{1}));
    }

private:
    static constexpr std::uint32_t furthest_look_ahead = 40;

    /// Games land on a point, overshoot it, or stop within some distance of it.
    bool has_reached(const Graph& graph, const NodeLocation& at, double step,
                     bool has_stalled) const {
        const NodeId node = m_route[m_target];
        const Point& target = graph.point(node);
        const glm::dvec2 left = ground(target - at.point);
        if (has_stalled && glm::length(left) < 0.9 * graph.spacing()) {
            return at.node == node || (gate(graph) == nullptr && are_linked(graph, at.node, node));
        }
        const bool is_past =
            glm::dot(left, ground(target - m_from)) < 0.0 && glm::length(left) <= step;
        return at.node == node && (is_past || graph.frame().overlaps(at.point, target));
    }

    /// From wherever the body is, to the node that is being walked to.
    bool may_go_straight(const Graph& graph, const NodeLocation& at) const {
        const NodeId target = m_route[m_target];
        if (!m_cuts_corners) {
            return is_straight_open(graph, at, target);
        }
        const PathFilter filter{m_abilities};
        const std::span<const NodeId> run = remaining().first(m_target - m_passed + 1);
        return Straightener{graph, filter}.may_cut(at, run, {graph.point(target), target});
    }

    bool is_still_open(const Graph& graph, const NodeLocation& at) const {
        const auto is_cut = [&](NodeId from, NodeId to) {
            return !can_step(graph, from, to, {m_abilities});
        };
        const std::span<const NodeId> nodes = remaining();
        return graph.is_walkable(m_route.back()) &&
               std::adjacent_find(nodes.begin(), nodes.end(), is_cut) == nodes.end() &&
               (m_target <= m_passed + 1 || may_go_straight(graph, at));
    }

    /// Moves the target on from the character's node, as far as a straight walk is known to get.
    void pass(const Graph& graph, const NodeLocation& at, bool may_take_link) {
        const std::uint32_t first = m_target;
        const std::size_t most = 1 + (m_cuts_corners ? furthest_look_ahead : 1);
        const std::span<const NodeId> run =
            up_to_gate(graph, ahead().first((std::min)(ahead().size(), most)), m_abilities);
        m_target += may_take_link && ahead().size() > 1 ? 1U : 0U;
        const PathFilter filter{m_abilities};
        const Straightener straightener{graph, filter};
        std::uint32_t misses = 0;
        for (std::uint32_t next = m_target + 1 - first; next < run.size() && misses < 4; ++next) {
            const bool is_open = m_cuts_corners
                                     ? straightener.may_cut(at, run.first(next + 1),
                                                            {graph.point(run[next]), run[next]})
                                     : is_straight_open(graph, at, run[next]);
            m_target = is_open ? first + next : m_target;
            misses = is_open ? 0 : misses + 1;
        }
        m_from = at.point;
    }

    std::vector<NodeId> m_route;
    std::uint32_t m_passed = 0;
    std::uint32_t m_target = 0;
    /// Where the present straight walk began.
    Point m_from{0.0};
    Abilities m_abilities = 0;
    bool m_cuts_corners = false;
    bool m_is_doubted = false;
};

} // namespace skulk::detail
