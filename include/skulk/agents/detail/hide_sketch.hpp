#pragma once

#include <skulk/level/detail/flood.hpp>
#include <skulk/level/detail/graph.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// The ground that a seeker can walk, in plots of a few paces, which is cheap to search many times
/// over. As a `Network`, its nodes are the plots, and plot 0 holds the seeker.
class HideSketch {
public:
    /// One unit of a plot's links, in the level's costs.
    static constexpr Cost scale = 16;

    explicit HideSketch(const Graph& graph)
        : m_radius{(std::min)(graph.to_cost(graph.frame().sight_range / 3.0),
                              graph.to_cost(4.0 * graph.spacing()))},
          m_places(graph.node_count()) {}

    std::uint32_t node_count() const { return static_cast<std::uint32_t>(m_plots.size()); }
    std::span<const Link> links(NodeId plot) const { return m_plots[index_of(plot)].links; }
    std::span<const NodeId> members(NodeId plot) const { return m_plots[index_of(plot)].members; }

    std::optional<NodeId> plot_of(NodeId node) const {
        const std::uint32_t plot = m_places[index_of(node)].plot;
        return plot == Place::nowhere ? std::nullopt : std::optional{NodeId{plot}};
    }

    /// Nodes must come in order of their distance from the seeker.
    void add(const Graph& graph, NodeId node) {
        Place place{node_count(), m_radius + 1};
        for (const Link& link : graph.links(node)) {
            const Place& other = m_places[index_of(link.other)];
            if (other.plot != Place::nowhere && link.is_two_way() &&
                other.from_middle + link.cost_back < place.from_middle) {
                place = {other.plot, other.from_middle + link.cost_back};
            }
        }
        if (place.plot == node_count()) {
            place.from_middle = 0;
            m_plots.emplace_back().members.reserve(32);
            m_plots.back().links.reserve(8);
        }
        m_places[index_of(node)] = place;
        m_plots[place.plot].members.push_back(node);

        for (const Link& link : graph.links(node)) {
            const Place& other = m_places[index_of(link.other)];
            if (other.plot != Place::nowhere && other.plot != place.plot) {
                const std::uint16_t out = across(place, link.cost_out, other);
                const std::uint16_t back = across(other, link.cost_back, place);
                join(place.plot, {NodeId{other.plot}, out, back});
                join(other.plot, {NodeId{place.plot}, back, out});
            }
        }
    }

private:
    struct Place {
        static constexpr std::uint32_t nowhere = ~std::uint32_t{0};

        std::uint32_t plot = nowhere;
        /// The walk from the plot's first member.
        Cost from_middle = 0;
    };

    struct Plot {
        std::vector<NodeId> members;
        std::vector<Link> links;
    };

    static std::uint16_t across(const Place& from, std::uint16_t step, const Place& to) {
        const Cost cost = (from.from_middle + step + to.from_middle) / scale + 1;
        return step == Link::no_way ? step
                                    : static_cast<std::uint16_t>((std::min)(cost, Cost{0xFFFE}));
    }

    void join(std::uint32_t plot, const Link& link) {
        for (Link& known : m_plots[plot].links) {
            if (known.other == link.other) {
                known.cost_out = (std::min)(known.cost_out, link.cost_out);
                known.cost_back = (std::min)(known.cost_back, link.cost_back);
                return;
            }
        }
        m_plots[plot].links.push_back(link);
    }

    Cost m_radius;
    std::vector<Place> m_places;
    std::vector<Plot> m_plots;
};

} // namespace skulk::detail
