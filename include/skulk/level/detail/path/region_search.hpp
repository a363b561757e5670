#pragma once

// A* over a level's regions. The route that it gives goes by each region's tree, so it is about a
// tenth too long until it is straightened.

#include <skulk/core/budget.hpp>
#include <skulk/level/detail/path/cost_queue.hpp>
#include <skulk/level/detail/path/path_filter.hpp>
#include <skulk/level/detail/path/region_repair.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

/// It finds a way exactly when there is one, however it is sliced. The level must not change
/// between `begin` and the last use of the answer.
class RegionSearch {
public:
    /// A region is as much work as this many nodes of a flat search.
    static constexpr std::uint64_t steps_per_region = 3;

    void make_room(const Regions& regions) {
        m_visits.resize((std::max)(m_visits.size(), std::size_t{regions.count}));
        m_reached.reserve(regions.count);
        m_queue.reset(std::size_t{regions.count} * 3);
    }

    /// `from` must be walkable.
    void begin(const Graph& graph, NodeId from) {
        const Regions& regions = regions_of(graph);
        for (const std::uint32_t number : m_reached) {
            m_visits[number] = {};
        }
        m_reached.clear();
        make_room(regions);
        m_end.reset();
        lower(regions.number_of(from), {0, from, from, regions.region_of(from).centre}, 0);
    }

    /// True once it has ended. Give the same question each time.
    bool run(const Graph& graph, const PathFilter& filter, const Destination& goal, Budget& steps) {
        const Regions& regions = regions_of(graph);
        const FilteredGuide guide{graph, filter, goal};
        while (!m_end && !m_queue.is_empty()) {
            if (steps.is_spent()) {
                return false;
            }
            Visit& visit = m_visits[index_of(m_queue.pop().second)];
            if (!std::exchange(visit.is_settled, true)) {
                steps.spend(steps_per_region);
                m_end = goal.find_in(graph, block_of(visit.centre),
                                     regions.region_of(visit.centre).members);
                relax(regions, visit, filter, guide);
            }
        }
        return true;
    }

    bool has_found() const { return m_end.has_value(); }

    /// After it has failed: adds every node that can be walked to.
    void add_reached(const Regions& regions, NodeSet& nodes) const {
        for (const std::uint32_t number : m_reached) {
            const NodeId centre = m_visits[number].centre;
            nodes[block_of(centre)] |= regions.region_of(centre).members;
        }
    }

    /// The nodes of the way that was found. `from` is any in the region that it began in.
    void trace(const Regions& regions, NodeId from, std::vector<NodeId>& route) const {
        route.clear();
        for (NodeId node = *m_end;;) {
            const Visit& visit = m_visits[regions.number_of(node)];
            const bool is_first = visit.cost == 0;
            follow_tree(regions, node, is_first ? from : visit.entry, route);
            if (is_first) {
                break;
            }
            node = visit.exit;
        }
        std::reverse(route.begin(), route.end());
    }

private:
    /// Costs are queued in these units, so that most fall within the queue's ring.
    static constexpr Cost queue_unit = 16;

    /// The best way into a region so far.
    struct Visit {
        Cost cost = GraphSearch::unreached;
        NodeId exit{};
        NodeId entry{};
        NodeId centre{};
        bool is_settled = false;
    };

    void lower(std::uint32_t number, const Visit& visit, Cost estimate) {
        if (m_visits[number].cost == GraphSearch::unreached) {
            m_reached.push_back(number);
        }
        m_visits[number] = visit;
        // Even in the open, a walk by the centres is longer than a straight one.
        const Cost ahead = estimate / queue_unit;
        m_queue.push(visit.cost / queue_unit + ahead + ahead / 8, NodeId{number});
    }

    void relax(const Regions& regions, const Visit& visit, const PathFilter& filter,
               const FilteredGuide& guide) {
        for (const Crossing& crossing : regions.crossings_from(visit.centre)) {
            const std::uint32_t number = regions.firsts[block_of(crossing.centre)] + crossing.owner;
            if (m_visits[number].is_settled || (crossing.needs & ~filter.abilities) != 0) {
                continue;
            }
            const Cost step =
                filter.is_plain() ? crossing.cost : guide.step_cost(crossing.centre, crossing.cost);
            const std::uint64_t sum = std::uint64_t{visit.cost} + step;
            const auto cost = static_cast<Cost>(std::clamp<std::uint64_t>(sum, 1, greatest_cost));
            if (cost < m_visits[number].cost) {
                lower(number, {cost, crossing.exit, crossing.entry, crossing.centre},
                      guide.estimate_at(crossing.x, crossing.y));
            }
        }
    }

    /// Appends the nodes from one member of a region to another.
    static void follow_tree(const Regions& regions, NodeId from, NodeId to,
                            std::vector<NodeId>& route) {
        const auto parent = [&](NodeId node) {
            return node_at(block_of(node), regions.pages[block_of(node)].parents[slot_of(node)]);
        };
        Mask above_end = 0;
        for (NodeId node = to; (above_end & bit_of(node)) == 0; node = parent(node)) {
            above_end |= bit_of(node);
        }
        NodeId fork = from;
        for (; (above_end & bit_of(fork)) == 0; fork = parent(fork)) {
            route.push_back(fork);
        }
        route.push_back(fork);
        const auto descent = static_cast<std::ptrdiff_t>(route.size());
        for (NodeId node = to; node != fork; node = parent(node)) {
            route.push_back(node);
        }
        std::reverse(route.begin() + descent, route.end());
    }

    std::vector<Visit> m_visits;
    std::vector<std::uint32_t> m_reached;
    CostQueue m_queue;
    std::optional<NodeId> m_end;
};

} // namespace skulk::detail
