#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/level.hpp>

#include <optional>
#include <vector>

namespace skulk {

/// Shortest walks along a level's links. It holds scratch space, so each thread needs its own.
template <GameWorld World>
class PathFinder {
public:
    explicit PathFinder(const Level<World>& level) : m_graph{detail::Inside::of(level)} {}

    /// In world units; nothing if there is no way.
    std::optional<float> distance(NodeId from, NodeId to) {
        const std::optional<detail::Cost> cost = search(from, to);
        return cost ? std::optional{m_graph->to_length(*cost)} : std::nullopt;
    }

    /// The nodes from `from` to `to`, both included; empty if there is no way.
    std::vector<NodeId> route(NodeId from, NodeId to) {
        std::vector<NodeId> nodes;
        route(from, to, nodes);
        return nodes;
    }

    /// The same into a vector that is reused, which saves allocating.
    void route(NodeId from, NodeId to, std::vector<NodeId>& nodes) {
        nodes.clear();
        if (search(from, to)) {
            m_search.trace(*m_graph, to, nodes);
        }
    }

private:
    std::optional<detail::Cost> search(NodeId from, NodeId to) {
        return m_graph->expect(from) && m_graph->expect(to) ? m_search.find_path(*m_graph, from, to)
                                                            : std::nullopt;
    }

    detail::SharedGraph m_graph;
    detail::GraphSearch m_search;
};

} // namespace skulk
