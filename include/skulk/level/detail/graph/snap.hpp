#pragma once

// Snaps any position to a node. One that stands on the floor takes the node that it can walk to.
// Any other is dropped to the storey beneath it, and takes the nearest node there that sees it.

#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/graph/storey.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace skulk::detail {

struct Snap {
    NodeId node{};
    /// It is in the open but no floor sees it, as in a sealed room, and `node` is only the nearest.
    bool is_sealed = false;
};

/// Finds the node for a position that does not stand on the level's floor.
class FloorFinder {
public:
    /// `nearest` is from `storey_beneath`.
    FloorFinder(const Graph& graph, const Point& point, NodeId nearest)
        : m_graph{graph}, m_point{point}, m_dropped{point.x, point.y, graph.point(nearest).z},
          m_nearest{nearest} {}

    Snap find() {
        if (m_point != m_dropped) {
            if (const auto node = Locator{m_graph, m_dropped, Footing::on_floor}.find()) {
                return {*node};
            }
        }
        if (sees(m_nearest, m_dropped)) {
            return {m_nearest};
        }
        gather();
        // Nothing sees into a wall, so that would waste every ray.
        const bool is_buried = !m_graph.world().sees(m_dropped, nudged_towards(m_nearest));
        std::optional<NodeId> found = first_that(
            is_buried ? 0 : most_offers, [&](NodeId node) { return sees(node, m_dropped); });
        // What has hit a wall lies just inside it.
        if (!found) {
            found = first_that(close_offers,
                               [&](NodeId node) { return sees(node, nudged_towards(node)); });
        }
        // What is on a tall crate was dropped into it, and at its own height may be in the ceiling.
        for (int quarters = 1; !found && quarters <= 4 && m_point.z > m_dropped.z; ++quarters) {
            const Point lifted = m_dropped + (m_point - m_dropped) * (quarters / 4.0);
            found = first_that(close_offers, [&](NodeId node) { return sees(node, lifted); });
        }
        return {found.value_or(m_nearest), !found && !is_buried && !is_at_covered_node()};
    }

private:
    /// These bound the rays for one position.
    static constexpr std::size_t most_offers = 256;
    static constexpr std::size_t close_offers = 16;

    bool sees(NodeId node, const Point& point) const {
        return m_graph.world().sees(m_graph.point(node), point);
    }

    Point nudged_towards(NodeId node) const {
        const Heading way = heading_of(ground(m_graph.point(node) - m_dropped), Heading{1.0, 0.0});
        return m_dropped + Point{way.x, way.y, 0.0} * (m_graph.spacing() / 16.0);
    }

    /// As in a shut door. A ray that stays inside a hollow mesh hits nothing.
    bool is_at_covered_node() const {
        const Frame& frame = m_graph.frame();
        bool is_any = false;
        m_graph.for_each_in(frame.column(m_dropped), frame.layers_near(m_dropped.z, frame.spacing),
                            [&](NodeId node) {
                                const double height = m_graph.point(node).z;
                                is_any = is_any || (!m_graph.is_walkable(node) &&
                                                    frame.is_same_floor(height, m_dropped.z));
                            });
        return is_any;
    }

    /// Lists the storey's nearest nodes in order. A storey may slope by one in four.
    void gather() {
        const auto offer = [&](NodeId node, double across) {
            const double rise = std::abs(m_graph.point(node).z - m_dropped.z);
            const Offer next{static_cast<float>(across + rise), node};
            if (rise > m_graph.spacing() / 2.0 + across / 4.0 ||
                (m_count == most_offers && !(next < m_offers.front()))) {
                return;
            }
            if (m_count == most_offers) {
                std::pop_heap(m_offers.data(), m_offers.data() + m_count--);
            }
            m_offers[m_count++] = next;
            std::push_heap(m_offers.data(), m_offers.data() + m_count);
        };
        for_each_floor_near(m_graph, m_dropped, snap_distance(m_graph.frame()), offer);
        std::sort_heap(m_offers.data(), m_offers.data() + m_count);
    }

    template <std::predicate<NodeId> Accepts>
    std::optional<NodeId> first_that(std::size_t most, Accepts accepts) const {
        for (const Offer& offer : std::span{m_offers}.first((std::min)(most, m_count))) {
            if (accepts(offer.second)) {
                return offer.second;
            }
        }
        return std::nullopt;
    }

    using Offer = std::pair<float, NodeId>;

    const Graph& m_graph;
    Point m_point;
    Point m_dropped;
    NodeId m_nearest;
    std::array<Offer, most_offers> m_offers;
    std::size_t m_count = 0;
};

/// Snaps the positions that one map or agent is given, and remembers the last few that were not on
/// the floor. An answer never depends on what is remembered, so none of it is saved.
class Snapper {
public:
    /// Nothing if it is off the level. `before` is as for `Locator`. Off the floor, rays are cast
    /// whatever `may_cast_rays` says.
    std::optional<Snap> snap(const Graph& graph, const Point& point,
                             const std::optional<NodeLocation>& before = std::nullopt,
                             bool may_cast_rays = true) {
        const Locator locator{graph, point, Footing::on_floor, before, may_cast_rays};
        const Snap* const known = m_count == 0 ? nullptr : recall(graph, point);
        if (known != nullptr &&
            (!locator.remembers() ||
             (before->point == point && before->node == known->node && !known->is_sealed))) {
            return *known;
        }
        if (const std::optional<NodeId> node = locator.find()) {
            return Snap{*node};
        }
        return known != nullptr ? *known : drop(graph, point);
    }

    /// The same, or an error that calls the position by a name.
    Result<Snap> snap(const Graph& graph, const char* name, const Point& point) {
        if (const std::optional<Snap> found = snap(graph, point)) {
            return *found;
        }
        return graph.frame().off_level(name, point);
    }

private:
    static constexpr std::size_t most_known = 32;

    const Snap* recall(const Graph& graph, const Point& point) {
        m_count = m_revision == graph.revision() && is_sound(point) ? m_count : 0;
        for (const auto& [place, found] :
             std::span{m_known}.first((std::min)(m_count, most_known))) {
            if (place == point) {
                return &found;
            }
        }
        return nullptr;
    }

    std::optional<Snap> drop(const Graph& graph, const Point& point) {
        const std::optional<NodeId> nearest =
            is_sound(point) ? storey_beneath(graph, point) : std::nullopt;
        if (!nearest) {
            return std::nullopt;
        }
        const Snap found = FloorFinder{graph, point, *nearest}.find();
        m_revision = graph.revision();
        m_known[m_count++ % most_known] = {point, found};
        return found;
    }

    struct Known {
        Point point{0.0};
        Snap snap;
    };

    std::array<Known, most_known> m_known;
    /// How many have been noted since the level last changed.
    std::size_t m_count = 0;
    std::uint64_t m_revision = 0;
};

/// `find_node`, except that what is sealed in upstairs does not fall to the floor below.
inline std::optional<NodeId> find_unsealed_node(const Graph& graph, const Point& point) {
    const std::optional<NodeId> node = find_node(graph, point);
    const bool is_level = !node || graph.frame().is_same_floor(graph.point(*node).z, point.z);
    return is_level || !Snapper{}.snap(graph, point).value_or(Snap{}).is_sealed ? node
                                                                                : std::nullopt;
}

/// For a position that is given once.
inline Result<NodeId> node_under(const Graph& graph, const Point& position,
                                 const char* name = "position") {
    const Result<Snap> found = Snapper{}.snap(graph, name, position);
    return found ? Result<NodeId>{found->node} : found.error();
}

} // namespace skulk::detail
