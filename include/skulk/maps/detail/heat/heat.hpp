#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/save/node_match.hpp>
#include <skulk/maps/detail/heat/heat_api.hpp>
#include <skulk/maps/detail/heat/heat_record.hpp>
#include <skulk/maps/detail/heat/last_seen.hpp>
#include <skulk/maps/detail/heat/time_bounds.hpp>
#include <skulk/maps/detail/perception/looker_pool.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Heat and its timer together are just the time since a node was last seen, so a tick does no work
/// for the nodes that are out of view.
class Heat {
public:
    using Record = HeatRecord;

    Heat(SharedGraph graph, const HeatSettings& settings)
        : m_graph{std::move(graph)}, m_settings{brought_into_range(settings)} {
        rebuild();
    }

    const Graph& graph() const { return *m_graph; }
    const HeatSettings& settings() const { return m_settings; }
    Time now() const { return m_now; }
    Time round_start() const { return m_round_start; }

    Time last_seen(NodeId node) const {
        return index_of(node) < m_last_seen.count() && !m_graph->was_reused(node, m_noted)
                   ? m_last_seen.at(node)
                   : starting_time(node);
    }

    float at(NodeId node) const {
        return std::clamp(to_seconds(m_now - last_seen(node)) / m_settings.seconds_to_max, 0.0F,
                          1.0F);
    }

    float seconds_at_max(NodeId node) const {
        const Time heating = to_time(m_settings.seconds_to_max);
        return to_seconds((std::max)(m_now - last_seen(node) - heating, Time{0}));
    }

    std::optional<NodeId> hottest() const {
        if (m_revision == m_graph->revision()) {
            return m_hottest;
        }
        std::optional<NodeId> best;
        m_graph->walkable().for_each(
            [&](NodeId node) { best = !best || last_seen(node) < last_seen(*best) ? node : best; });
        return best;
    }

    /// The earliest time among some nodes of a block, and the first node that has it.
    std::pair<Time, NodeId> earliest(std::uint32_t block, Mask nodes) const {
        return m_last_seen.earliest(block, nodes);
    }

    /// No walkable node of the block was last seen before this.
    Time earliest_possible(std::uint32_t block) const { return m_bounds.bound(block); }

    Status advance(float seconds) {
        catch_up();
        return advance_clock(m_now, seconds);
    }

    Status look(const View& view) {
        return m_lookers.look(*m_graph, view, m_now, m_settings.trust_baked_sight,
                              [&](Patches seen) { cool(seen); });
    }

    void cool(Patches seen) {
        catch_up();
        for (const Patch patch : seen) {
            m_last_seen.mark_seen(patch, m_now);
        }
        // Only a node that started below 0 has a time that can fall.
        const bool may_fall = m_now <= m_round_start + variance();
        for (const Patch patch : may_fall ? seen : Patches{}) {
            m_bounds.set(patch.block(), (std::min)(m_bounds.bound(patch.block()), m_now));
        }
        if (m_hottest && (may_fall || m_last_seen.at(*m_hottest) != m_hottest_time)) {
            find_hottest();
        }
    }

    void restart() {
        m_round_start = m_now;
        ++m_round;
        m_lookers.forget();
        rebuild();
    }

    void catch_up() {
        if (m_revision != m_graph->revision()) {
            follow_level();
        }
    }

    bool is_behind() const { return m_noted != m_graph->revision(); }

    /// Drops what the level's changes have made void.
    void note_changes() {
        m_graph->for_each_reused(m_noted, [&](NodeId node) {
            if (index_of(node) < m_last_seen.count()) {
                m_last_seen.reset(node, starting_time(node));
            }
        });
        m_lookers.follow_level(*m_graph);
        m_noted = m_graph->revision();
    }

    Record record() const {
        Record record{m_settings, m_round, m_now, m_round_start,
                      std::vector<Time>(m_last_seen.count())};
        for (std::uint32_t node = 0; node < m_last_seen.count(); ++node) {
            record.last_seen[node] = m_last_seen.at(NodeId{node});
        }
        return record;
    }

    Heat restored(const Record& record, const NodeMatch& match) const {
        return {m_graph, record, match};
    }

    void transfer_snapshot(auto& archive) { archive(m_lookers); }

private:
    Heat(SharedGraph graph, const Record& record, const NodeMatch& match)
        : m_graph{std::move(graph)}, m_settings{record.settings}, m_now{record.now},
          m_round_start{record.round_start}, m_round{record.round} {
        add_new_nodes();
        match.for_each_source(record.last_seen.size(), [&](NodeId node, std::size_t saved) {
            m_last_seen.reset(node, record.last_seen[saved]);
        });
        follow_level();
    }

    Time variance() const { return to_time(m_settings.seconds_to_max * 1e-4); }

    /// The time of a node that has not been seen this round.
    Time starting_time(NodeId node) const {
        const double share = 2.0 * lot_of(mix(m_settings.seed, m_round), index_of(node)) - 1.0;
        return m_round_start + static_cast<Time>(share * static_cast<double>(variance()));
    }

    void rebuild() {
        m_last_seen.clear();
        m_revision = 0;
        follow_level();
    }

    void add_new_nodes() {
        m_last_seen.make_room(m_graph->node_count());
        while (m_last_seen.count() < m_graph->node_count()) {
            m_last_seen.add(starting_time(NodeId{m_last_seen.count()}));
        }
    }

    void follow_level() {
        const Graph& graph = *m_graph;
        note_changes();
        add_new_nodes();
        m_bounds.resize(graph.block_count());
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            if (graph.has_changed(block, m_revision)) {
                m_bounds.set(block, earliest(block, graph.walkable()[block]).first);
            }
        }
        m_revision = graph.revision();
        find_hottest();
    }

    void find_hottest() {
        while (true) {
            const std::uint32_t block = m_bounds.lowest();
            const auto [time, node] = earliest(block, m_graph->walkable()[block]);
            if (time == m_bounds.bound(block)) {
                m_hottest = time == LastSeen::never_again ? std::nullopt : std::optional{node};
                m_hottest_time = time;
                return;
            }
            m_bounds.set(block, time);
        }
    }

    SharedGraph m_graph;
    HeatSettings m_settings;
    Time m_now = 0;
    Time m_round_start = 0;
    std::uint64_t m_round = 0;
    LastSeen m_last_seen;
    LookerPool m_lookers;

    TimeBounds m_bounds;
    std::optional<NodeId> m_hottest;
    Time m_hottest_time = 0;
    std::uint64_t m_revision = 0;
    std::uint64_t m_noted = m_graph->revision();
};

} // namespace skulk::detail
