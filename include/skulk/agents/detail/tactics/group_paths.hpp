#pragma once

#include <skulk/agents/detail/tactics/forces.hpp>
#include <skulk/level/detail/path/path_service.hpp>

#include <span>
#include <vector>

namespace skulk::detail {

/// Puts one group's questions to the path service, with threat and its friends in the filter.
class GroupPaths {
public:
    explicit GroupPaths(const Graph& graph) : m_service{graph, graph.config().max_nodes} {}

    /// Sets whose paths they are. Nothing may change while they are being found.
    void begin(const Forces& forces, const GroupState& group) {
        const Graph& graph = forces.graph();
        m_from = group.node;
        m_abilities = group.abilities;
        m_service.make_room(graph);
        for (const NodeId node : m_friends) {
            m_is_taken.erase(node);
        }
        m_friends.clear();
        m_is_taken.grow(graph.node_count());
        forces.for_each(Allegiance::ally, [&](GroupId /*id*/, const GroupState& ally) {
            m_friends.push_back(ally.node);
            m_is_taken.insert(ally.node);
        });
        m_is_taken.erase(m_from);
    }

    /// The group's usual filter.
    PathFilter filter(const Forces& forces, const NodeSet* safe = nullptr) const {
        return {.abilities = m_abilities,
                .danger = Danger{forces.threat(), forces.support()[index_of(m_from)],
                                 forces.settings().caution, &m_is_taken, safe}};
    }

    /// Empty if there is no way. Both kinds of path last until the next is found.
    std::span<const NodeId> find(const Forces& forces, const Destination& goal,
                                 const NodeSet* safe = nullptr) {
        return m_service.route(forces.graph(), filter(forces, safe), m_from, goal);
    }

    /// The very shortest over safe ground, whatever the threat.
    std::span<const NodeId> dash(const Forces& forces, NodeId goal, const NodeSet& safe) {
        PathFilter reckless = filter(forces, &safe);
        reckless.danger->caution = 0.0;
        return m_service.exact_route(forces.graph(), reckless, m_from, goal);
    }

private:
    NodeId m_from{};
    Abilities m_abilities = 0;
    std::vector<NodeId> m_friends;
    NodeSet m_is_taken;
    PathService m_service;
};

} // namespace skulk::detail
