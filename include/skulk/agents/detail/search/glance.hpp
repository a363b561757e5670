#pragma once

// Which way a seeker should face.

#include <skulk/agents/detail/search/head.hpp>
#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/seeker.hpp>

#include <algorithm>
#include <optional>

namespace skulk::detail {

/// The direction of the most that is unchecked and out of view. One who stands and has nothing to
/// check still looks from one stretch of open ground to another, and so never at a wall.
inline std::optional<Heading> best_glance(const Knowledge& known, const Seeker& seeker,
                                          std::optional<Heading> way) {
    const Graph& graph = known.graph();
    const NodeLocation& at = seeker.at();
    const bool is_standing = !way;
    // One who walks looks no further round than to the side.
    const double reach_cosine =
        turn_of((std::min)(80.0 + seeker.settings.cone_degrees / 2.0, 180.0)).x;
    const auto best_among = [&](double cone_degrees, auto worth_a_look) {
        Compass compass{seeker.head.facing, cone_degrees};
        known.for_each_promised(at.node, seeker.range(graph), [&](Patch patch) {
            for_each_node(patch.block(), worth_a_look(patch), [&](NodeId node) {
                const glm::dvec2 offset = ground(graph.point(node) - at.point);
                if (is_standing || glm::dot(offset, *way) >= reach_cosine * glm::length(offset)) {
                    compass.add(offset);
                }
            });
        });
        return compass.best();
    };
    std::optional<Heading> best;
    if (seeker.settings.cone_degrees < 360.0F) {
        const Activity& activity = seeker.activity;
        const SearchMode mode = activity.has_trip() ? activity.trip().goal.mode : seeker.mode();
        // On a fresh trail, ground that was seen a moment ago may hold the target again.
        const Time lately = known.now() - (is_urgent(mode) ? 1 : 5) * one_second;
        const Time before =
            is_standing && activity.has_trip() ? (std::max)(lately, activity.trip().began) : lately;
        best = best_among(seeker.settings.cone_degrees,
                          [&](Patch patch) { return known.unchecked(mode, patch, before); });
    }
    return best || !is_standing ? best : best_among(90.0, [](Patch patch) { return patch.mask(); });
}

/// `way` is the direction of its walk; nothing if it stands.
inline Heading wanted_facing(const Knowledge& known, Seeker& seeker, std::optional<Heading> way,
                             double seconds) {
    Head& head = seeker.head;
    const NodeLocation& at = seeker.at();
    const SeekerSettings& settings = seeker.settings;
    if (seeker.mode() == SearchMode::hottest) {
        // One full turn in a pause.
        const double turns =
            seeker.activity.has_trip() ? seconds / (std::max)(settings.pause_seconds, 1e-3F) : 0.0;
        return way.value_or(turned(head.facing, turn_of((std::min)(360.0 * turns, 179.0))));
    }
    if (seeker.mode() == SearchMode::chase) {
        const NodeLocation& target = known.phases.alert->place;
        if (known.graph().sees(at.node, target.node)) {
            return heading_of(ground(target.point - at.point), head.facing);
        }
    }
    if (known.now() >= head.hold_until || (way && head.is_idle)) {
        head.glance = best_glance(known, seeker, way);
        const double cosine = glm::dot(head.facing, head.glance.value_or(head.facing));
        const double turn =
            (std::min)(90.0 * (1.0 - cosine) / settings.turn_degrees_per_second, 2.0);
        head.is_idle = !way;
        head.hold_until = known.now() + to_time(turn + 0.35);
    }
    return way ? turned_towards(*way, head.glance.value_or(*way), 85.0)
               : head.glance.value_or(head.facing);
}

} // namespace skulk::detail
