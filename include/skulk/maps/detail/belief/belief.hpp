#pragma once

// An occupancy map: the chance that the target is at each node, which spreads with time and is
// cleared by looking.

#include <skulk/core/clock.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/snap.hpp>
#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/detail/save/node_match.hpp>
#include <skulk/maps/detail/belief/belief_api.hpp>
#include <skulk/maps/detail/belief/belief_record.hpp>
#include <skulk/maps/detail/belief/particles.hpp>
#include <skulk/maps/detail/belief/wavefront.hpp>
#include <skulk/maps/detail/belief/weights.hpp>
#include <skulk/maps/detail/perception/looker_pool.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Where a lost target can be. A wavefront and some particles carry weight away from the last
/// report, and leave a little on each node that they pass, for the chance that the target stopped
/// there. Only what moves costs anything, so a step does not grow with the ground that has been
/// covered.
class Belief {
public:
    using Record = BeliefRecord;

    Belief(SharedGraph graph, const BeliefSettings& settings)
        : m_graph{std::move(graph)}, m_settings{brought_into_range(settings)},
          m_random{m_settings.seed}, m_wavefront{{settings.target_abilities}},
          m_particles{{settings.target_abilities}} {
        catch_up();
    }

    const Graph& graph() const { return *m_graph; }
    bool is_empty() const { return m_weights.total() == 0; }
    /// The nodes that have any weight.
    const NodeSet& support() const { return m_weights.support(); }

    float at(NodeId node) const { return share_of(weight_at(node), m_weights.total()); }

    /// The share of the belief that looking has not yet ruled out.
    float certainty() const { return share_of(m_weights.total(), m_total_when_lost); }

    std::optional<NodeId> likeliest() const {
        std::optional<NodeId> best;
        support().for_each([&](NodeId node) {
            best = weight_at(node) > (best ? weight_at(*best) : 0) ? node : best;
        });
        return best;
    }

    /// A report that is accepted may bring a new `target_speed`.
    Result<NodeLocation> report_sighting(const Point& feet, const Point& velocity,
                                         std::optional<float> target_speed = std::nullopt) {
        if (!is_between(length_squared(velocity), 0.0, 1e18)) {
            return Error{ErrorCode::bad_value, "velocity " + m_graph->frame().describe(velocity) +
                                                   " is not a speed up to 1e+09"};
        }
        const Result<Snap> place = m_snapper.snap(*m_graph, "the sighting at", feet);
        if (!place) {
            return place.error();
        }
        begin({&place->node, 1}, velocity, target_speed);
        return NodeLocation{feet, place->node};
    }

    Result<NodeLocation> report_noise(const Point& feet, float radius,
                                      std::optional<float> target_speed = std::nullopt) {
        Ranges ranges;
        ranges.not_negative("the noise's radius", radius);
        if (!ranges.status()) {
            return ranges.status().error();
        }
        const Result<Snap> place = m_snapper.snap(*m_graph, "the noise at", feet);
        if (!place) {
            return place.error();
        }
        m_search.fill(*m_graph, place->node, m_graph->to_cost(radius), {.is_sound = true});
        begin(m_search.reached(), Point{0.0}, target_speed);
        return NodeLocation{feet, place->node};
    }

    void clear() { m_weights.clear(); }

    Status advance(float seconds) {
        if (Status moved = advance_clock(m_now, seconds); !moved) {
            return moved;
        }
        catch_up();
        const std::uint64_t due = steps_due();
        // After this many steps in one call, more would tell nothing new.
        constexpr std::uint64_t most_steps = 4096;
        for (m_steps = (std::max)(m_steps, due - (std::min)(due, most_steps));
             m_steps < due && !is_empty(); ++m_steps) {
            step();
        }
        return {};
    }

    Status look(const View& view) {
        return m_lookers.look(*m_graph, view, m_now, false, [&](Patches seen) { rule_out(seen); });
    }

    void rule_out(Patches seen) {
        catch_up();
        // A target is last seen in plain view, so looking waits until some belief has got away.
        constexpr Time grace = 3 * one_second;
        m_is_just_lost = m_is_just_lost && m_now - m_reported_at < grace;
        const Weights::Weight total = m_weights.total();
        if (total == 0 || (m_is_just_lost && total - m_weights.sum(seen) < total / 16)) {
            return;
        }
        for (const Patch patch : seen) {
            m_weights.erase(patch.block(), patch.mask());
        }
        // It did get out of sight, so what that took is no reason for doubt.
        if (m_is_just_lost && m_weights.total() != total) {
            m_is_just_lost = false;
            m_total_when_lost = m_weights.total();
        }
    }

    void catch_up() {
        if (m_revision == m_graph->revision()) {
            return;
        }
        note_changes();
        m_weights.grow(m_graph->node_count());
        for (std::uint32_t block = 0; block < m_graph->block_count(); ++block) {
            m_weights.erase(block, ~m_graph->walkable()[block]);
        }
        m_wavefront.follow_level(*m_graph, m_revision, support());
        m_particles.follow_level(*m_graph);
        m_revision = m_graph->revision();
    }

    bool is_behind() const { return m_noted != m_graph->revision(); }

    /// Drops what the level's changes have made void.
    void note_changes() {
        m_graph->for_each_reused(m_noted, [&](NodeId node) {
            if (support().contains(node)) {
                m_weights.erase(block_of(node), bit_of(node));
            }
            m_wavefront.forget(node);
        });
        m_lookers.follow_level(*m_graph);
        m_noted = m_graph->revision();
    }

    Record record() const {
        Record record;
        record.settings = m_settings;
        record.random = m_random;
        record.weights = m_weights.all();
        m_wavefront.write(*m_graph, record);
        m_particles.write(*m_graph, record);
        record.total_when_lost = m_total_when_lost;
        record.is_just_lost = m_is_just_lost;
        record.now = m_now;
        record.reported_at = m_reported_at;
        record.speed = m_graph->spacing() * 1e9 / static_cast<double>(m_step_time);
        return record;
    }

    Belief restored(const Record& record, const NodeMatch& match) const {
        Belief belief{m_graph, record.settings};
        belief.m_random = record.random;
        for (std::size_t saved = 0; saved < record.weights.size(); ++saved) {
            if (const auto node = record.weights[saved] != 0 ? match.target(saved) : std::nullopt) {
                belief.m_weights.add(*node, record.weights[saved]);
            }
        }
        belief.m_wavefront.read(*m_graph, record, match, belief.support());
        belief.m_particles.read(*m_graph, record);
        belief.m_total_when_lost = record.total_when_lost;
        belief.m_is_just_lost = record.is_just_lost;
        belief.m_now = record.now;
        belief.m_reported_at = record.reported_at;
        belief.set_speed(record.speed);
        belief.m_steps = belief.steps_due();
        belief.m_revision = 0;
        return belief;
    }

    /// Drops the weight on nodes that have been covered since the save.
    void resume(const Record& /*record*/) { catch_up(); }

    void transfer_snapshot(auto& archive) {
        archive(m_lookers, m_wavefront, m_particles, m_steps);
        archive.times(m_step_time);
        archive.revision(m_revision);
        archive.require(m_step_time > 0);
    }

private:
    Weights::Weight weight_at(NodeId node) const {
        return m_graph->was_reused(node, m_noted) ? 0 : m_weights.at(node);
    }

    static float share_of(Weights::Weight part, Weights::Weight whole) {
        const auto most = static_cast<double>((std::max)({part, whole, Weights::Weight{1}}));
        return static_cast<float>(static_cast<double>(part) / most);
    }

    void set_speed(double speed) {
        m_step_time = to_time(std::clamp(m_graph->spacing() / speed, 1e-4, 1e6));
    }

    /// Steps fall just after round times, where rounding in the frames would decide them.
    std::uint64_t steps_due() const {
        return static_cast<std::uint64_t>((m_now - m_reported_at - m_step_time / 73) / m_step_time);
    }

    void begin(std::span<const NodeId> nodes, const Point& velocity,
               std::optional<float> target_speed) {
        catch_up();
        m_settings.target_speed = target_speed.value_or(m_settings.target_speed);
        const double speed = (std::max)(1.0 * m_settings.target_speed, glm::length(velocity));
        set_speed(speed);
        m_reported_at = m_now;
        m_steps = 0;
        m_is_just_lost = true;

        const Weights::Weight each = Weights::greatest_total / nodes.size();
        m_weights.clear();
        for (const NodeId node : nodes) {
            m_weights.add(node, each);
        }
        m_total_when_lost = m_weights.total();
        const Weights::Weight waved = each / 2;
        m_wavefront.begin(*m_graph, nodes, waved);
        m_particles.begin(*m_graph, nodes, each - waved, ground(velocity) / speed, m_random);
    }

    /// The target walks one spacing.
    void step() {
        // The longer it has kept going, the less likely it is to stop.
        const auto stop_chance = static_cast<std::uint32_t>(49'152 / (m_steps + 10));
        const Cost stride = (std::max)(m_graph->to_cost(m_graph->spacing()), Cost{1});
        m_wavefront.step(*m_graph, stride, stop_chance, m_weights);
        m_particles.step(*m_graph, stride, stop_chance, m_weights, m_random);
    }

    SharedGraph m_graph;
    BeliefSettings m_settings;
    Random m_random;
    LookerPool m_lookers;
    /// Includes what the wavefront and the particles carry.
    Weights m_weights;
    Wavefront m_wavefront;
    Particles m_particles;
    Weights::Weight m_total_when_lost = 0;
    std::uint64_t m_steps = 0;
    bool m_is_just_lost = false;
    Time m_now = 0;
    Time m_reported_at = 0;
    Time m_step_time = one_second;
    std::uint64_t m_revision = 0;
    std::uint64_t m_noted = m_graph->revision();

    GraphSearch m_search;
    Snapper m_snapper;
};

} // namespace skulk::detail
