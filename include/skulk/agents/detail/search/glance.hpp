#pragma once

// Which way a seeker should face.

#include <skulk/agents/detail/search/head.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/agents/detail/search/smart_strategy.hpp>

#include <algorithm>
#include <optional>

namespace skulk::detail {

/// The direction of the most that is unchecked and out of view. One who stands and has nothing to
/// check still looks from one stretch of open ground to another, and so never at a wall.
inline std::optional<Heading> best_glance(const Situation& party, const Seeker& seeker,
                                          std::optional<Heading> way) {
    const Graph& graph = party.graph();
    const NodeLocation& at = *seeker.gaze.location();
    const bool is_standing = !way;
    // One who walks looks no further round than to the side.
    const double reach_cosine =
        turn_of((std::min)(80.0 + seeker.settings.cone_degrees / 2.0, 180.0)).x;
    const auto best_among = [&](double cone_degrees, auto worth_a_look) {
        Compass compass{seeker.head.facing, cone_degrees};
        party.interest.coverage.for_each_promised(
            graph, at.node, seeker.range(graph), [&](Patch patch) {
                for_each_node(patch.block(), worth_a_look(patch), [&](NodeId node) {
                    const glm::dvec2 offset = ground(graph.point(node) - at.point);
                    if (is_standing ||
                        glm::dot(offset, *way) >= reach_cosine * glm::length(offset)) {
                        compass.add(offset);
                    }
                });
            });
        return compass.best();
    };
    std::optional<Heading> best;
    if (seeker.settings.cone_degrees < 360.0F) {
        const SearchMode duty = seeker.trip ? seeker.trip->duty : seeker.duty;
        // On a fresh trail, ground that was seen a moment ago may hold the target again.
        const Time lately = party.now() - (is_urgent(duty) ? 1 : 5) * one_second;
        const Time before =
            is_standing && seeker.trip ? (std::max)(lately, seeker.trip->began) : lately;
        best = best_among(seeker.settings.cone_degrees, [&](Patch patch) {
            return party.interest.unchecked(duty, patch, before);
        });
    }
    return best || !is_standing ? best : best_among(90.0, [](Patch patch) { return patch.mask(); });
}

/// `way` is the direction of its walk; nothing if it stands.
inline Heading wanted_facing(const Situation& party, Seeker& seeker, std::optional<Heading> way,
                             double seconds) {
    Head& head = seeker.head;
    const NodeLocation& at = *seeker.gaze.location();
    const SeekerSettings& settings = seeker.settings;
    if (party.settings.strategy == SearchStrategy::classic) {
        // One full turn in a pause.
        const double turns =
            seeker.trip ? seconds / (std::max)(settings.pause_seconds, 1e-3F) : 0.0;
        return way.value_or(turned(head.facing, turn_of((std::min)(360.0 * turns, 179.0))));
    }
    const NodeLocation& alarm = party.interest.alarm;
    if (seeker.duty == SearchMode::chase && party.graph().sees(at.node, alarm.node)) {
        return heading_of(ground(alarm.point - at.point), head.facing);
    }
    if (party.now() >= head.hold_until || (way && head.is_idle)) {
        head.glance = best_glance(party, seeker, way);
        const double cosine = glm::dot(head.facing, head.glance.value_or(head.facing));
        const double turn =
            (std::min)(90.0 * (1.0 - cosine) / settings.turn_degrees_per_second, 2.0);
        head.is_idle = !way;
        head.hold_until = party.now() + to_time(turn + 0.35);
    }
    return way ? turned_towards(*way, head.glance.value_or(*way), 85.0)
               : head.glance.value_or(head.facing);
}

} // namespace skulk::detail
