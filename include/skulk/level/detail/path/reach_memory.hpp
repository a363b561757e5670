#pragma once

#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/detail/path/path_filter.hpp>
#include <skulk/level/detail/path/region_search.hpp>

#include <cstdint>

namespace skulk::detail {

/// A search that fails has seen all that can be reached. This keeps that until the level changes,
/// so that a sealed room is not searched for again and again.
class ReachMemory {
public:
    void make_room(const Graph& graph) { m_reach.grow(graph.node_count()); }

    void learn(const Graph& graph, Abilities abilities, const GraphSearch& failed) {
        restart(graph, abilities);
        for (const NodeId node : failed.reached()) {
            m_reach.insert(node);
        }
    }

    void learn(const Graph& graph, Abilities abilities, const RegionSearch& failed) {
        const Regions& regions = regions_of(graph);
        restart(graph, abilities);
        failed.add_reached(regions, m_reach);
    }

    /// The nodes of a block that are not known to be out of a walker's reach.
    Mask possible(const Graph& graph, Abilities abilities, NodeId from, std::uint32_t block) const {
        if (!graph.is_walkable(from)) {
            return 0;
        }
        const bool applies =
            m_revision == graph.revision() && m_abilities == abilities && m_reach.contains(from);
        return graph.walkable()[block] & (applies ? m_reach[block] : whole_block);
    }

    bool rules_out(const Graph& graph, Abilities abilities, NodeId from,
                   const Destination& goal) const {
        bool has_any = false;
        const auto look_in = [&](std::uint32_t block) {
            has_any =
                has_any || goal.find_in(graph, block, possible(graph, abilities, from, block));
        };
        look_in(block_of(goal.node));
        if (!has_any && goal.will_do) {
            graph.nodes().for_each_block_near(Box::around(graph.frame().local(goal.centre)),
                                              goal.radius / graph.spacing(), look_in);
        }
        return !has_any;
    }

    /// What it knows decides how a frame's steps are spent, so a twin needs it.
    void transfer(auto& archive, const Graph& graph) {
        archive.revision(m_revision);
        archive(m_abilities, m_reach);
        if (archive.is_reading()) {
            make_room(graph);
        }
    }

private:
    void restart(const Graph& graph, Abilities abilities) {
        make_room(graph);
        m_reach.clear();
        m_abilities = abilities;
        m_revision = graph.revision();
    }

    NodeSet m_reach;
    Abilities m_abilities = 0;
    std::uint64_t m_revision = 0;
};

} // namespace skulk::detail
