#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/core/clock.hpp>
#include <skulk/core/envelope.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/flood.hpp>
#include <skulk/level/detail/graph.hpp>
#include <skulk/level/detail/locate.hpp>
#include <skulk/maps/belief_settings.hpp>
#include <skulk/maps/detail/onlookers.hpp>
#include <skulk/maps/detail/phantom.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Where a lost target can be, as a whole-number weight on each node.
///
/// A fixed number of phantoms carry weight away from the last report at a walk, and leave a little
/// on each node that they pass, for the chance that the target stopped there. That gives the reach
/// of a particle filter and the smoothness of a grid, at a cost that does not grow with the area.
class Belief {
public:
    static constexpr std::uint32_t save_kind = save_tag("BELF");

    Belief(SharedGraph graph, const BeliefSettings& settings)
        : m_graph{std::move(graph)}, m_settings{brought_into_range(settings)},
          m_random{m_settings.seed} {
        m_phantoms.reserve(phantom_count);
        catch_up();
    }

    const Graph& graph() const { return *m_graph; }
    bool is_empty() const { return m_total == 0; }
    /// The nodes that have any weight.
    const NodeSet& support() const { return m_support; }

    float at(NodeId node) const {
        return m_support.contains(node) ? share_of(m_weights[index_of(node)], m_total) : 0.0F;
    }

    /// The share of the belief that looking has not yet ruled out.
    float certainty() const { return share_of(m_total, m_total_when_lost); }

    std::optional<NodeId> likeliest() const {
        std::optional<NodeId> best;
        m_support.for_each([&](NodeId node) {
            best = !best || m_weights[index_of(node)] > m_weights[index_of(*best)] ? node : best;
        });
        return best;
    }

    void set_target_speed(float speed) { m_settings.target_speed = speed; }

    Result<Footing> report_sighting(const Point& feet, const Point& velocity) {
        if (!is_between(length_squared(velocity), 0.0, 1e18)) {
            return Error{ErrorCode::bad_value, "velocity " + m_graph->frame().describe(velocity) +
                                                   " is not a speed up to 1e+09"};
        }
        const std::optional<NodeId> node = locate(*m_graph, feet);
        if (!node) {
            return m_graph->frame().off_level("the sighting at", feet);
        }
        begin({&*node, 1}, velocity);
        return Footing{feet, *node};
    }

    Result<Footing> report_noise(const Point& feet, float radius) {
        Ranges ranges;
        ranges.not_negative("the noise's radius", radius);
        if (!ranges.status()) {
            return ranges.status().error();
        }
        const std::optional<NodeId> node = locate(*m_graph, feet);
        if (!node) {
            return m_graph->frame().off_level("the noise at", feet);
        }
        m_flood.fill(*m_graph, *node, m_graph->to_cost(radius));
        begin(m_flood.reached(), Point{0.0});
        return Footing{feet, *node};
    }

    void clear() {
        for (std::uint32_t block = 0; block < m_support.block_count() && m_total != 0; ++block) {
            erase(block, m_support[block]);
        }
        m_phantoms.clear();
    }

    Status advance(float seconds) {
        if (Status moved = advance_clock(m_now, seconds); !moved) {
            return moved;
        }
        catch_up();
        // Steps fall just after round times, where rounding in the frames would decide them.
        const auto due =
            static_cast<std::uint64_t>((m_now - m_reported_at - m_step_time / 73) / m_step_time);
        // After this many steps in one call, more would tell nothing new.
        constexpr std::uint64_t most_steps = 4096;
        for (m_steps = (std::max)(m_steps, due - (std::min)(due, most_steps));
             m_steps < due && !is_empty(); ++m_steps) {
            step();
        }
        return {};
    }

    Status look(const View& view) {
        return m_onlookers.look(*m_graph, view, m_now, false,
                                [&](Patches seen) { rule_out(seen); });
    }

    void rule_out(Patches seen) {
        catch_up();
        // A target is last seen in plain view, so looking waits until some belief has got away.
        constexpr Time grace = 3 * one_second;
        m_is_just_lost = m_is_just_lost && m_now - m_reported_at < grace;
        if (is_empty() || (m_is_just_lost && m_total - weight_in(seen) < m_total / 16)) {
            return;
        }
        for (const Patch patch : seen) {
            erase(patch.block(), patch.mask());
        }
        // It did get out of sight, so what that took is no reason for doubt.
        if (m_is_just_lost && m_total != m_total_when_lost) {
            m_is_just_lost = false;
            m_total_when_lost = m_total;
        }
    }

    void catch_up() {
        if (m_revision == m_graph->revision()) {
            return;
        }
        m_revision = m_graph->revision();
        m_weights.resize(m_graph->node_count());
        m_support.grow(m_graph->node_count());
        for (std::uint32_t block = 0; block < m_graph->block_count(); ++block) {
            erase(block, ~m_graph->walkable()[block]);
        }
        for (Phantom& phantom : m_phantoms) {
            if (!are_linked(*m_graph, phantom.node, phantom.next)) {
                phantom.next = phantom.node;
            }
        }
    }

    void transfer(Archive& archive) {
        if (archive.is_reading()) {
            m_weights.assign(m_graph->node_count(), 0);
        }
        archive(m_settings, m_random, m_onlookers, m_phantoms, m_total_when_lost, m_steps,
                m_is_just_lost);
        archive.times(m_now, m_reported_at, m_step_time);
        archive.per_node(m_weights);
        archive.revision(m_revision);
        archive.require_valid(m_settings);
        archive.require(0 <= m_reported_at && m_reported_at <= m_now && m_now <= end_of_time &&
                        m_step_time > 0 && m_phantoms.size() <= phantom_count);
        if (archive.is_reading()) {
            archive.require(recount());
        }
    }

private:
    static inline const std::size_t phantom_count = 192;
    static constexpr std::uint64_t whole_weight = std::uint64_t{1} << 56U;

    static float share_of(std::uint64_t part, std::uint64_t whole) {
        const auto most = static_cast<double>((std::max)({part, whole, std::uint64_t{1}}));
        return static_cast<float>(static_cast<double>(part) / most);
    }

    void begin(std::span<const NodeId> nodes, const Point& velocity) {
        catch_up();
        clear();
        const double speed = (std::max)(1.0 * m_settings.target_speed, glm::length(velocity));
        m_step_time = to_time(std::clamp(m_graph->spacing() / speed, 1e-4, 1e6));
        m_reported_at = m_now;
        m_steps = 0;
        m_is_just_lost = true;

        const std::uint64_t each = whole_weight / nodes.size();
        for (const NodeId node : nodes) {
            add(node, each);
        }
        m_total = m_total_when_lost = each * nodes.size();
        const std::size_t sharers = (phantom_count + nodes.size() - 1) / nodes.size();
        const glm::dvec2 drift = ground(velocity) * (1.0 / speed);
        for (std::size_t index = 0; index < phantom_count; ++index) {
            const NodeId node = nodes[index * nodes.size() / phantom_count];
            const Heading whim = turn_of(m_random.fraction() * 360.0 - 180.0);
            const Heading heading = heading_of(whim + drift, whim);
            const auto pace = static_cast<std::uint16_t>(256 - m_random.below(64));
            m_phantoms.push_back({node, node, 0, pace, static_cast<float>(heading.x),
                                  static_cast<float>(heading.y), each / sharers});
        }
    }

    void add(NodeId node, std::uint64_t weight) {
        m_weights[index_of(node)] += weight;
        m_support[block_of(node)] |= weight != 0 ? bit_of(node) : 0;
    }

    void erase(std::uint32_t block, Mask nodes) {
        for_each_node(block, nodes & m_support[block],
                      [&](NodeId node) { m_total -= std::exchange(m_weights[index_of(node)], 0); });
        m_support[block] &= ~nodes;
    }

    std::uint64_t weight_in(Patches patches) const {
        std::uint64_t weight = 0;
        for (const Patch patch : patches) {
            for_each_node(patch.block(), patch.mask() & m_support[patch.block()],
                          [&](NodeId node) { weight += m_weights[index_of(node)]; });
        }
        return weight;
    }

    /// Every phantom walks one spacing.
    void step() {
        replace_ruled_out();
        // The longer a target has kept going, the less likely it is to stop.
        const auto stop_chance =
            static_cast<std::uint64_t>(0.5 * 65536.0 / (static_cast<double>(m_steps) + 12));
        const Cost stride = m_graph->to_cost(m_graph->spacing());
        for (Phantom& phantom : m_phantoms) {
            Cost left = (std::max)(stride * phantom.pace / 256, Cost{1});
            while (phantom.weight != 0 && left >= phantom.to_go) {
                left -= phantom.to_go;
                const NodeId previous = std::exchange(phantom.node, phantom.next);
                std::uint64_t& behind = m_weights[index_of(previous)];
                phantom.weight = (std::min)(phantom.weight, behind);
                phantom.weight -= (phantom.weight >> 16U) * stop_chance;
                behind -= phantom.weight;
                m_support.assign(previous, behind != 0);
                add(phantom.node, phantom.weight);
                phantom.weight =
                    phantom.choose_next(*m_graph, previous, m_random) ? phantom.weight : 0;
            }
            phantom.to_go -= (std::min)(left, phantom.to_go);
        }
    }

    /// A phantom that was looked at takes half of another's weight, and goes on from there.
    void replace_ruled_out() {
        for (Phantom& phantom : m_phantoms) {
            phantom.weight = m_support.contains(phantom.node) ? phantom.weight : 0;
        }
        const auto count = static_cast<std::uint32_t>(m_phantoms.size());
        for (Phantom& phantom : m_phantoms) {
            if (phantom.weight == 0) {
                Phantom& first = m_phantoms[m_random.below(count)];
                Phantom& second = m_phantoms[m_random.below(count)];
                Phantom& parent = first.weight >= second.weight ? first : second;
                parent.weight /= 2;
                phantom = parent;
            }
        }
    }

    /// Works out the total and the support from the weights. False if they are too heavy.
    bool recount() {
        m_total = 0;
        m_support.grow(m_graph->node_count());
        m_support.clear();
        for (std::uint32_t node = 0; node < m_weights.size(); ++node) {
            if (m_weights[node] > whole_weight - m_total) {
                return false;
            }
            m_total += m_weights[node];
            m_support.assign(NodeId{node}, m_weights[node] != 0);
        }
        return true;
    }

    SharedGraph m_graph;
    BeliefSettings m_settings;
    Random m_random;
    Onlookers m_onlookers;
    std::vector<Phantom> m_phantoms;
    /// Includes what the phantoms carry.
    std::vector<std::uint64_t> m_weights;
    std::uint64_t m_total_when_lost = 0;
    std::uint64_t m_steps = 0;
    bool m_is_just_lost = false;
    Time m_now = 0;
    Time m_reported_at = 0;
    Time m_step_time = one_second;
    std::uint64_t m_revision = 0;

    NodeSet m_support;
    std::uint64_t m_total = 0;
    Flood m_flood;
};

} // namespace skulk::detail
