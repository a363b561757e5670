#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/detail/influence/influence_api.hpp>
#include <skulk/maps/influence_settings.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/maps/detail/influence/influence_api_impl.hpp>
#endif

#include <cstdint>

namespace skulk {

/// The summed strength of up to 1,000,000 sources, each fading with distance.
///
/// A change costs only the nodes in range of that source, and a move within one node next to
/// nothing. Sums are whole numbers inside, so they never drift: removal is exact. Each source keeps
/// 8 bytes for each node in its range. Threads may share the `const` calls, copying included.
template <GameWorld World>
class InfluenceMap {
public:
    using Position = typename World::Position;
    using Source = InfluenceSource<Position>;

    explicit InfluenceMap(const Level<World>& level, const InfluenceSettings& settings = {})
        : m_core{detail::api::make_influence(detail::graph_of(level), settings),
                 detail::axes_of(level)} {}

    Result<SourceId> add(const Source& source) {
        return detail::api::add(*m_core, in_points(source));
    }

    Status move(SourceId id, Position position) {
        return detail::api::move(*m_core, id, m_core.point(position));
    }

    /// Replaces everything about a source but its id.
    Status change(SourceId id, const Source& source) {
        return detail::api::change(*m_core, id, in_points(source));
    }

    Status remove(SourceId id) { return detail::api::remove(*m_core, id); }

    std::uint32_t source_count() const { return detail::api::source_count(*m_core); }

    /// It answers for the level as it is now: the first call after a refresh repairs the sources
    /// that it touched. A source adds nothing while its own node is covered.
    float at(NodeId node) const { return detail::api::at(*m_core, node); }

private:
    friend detail::HandleAccess;

    InfluenceSource<detail::Point> in_points(const Source& source) const {
        return {m_core.point(source.position),
                source.strength,
                source.range,
                source.falloff,
                source.spread,
                source.abilities};
    }

    detail::OwningHandle<detail::Influence, Position> m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
