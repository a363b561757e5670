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

    explicit PathFinder(const Level<World>& level)
        : m_core{detail::api::make_paths(detail::graph_of(level)), detail::axes_of(level)} {}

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

private:
    detail::OwningHandle<detail::Paths, Position> m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
