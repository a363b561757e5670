#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/detail/heat/heat_api.hpp>
#include <skulk/maps/heat_settings.hpp>
#include <skulk/maps/looker.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/maps/detail/heat/heat_api_impl.hpp>
#endif

#include <optional>
#include <utility>

namespace skulk {

/// How long each node has gone unseen. An unseen node heats from 0 to 1, and then a timer counts
/// how long it has been at 1. Being seen puts both back to 0.
template <GameWorld World>
class HeatMap {
public:
    using Position = typename World::Position;

    explicit HeatMap(const Level<World>& level, const HeatSettings& settings = {})
        : m_core{detail::api::make_heat(detail::graph_of(level), settings),
                 detail::axes_of(level)} {}

    /// Call it once a frame, before the looks.
    Status advance(float seconds) { return detail::api::advance(*m_core, seconds); }

    /// Cools what one looker sees. Any number may look in a frame.
    Status look(const Looker<Position>& looker) {
        return detail::api::look(*m_core, detail::in_points(m_core, looker));
    }

    /// Puts every node back to its starting heat.
    void restart() { detail::api::restart(*m_core); }

    /// From 0 to 1.
    float at(NodeId node) const { return detail::api::at(*m_core, node); }

    float seconds_at_max(NodeId node) const { return detail::api::seconds_at_max(*m_core, node); }

    /// The walkable node that has been longest at 1, or else the warmest. The lowest id wins a tie.
    std::optional<NodeId> hottest() const { return detail::api::hottest(*m_core); }

private:
    friend detail::HandleAccess;
    using Handle = detail::OwningHandle<detail::Heat, Position>;

    explicit HeatMap(Handle core) : m_core{std::move(core)} {}

    Handle m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
