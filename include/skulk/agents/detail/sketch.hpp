#pragma once

#include <skulk/agents/detail/errand.hpp>
#include <skulk/agents/detail/window.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/flood.hpp>
#include <skulk/level/detail/graph.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// A place where a plan may stop, numbered within its sketch.
using Station = NodeId;

/// A coarse copy of a window to plan on: some of its nodes, linked where the ground nearest to one
/// meets the ground nearest to another. Each plan draws its own stations, which varies the route.
class Sketch {
public:
    static constexpr std::uint32_t most_stations = 2000;
    static constexpr Station origin{0};
    /// One unit of a sketch's cost is this many of the level's.
    static constexpr Cost coarseness = 8;

    std::uint32_t node_count() const { return static_cast<std::uint32_t>(m_stations.size()); }

    std::span<const Link> links(Station station) const {
        return std::span{m_links}.subspan(m_starts[index_of(station)],
                                          m_starts[index_of(station) + 1] -
                                              m_starts[index_of(station)]);
    }

    NodeId node_of(Station station) const { return m_stations[index_of(station)].node; }
    bool covers(NodeId node) const { return m_owners[index_of(node)] != nobody; }
    /// For a node that it covers.
    Station nearest_to(NodeId node) const { return Station{m_owners[index_of(node)]}; }

    /// Picks out the stations that stand on any of some nodes.
    void find_stations(std::span<const NodeId> nodes, NodeSet& stations) const {
        stations.grow(most_stations);
        stations.clear();
        for (const NodeId node : nodes) {
            if (covers(node) && node_of(nearest_to(node)) == node) {
                stations.insert(nearest_to(node));
            }
        }
    }

    /// No more than the cost between two stations.
    Cost beeline(Station from, Station to) const {
        const Place& first = m_stations[index_of(from)];
        const Place& second = m_stations[index_of(to)];
        const float x = first.x - second.x;
        const float y = first.y - second.y;
        return static_cast<Cost>((std::min)(std::sqrt(x * x + y * y), 1e8F));
    }

    void begin(const Graph& graph, const Errand& errand, const Window& window,
               std::span<const Sample> samples, Random& random, Flood& flood) {
        m_owners.assign(graph.node_count(), nobody);
        m_stations.clear();
        m_borders.clear();
        m_stations.reserve(most_stations);
        m_borders.reserve(8 * most_stations);
        m_links.reserve(16 * most_stations);
        m_starts.reserve(most_stations + 2);
        flood.begin(graph);
        const auto add = [&](NodeId node) {
            if (window.nodes().contains(node) && !covers(node) && node_count() < most_stations) {
                add_station(graph, node);
                flood.seed(node);
            }
        };
        add(errand.origin);
        std::for_each(errand.stops.begin(), errand.stops.end(), add);

        // The next stops are about to be used, so they get a finer choice.
        for (std::size_t stop = 0; stop < errand.stops.size() && stop < 3; ++stop) {
            for (const Link& link : graph.links(errand.stops[stop])) {
                add(link.other);
            }
        }
        // Some things can be seen only from right beside them.
        const auto sample_count = static_cast<std::uint32_t>(samples.size());
        for (std::uint32_t draw = 0; draw < 256; ++draw) {
            const Sample& sample = samples[random.below(sample_count)];
            if (draw < 32 || sample.reach != any_reach) {
                add(sample.node);
            }
        }
        // The rest are spread evenly, one from each run of ids, and thinner in a larger window.
        const auto stride =
            static_cast<std::uint32_t>((std::max)(std::sqrt(1.0 * window.count()) / 9, 1.0));
        std::uint32_t place = 0;
        std::uint32_t pick = 0;
        window.nodes().for_each([&](NodeId node) {
            pick = place == 0 ? random.below(stride) : pick;
            if (place == pick) {
                add(node);
            }
            place = place + 1 == stride ? 0 : place + 1;
        });
    }

    bool run(const Graph& graph, const Window& window, Flood& flood, Effort& effort) {
        const auto visit = [&](NodeId node, Cost /*cost*/) {
            if (!window.nodes().contains(node)) {
                return Onward::skip;
            }
            ++effort.spent;
            annex(graph, flood, node);
            return Onward::spread;
        };
        if (!flood.spread_in_slices(graph, greatest_cost, effort, visit)) {
            return false;
        }
        link_stations();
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

    /// Kept in a chain by the station with the lower number.
    struct Border {
        std::uint16_t low;
        std::uint16_t high;
        Cost cost;
        std::uint32_t next;
    };

    void add_station(const Graph& graph, NodeId node) {
        const Point at =
            graph.nodes().local(node) * (graph.blueprint().least_cost_per_spacing / coarseness);
        m_owners[index_of(node)] = static_cast<std::uint16_t>(m_stations.size());
        m_stations.push_back({node, static_cast<float>(at.x), static_cast<float>(at.y), no_border});
    }

    /// Gives a node to the station that it was reached from, and notes the borders that it makes.
    void annex(const Graph& graph, const Flood& flood, NodeId node) {
        const Cost cost = flood.cost(node);
        std::uint16_t owner = m_owners[index_of(node)];
        for (const Link& link : graph.links(node)) {
            const bool is_parent = flood.cost(link.other) + link.cost_back == cost;
            owner = owner == nobody && is_parent ? m_owners[index_of(link.other)] : owner;
        }
        m_owners[index_of(node)] = owner;
        for (const Link& link : graph.links(node)) {
            const std::uint16_t other = m_owners[index_of(link.other)];
            if (other != owner && other != nobody && owner != nobody) {
                // Within a window there is always a way back, though it may be longer.
                const Cost across = (std::min)(link.cost_out, link.cost_back);
                note_border((std::min)(owner, other), (std::max)(owner, other),
                            cost + across + flood.cost(link.other));
            }
        }
    }

    void note_border(std::uint16_t low, std::uint16_t high, Cost cost) {
        std::uint32_t& first = m_stations[low].first_border;
        for (std::uint32_t border = first; border != no_border; border = m_borders[border].next) {
            if (m_borders[border].high == high) {
                m_borders[border].cost = (std::min)(m_borders[border].cost, cost);
                return;
            }
        }
        m_borders.push_back({low, high, cost, first});
        first = static_cast<std::uint32_t>(m_borders.size() - 1);
    }

    void link_stations() {
        m_starts.assign(node_count() + 2, 0);
        for (const Border& border : m_borders) {
            ++m_starts[border.low + 2U];
            ++m_starts[border.high + 2U];
        }
        for (std::size_t station = 1; station < m_starts.size(); ++station) {
            m_starts[station] += m_starts[station - 1];
        }
        m_links.resize(2 * m_borders.size());
        for (const Border& border : m_borders) {
            const std::uint16_t cost = link_cost(1.0 * border.cost / coarseness);
            m_links[m_starts[border.low + 1U]++] = {Station{border.high}, cost, cost};
            m_links[m_starts[border.high + 1U]++] = {Station{border.low}, cost, cost};
        }
    }

    std::vector<Place> m_stations;
    std::vector<std::uint16_t> m_owners;
    std::vector<Border> m_borders;
    std::vector<std::uint32_t> m_starts;
    std::vector<Link> m_links;
};

} // namespace skulk::detail
