#pragma once

#include <skulk/core/catch_up_gate.hpp>
#include <skulk/core/slot_map.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/snap.hpp>
#include <skulk/level/detail/save/node_match.hpp>
#include <skulk/maps/detail/influence/distances.hpp>
#include <skulk/maps/detail/influence/footprint.hpp>
#include <skulk/maps/detail/influence/influence_api.hpp>
#include <skulk/maps/detail/influence/influence_record.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The sum of its sources' footprints. The emitters are its whole state: the values follow from
/// them and the level, so even a `const` read may work them out afresh after a refresh.
class Influence {
public:
    using Record = InfluenceRecord;

    Influence(SharedGraph graph, const InfluenceSettings& settings)
        : m_graph{std::move(graph)}, m_settings{brought_into_range(settings)},
          m_distances{m_settings.cache_bytes} {}

    /// Once the original has caught up, no other reader writes to it.
    Influence(const Influence& other)
        : m_graph{other.caught_up().m_graph}, m_settings{other.m_settings},
          m_footprints{other.m_footprints}, m_values{other.m_values},
          m_distances{other.m_distances}, m_gate{other.m_gate} {}
    Influence(Influence&&) = default;
    Influence& operator=(Influence&&) = default;

    const Graph& graph() const { return *m_graph; }
    std::uint32_t source_count() const { return m_footprints.count(); }

    /// One for each node, until the level changes.
    std::span<const Amount> values() const {
        catch_up();
        return m_values;
    }

    /// The part of a node's value that got there on foot. It goes through every footprint.
    Amount walked_to(NodeId node) const {
        catch_up();
        Amount sum = 0;
        for (const Footprint& footprint : m_footprints) {
            sum += footprint.emitter().spread == Spread::walking ? footprint.share_of(node) : 0;
        }
        return sum;
    }

    Result<SourceId> add(const InfluenceSource<Point>& source) {
        const Status room = m_footprints.has_room();
        const Result<Snap> place = room ? admit(source) : room.error();
        if (!place) {
            return place.error();
        }
        catch_up();
        return m_footprints.add([&](Footprint& footprint) { put(footprint, source, *place); });
    }

    Status move(SourceId id, const Point& position) {
        if (!m_footprints.contains(id)) {
            return m_footprints.knows(id);
        }
        const std::optional<Snap> place = m_snapper.snap(*m_graph, position);
        if (!place) {
            return graph().frame().off_level("position", position);
        }
        const Emitter& was = m_footprints[id].emitter();
        change(id, {position, was.strength, was.range, was.falloff, was.spread}, *place);
        return {};
    }

    Status change(SourceId id, const InfluenceSource<Point>& source) {
        const Status known = m_footprints.knows(id);
        const Result<Snap> place = known ? admit(source) : known.error();
        if (place) {
            change(id, source, *place);
        }
        return place.status();
    }

    Status remove(SourceId id) {
        Status known = m_footprints.knows(id);
        if (known) {
            m_footprints[id].retract(m_values);
            m_footprints.remove(id);
        }
        return known;
    }

    /// These two are for an emitter and an id that are known to be sound.
    SourceId add(const Emitter& emitter) {
        catch_up();
        return m_footprints.add([&](Footprint& footprint) {
            footprint.apply(*m_graph, emitter, m_distances, m_values);
        });
    }

    void change(SourceId id, const Emitter& emitter) {
        catch_up();
        if (Footprint& footprint = m_footprints[id]; !footprint.is(*m_graph, emitter)) {
            footprint.apply(*m_graph, emitter, m_distances, m_values);
        }
    }

    Record record() const {
        Record record{m_settings, {}, m_footprints.next_id()};
        m_footprints.for_each([&](SourceId id, const Footprint& footprint) {
            record.sources.push_back({id, footprint.source(*m_graph)});
        });
        return record;
    }

    Influence restored(const Record& record, const NodeMatch& /*match*/) const {
        Influence map{m_graph, record.settings};
        for (const SourceRecord& saved : record.sources) {
            map.m_footprints.skip_to(saved.id);
            map.m_footprints.add(
                [&](Footprint& footprint) { footprint.load(*m_graph, saved.source); });
        }
        map.m_footprints.skip_to(record.next_id);
        return map;
    }

private:
    Result<Snap> admit(const InfluenceSource<Point>& source) {
        const Status sound =
            inspect(emitter_of(source, NodeId{}), greatest_range(*m_graph, source.spread));
        return sound ? m_snapper.snap(*m_graph, "position", source.position) : sound.error();
    }

    void change(SourceId id, const InfluenceSource<Point>& source, Snap place) {
        catch_up();
        Footprint& footprint = m_footprints[id];
        if (place.is_sealed || !footprint.is(*m_graph, emitter_of(source, place.node))) {
            put(footprint, source, place);
        }
    }

    /// A source in a sealed room adds nothing until the room has nodes, like one loaded there.
    void put(Footprint& footprint, const InfluenceSource<Point>& source, Snap place) {
        if (place.is_sealed) {
            footprint.retract(m_values);
            footprint.await(source);
        } else {
            footprint.apply(*m_graph, emitter_of(source, place.node), m_distances, m_values);
        }
    }

    const Influence& caught_up() const {
        catch_up();
        return *this;
    }

    void catch_up() const {
        m_gate.pass(m_graph->revision(), [&](std::uint64_t since) {
            m_values.resize(m_graph->node_count());
            m_distances.follow(*m_graph, since);
            for (Footprint& footprint : m_footprints) {
                if (footprint.is_stale(*m_graph, since)) {
                    footprint.reapply(*m_graph, m_distances, m_values);
                }
            }
        });
    }

    SharedGraph m_graph;
    InfluenceSettings m_settings;
    mutable SlotMap<SourceId, Footprint, most_sources> m_footprints{"source", SourceId{1}};
    mutable std::vector<Amount> m_values;
    mutable Distances m_distances;
    mutable CatchUpGate m_gate;
    Snapper m_snapper;
};

} // namespace skulk::detail
