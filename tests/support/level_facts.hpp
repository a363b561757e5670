#pragma once

#include <skulk/level/level.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::test {

template <GameWorld World>
std::vector<NodeId> nodes_of(const Level<World>& level) {
    std::vector<NodeId> nodes;
    nodes.reserve(level.node_count());
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        nodes.push_back(NodeId{node});
    }
    return nodes;
}

/// The walking distance to each node that can be reached, by the plainest of methods.
template <GameWorld World>
std::map<NodeId, double> distances_from(const Level<World>& level, NodeId start) {
    std::map<NodeId, double> settled;
    for (std::multimap<double, NodeId> open{{0.0, start}}; !open.empty();
         open.erase(open.begin())) {
        const std::pair<double, NodeId> nearest = *open.begin();
        if (settled.emplace(nearest.second, nearest.first).second) {
            level.for_each_link(nearest.second, [&](NodeId next, float length) {
                open.emplace(nearest.first + length, next);
            });
        }
    }
    return settled;
}

/// A position in hundredths of a unit.
using Place = std::array<long, 3>;

struct PlaceFacts {
    std::vector<std::pair<Place, float>> links;
    std::vector<Place> seen;

    bool operator==(const PlaceFacts&) const = default;
};

/// The links and sight among the nodes that can be reached from `start`, in a form that does not
/// depend on their ids.
template <GameWorld World>
std::map<Place, PlaceFacts> facts_of(const Level<World>& level, typename World::Position start) {
    std::vector<std::optional<Place>> places(level.node_count());
    const std::map<NodeId, double> reached =
        distances_from(level, level.nearest_node(start).value());
    for (const auto& [node, distance] : reached) {
        const glm::dvec3 at = detail::to_point(level.position(node), Axis::z) * 100.0;
        places[index_of(node)] = Place{std::lround(at.x), std::lround(at.y), std::lround(at.z)};
    }
    std::map<Place, PlaceFacts> all;
    for (const auto& [node, distance] : reached) {
        PlaceFacts& facts = all[*places[index_of(node)]];
        level.for_each_link(node, [&](NodeId other, float length) {
            facts.links.emplace_back(*places[index_of(other)], length);
        });
        level.for_each_seen(node, [&](NodeId other) {
            if (places[index_of(other)]) {
                facts.seen.push_back(*places[index_of(other)]);
            }
        });
        std::sort(facts.links.begin(), facts.links.end());
        std::sort(facts.seen.begin(), facts.seen.end());
    }
    return all;
}

} // namespace skulk::test
