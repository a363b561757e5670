#pragma once

#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// Chooses who answers an alert.
class Responders {
public:
    /// Takes the `count` seekers with the shortest walk to a node, and stands the others down.
    void choose(const Graph& graph, GraphSearch& search, Seekers& seekers, NodeId place,
                std::uint32_t count) {
        const bool is_everyone = count >= seekers.count();
        for (Seeker& seeker : seekers) {
            seeker.assignment.answers_alert = is_everyone;
        }
        if (is_everyone) {
            return;
        }
        m_walks.clear();
        make_room(seekers.count());
        m_manned.grow(graph.node_count());
        for (const Seeker& seeker : seekers) {
            if (seeker.is_on_level() && seeker.filter.is_in_zone(graph, place)) {
                const Abilities abilities =
                    graph.gates().is_empty() ? 0 : seeker.settings.abilities;
                m_walks.push_back(
                    {.seeker = seeker.id, .from = seeker.at().node, .abilities = abilities});
            }
        }
        for (const Walk& walk : m_walks) {
            if (!walk.is_measured) {
                measure(graph, search, place, walk.abilities, count);
            }
        }
        std::sort(m_walks.begin(), m_walks.end());
        for (const Walk& walk :
             std::span{m_walks}.first((std::min)(m_walks.size(), std::size_t{count}))) {
            seekers[walk.seeker].assignment.answers_alert = walk.cost != GraphSearch::unreached;
        }
    }

    void make_room(std::size_t seeker_count) { m_walks.reserve(std::bit_ceil(seeker_count)); }

private:
    struct Walk {
        Cost cost = GraphSearch::unreached;
        SeekerId seeker{};
        NodeId from{};
        Abilities abilities = 0;
        bool is_measured = false;

        auto operator<=>(const Walk&) const = default;
    };

    /// One search serves all who have the same abilities, and stops at the nearest `count` of them.
    void measure(const Graph& graph, GraphSearch& search, NodeId place, Abilities abilities,
                 std::uint32_t count) {
        std::uint32_t alike = 0;
        m_manned.clear();
        for (Walk& walk : m_walks) {
            if (walk.abilities == abilities) {
                walk.is_measured = true;
                m_manned.insert(walk.from);
                ++alike;
            }
        }
        count = (std::min)(count, alike);
        search.begin(graph, {abilities});
        search.seed(place);
        search.spread<Flow::inward>(graph, greatest_cost, [&](NodeId node, Cost cost) {
            for (Walk& walk :
                 std::span{m_walks}.first(m_manned.contains(node) ? m_walks.size() : 0)) {
                if (count > 0 && walk.abilities == abilities && walk.from == node) {
                    walk.cost = cost;
                    --count;
                }
            }
            return count > 0 ? Onward::spread : Onward::stop;
        });
    }

    std::vector<Walk> m_walks;
    NodeSet m_manned;
};

} // namespace skulk::detail
