#pragma once

#include <skulk/agents/detail/planner/reach.hpp>
#include <skulk/agents/detail/search/party_api.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/save/node_match.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace skulk::detail {

struct PlacedMark {
    Point place{0.0};
    NodeMark mark;

    void transfer(Archive& archive) {
        archive(place, mark.weight, mark.seen_within, mark.needs_inspection);
        archive.require_valid(mark);
    }
};

/// The designer's marks. They take no memory until the first one.
class Marks {
public:
    Marks() = default;

    Marks(const Graph& graph, std::vector<PlacedMark> saved, const NodeMatch& match)
        : m_waiting{std::move(saved)} {
        catch_up(graph);
        // A node between the saved ones is as dark and as likely as they are, but it is no locker.
        match.for_each_source(
            m_marks.empty() ? 0 : ~std::size_t{0}, [&](NodeId node, std::size_t source) {
                const NodeId like = match.target(source).value_or(node);
                if (!is_marked(node) && is_marked(like) && !needs_inspection(like)) {
                    put(graph, node, m_marks[index_of(like)]);
                }
            });
    }

    Status set(const Graph& graph, NodeId node, const NodeMark& mark) {
        if (index_of(node) >= graph.node_count()) {
            return Error{ErrorCode::unknown_id,
                         "node " + std::to_string(index_of(node)) + " is not one of this level's"};
        }
        Status valid = validate(mark);
        if (valid) {
            put(graph, node, mark);
        }
        return valid;
    }

    /// Puts the marks that were loaded before their floor was found onto it.
    void catch_up(const Graph& graph) {
        if (m_placements == graph.placements()) {
            return;
        }
        std::erase_if(m_waiting, [&](const PlacedMark& waiting) {
            const std::optional<NodeId> node = find_node(graph, waiting.place);
            if (node && !needs_inspection(*node)) {
                put(graph, *node, waiting.mark);
            }
            return node.has_value();
        });
        m_placements = graph.placements();
    }

    void forget(NodeId node) {
        if (index_of(node) < m_marks.size()) {
            m_marks[index_of(node)] = {};
            m_dim.erase(node);
        }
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

    std::vector<PlacedMark> record(const Graph& graph) const {
        std::vector<PlacedMark> all = m_waiting;
        for (std::uint32_t node = 0; node < m_marks.size(); ++node) {
            if (is_marked(NodeId{node})) {
                all.push_back({graph.point(NodeId{node}), m_marks[node]});
            }
        }
        return all;
    }

private:
    bool is_marked(NodeId node) const { return weight(node) != 1.0F || reach(node) != any_reach; }

    void put(const Graph& graph, NodeId node, NodeMark mark) {
        m_dim.grow(graph.node_count());
        m_marks.resize(graph.node_count());
        m_marks[index_of(node)] = mark;
        m_dim.assign(node, reach(node) != any_reach);
    }

    std::vector<NodeMark> m_marks;
    NodeSet m_dim;
    std::vector<PlacedMark> m_waiting;
    std::uint64_t m_placements = 0;
};

} // namespace skulk::detail
