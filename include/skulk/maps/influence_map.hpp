#pragma once

#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/detail/influence/influence.hpp>
#include <skulk/maps/influence_settings.hpp>

#include <cstdint>

namespace skulk {

/// The summed strength of up to 1,000,000 sources, each fading with distance.
///
/// A change costs only the nodes in range of that source, and a move within one node next to
/// nothing. Sums are whole numbers inside, so they never drift: removal is exact. Each source keeps
/// 8 bytes for each node in its range. Threads may share the `const` calls.
template <GameWorld World>
class InfluenceMap {
public:
    using Position = typename World::Position;
    using Source = InfluenceSource<Position>;

    explicit InfluenceMap(const Level<World>& level, const InfluenceSettings& settings = {})
        : m_inside{detail::Inside::of(level), settings} {}

    Result<SourceId> add(const Source& source) {
        return m_inside.add(point_of(source.position), emitter_of(source));
    }

    Status move(SourceId id, Position position) { return m_inside.move(id, point_of(position)); }

    /// Replaces everything about a source but its id.
    Status change(SourceId id, const Source& source) {
        return m_inside.change(id, point_of(source.position), emitter_of(source));
    }

    Status remove(SourceId id) { return m_inside.remove(id); }

    std::uint32_t source_count() const { return m_inside.source_count(); }

    /// It answers for the level as it is now: the first call after a refresh repairs the sources
    /// near the change. A source adds nothing while its own node is covered.
    float at(NodeId node) const {
        return m_inside.graph().expect(node)
                   ? detail::to_strength(m_inside.values()[index_of(node)])
                   : 0.0F;
    }

private:
    friend detail::Inside;

    static detail::Emitter emitter_of(const Source& source) {
        return {NodeId{}, source.strength, source.range, source.falloff, source.spread};
    }

    detail::Point point_of(Position position) const {
        return detail::point_of(m_inside.graph(), position);
    }

    detail::Influence m_inside;
};

} // namespace skulk
