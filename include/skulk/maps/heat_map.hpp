#pragma once

#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/detail/heat/heat.hpp>
#include <skulk/maps/heat_settings.hpp>
#include <skulk/maps/looker.hpp>

#include <optional>

namespace skulk {

/// How long each node has gone unseen. An unseen node heats from 0 to 1, and then a timer counts
/// how long it has been at 1. Being seen puts both back to 0.
template <GameWorld World>
class HeatMap {
public:
    using Position = typename World::Position;

    explicit HeatMap(const Level<World>& level, const HeatSettings& settings = {})
        : m_inside{detail::Inside::of(level), settings} {}

    /// Call it once a frame, before the looks.
    Status advance(float seconds) { return m_inside.advance(seconds); }

    /// Cools what one looker sees. Any number may look in a frame.
    Status look(const Looker<Position>& looker) {
        return m_inside.look(detail::view_of(m_inside.graph(), looker));
    }

    /// Puts every node back to its starting heat.
    void restart() { m_inside.restart(); }

    /// From 0 to 1.
    float at(NodeId node) const { return m_inside.graph().expect(node) ? m_inside.at(node) : 0.0F; }

    float seconds_at_max(NodeId node) const {
        return m_inside.graph().expect(node) ? m_inside.seconds_at_max(node) : 0.0F;
    }

    /// The walkable node that has been longest at 1, or else the warmest. The lowest id wins a tie.
    std::optional<NodeId> hottest() const { return m_inside.hottest(); }

private:
    friend detail::Inside;

    detail::Heat m_inside;
};

} // namespace skulk
