#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/ids.hpp>
#include <skulk/level/detail/graph/columns.hpp>
#include <skulk/level/detail/graph/frame.hpp>

#include <algorithm>
#include <concepts>
#include <optional>
#include <utility>

namespace skulk::detail {

/// Nodes that can be looked up by column: those of a level, or of a level in the making.
template <class Sites>
concept SitesByColumn = requires(const Sites& sites, NodeId node, void (*visit)(NodeId)) {
    { sites.frame() } -> std::convertible_to<Frame>;
    { sites.point(node) } -> std::convertible_to<Point>;
    { sites.is_walkable(node) && sites.are_all_on_lattice() } -> std::same_as<bool>;
    sites.for_each_in(Column{}, Layers{}, visit);
};

/// How badly a node suits the feet at `feet`, or nothing if it is on another floor altogether.
/// Feet in a jump belong to the floor below, so a node above counts as much further than one below.
inline std::optional<double> remoteness(const Frame& frame, const Point& feet, const Point& node) {
    const double rise = node.z - feet.z;
    const double across = length_squared(ground(node - feet));
    const double spacing = frame.spacing;
    const bool is_too_high = rise > 0.0 && rise * rise > 4.0 * across + spacing * spacing;
    const bool is_too_low = -rise > (std::max)(4.0 * spacing, frame.sight_range / 4.0);
    if (is_too_high || is_too_low) {
        return std::nullopt;
    }
    return across + rise * rise * (rise > spacing / 2.0 ? 16.0 : 1.0);
}

/// Whether a height between two floors is on the lower storey. A navmesh floats a little above the
/// real floor, so the top eighth of a storey counts as the next.
inline bool is_under_ceiling(const Frame& frame, double height, double lower, double upper) {
    return upper - height > (std::max)(frame.spacing / 4.0, (upper - lower) / 8.0);
}

/// Offers the walkable nodes within `rings` columns to `accepts`, nearest first, until it takes
/// one.
template <SitesByColumn Sites, std::predicate<NodeId> Accepts>
std::optional<NodeId> nearest_accepted(const Sites& sites, const Point& feet, int rings,
                                       Accepts accepts) {
    const Frame& frame = sites.frame();
    const Column home = frame.column(feet);

    // On a plain lattice, a node in the same column and at the same height is the nearest.
    std::optional<NodeId> obvious;
    sites.for_each_in(home, frame.layers_near(feet.z, frame.spacing), [&](NodeId node) {
        if (sites.is_walkable(node) &&
            (sites.are_all_on_lattice() ? frame.is_same_floor(sites.point(node).z, feet.z)
                                        : frame.is_same_place(sites.point(node), feet))) {
            obvious = node;
        }
    });
    if (obvious && accepts(*obvious)) {
        return obvious;
    }

    // No node beyond this has a `remoteness`.
    const double reach = (std::max)((3.0 * rings + 2.0) * frame.spacing, frame.sight_range / 4.0);
    const Layers layers = frame.layers_near(feet.z, reach);
    using Offer = std::pair<double, NodeId>;
    for (Offer last{-1.0, NodeId{}};;) {
        std::optional<Offer> best;
        const auto consider = [&](NodeId node) {
            const std::optional<double> score = remoteness(frame, feet, sites.point(node));
            if (score && sites.is_walkable(node) && node != obvious && Offer{*score, node} > last &&
                (!best || Offer{*score, node} < *best)) {
                best = Offer{*score, node};
            }
        };
        for_each_column(home, rings,
                        [&](Column column) { sites.for_each_in(column, layers, consider); });
        if (!best) {
            return std::nullopt;
        }
        if (accepts(best->second)) {
            return best->second;
        }
        last = *best;
    }
}

} // namespace skulk::detail
