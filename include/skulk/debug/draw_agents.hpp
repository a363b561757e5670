#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/search_party.hpp>
#include <skulk/core/geometry.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/debug/draw_level.hpp>
#include <skulk/maps/detail/perception/view.hpp>
#include <skulk/maps/looker.hpp>

#include <array>
#include <cstddef>
#include <cstdio>
#include <span>

namespace skulk {
namespace detail {

/// How far along `ray` the world shows one standing at `feet`, found by halving.
template <GameWorld World>
typename World::Position end_of_sight(const Level<World>& level, const Point& feet,
                                      const Point& ray) {
    const auto along = [&](double share) {
        return position_of<World>(*Inside::of(level), feet + ray * share);
    };
    double seen = 0.0;
    for (double step = 1.0; seen < 1.0 && step > 1.0 / 256.0; step /= 2.0) {
        seen += level.world().line_of_sight(along(0.0), along(seen + step)) ? step : 0.0;
    }
    return along(seen);
}

} // namespace detail

/// A view cone, cut short where the world blocks sight. It asks the world up to 800 times. A looker
/// that `HeatMap::look` would refuse for its cone or range is not drawn.
template <GameWorld World, DrawSink<typename World::Position> Sink>
void draw_view_cone(Sink& sink, const Level<World>& level,
                    const Looker<typename World::Position>& looker, Colour colour = ink::view) {
    using Position = typename World::Position;
    const detail::Graph& graph = *detail::Inside::of(level);
    const detail::View view = detail::view_of(graph, looker);
    if (!detail::is_sound(view.feet) || !detail::is_sound(view.facing) ||
        !detail::inspect(graph, view)) {
        return;
    }

    constexpr std::size_t slices = 96;
    const detail::Heading ahead =
        detail::heading_of(detail::ground(view.facing), detail::Heading{1.0, 0.0});
    std::array<Position, slices + 2> corners{};
    corners.front() = looker.position;
    for (std::size_t ray = 0; ray <= slices; ++ray) {
        const double degrees = view.cone_degrees * (static_cast<double>(ray) / slices - 0.5);
        const glm::dvec2 way = detail::turned(ahead, detail::turn_of(degrees)) * double{view.range};
        corners[ray + 1] = detail::end_of_sight(level, view.feet, detail::Point{way.x, way.y, 0.0});
    }

    if constexpr (DrawsFans<Sink, Position>) {
        sink.fan(std::span<const Position>{corners}, colour);
    } else {
        const std::size_t left_out = view.cone_degrees < 360.0F ? 0 : 1;
        for (std::size_t index = left_out; index + left_out < corners.size(); ++index) {
            sink.line(corners[index], corners[(index + 1) % corners.size()], colour);
        }
    }
}

/// A diamond on the ground round a node.
template <GameWorld World>
void draw_goal(DrawSink<typename World::Position> auto& sink, const Level<World>& level,
               NodeId goal, Colour colour = ink::accent) {
    const detail::Graph& graph = *detail::Inside::of(level);
    const detail::Point centre = detail::point_of(graph, level.position(goal));
    detail::Point corner{level.spacing() / 2.0, 0.0, 0.0};
    for (int side = 0; side < 4; ++side) {
        const detail::Point next{-corner.y, corner.x, 0.0};
        sink.line(detail::position_of<World>(graph, centre + corner),
                  detail::position_of<World>(graph, centre + next), colour);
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
