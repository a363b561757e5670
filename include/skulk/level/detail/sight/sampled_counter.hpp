#pragma once

// Adaptive stratified sampling: a few rays for every node, and more only where the answer is in
// doubt.

#include <skulk/core/job.hpp>
#include <skulk/level/classifier_settings.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/far_watchers.hpp>
#include <skulk/level/detail/sight/ray_fan.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Estimates far watchers from viewers spread evenly through the ids, and so over the level. Each
/// round doubles the samples of the nodes that might still be on either side of the threshold.
class SampledCounter {
public:
    SampledCounter(const Graph& graph, const ClassifierSettings& settings)
        : m_settings{settings},
          m_rounds{graph.config().estimate_sight ? few_samples : many_samples},
          m_casts_batches{graph.world().has_batches() && graph.world().tiles() == nullptr},
          m_tallies(graph.node_count()), m_found(graph.node_count()) {
        m_estimates.reserve(graph.node_count());
        for_each_in_order([&](NodeId node) {
            if (graph.is_walkable(node)) {
                m_doubted.push_back(node);
            }
        });
    }

    std::vector<FarWatchers> take() { return std::move(m_found); }

    float progress() const {
        const float round = static_cast<float>(m_passes) / static_cast<float>(m_samples);
        return 1.0F - (2.0F - round) * 0.5F * static_cast<float>(m_rounds.first) /
                          static_cast<float>(m_samples);
    }

    bool run(const Graph& graph, Budget& budget) {
        do {
            if (!sample_doubted(graph, budget)) {
                return false;
            }
            while (m_estimates.size() < m_tallies.size()) {
                if (!budget.take_step()) {
                    return false;
                }
                estimate(graph, NodeId{static_cast<std::uint32_t>(m_estimates.size())});
            }
            end_round();
        } while (!m_doubted.empty());
        return true;
    }

private:
    /// The samples that a node has after the first round, and after the last. Powers of two.
    struct Rounds {
        std::uint32_t first;
        std::uint32_t last;
    };

    static constexpr Rounds many_samples{32, 1024};
    static constexpr Rounds few_samples{8, 128};
    static constexpr double most_borrowed_samples = 800.0;

    struct Tally {
        std::uint32_t hits = 0;
        std::uint32_t samples = 0;
    };

    struct Estimate {
        /// The samples behind it, borrowed ones included.
        double weight = 0.0;
        std::uint32_t near_watchers = 0;
    };

    /// Multiples of the golden ratio, which keep neighbours far apart.
    static std::uint32_t phase_of(std::uint32_t index) { return index * 0x9E37'79B9U; }

    /// For batches it visits the nodes in rising order of phase, so that those with one viewer come
    /// in a run. By the three-gap theorem, the next is one of three fixed strides away.
    template <std::invocable<NodeId> Visit>
    void for_each_in_order(Visit visit) const {
        const auto count = static_cast<std::uint32_t>(m_tallies.size());
        std::uint32_t up = 1;
        std::uint32_t down = 1;
        while (m_casts_batches && up + down < count) {
            (phase_of(up + down) < phase_of(up) ? up : down) = up + down;
        }
        for (std::uint32_t left = count, index = 0; left > 0; --left) {
            visit(NodeId{index});
            const bool can_rise = index + up < count;
            index += (can_rise || index < down ? up : 0) - (can_rise ? 0 : down);
        }
    }

    /// The van der Corput sequence, shifted so that neighbours try different viewers.
    NodeId viewer(NodeId node, std::uint32_t sample) const {
        std::uint32_t phase = phase_of(index_of(node)) >> std::countr_zero(m_rounds.first);
        for (std::uint32_t half = 1U << 31U; sample != 0; sample /= 2, half /= 2) {
            phase += half * (sample % 2);
        }
        return NodeId{static_cast<std::uint32_t>((std::uint64_t{phase} * m_tallies.size()) >> 32U)};
    }

    /// A pass takes one sample of each node. Its viewers lie close together, and so stay in cache.
    bool sample_doubted(const Graph& graph, Budget& budget) {
        for (; !m_doubted.empty(); ++m_passes) {
            for (; m_next < m_doubted.size(); ++m_next) {
                const NodeId node = m_doubted[m_next];
                if (!sample(graph, node, budget)) {
                    return false;
                }
                m_doubted[m_kept] = node;
                m_kept += m_tallies[index_of(node)].samples < m_samples ? 1U : 0U;
            }
            m_doubted.resize(m_kept);
            m_next = m_kept = 0;
        }
        return cast(graph, budget);
    }

    bool sample(const Graph& graph, NodeId node, Budget& budget) {
        Tally& tally = m_tallies[index_of(node)];
        const NodeId other = viewer(node, tally.samples);
        const BlockPositions& positions = graph.nodes().block(block_of(other)).positions();
        const bool needs_ray =
            graph.is_walkable(other) && !graph.sight_ball(node).contains(positions, slot_of(other));
        if (needs_ray && m_casts_batches) {
            if (other != m_viewer && !cast(graph, budget)) {
                return false;
            }
            m_viewer = other;
            m_fan.aim_at(node);
        } else if (needs_ray) {
            if (!budget.take_step()) {
                return false;
            }
            tally.hits += graph.world().sees(graph.point(other), graph.point(node)) ? 1U : 0U;
        }
        ++tally.samples;
        return true;
    }

    bool cast(const Graph& graph, Budget& budget) {
        return m_fan.cast(graph, m_viewer, budget, [&](NodeId node, bool is_seen) {
            m_tallies[index_of(node)].hits += is_seen ? 1U : 0U;
        });
    }

    /// Neighbours are seen from much the same far places, so their samples count too.
    Tally pooled(const Graph& graph, NodeId node) const {
        Tally around;
        for (const Link& link : graph.links(node)) {
            if (index_of(link.other) < m_tallies.size()) {
                around.hits += m_tallies[index_of(link.other)].hits;
                around.samples += m_tallies[index_of(link.other)].samples;
            }
        }
        return around;
    }

    void estimate(const Graph& graph, NodeId node) {
        const Tally own = m_tallies[index_of(node)];
        Estimate& made = m_estimates.emplace_back();
        if (own.samples > 0) {
            const auto total = static_cast<double>(m_tallies.size());
            const Tally around = pooled(graph, node);
            const double borrowed = (std::min)(around.samples / 2.0, most_borrowed_samples);
            const double hits = own.hits + borrowed * around.hits / (around.samples + 1e-9);
            made = {own.samples + borrowed, graph.watcher_count(node)};
            m_found[index_of(node)] = {rounded<std::uint32_t>(total * hits / made.weight),
                                       own.samples};
            m_watchers.push_back(m_found[index_of(node)].count + made.near_watchers);
        }
    }

    void end_round() {
        const auto total = static_cast<double>(m_tallies.size());
        const double threshold = threshold_among(m_watchers);
        m_passes = 0;
        const auto doubt = [&](NodeId node) {
            // The share of far viewers that would put the node right on the threshold. It is in
            // doubt while it misses that by less than 0.7 standard errors.
            const auto [weight, near_watchers] = m_estimates[index_of(node)];
            const double needed = (threshold - near_watchers) / total;
            const double miss = m_found[index_of(node)].count / total - needed;
            if (weight > 0.0 && miss * miss * weight < needed / 2.0) {
                m_doubted.push_back(node);
            }
        };
        if (m_samples < m_rounds.last) {
            for_each_in_order(doubt);
        }
        m_samples *= 2;
        m_estimates.clear();
        m_watchers.clear();
    }

    double threshold_among(std::vector<std::uint32_t>& watchers) const {
        const double share = static_cast<double>(watchers.size()) * m_settings.share;
        if (m_settings.rule == ClosedRule::seen_by_few || watchers.empty()) {
            return share;
        }
        const auto last = static_cast<std::ptrdiff_t>(watchers.size()) - 1;
        const auto place = watchers.begin() + (std::min)(static_cast<std::ptrdiff_t>(share), last);
        std::nth_element(watchers.begin(), place, watchers.end());
        return *place;
    }

    ClassifierSettings m_settings;
    Rounds m_rounds;
    /// Tiles gain nothing from batches of scattered targets, and lose the order of the ids.
    bool m_casts_batches;
    std::vector<Tally> m_tallies;
    std::vector<FarWatchers> m_found;
    std::vector<Estimate> m_estimates;
    std::vector<std::uint32_t> m_watchers;
    std::vector<NodeId> m_doubted;
    NodeId m_viewer{};
    RayFan m_fan;
    std::size_t m_next = 0;
    std::size_t m_kept = 0;
    std::uint32_t m_passes = 0;
    std::uint32_t m_samples = m_rounds.first;
};

} // namespace skulk::detail
