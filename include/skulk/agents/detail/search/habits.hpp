#pragma once

// Kernel density estimation over past finds, weighed by Bayesian model averaging against there
// being no habit.

#include <skulk/agents/detail/planner/reach.hpp>
#include <skulk/core/archive.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

struct HabitsRecord {
    static constexpr std::size_t most_finds = 48;
    /// The chance that the target goes back to an old place.
    static constexpr std::array<double, 4> strengths{0.0, 0.3, 0.6, 0.92};
    static constexpr std::array<double, 4> prior{0.88, 0.04, 0.04, 0.04};

    /// Newest first.
    std::vector<Point> finds;
    /// How likely each of the strengths is.
    std::array<double, 4> credence = prior;

    void transfer(Archive& archive) {
        archive(finds, credence);
        archive.require(finds.size() <= most_finds && all_between(credence, 1e-9, 1.0));
    }
};

/// Where the target was found before, and how far that has foretold where it was found next. Old
/// places draw the search only as much as the finds have shown that there is a habit.
class Habits {
public:
    /// Call `rebuild` afterwards, if it has finds.
    explicit Habits(HabitsRecord record = {}) : m_record{std::move(record)} {}

    const HabitsRecord& record() const { return m_record; }

    /// How many unremarkable nodes this one is worth, on top of its own weight.
    float pull(NodeId node) const {
        return index_of(node) < m_density.size() ? m_density[index_of(node)] * m_odds : 0.0F;
    }

    void note_find(const Graph& graph, NodeId found) {
        // Bayes' rule over a few strengths of habit. The drift back to the prior follows a change.
        const double density =
            index_of(found) < m_density.size() ? m_density[index_of(found)] : 0.0;
        double total = 0.0;
        for (std::size_t index = 0; index < strengths.size(); ++index) {
            const double likelihood = 1.0 + strengths[index] * (density - 1.0);
            m_record.credence[index] *= m_record.finds.empty() ? 1.0 : likelihood;
            total += m_record.credence[index];
        }
        for (std::size_t index = 0; index < strengths.size(); ++index) {
            m_record.credence[index] =
                0.97 * m_record.credence[index] / total + 0.03 * HabitsRecord::prior[index];
        }
        if (m_record.finds.size() == HabitsRecord::most_finds) {
            m_record.finds.pop_back();
        }
        m_record.finds.reserve(HabitsRecord::most_finds);
        m_record.finds.insert(m_record.finds.begin(), graph.point(found));
        rebuild(graph);
    }

    /// Spreads the finds over the ground round them, as it is now.
    void rebuild(const Graph& graph) {
        m_density.assign(m_record.finds.empty() ? 0 : graph.node_count(), 0.0F);
        double total = 0.0;
        double recency = 1.0;
        for (std::size_t find = 0; find < m_record.finds.size(); ++find, recency *= fading) {
            total += recency;
        }
        recency = graph.walkable_count() / (std::max)(total, 1.0);
        m_awaits_floor = false;
        for (const Point& place : m_record.finds) {
            if (const std::optional<NodeId> find = find_node(graph, place)) {
                spread(graph, *find, 0.0, 0.3 * recency);
                spread(graph, *find, 2.0, 0.4 * recency);
                spread(graph, *find, 5.0, 0.3 * recency);
            } else {
                m_awaits_floor = true;
            }
            recency *= fading;
        }
        double strength = 0.0;
        for (std::size_t index = 0; index < strengths.size(); ++index) {
            strength += strengths[index] * m_record.credence[index];
        }
        m_odds = static_cast<float>(strength / (1.0 - (std::min)(strength, strengths.back())));
    }

    void forget(NodeId node) {
        if (index_of(node) < m_density.size()) {
            m_density[index_of(node)] = 0.0F;
        }
    }

    /// A find that was loaded may lie on floor that the level has gained only since.
    void catch_up(const Graph& graph) {
        if (m_awaits_floor && m_density.size() != graph.node_count()) {
            rebuild(graph);
        }
    }

    void transfer_snapshot(auto& archive, const Graph& graph) {
        archive(m_density, m_odds, m_awaits_floor);
        archive.require(m_density.size() <= graph.node_count() && m_odds >= 0.0F &&
                        m_odds < 100.0F && all_between(m_density, 0.0F, 1e9F));
    }

private:
    static constexpr double fading = 0.94;
    static constexpr const auto& strengths = HabitsRecord::strengths;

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

    HabitsRecord m_record;
    bool m_awaits_floor = false;
    /// How much likelier than chance each node is, given a habit.
    std::vector<float> m_density;
    float m_odds = 0.0F;
};

} // namespace skulk::detail
