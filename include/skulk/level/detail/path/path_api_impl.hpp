#pragma once

#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/path/path_api.hpp>
#include <skulk/level/detail/path/path_service.hpp>
#include <skulk/level/detail/path/straightener.hpp>

#include <algorithm>
#include <span>
#include <utility>

namespace skulk::detail {

struct Paths {
    Paths(SharedGraph level, Abilities abilities) : graph{std::move(level)}, filter{abilities} {}

    std::optional<Cost> find(NodeId from, NodeId to) {
        return graph->expect(from) && graph->expect(to)
                   ? service.flat_search().find_path(*graph, from, to, Traveller{filter.abilities})
                   : std::nullopt;
    }

    /// Leaves out the first and the last node where a straight walk needs neither.
    void straighten(const NodeLocation& start, std::span<const NodeId> route,
                    const NodeLocation& end, FunctionRef<void(const Point&)> add) const {
        const Straightener straightener{*graph, filter};
        const auto on = [&](NodeId node) { return NodeLocation{graph->point(node), node}; };
        const auto is_on_node = [&](const NodeLocation& at) {
            return graph->frame().is_same_place(at.point, graph->point(at.node));
        };
        const auto add_piece = [&](std::span<const NodeId> piece) {
            const auto may_cut = [&](const NodeLocation& from, const NodeLocation& to) {
                return up_to_gate(*graph, piece, filter.abilities).size() == piece.size() &&
                       straightener.may_cut(from, piece, to);
            };
            const bool is_first = piece.data() == route.data();
            const bool is_last = &piece.back() == &route.back();
            const NodeLocation first = on(piece.front());
            const NodeLocation last = on(piece.back());
            if (is_first && is_last && may_cut(start, end)) {
                return;
            }
            const bool cuts_start = is_first && (is_on_node(start) || may_cut(start, last));
            if (is_first && !cuts_start) {
                add(first.point);
            }
            if (!is_last || !(is_on_node(end) || may_cut(cuts_start ? start : first, end))) {
                add(last.point);
            }
        };
        add(start.point);
        route.size() == 1 ? add_piece(route) : straightener.for_each_piece(route, add_piece);
        if (end.point != start.point) {
            add(end.point);
        }
    }

    SharedGraph graph;
    PathFilter filter;
    PathService service;
};

namespace api {

SKULK_BOUNDARY std::shared_ptr<Paths> make_paths(SharedGraph graph, Abilities abilities) {
    return std::make_shared<Paths>(std::move(graph), abilities);
}

SKULK_BOUNDARY void set_abilities(Paths& paths, Abilities abilities) {
    paths.filter.abilities = abilities;
}

SKULK_BOUNDARY std::optional<float> distance(Paths& paths, NodeId from, NodeId to) {
    const std::optional<Cost> cost = paths.find(from, to);
    return cost ? std::optional{paths.graph->to_length(*cost)} : std::nullopt;
}

SKULK_BOUNDARY void route(Paths& paths, NodeId from, NodeId to, std::vector<NodeId>& nodes) {
    nodes.clear();
    if (paths.find(from, to)) {
        paths.service.flat_search().trace(*paths.graph, to, nodes);
    }
}

SKULK_BOUNDARY void corners(Paths& paths, const Point& from, const Point& to,
                            FunctionRef<void(const Point&)> add) {
    const Graph& graph = *paths.graph;
    const std::optional<NodeId> first = locate(graph, from);
    const std::optional<NodeId> last = locate(graph, to);
    if (!first || !last) {
        return;
    }
    paths.service.make_room(graph);
    const std::span<const NodeId> route = paths.service.route(graph, paths.filter, *first, {*last});
    if (!route.empty()) {
        paths.straighten({from, *first}, route, {to, *last}, add);
    }
}

} // namespace api
} // namespace skulk::detail
