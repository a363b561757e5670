#pragma once

#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/planner/reach.hpp>
#include <skulk/agents/detail/planner/region_graph.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// A bit for each sample.
using SampleSet = std::array<Mask, most_samples / block_size>;

/// Which samples each viewpoint sees. Samples are in the order of their nodes, so those that one
/// viewpoint sees fall into few words.
class ViewpointCoverage {
public:
    std::uint32_t sample_count() const { return m_sample_count; }

    /// The words of a `SampleSet` that are seen in passing, and those that take a stop.
    Patches in_passing(Viewpoint viewpoint) const { return row(2 * index_of(viewpoint)); }
    Patches on_stopping(Viewpoint viewpoint) const { return row(2 * index_of(viewpoint) + 1); }

    std::uint32_t gain(Viewpoint viewpoint, const SampleSet& seen) const {
        std::uint32_t count = 0;
        for (const Patch patch : row(2 * index_of(viewpoint), 2)) {
            count += count_bits(patch.mask() & ~seen[patch.block()]);
        }
        return count;
    }

    void begin(const Graph& graph, std::span<const Sample> samples) {
        m_sample_count = static_cast<std::uint32_t>(samples.size());
        m_sampled.grow(graph.node_count());
        m_sampled.clear();
        m_first_sample.resize(graph.node_count());
        for (std::size_t sample = samples.size(); sample-- > 0;) {
            m_sampled.insert(samples[sample].node);
            m_first_sample[index_of(samples[sample].node)] = static_cast<std::uint16_t>(sample);
        }
        m_words.clear();
        m_words.reserve(RegionGraph::most_viewpoints * SampleSet{}.size());
        m_starts.assign(1, 0);
        m_starts.reserve(2 * RegionGraph::most_viewpoints + 1);
    }

    bool run(const Graph& graph, const RegionGraph& regions, std::span<const Sample> samples,
             float range, Budget& budget) {
        while (m_starts.size() / 2 < regions.node_count()) {
            if (budget.is_spent()) {
                return false;
            }
            const NodeId eye =
                regions.node_of(Viewpoint{static_cast<std::uint32_t>(m_starts.size() / 2)});
            std::uint32_t work = 0;
            for_each_patch_within(graph, eye, range, [&](Patch patch) {
                for_each_node(
                    patch.block(), patch.mask() & m_sampled[patch.block()], [&](NodeId node) {
                        work += add_samples(samples, node, [&](Reach reach) {
                            return reach == any_reach || is_in_reach(graph, eye, node, reach);
                        });
                    });
            });
            m_starts.push_back(static_cast<std::uint32_t>(m_words.size()));
            if (m_sampled.contains(eye)) {
                add_samples(samples, eye, [](Reach reach) { return reach < 0.0F; });
            }
            m_starts.push_back(static_cast<std::uint32_t>(m_words.size()));
            budget.spend(8 + work / 8);
        }
        return true;
    }

private:
    Patches row(std::size_t first, std::size_t count = 1) const {
        return std::span{m_words}.subspan(m_starts[first],
                                          m_starts[first + count] - m_starts[first]);
    }

    /// Adds to the open row those of a node's samples that pass a test. Returns how many it tried.
    std::uint32_t add_samples(std::span<const Sample> samples, NodeId node,
                              std::predicate<Reach> auto is_seen) {
        const std::uint32_t first = m_first_sample[index_of(node)];
        std::uint32_t sample = first;
        for (; sample < samples.size() && samples[sample].node == node; ++sample) {
            if (is_seen(samples[sample].reach)) {
                const NodeId bit{sample};
                if (m_words.size() == m_starts.back() || m_words.back().block() != block_of(bit)) {
                    m_words.emplace_back(block_of(bit), 0);
                }
                m_words.back() = Patch{block_of(bit), m_words.back().mask() | bit_of(bit)};
            }
        }
        return sample - first;
    }

    std::uint32_t m_sample_count = 0;
    NodeSet m_sampled;
    std::vector<std::uint16_t> m_first_sample;
    std::vector<Patch> m_words;
    std::vector<std::uint32_t> m_starts;
};

} // namespace skulk::detail
