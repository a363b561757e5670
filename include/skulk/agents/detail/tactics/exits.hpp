#pragma once

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The nodes at which a fleeing group leaves the fight.
class Exits {
public:
    Exits() = default;
    Exits(std::vector<Point> named, bool has_border)
        : m_named{std::move(named)}, m_has_border{has_border} {}

    const std::vector<Point>& named() const { return m_named; }
    bool has_border() const { return m_has_border; }
    bool are_none() const { return m_named.empty() && !m_has_border; }

    /// After `follow`.
    bool contains(NodeId node) const { return m_all.contains(node); }

    /// `place` is where a node is.
    void add(const Point& place) {
        if (std::find(m_named.begin(), m_named.end(), place) == m_named.end()) {
            m_named.push_back(place);
            m_placements = 0;
        }
    }

    void add_border() {
        m_placements = m_has_border ? m_placements : 0;
        m_has_border = true;
    }

    void clear() {
        m_named.clear();
        m_has_border = false;
        m_placements = 0;
    }

    /// New floor can move the border, or bring an exit that was loaded before it.
    void follow(const Graph& graph) {
        if (m_placements == graph.placements()) {
            return;
        }
        m_all.grow(graph.node_count());
        m_all.clear();
        for (const Point& place : m_named) {
            if (const std::optional<NodeId> node = find_node(graph, place)) {
                m_all.insert(*node);
            }
        }
        if (m_has_border) {
            mark_border(graph.nodes());
        }
        m_placements = graph.placements();
    }

private:
    void mark_border(const Nodes& nodes) {
        Box bounds = nodes.block(0).box();
        for (std::uint32_t block = 1; block < nodes.block_count(); ++block) {
            bounds = bounds.joined(nodes.block(block).box());
        }
        const Box inner = bounds.widened(Point{-0.9});
        for (std::uint32_t index = 0; index < nodes.count(); ++index) {
            const Point at = nodes.local(NodeId{index});
            if (at.x < inner.low.x || at.x > inner.high.x || at.y < inner.low.y ||
                at.y > inner.high.y) {
                m_all.insert(NodeId{index});
            }
        }
    }

    std::vector<Point> m_named;
    bool m_has_border = false;

    NodeSet m_all;
    std::uint64_t m_placements = 0;
};

} // namespace skulk::detail
