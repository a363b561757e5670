#pragma once

// Edge contraction: a walk through shut doors, over the nodes that they cover, becomes one gate.

#include <skulk/level/detail/passages/door.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Finds the gates that begin with one shut door. `step_cost(from, link)` includes the ground's.
template <std::invocable<NodeId, const Link&> StepCost>
class DoorGates {
public:
    /// `graph` has all its doors open, and `walkable` leaves out what those in `shut` cover.
    DoorGates(const Graph& graph, const NodeSet& walkable, std::span<const Door* const> shut,
              StepCost step_cost)
        : m_graph{graph}, m_walkable{walkable}, m_shut{shut}, m_step_cost{step_cost} {}

    void find(Door& door) {
        door.gates.clear();
        door.gate_blocks = door.link_blocks;
        for (const std::uint32_t block : door.link_blocks) {
            for_each_node(block, m_walkable[block], [&](NodeId entry) { find_from(entry, door); });
        }
    }

private:
    struct Walk {
        Gate gate;
        std::vector<const Door*> opened;
        bool is_spread = false;
    };

    /// A label-correcting search, as a doorway has few nodes.
    void find_from(NodeId entry, Door& door) {
        m_walks.clear();
        for (const Link& link : m_graph.links(entry)) {
            if (door.cuts(m_graph, entry, link.other)) {
                extend({.gate = {.from = entry, .to = entry, .door = door.id}, .opened = {}}, link,
                       &door);
            }
        }
        const auto may_spread = [&](const Walk& walk) {
            return !walk.is_spread && !m_walkable.contains(walk.gate.to);
        };
        for (auto next = std::find_if(m_walks.begin(), m_walks.end(), may_spread);
             next != m_walks.end();
             next = std::find_if(m_walks.begin(), m_walks.end(), may_spread)) {
            next->is_spread = true;
            const auto place = static_cast<std::size_t>(next - m_walks.begin());
            for (const Link& link : m_graph.links(next->gate.to)) {
                extend(m_walks[place], link, nullptr);
            }
        }
        for (const Walk& walk : m_walks) {
            door.gate_blocks.insert(block_of(walk.gate.to));
            if (m_walkable.contains(walk.gate.to) && walk.gate.to != entry) {
                door.gates.push_back(walk.gate);
            }
        }
    }

    /// A first step that several doors cut belongs to the first of them, which must be `owner`.
    void extend(Walk walk, const Link& link, const Door* owner) {
        if (!link.leads_out()) {
            return;
        }
        const NodeId from = std::exchange(walk.gate.to, link.other);
        walk.is_spread = false;
        walk.gate.cost += m_step_cost(from, link);
        for (const Door* const door : m_shut) {
            if (door->cuts(m_graph, from, link.other) &&
                std::find(walk.opened.begin(), walk.opened.end(), door) == walk.opened.end()) {
                walk.opened.push_back(door);
                walk.gate.needs |= door->settings.needs;
                walk.gate.cost +=
                    m_graph.to_cost(door->settings.cost.value_or(2.0F * m_graph.frame().spacing));
                walk.gate.muffling += m_graph.to_cost(
                    door->settings.muffling.value_or(4.0F * m_graph.frame().spacing));
            }
        }
        if (owner != nullptr && walk.opened.front() != owner) {
            return;
        }
        walk.gate.cost = (std::min)(walk.gate.cost, dearest_gate);
        walk.gate.muffling = (std::min)(walk.gate.muffling, dearest_gate);
        // A dearer walk is kept too if it needs other keys.
        const auto rival = std::find_if(m_walks.begin(), m_walks.end(), [&](const Walk& other) {
            return other.gate.to == walk.gate.to && other.gate.needs == walk.gate.needs;
        });
        if (rival == m_walks.end()) {
            m_walks.push_back(std::move(walk));
        } else if (walk.gate.cost < rival->gate.cost) {
            *rival = std::move(walk);
        }
    }

    static constexpr Cost dearest_gate = 400'000;

    const Graph& m_graph;
    const NodeSet& m_walkable;
    std::span<const Door* const> m_shut;
    StepCost m_step_cost;
    std::vector<Walk> m_walks;
};

} // namespace skulk::detail
