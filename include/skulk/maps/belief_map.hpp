#pragma once

#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/belief_settings.hpp>
#include <skulk/maps/detail/belief/belief.hpp>
#include <skulk/maps/looker.hpp>

#include <optional>

namespace skulk {

/// Where a lost target can be now. It starts from a sighting or a noise, spreads along links no
/// faster than the target can move, and is ruled out wherever somebody looks.
template <GameWorld World>
class BeliefMap {
public:
    using Position = typename World::Position;

    BeliefMap(const Level<World>& level, const BeliefSettings& settings)
        : m_inside{detail::Inside::of(level), settings} {}

    /// Starts over from where the target is. Most of the belief sets off along `velocity`.
    Status report_sighting(Position feet, Position velocity) {
        return m_inside.report_sighting(point(feet), point(velocity)).status();
    }

    /// Starts over, evenly on the nodes within a walk of `radius`.
    Status report_noise(Position position, float radius) {
        return m_inside.report_noise(point(position), radius).status();
    }

    void clear() { m_inside.clear(); }

    /// Call it once a frame, before the looks.
    Status advance(float seconds) { return m_inside.advance(seconds); }

    /// Rules out what one looker sees. For up to 3 s after a report, a look that would rule out
    /// nearly everything is ignored: the target is taken to be slipping out of view.
    Status look(const Looker<Position>& looker) {
        return m_inside.look(detail::view_of(m_inside.graph(), looker));
    }

    /// The chance that the target is at a node. Over all nodes it sums to 1, unless all is empty.
    float at(NodeId node) const { return m_inside.graph().expect(node) ? m_inside.at(node) : 0.0F; }

    /// Nothing before the first report, and once everything has been ruled out.
    std::optional<NodeId> likeliest() const { return m_inside.likeliest(); }

    /// Falls from 1 to 0 as the belief is ruled out.
    float certainty() const { return m_inside.certainty(); }

private:
    friend detail::Inside;

    detail::Point point(Position position) const {
        return detail::point_of(m_inside.graph(), position);
    }

    detail::Belief m_inside;
};

} // namespace skulk
