#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/ids.hpp>
#include <skulk/level/detail/path/path_api.hpp>
#include <skulk/level/level.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/level/detail/path/path_api_impl.hpp>
#endif

#include <optional>
#include <vector>

namespace skulk {

/// Shortest walks along a level's links. It holds scratch space, so each thread needs its own.
template <GameWorld World>
class PathFinder {
public:
    using Position = typename World::Position;

    /// Its paths go through the shut doors, and along the game's links, that `abilities` allow.
    explicit PathFinder(const Level<World>& level, Abilities abilities = 0)
        : m_core{detail::api::make_paths(detail::graph_of(level), abilities),
                 detail::axes_of(level)} {}

    void set_abilities(Abilities abilities) { detail::api::set_abilities(*m_core, abilities); }

    /// In world units; nothing if there is no way.
    std::optional<float> distance(NodeId from, NodeId to) {
        return detail::api::distance(*m_core, from, to);
    }

    /// The nodes from `from` to `to`, both included; empty if there is no way.
    std::vector<NodeId> route(NodeId from, NodeId to) {
        std::vector<NodeId> nodes;
        route(from, to, nodes);
        return nodes;
    }

    /// The same into a vector that is reused, which saves allocating.
    void route(NodeId from, NodeId to, std::vector<NodeId>& nodes) {
        detail::api::route(*m_core, from, to, nodes);
    }

    /// A straightened walk that begins at `from` and ends at `to`; empty if there is no way. Far
    /// quicker than `route` over a long way, and nearly the shortest. A shut door or a game's link
    /// has a corner at each end.
    std::vector<Position> corners(Position from, Position to) {
        std::vector<Position> positions;
        corners(from, to, positions);
        return positions;
    }

    /// The same into a vector that is reused.
    void corners(Position from, Position to, std::vector<Position>& positions) {
        positions.clear();
        const auto add = [&](const detail::Point& at) { positions.push_back(m_core.position(at)); };
        detail::api::corners(*m_core, m_core.point(from), m_core.point(to), add);
    }

private:
    detail::OwningHandle<detail::Paths, Position> m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
