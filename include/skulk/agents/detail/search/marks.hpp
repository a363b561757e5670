#pragma once

#include <skulk/agents/detail/search/party_api.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <concepts>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// From how far a node can be cleared, in world units between nodes.
using Reach = float;
inline constexpr Reach any_reach = 1e18F;
/// No look will do: it takes a stop on the node itself.
inline constexpr Reach inspection_only = -1.0F;

inline bool is_in_reach(const Graph& graph, NodeId eye, NodeId node, Reach reach) {
    return reach >= 0.0F &&
           length_squared(graph.point(eye) - graph.point(node)) <= 1.000001 * reach * reach;
}

/// Calls `visit(patch)` for what a node's baked sight holds within a range.
template <std::invocable<Patch> Visit>
void for_each_patch_within(const Graph& graph, NodeId eye, double range, Visit visit) {
    const bool is_whole = range >= graph.frame().sight_range;
    const Ball ball = ball_around(graph.nodes().local(eye), range / graph.spacing());
    for (const Patch patch : graph.sight(eye)) {
        const Block& block = graph.nodes().block(patch.block());
        visit(is_whole ? patch : Patch{patch.block(), block.within(ball, patch.mask())});
    }
}

/// The designer's marks. They take no memory until the first one.
class Marks {
public:
    void set(const Graph& graph, NodeId node, const NodeMark& mark) {
        m_marks.resize(graph.node_count());
        m_dim.grow(graph.node_count());
        m_marks[index_of(node)] = mark;
        m_dim.assign(node, reach(node) != any_reach);
    }

    float weight(NodeId node) const {
        return index_of(node) < m_marks.size() ? m_marks[index_of(node)].weight : 1.0F;
    }

    Reach reach(NodeId node) const {
        if (index_of(node) >= m_marks.size()) {
            return any_reach;
        }
        const NodeMark& mark = m_marks[index_of(node)];
        return mark.needs_inspection ? inspection_only : mark.seen_within.value_or(any_reach);
    }

    bool needs_inspection(NodeId node) const { return reach(node) < 0.0F; }

    /// Leaves out the nodes of no weight.
    Mask worth_a_visit(std::uint32_t block, Mask nodes) const {
        for_each_node(block, m_marks.empty() ? 0 : nodes, [&](NodeId node) {
            nodes &= weight(node) > 0.0F ? whole_block : ~bit_of(node);
        });
        return nodes;
    }

    /// The part of a patch in sight that darkness and lockers let an eye clear.
    Mask clearable(const Graph& graph, NodeId eye, Patch patch) const {
        Mask nodes = patch.mask();
        const Mask dim = patch.block() < m_dim.block_count() ? m_dim[patch.block()] : 0;
        for_each_node(patch.block(), nodes & dim, [&](NodeId node) {
            nodes &= is_in_reach(graph, eye, node, reach(node)) ? whole_block : ~bit_of(node);
        });
        return nodes;
    }

    /// The same for all that is in sight. The result may be held in `scratch`.
    Patches clearable(const Graph& graph, NodeId eye, Patches seen,
                      std::vector<Patch>& scratch) const {
        if (m_marks.empty()) {
            return seen;
        }
        scratch.clear();
        scratch.reserve(graph.longest_sight_row());
        for (const Patch patch : seen) {
            scratch.emplace_back(patch.block(), clearable(graph, eye, patch));
        }
        return scratch;
    }

    void transfer(auto& archive, const Graph& graph) {
        bool has_marks = !m_marks.empty();
        archive(has_marks);
        std::vector<NodeMark> marks = archive.is_reading() ? std::vector<NodeMark>{} : m_marks;
        marks.resize(has_marks ? graph.node_count() : 0);
        archive.per_node(marks);
        if (archive.is_reading()) {
            *this = {};
            for (std::uint32_t node = 0; node < marks.size(); ++node) {
                if (archive.require_valid(marks[node])) {
                    set(graph, NodeId{node}, marks[node]);
                }
            }
        }
    }

private:
    std::vector<NodeMark> m_marks;
    NodeSet m_dim;
};

} // namespace skulk::detail
