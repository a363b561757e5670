#pragma once

// Greedy region growing: a node joins the nearest region that has room for it, or starts one.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/path/path_filter.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// The ground that a seeker can walk, in regions of a few paces, which is cheap to search many
/// times over. As a `Network`, its nodes are the regions, and region 0 holds the seeker.
class HideRegions {
public:
    /// One unit of a region's links, in the level's costs.
    static constexpr Cost scale = 16;

    /// A hider does not count on a lock: it imagines a seeker who passes every gate.
    static constexpr Traveller seeker{~Abilities{0}};

    explicit HideRegions(const Graph& graph)
        : m_radius{(std::min)(graph.to_cost(graph.frame().sight_range / 3.0),
                              graph.to_cost(4.0 * graph.spacing()))},
          m_places(graph.node_count()) {}

    std::uint32_t node_count() const { return static_cast<std::uint32_t>(m_regions.size()); }
    std::span<const Link> links(NodeId region) const { return m_regions[index_of(region)].links; }
    std::span<const NodeId> members(NodeId region) const {
        return m_regions[index_of(region)].members;
    }

    std::optional<NodeId> region_of(NodeId node) const {
        const std::uint32_t region = m_places[index_of(node)].region;
        return region == Place::nowhere ? std::nullopt : std::optional{NodeId{region}};
    }

    /// Nodes must come in order of their distance from the seeker.
    void add(const Graph& graph, NodeId node) {
        Place place{node_count(), m_radius + 1};
        for (const Link& link : graph.links(node)) {
            const Place& other = m_places[index_of(link.other)];
            if (other.region != Place::nowhere && link.is_two_way() &&
                other.from_middle + link.cost_back < place.from_middle) {
                place = {other.region, other.from_middle + link.cost_back};
            }
        }
        if (place.region == node_count()) {
            place.from_middle = 0;
            m_regions.emplace_back().members.reserve(32);
            m_regions.back().links.reserve(8);
        }
        m_places[index_of(node)] = place;
        m_regions[place.region].members.push_back(node);

        for_each_step(graph, node, seeker, [&](NodeId neighbour, Cost step_out, Cost step_back) {
            const Place& other = m_places[index_of(neighbour)];
            if (other.region != Place::nowhere && other.region != place.region) {
                const std::uint16_t out = across(place, step_out, other);
                const std::uint16_t back = across(other, step_back, place);
                join(place.region, {NodeId{other.region}, out, back});
                join(other.region, {NodeId{place.region}, back, out});
            }
        });
    }

private:
    struct Place {
        static constexpr std::uint32_t nowhere = ~std::uint32_t{0};

        std::uint32_t region = nowhere;
        /// The walk from the region's first member.
        Cost from_middle = 0;
    };

    struct Region {
        std::vector<NodeId> members;
        std::vector<Link> links;
    };

    static std::uint16_t across(const Place& from, Cost step, const Place& to) {
        const Cost cost = (from.from_middle + step + to.from_middle) / scale + 1;
        return step == no_step ? Link::no_way
                               : static_cast<std::uint16_t>((std::min)(cost, Cost{0xFFFE}));
    }

    void join(std::uint32_t region, const Link& link) {
        for (Link& known : m_regions[region].links) {
            if (known.other == link.other) {
                known.cost_out = (std::min)(known.cost_out, link.cost_out);
                known.cost_back = (std::min)(known.cost_back, link.cost_back);
                return;
            }
        }
        m_regions[region].links.push_back(link);
    }

    Cost m_radius;
    std::vector<Place> m_places;
    std::vector<Region> m_regions;
};

} // namespace skulk::detail
