#pragma once

#include <skulk/level/detail/bake/bake_job.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/level/detail/graph/locate.hpp>

#include <utility>

namespace skulk::detail::api {

template <class Core>
std::shared_ptr<Core> clone(const Core& core) {
    return std::make_shared<Core>(core);
}

SKULK_BOUNDARY std::uint32_t node_count(const Graph& graph) {
    return graph.node_count();
}
SKULK_BOUNDARY float spacing(const Graph& graph) {
    return graph.frame().spacing;
}
SKULK_BOUNDARY float sight_range(const Graph& graph) {
    return graph.frame().sight_range;
}
SKULK_BOUNDARY Axis up(const Graph& graph) {
    return graph.frame().up;
}
SKULK_BOUNDARY std::uint64_t sight_bytes(const Graph& graph) {
    return graph.sight_bytes();
}
SKULK_BOUNDARY std::uint64_t revision(const Graph& graph) {
    return graph.revision();
}
SKULK_BOUNDARY WorldAdapter& world(const Graph& graph) {
    return graph.world();
}

SKULK_BOUNDARY Point point(const Graph& graph, NodeId node) {
    return graph.expect(node) ? graph.point(node) : Point{0.0};
}

SKULK_BOUNDARY std::optional<NodeId> nearest_node(const Graph& graph, const Point& feet) {
    return locate(graph, feet);
}

SKULK_BOUNDARY bool is_walkable(const Graph& graph, NodeId node) {
    return graph.expect(node) && graph.is_walkable(node);
}

SKULK_BOUNDARY bool sees(const Graph& graph, NodeId from, NodeId to) {
    return graph.expect(from) && graph.expect(to) && graph.sees(from, to);
}

SKULK_BOUNDARY Patches sight(const Graph& graph, NodeId from) {
    return graph.expect(from) ? graph.sight(from) : Patches{};
}

SKULK_BOUNDARY std::size_t neighbours(const Graph& graph, NodeId from, NodeId first,
                                      std::span<Neighbour> found) {
    std::size_t count = 0;
    for (const Link& link : graph.expect(from) ? graph.links(from) : std::span<const Link>{}) {
        if (link.leads_out() && link.other >= first && count < found.size()) {
            found[count++] = {link.other, graph.to_length(link.cost_out)};
        }
    }
    return count;
}

SKULK_BOUNDARY std::unique_ptr<GraphTask> start_refreshing(std::shared_ptr<Graph> graph,
                                                           const Point& low, const Point& high) {
    return std::make_unique<BakeJob>(std::move(graph), low, high);
}

} // namespace skulk::detail::api
