#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/belief_settings.hpp>
#include <skulk/maps/detail/belief/belief_api.hpp>
#include <skulk/maps/looker.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/maps/detail/belief/belief_api_impl.hpp>
#endif

#include <optional>
#include <utility>

namespace skulk {

/// Where a lost target can be now. It starts from a sighting or a noise, spreads along links no
/// faster than the target can move, and is ruled out wherever somebody looks.
template <GameWorld World>
class BeliefMap {
public:
    using Position = typename World::Position;

    BeliefMap(const Level<World>& level, const BeliefSettings& settings)
        : m_core{detail::api::make_belief(detail::graph_of(level), settings),
                 detail::axes_of(level)} {}

    /// Starts over from where the target is. Most of the belief sets off along `velocity`.
    Status report_sighting(Position feet, Position velocity) {
        return detail::api::report_sighting(*m_core, m_core.point(feet), m_core.point(velocity));
    }

    /// Starts over, evenly on the nodes within a walk of `radius`. Shut doors muffle it.
    Status report_noise(Position position, float radius) {
        return detail::api::report_noise(*m_core, m_core.point(position), radius);
    }

    void clear() { detail::api::clear(*m_core); }

    /// Call it once a frame, before the looks.
    Status advance(float seconds) { return detail::api::advance(*m_core, seconds); }

    /// Rules out what one looker sees. For up to 3 s after a report, a look that would rule out
    /// nearly everything is ignored: the target is taken to be slipping out of view.
    Status look(const Looker<Position>& looker) {
        return detail::api::look(*m_core, detail::in_points(m_core, looker));
    }

    /// The chance that the target is at a node. Over all nodes it sums to 1, unless all is empty.
    float at(NodeId node) const { return detail::api::at(*m_core, node); }

    /// Nothing before the first report, and once everything has been ruled out.
    std::optional<NodeId> likeliest() const { return detail::api::likeliest(*m_core); }

    /// Falls from 1 to 0 as the belief is ruled out.
    float certainty() const { return detail::api::certainty(*m_core); }

private:
    friend detail::HandleAccess;
    using Handle = detail::OwningHandle<detail::Belief, Position>;

    explicit BeliefMap(Handle core) : m_core{std::move(core)} {}

    Handle m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
