#pragma once

#include <skulk/core/envelope.hpp>
#include <skulk/level/detail/graph.hpp>
#include <skulk/level/detail/locate.hpp>
#include <skulk/maps/detail/catch_up_gate.hpp>
#include <skulk/maps/detail/distances.hpp>
#include <skulk/maps/detail/roster.hpp>
#include <skulk/maps/detail/stamp.hpp>
#include <skulk/maps/influence_settings.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The node of a position that the game gave.
inline Result<NodeId> node_under(const Graph& graph, const Point& position) {
    if (const std::optional<NodeId> node = locate(graph, position)) {
        return *node;
    }
    return graph.frame().off_level("position", position);
}

/// The sum of its sources' stamps. The emitters are its whole state: the values follow from them
/// and the level, so even a `const` read may work them out afresh after a refresh.
class Influence {
public:
    static constexpr std::uint32_t save_kind = save_tag("INFL");

    Influence(SharedGraph graph, const InfluenceSettings& settings)
        : m_graph{std::move(graph)}, m_settings{brought_into_range(settings)},
          m_distances{m_settings.cache_bytes} {}

    const Graph& graph() const { return *m_graph; }
    std::uint32_t source_count() const { return m_stamps.count(); }

    /// One for each node, until the level changes.
    std::span<const Amount> values() const {
        catch_up();
        return m_values;
    }

    /// The part of a node's value that got there on foot. It goes through every stamp.
    Amount walked_to(NodeId node) const {
        catch_up();
        Amount sum = 0;
        m_stamps.for_each([&](SourceId id) {
            const Stamp& stamp = m_stamps[id];
            sum += stamp.emitter().spread == Spread::walking ? stamp.share_of(node) : 0;
        });
        return sum;
    }

    Result<SourceId> add(const Point& position, Emitter emitter) {
        if (const Status room = m_stamps.has_room("source"); !room) {
            return room.error();
        }
        if (const Status placed = place(position, emitter); !placed) {
            return placed.error();
        }
        return add(emitter);
    }

    Status move(SourceId id, const Point& position) {
        if (!m_stamps.contains(id)) {
            return m_stamps.knows(id, "source");
        }
        const Result<NodeId> node = node_under(*m_graph, position);
        if (!node) {
            return node.error();
        }
        Emitter emitter = m_stamps[id].emitter();
        emitter.node = *node;
        change(id, emitter);
        return {};
    }

    Status change(SourceId id, const Point& position, Emitter emitter) {
        Status status = m_stamps.knows(id, "source");
        if (status) {
            status = place(position, emitter);
        }
        if (status) {
            change(id, emitter);
        }
        return status;
    }

    Status remove(SourceId id) {
        Status known = m_stamps.knows(id, "source");
        if (known) {
            m_stamps[id].lift(m_values);
            m_stamps.remove(id);
        }
        return known;
    }

    /// These two are for an emitter and an id that are known to be sound.
    SourceId add(const Emitter& emitter) {
        catch_up();
        const SourceId id = m_stamps.add();
        press(id, emitter);
        return id;
    }

    void change(SourceId id, const Emitter& emitter) {
        catch_up();
        if (emitter != m_stamps[id].emitter()) {
            press(id, emitter);
        }
    }

    void transfer(auto& archive) {
        archive(m_settings, m_stamps);
        if (!archive.is_reading() || !archive.require_valid(m_settings)) {
            return;
        }
        m_stamps.for_each([&](SourceId id) {
            archive.require(static_cast<bool>(inspect(*m_graph, m_stamps[id].emitter())));
        });
        m_distances = Distances{m_settings.cache_bytes};
        m_values.clear();
        m_gate = {};
    }

private:
    Status place(const Point& position, Emitter& emitter) const {
        const Result<NodeId> node = node_under(*m_graph, position);
        if (!node) {
            return node.error();
        }
        emitter.node = *node;
        return inspect(*m_graph, emitter);
    }

    void press(SourceId id, const Emitter& emitter) const {
        m_stamps[id].press(*m_graph, emitter, m_distances, m_values);
    }

    void catch_up() const {
        m_gate.pass(m_graph->revision(), [&](std::uint64_t since) {
            m_values.resize(m_graph->node_count());
            m_distances.follow(*m_graph);
            m_stamps.for_each([&](SourceId id) {
                if (m_stamps[id].is_stale(*m_graph, since)) {
                    press(id, m_stamps[id].emitter());
                }
            });
        });
    }

    SharedGraph m_graph;
    InfluenceSettings m_settings;
    mutable Roster<SourceId, Stamp, most_sources> m_stamps;
    mutable std::vector<Amount> m_values;
    mutable Distances m_distances;
    mutable CatchUpGate m_gate;
};

} // namespace skulk::detail
