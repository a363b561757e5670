#pragma once

#include <skulk/debug/detail/draw_api.hpp>
#include <skulk/level/detail/graph/snap.hpp>
#include <skulk/maps/detail/perception/view.hpp>

namespace skulk::detail::api {

SKULK_BOUNDARY bool view_outline(const Graph& graph, const Looker<Point>& looker,
                                 FunctionRef<void(const Point&)> add_corner) {
    const View view = view_of(graph, looker);
    if (!is_sound(view.feet) || !is_sound(view.facing) || !inspect(graph, view) ||
        view.range == 0.0F) {
        return false;
    }
    const Heading ahead = heading_of(ground(view.facing), Heading{1.0, 0.0});
    add_corner(view.feet);
    for (std::size_t slice = 0; slice <= view_slices; ++slice) {
        const double degrees = view.cone_degrees * (static_cast<double>(slice) / view_slices - 0.5);
        const glm::dvec2 way = turned(ahead, turn_of(degrees)) * double{view.range};
        const Point ray{way.x, way.y, 0.0};
        // Bisection finds how much of the ray is clear.
        double seen = 0.0;
        for (double step = 1.0; seen < 1.0 && step > 1.0 / 256.0; step /= 2.0) {
            seen += graph.world().sees(view.feet, view.feet + ray * (seen + step)) ? step : 0.0;
        }
        add_corner(view.feet + ray * seen);
    }
    return true;
}

SKULK_BOUNDARY void for_each_in_low_cover(const Graph& graph, const Looker<Point>& looker,
                                          FunctionRef<void(NodeId)> visit) {
    const WorldAdapter& world = graph.world();
    const View view = view_of(graph, looker);
    const std::optional<Snap> eye = world.has_low_cover() && inspect(graph, view)
                                        ? Snapper{}.snap(graph, view.feet)
                                        : std::nullopt;
    if (!eye) {
        return;
    }
    const ViewMask mask{graph, view};
    for (const Patch patch : graph.sight(eye->node)) {
        for_each_node(patch.block(), mask.cut(patch), [&](NodeId node) {
            if (!world.sees_crouched(view.feet, graph.point(node)) &&
                world.sees(view.feet, graph.point(node))) {
                visit(node);
            }
        });
    }
}

} // namespace skulk::detail::api
