#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/search_party.hpp>
#include <skulk/debug/detail/draw_api.hpp>
#include <skulk/debug/draw_level.hpp>
#include <skulk/maps/looker.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/debug/detail/draw_api_impl.hpp>
#endif

#include <array>
#include <cstddef>
#include <cstdio>
#include <span>

namespace skulk {

/// A view cone, cut short where the world blocks sight. It asks the world up to 800 times. A looker
/// with no range, or one that `HeatMap::look` would refuse for its cone or range, is not drawn.
template <GameWorld World, DrawSink<typename World::Position> Sink>
void draw_view_cone(Sink& sink, const Level<World>& level,
                    const Looker<typename World::Position>& looker, Colour colour = ink::view) {
    using Position = typename World::Position;
    const detail::Axes<Position> axes = detail::axes_of(level);
    std::array<Position, detail::view_slices + 2> corners{};
    std::size_t count = 0;
    if (!detail::api::view_outline(
            detail::core_of(level), detail::in_points(axes, looker),
            [&](const detail::Point& corner) { corners[count++] = axes.position(corner); })) {
        return;
    }

    if constexpr (DrawsFans<Sink, Position>) {
        sink.fan(std::span<const Position>{corners}, colour);
    } else {
        const std::size_t left_out = looker.cone_degrees < 360.0F ? 0 : 1;
        for (std::size_t index = left_out; index + left_out < corners.size(); ++index) {
            sink.line(corners[index], corners[(index + 1) % corners.size()], colour);
        }
    }
}

/// A dot on each node in a looker's view where it would miss someone who crouches, but see one who
/// stands. It casts up to two rays a node in view, and none in a world without `sees_crouched`.
template <GameWorld World>
void draw_low_cover(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                    const Looker<typename World::Position>& looker, Colour colour = ink::faint) {
    detail::api::for_each_in_low_cover(
        detail::core_of(level), detail::in_points(detail::axes_of(level), looker),
        [&](NodeId node) { sink.point(level.position(node), level.spacing() / 2.0F, colour); });
}

/// A diamond on the ground round a node.
template <GameWorld World>
void draw_goal(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
               NodeId goal, Colour colour = ink::accent) {
    const auto axes = detail::axes_of(level);
    const detail::Point centre = axes.point(level.position(goal));
    detail::Point corner{level.spacing() / 2.0, 0.0, 0.0};
    for (int side = 0; side < 4; ++side) {
        const detail::Point next{-corner.y, corner.x, 0.0};
        sink.line(axes.position(centre + corner), axes.position(centre + next), colour);
        corner = next;
    }
}

/// The places that a choice weighed: the chosen one in `ink::accent`, the outscored in `ink::plain`
/// and those ruled out in `ink::faint`. Labels give the score and the reason.
template <GameWorld World, DrawSink<typename World::Position> Sink>
void draw_candidates(Sink& sink, const Level<World>& level, std::span<const Candidate> candidates) {
    for (const Candidate& candidate : candidates) {
        const typename World::Position at = level.position(candidate.node);
        const Colour loser = candidate.rejection == Rejection::outscored ? ink::plain : ink::faint;
        sink.point(at, level.spacing() / 2.0F,
                   candidate.rejection == Rejection::none ? ink::accent : loser);
        if constexpr (DrawsLabels<Sink, typename World::Position>) {
            std::array<char, 64> text{};
            std::snprintf(text.data(), text.size(), "%.3g %s", double{candidate.score},
                          name(candidate.rejection));
            sink.label(at, text.data());
        }
    }
}

/// Each seeker's view cone, route and goal.
template <GameWorld World>
void draw_seekers(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
                  const SearchParty<World>& party) {
    party.for_each_seeker([&](SeekerId seeker, const Looker<typename World::Position>& looker) {
        draw_view_cone(sink, level, looker);
        if (const std::span<const NodeId> route = party.route(seeker); !route.empty()) {
            sink.line(looker.position, level.position(route.front()), ink::plain);
            draw_path(sink, level, route);
            draw_goal(sink, level, route.back());
        }
    });
}

} // namespace skulk

#include <skulk/core/epilogue.hpp>
