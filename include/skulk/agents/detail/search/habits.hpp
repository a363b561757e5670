#pragma once

// Kernel density estimation over past finds, weighed by Bayesian model averaging against there
// being no habit.

#include <skulk/agents/detail/search/marks.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace skulk::detail {

/// Where the target was found before, and how far that has foretold where it was found next. Old
/// places draw the search only as much as the finds have shown that there is a habit.
class Habits {
public:
    /// How many unremarkable nodes this one is worth, on top of its own weight.
    float pull(NodeId node) const {
        return index_of(node) < m_density.size() ? m_density[index_of(node)] * m_odds : 0.0F;
    }

    void record(const Graph& graph, NodeId found) {
        // Bayes' rule over a few strengths of habit. The drift back to the prior follows a change.
        const double density =
            index_of(found) < m_density.size() ? m_density[index_of(found)] : 0.0;
        double total = 0.0;
        for (std::size_t index = 0; index < strengths.size(); ++index) {
            const double likelihood = 1.0 + strengths[index] * (density - 1.0);
            m_credence[index] *= m_finds.empty() ? 1.0 : likelihood;
            total += m_credence[index];
        }
        for (std::size_t index = 0; index < strengths.size(); ++index) {
            m_credence[index] = 0.97 * m_credence[index] / total + 0.03 * prior[index];
        }
        if (m_finds.size() == most_finds) {
            m_finds.pop_back();
        }
        m_finds.reserve(most_finds);
        m_finds.insert(m_finds.begin(), found);
        rebuild(graph);
    }

    /// Spreads the finds over the ground round them, as it is now.
    void rebuild(const Graph& graph) {
        m_density.assign(m_finds.empty() ? 0 : graph.node_count(), 0.0F);
        double total = 0.0;
        double recency = 1.0;
        for (std::size_t find = 0; find < m_finds.size(); ++find, recency *= fading) {
            total += recency;
        }
        recency = graph.walkable_count() / (std::max)(total, 1.0);
        for (const NodeId find : m_finds) {
            spread(graph, find, 0.0, 0.3 * recency);
            spread(graph, find, 2.0, 0.4 * recency);
            spread(graph, find, 5.0, 0.3 * recency);
            recency *= fading;
        }
        double strength = 0.0;
        for (std::size_t index = 0; index < strengths.size(); ++index) {
            strength += strengths[index] * m_credence[index];
        }
        m_odds = static_cast<float>(strength / (1.0 - (std::min)(strength, strengths.back())));
    }

    void transfer(auto& archive, const Graph& graph) {
        archive(m_finds, m_credence, m_odds);
        if (archive.is_reading()) {
            m_density.assign(m_finds.empty() ? 0 : graph.node_count(), 0.0F);
        }
        archive.per_node(m_density);
        archive.require(m_finds.size() <= most_finds && m_odds >= 0.0F && m_odds < 100.0F &&
                        all_between(m_credence, 1e-9, 1.0) && all_between(m_density, 0.0, 1e9));
    }

private:
    static constexpr std::size_t most_finds = 48;
    static constexpr double fading = 0.94;
    /// The chance that the target goes back to an old place, and how likely each is at first.
    static constexpr std::array<double, 4> strengths{0.0, 0.3, 0.6, 0.92};
    static constexpr std::array<double, 4> prior{0.88, 0.04, 0.04, 0.04};

    static bool all_between(const auto& numbers, double low, double high) {
        return std::all_of(numbers.begin(), numbers.end(),
                           [&](double number) { return number >= low && number <= high; });
    }

    void spread(const Graph& graph, NodeId find, double spacings, double amount) {
        const double range = spacings * graph.spacing();
        std::uint32_t count = 0;
        for_each_patch_within(graph, find, range,
                              [&](Patch patch) { count += count_bits(patch.mask()); });
        for_each_patch_within(graph, find, range, [&](Patch patch) {
            for_each_node(patch.block(), patch.mask(), [&](NodeId node) {
                m_density[index_of(node)] += static_cast<float>(amount / count);
            });
        });
    }

    /// Newest first.
    std::vector<NodeId> m_finds;
    std::array<double, 4> m_credence = prior;
    /// How much likelier than chance each node is, given a habit.
    std::vector<float> m_density;
    float m_odds = 0.0F;
};

} // namespace skulk::detail
