#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/result.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/shapes.hpp>
#include <skulk/maps/looker.hpp>

#include <optional>

namespace skulk::detail {

/// A `Looker` in skulk's own terms.
struct View {
    Point feet{0.0};
    Point facing{0.0};
    float cone_degrees = 360.0F;
    float range = 0.0F;

    bool operator==(const View&) const = default;
    void transfer(auto& archive) { archive(feet, facing, cone_degrees, range); }
};

inline View view_of(const Graph& graph, const Looker<Point>& looker) {
    // All-round sight needs no facing, so whatever it holds is dropped.
    const Point facing = looker.cone_degrees < 360.0F ? looker.facing : Point{0.0};
    return {looker.position, Point{facing.x, facing.y, 0.0}, looker.cone_degrees,
            looker.range.value_or(graph.frame().sight_range)};
}

inline Status inspect(const Graph& graph, View view) {
    Ranges ranges;
    ranges.within("cone_degrees", view.cone_degrees, 1.0F, 360.0F);
    ranges.within("range", view.range, 0.0F, graph.frame().sight_range);
    if (ranges.status() && view.cone_degrees < 360.0F &&
        !is_between(length_squared(ground(view.facing)), 1e-20, 1e29)) {
        return Error{ErrorCode::bad_value, "facing " + graph.frame().describe(view.facing) +
                                               " is no direction; a view cone needs one"};
    }
    return ranges.status();
}

/// Cuts baked sight down to one view's cone and range.
class ViewMask {
public:
    ViewMask(const Graph& graph, const View& view) : m_nodes{graph.nodes()} {
        const Point eye = graph.frame().local(view.feet);
        if (view.cone_degrees < 360.0F) {
            m_cone.emplace(eye, heading_of(ground(view.facing), Heading{1.0, 0.0}),
                           turn_of(view.cone_degrees / 2.0));
        }
        if (view.range < graph.frame().sight_range) {
            m_range = ball_around(eye, view.range / graph.spacing());
        }
    }

    bool cuts_nothing() const { return !m_cone && !m_range; }

    Mask cut(Patch patch) const {
        const Block& block = m_nodes.block(patch.block());
        const Mask ahead = m_cone ? block.within(*m_cone, patch.mask()) : patch.mask();
        return m_range && ahead != 0 ? block.within(*m_range, ahead) : ahead;
    }

private:
    const Nodes& m_nodes;
    std::optional<Cone> m_cone;
    std::optional<Ball> m_range;
};

} // namespace skulk::detail
