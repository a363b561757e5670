#pragma once

#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/detail/path/path_api.hpp>

#include <utility>

namespace skulk::detail {

struct Paths {
    explicit Paths(SharedGraph level) : graph{std::move(level)} {}

    std::optional<Cost> find(NodeId from, NodeId to) {
        return graph->expect(from) && graph->expect(to) ? search.find_path(*graph, from, to)
                                                        : std::nullopt;
    }

    SharedGraph graph;
    GraphSearch search;
};

namespace api {

SKULK_BOUNDARY std::shared_ptr<Paths> make_paths(SharedGraph graph) {
    return std::make_shared<Paths>(std::move(graph));
}

SKULK_BOUNDARY std::optional<float> distance(Paths& paths, NodeId from, NodeId to) {
    const std::optional<Cost> cost = paths.find(from, to);
    return cost ? std::optional{paths.graph->to_length(*cost)} : std::nullopt;
}

SKULK_BOUNDARY void route(Paths& paths, NodeId from, NodeId to, std::vector<NodeId>& nodes) {
    nodes.clear();
    if (paths.find(from, to)) {
        paths.search.trace(*paths.graph, to, nodes);
    }
}

} // namespace api
} // namespace skulk::detail
