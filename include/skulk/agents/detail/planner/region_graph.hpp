#pragma once

// Voronoi regions: one search from many viewpoints gives each node to the nearest, and regions that
// touch are linked.

#include <skulk/agents/detail/planner/plan_area.hpp>
#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// A place where a plan may stop, numbered within its region graph.
using Viewpoint = NodeId;

/// A coarse copy of an area to plan on: some of its nodes, linked where the ground nearest to one
/// meets the ground nearest to another. Each plan draws its own viewpoints, which varies the route.
class RegionGraph {
public:
    static constexpr std::uint32_t most_viewpoints = 2000;
    static constexpr Viewpoint origin{0};
    /// One unit of a region graph's cost is this many of the level's.
    static constexpr Cost coarseness = 8;

    std::uint32_t node_count() const { return static_cast<std::uint32_t>(m_viewpoints.size()); }

    std::span<const Link> links(Viewpoint viewpoint) const {
        return std::span{m_links}.subspan(m_starts[index_of(viewpoint)],
                                          m_starts[index_of(viewpoint) + 1] -
                                              m_starts[index_of(viewpoint)]);
    }

    NodeId node_of(Viewpoint viewpoint) const { return m_viewpoints[index_of(viewpoint)].node; }
    bool covers(NodeId node) const { return m_owners[index_of(node)] != nobody; }
    /// For a node that it covers.
    Viewpoint nearest_to(NodeId node) const { return Viewpoint{m_owners[index_of(node)]}; }

    /// Picks out the viewpoints that stand on any of some nodes.
    void find_viewpoints(std::span<const NodeId> nodes, NodeSet& viewpoints) const {
        viewpoints.grow(most_viewpoints);
        viewpoints.clear();
        for (const NodeId node : nodes) {
            if (covers(node) && node_of(nearest_to(node)) == node) {
                viewpoints.insert(nearest_to(node));
            }
        }
    }

    /// No more than the cost between two viewpoints.
    Cost beeline(Viewpoint from, Viewpoint to) const {
        const Place& first = m_viewpoints[index_of(from)];
        const Place& second = m_viewpoints[index_of(to)];
        const float x = first.x - second.x;
        const float y = first.y - second.y;
        return static_cast<Cost>((std::min)(std::sqrt(x * x + y * y), 1e8F));
    }

    void begin(const Graph& graph, const PlanRequest& request, const PlanArea& area, Random& random,
               GraphSearch& search) {
        m_owners.assign(graph.node_count(), nobody);
        m_viewpoints.clear();
        m_borders.clear();
        m_viewpoints.reserve(most_viewpoints);
        m_borders.reserve(8 * most_viewpoints);
        m_links.reserve(16 * most_viewpoints);
        m_starts.reserve(most_viewpoints + 2);
        search.begin(graph, area.traveller());
        const auto add = [&](NodeId node) {
            if (area.nodes().contains(node) && !covers(node) && node_count() < most_viewpoints) {
                add_viewpoint(graph, node);
                search.seed(node);
            }
        };
        add(area.origin());
        std::for_each(request.stops.begin(), request.stops.end(), add);

        // The next stops are about to be used, so they get a finer choice.
        for (std::size_t stop = 0; stop < request.stops.size() && stop < 3; ++stop) {
            for (const Link& link : graph.links(request.stops[stop])) {
                add(link.other);
            }
        }
        // Some things can be seen only from right beside them.
        const auto sample_count = static_cast<std::uint32_t>(request.samples.size());
        for (std::uint32_t draw = 0; draw < 256; ++draw) {
            const Sample& sample = request.samples[random.below(sample_count)];
            if (draw < 32 || sample.reach != any_reach) {
                add(sample.node);
            }
        }
        // The rest are spread evenly, one from each run of ids, and thinner in a larger area.
        const auto stride =
            static_cast<std::uint32_t>((std::max)(std::sqrt(1.0 * area.count()) / 9, 1.0));
        std::uint32_t place = 0;
        std::uint32_t pick = 0;
        area.nodes().for_each([&](NodeId node) {
            pick = place == 0 ? random.below(stride) : pick;
            if (place == pick) {
                add(node);
            }
            place = place + 1 == stride ? 0 : place + 1;
        });
    }

    bool run(const Graph& graph, const PlanArea& area, GraphSearch& search, Budget& budget) {
        const auto visit = [&](NodeId node, Cost /*cost*/) {
            if (!area.nodes().contains(node)) {
                return Onward::skip;
            }
            budget.spend(1);
            annex(graph, area.traveller(), search, node);
            return Onward::spread;
        };
        if (!search.spread_in_slices(graph, greatest_cost, budget, visit)) {
            return false;
        }
        link_viewpoints();
        return true;
    }

private:
    static constexpr std::uint16_t nobody = 0xFFFF;
    static constexpr std::uint32_t no_border = ~std::uint32_t{0};

    struct Place {
        NodeId node;
        /// In units of cost.
        float x;
        float y;
        std::uint32_t first_border;
    };

    /// Kept in a chain by the viewpoint with the lower number.
    struct Border {
        std::uint16_t low;
        std::uint16_t high;
        Cost cost;
        std::uint32_t next;
    };

    void add_viewpoint(const Graph& graph, NodeId node) {
        const Point at = graph.nodes().local(node) *
                         (graph.config().least_cost_per_spacing * graph.shortcut() / coarseness);
        m_owners[index_of(node)] = static_cast<std::uint16_t>(m_viewpoints.size());
        m_viewpoints.push_back(
            {node, static_cast<float>(at.x), static_cast<float>(at.y), no_border});
    }

    /// Gives a node to the viewpoint that it was reached from, and notes the borders that it makes.
    void annex(const Graph& graph, Traveller traveller, const GraphSearch& search, NodeId node) {
        const Cost cost = search.cost(node);
        std::uint16_t owner = m_owners[index_of(node)];
        for_each_step(graph, node, traveller, [&](NodeId other, Cost /*out*/, Cost back) {
            const bool is_parent = back != no_step && search.cost(other) + back == cost;
            owner = owner == nobody && is_parent ? m_owners[index_of(other)] : owner;
        });
        m_owners[index_of(node)] = owner;
        for_each_step(graph, node, traveller, [&](NodeId neighbour, Cost out, Cost back) {
            const std::uint16_t other = m_owners[index_of(neighbour)];
            if (other != owner && other != nobody && owner != nobody) {
                // Within an area there is always a way back, though it may be longer.
                note_border((std::min)(owner, other), (std::max)(owner, other),
                            cost + (std::min)(out, back) + search.cost(neighbour));
            }
        });
    }

    void note_border(std::uint16_t low, std::uint16_t high, Cost cost) {
        std::uint32_t& first = m_viewpoints[low].first_border;
        for (std::uint32_t border = first; border != no_border; border = m_borders[border].next) {
            if (m_borders[border].high == high) {
                m_borders[border].cost = (std::min)(m_borders[border].cost, cost);
                return;
            }
        }
        m_borders.push_back({low, high, cost, first});
        first = static_cast<std::uint32_t>(m_borders.size() - 1);
    }

    void link_viewpoints() {
        m_starts.assign(node_count() + 2, 0);
        for (const Border& border : m_borders) {
            ++m_starts[border.low + 2U];
            ++m_starts[border.high + 2U];
        }
        for (std::size_t viewpoint = 1; viewpoint < m_starts.size(); ++viewpoint) {
            m_starts[viewpoint] += m_starts[viewpoint - 1];
        }
        m_links.resize(2 * m_borders.size());
        for (const Border& border : m_borders) {
            const std::uint16_t cost = link_cost(1.0 * border.cost / coarseness);
            m_links[m_starts[border.low + 1U]++] = {Viewpoint{border.high}, cost, cost};
            m_links[m_starts[border.high + 1U]++] = {Viewpoint{border.low}, cost, cost};
        }
    }

    std::vector<Place> m_viewpoints;
    std::vector<std::uint16_t> m_owners;
    std::vector<Border> m_borders;
    std::vector<std::uint32_t> m_starts;
    std::vector<Link> m_links;
};

} // namespace skulk::detail
