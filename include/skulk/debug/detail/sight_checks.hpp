#pragma once

// What can be wrong with a world's rays.

#include <skulk/debug/detail/world_probe.hpp>
#include <skulk/level/detail/graph/columns.hpp>
#include <skulk/level/detail/graph/stride.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skulk::detail {

/// Whether sight goes only one way, and not merely by rounding where a ray grazes an edge.
inline bool is_one_way(WorldProbe& probe, const Point& from, const Point& to) {
    const double nudge = probe.graph().spacing() / 64.0;
    const Heading along = heading_of(ground(to - from), Heading{1.0, 0.0});
    const double lift = probe.graph().frame().up == Axis::none ? 0.0 : 0.3;
    const Point aside = Point{-along.y, along.x, lift} * nudge;
    for (const double side : {0.0, 1.0, -1.0}) {
        const Point shift = aside * side;
        if (!probe.sees(from + shift, to + shift) || probe.sees(to + shift, from + shift)) {
            return false;
        }
    }
    return true;
}

/// Compares the ways of asking about sight from one node: to all its neighbours, as a batch query
/// may treat a dense batch differently, and to some nodes further off.
inline void compare_rays(WorldProbe& probe, NodeId eye, bool has_batches) {
    constexpr std::size_t most_targets = 96;
    const Graph& graph = probe.graph();
    const Point& from = graph.point(eye);
    std::vector<Point> points;
    std::vector<NodeId> targets;
    const auto add = [&](NodeId node) {
        const Point& point = graph.point(node);
        if (points.size() < most_targets && graph.is_walkable(node) &&
            !graph.frame().is_same_place(from, point)) {
            targets.push_back(NodeId{static_cast<std::uint32_t>(points.size())});
            points.push_back(point);
        }
    };
    const Column home = graph.frame().column(from);
    const Layers layers = graph.frame().layers_near(from.z, graph.frame().headroom());
    for_each_column(home, 3, [&](Column column) { graph.for_each_in(column, layers, add); });
    for_each_column({}, 2, [&](Column step) {
        graph.for_each_in({home.x + 5 * step.x, home.y + 5 * step.y}, layers, add);
    });

    std::array<bool, most_targets> batch{};
    if (has_batches && !points.empty()) {
        probe.sees_each(from, points, targets, std::span{batch}.first(points.size()));
    }
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Point& to = points[index];
        if (has_batches && batch[index] != probe.sees(from, to)) {
            probe.note(WorldFault::batch_disagrees, from, to,
                       "lines_of_sight says that " + probe.describe(from) +
                           (batch[index] ? " sees " : " does not see ") + probe.describe(to) +
                           ", and line_of_sight the opposite; give both the same heights and "
                           "filters, and set every answer of the batch");
        }
        if (probe.is_symmetric() && is_one_way(probe, from, to)) {
            probe.note(WorldFault::one_way_sight, from, to,
                       probe.describe(from) + " sees " + probe.describe(to) +
                           " and is not seen back; remove symmetric_sight, or use one height "
                           "for both ends of a ray and two-sided walls");
        }
    }
}

/// Casts rays over the open floor round a place, where nothing should block them.
inline void look_round(WorldProbe& probe, const Point& feet) {
    const Frame& frame = probe.graph().frame();
    const Point lift{0.0, 0.0, frame.spacing / 4.0};
    int open = 0;
    int blocked_out = 0;
    int blocked_in = 0;
    int cleared_by_lift = 0;
    Point blocked_at = feet;
    for_each_column({}, 1, [&](Column way) {
        const Point toward = feet + Point{1.0 * way.x, 1.0 * way.y, 0.0} * (1.0 * frame.spacing);
        const std::optional<Point> end =
            way == Column{} ? std::nullopt
                            : stride(probe, frame, feet, toward, {.casts_ray = false});
        if (!end || probe.collides(*end)) {
            return;
        }
        const bool sees_out = probe.sees(feet, *end);
        const bool sees_in = probe.sees(*end, feet);
        ++open;
        blocked_out += sees_out ? 0 : 1;
        blocked_in += sees_in ? 0 : 1;
        if (!sees_out || !sees_in) {
            blocked_at = *end;
            if (frame.up != Axis::none && probe.sees(feet + lift, *end + lift) &&
                probe.sees(*end + lift, feet + lift)) {
                ++cleared_by_lift;
            }
        }
    });

    const bool is_walled_in = open >= 3 && (std::max)(blocked_out, blocked_in) == open;
    // A lift also clears the head of a character whose eyes are near the top of it.
    const auto is_blocked_nearby = [&] {
        const Point halfway = (feet + blocked_at) * 0.5;
        return !probe.sees(halfway, blocked_at) || !probe.sees(blocked_at, halfway);
    };
    if (cleared_by_lift >= 3 && (!is_walled_in || is_blocked_nearby())) {
        probe.note(WorldFault::hits_floor, feet, blocked_at,
                   "rays over the open floor from " + probe.describe(feet) + " to " +
                       probe.describe(blocked_at) +
                       " hit that floor; positions are feet, so add eye height to both ends");
    } else if (is_walled_in) {
        probe.note(WorldFault::hits_character, feet, blocked_at,
                   "every ray " + std::string{blocked_out == open ? "from " : "to "} +
                       probe.describe(feet) +
                       " is blocked though the floor is open; unless that is smoke, have "
                       "line_of_sight ignore characters and triggers, and say true for clear");
    }
}

/// Nothing hides someone who crouches a step away on open, level floor, and crouching shows nobody
/// through a wall. Either may happen along one line, as under a table, but not along most.
inline void crouch_round(WorldProbe& probe, NodeId eye) {
    const Graph& graph = probe.graph();
    const Point& from = graph.point(eye);
    int missed = 0;
    Point to = from;
    for (const Link& link : graph.links(eye)) {
        const Point& next = graph.point(link.other);
        if (link.is_two_way() && !graph.config().has_waypoints() &&
            graph.frame().is_same_floor(next.z, from.z) && probe.sees(from, next)) {
            missed += probe.sees_crouched(from, next) ? -8 : 1;
            to = next;
        }
    }
    if (missed >= 3) {
        probe.note(WorldFault::crouched_sight, from, to,
                   probe.describe(from) +
                       " sees nobody who crouches on the open floor round it, as at " +
                       probe.describe(to) +
                       "; unless that is long grass, have sees_crouched aim above the floor, "
                       "ignore characters, and say true for clear");
    }

    int hidden = 0;
    int shown = 0;
    const Column home = graph.frame().column(from);
    for_each_column({}, 2, [&](Column step) {
        const Column column{home.x + 3 * step.x, home.y + 3 * step.y};
        graph.for_each_in(
            column, graph.frame().layers_near(from.z, graph.spacing()), [&](NodeId node) {
                const Point& point = graph.point(node);
                if (hidden == shown && graph.is_walkable(node) && !probe.sees(from, point)) {
                    ++hidden;
                    shown += probe.sees_crouched(from, point) ? 1 : 0;
                    to = point;
                }
            });
    });
    if (hidden >= 8 && shown == hidden) {
        probe.note(WorldFault::crouched_sight, from, to,
                   probe.describe(from) + " sees everyone who crouches out of its sight, as at " +
                       probe.describe(to) +
                       "; have sees_crouched stop at all that line_of_sight stops at");
    }
}

inline void look_round_character(WorldProbe& probe, const Point& feet) {
    if (!is_sound(feet)) {
        return;
    }
    if (probe.collides(feet)) {
        probe.note(WorldFault::hits_character, feet, feet,
                   "there is no room at " + probe.describe(feet) +
                       ", where a character stands; filter characters out of collides");
    } else {
        look_round(probe, feet);
    }
}

} // namespace skulk::detail
