#pragma once

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/passages/passages_record.hpp>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A ladder, a jump or a lift, and the nodes that it joins now.
struct GameLink {
    LinkRecord record;
    /// Nothing while the level has no floor there.
    std::optional<NodeId> from;
    std::optional<NodeId> to;
    std::vector<Gate> gates;

    static GameLink on(const Graph& graph, const LinkRecord& record) {
        return {record, find_node(graph, record.from), find_node(graph, record.to), {}};
    }

    /// It must have both ends.
    void make_gates(const Graph& graph) {
        const LinkSettings& settings = record.settings;
        const double walk = settings.cost ? *settings.cost : glm::distance(record.from, record.to);
        Gate gate{.from = *from,
                  .to = *to,
                  .cost = (std::max)(graph.to_cost(walk), Cost{1}),
                  .needs = settings.needs,
                  .link = record.id};
        gates.assign(1, gate);
        if (!settings.one_way) {
            std::swap(gate.from, gate.to);
            gates.push_back(gate);
        }
    }

    /// What `Graph::shortcut` may be at most, for A* to stay exact.
    double shortcut(const Graph& graph) const {
        if (gates.empty()) {
            return 1.0;
        }
        const Gate& gate = gates.front();
        const Point way = graph.nodes().local(gate.from) - graph.nodes().local(gate.to);
        const double estimate = glm::length(ground(way)) * graph.config().least_cost_per_spacing;
        // An octile estimate is up to 8.3% more than the straight line.
        return gate.cost < 1.09 * estimate ? (std::min)(gate.cost / estimate, 0.999) : 1.0;
    }
};

} // namespace skulk::detail
