#pragma once

#include <skulk/agents/detail/hide/hide_brief.hpp>
#include <skulk/agents/detail/hide/hide_forecast.hpp>
#include <skulk/agents/detail/hide/hide_judge.hpp>
#include <skulk/agents/detail/hide/hide_lessons.hpp>
#include <skulk/agents/detail/hide/hide_memory.hpp>
#include <skulk/agents/detail/hide/low_cover.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace skulk::detail {

/// The default strategy: what a seeker would see last, corrected by real rounds, and away from the
/// last few answers.
class SmartJudge {
public:
    SmartJudge(const HideMemory& memory, const HideBrief& brief, std::uint64_t seed)
        : m_seed{seed}, m_seeker{brief.seeker.node}, m_forecast{memory.graph(), brief, seed} {}

    bool study(const HideMemory& memory, const GraphSearch& reach, Budget& budget) {
        if (!m_forecast.run(memory.graph(), reach, budget) ||
            !m_cover.run(memory.graph(), reach.reached(), budget)) {
            return false;
        }
        if (!m_lessons) {
            m_lessons.emplace(memory, m_forecast, m_seeker);
            m_noticed = noticed_share(memory.settings().skill, reach.reached().size());
        }
        return m_lessons->run(memory.graph(), m_forecast.regions(), budget);
    }

    float progress() const { return m_forecast.progress(); }
    float lateness(NodeId node) const { return static_cast<float>(m_forecast.lateness(node)); }

    /// Spots that it thinks of score above 0, the others above -1, and recent ones lower still.
    Appraisal appraise(const HideMemory& memory, NodeId node) const {
        const double lot = lot_of(m_seed, index_of(node));
        const double score = lot < m_noticed ? worth(node) : -lot;
        if (const double recency = recency_of(memory, node); recency > 0.0) {
            return {-recency - 1.0 / (score + 2.0), node, Rejection::used_lately};
        }
        return {score, node};
    }

private:
    /// The lateness that cover from all sides would add.
    static constexpr double cover_worth = 2.0;

    double worth(NodeId node) const {
        const std::optional<NodeId> region = m_forecast.regions().region_of(node);
        const double lot = lot_of(~m_seed, index_of(region.value_or(node)));
        // The forecast is of first sight. Behind low cover, the seeker has yet to come round.
        const double lateness = m_forecast.lateness(node) + cover_worth * m_cover.at(node);
        return lateness * (region ? m_lessons->factor(*region, lot) : 1.0 + 0.1 * lot);
    }

    /// Highest beside the last answer, and 0 away from the last few.
    static double recency_of(const HideMemory& memory, NodeId node) {
        constexpr std::size_t avoided = 3;
        const Graph& graph = memory.graph();
        const double beside = 2.5 * graph.spacing();
        const auto answers = memory.answers();
        for (std::size_t age = 0; age < (std::min)(avoided, answers.size()); ++age) {
            const NodeId used = answers[answers.size() - 1 - age].node;
            if (length_squared(graph.point(used) - graph.point(node)) <= beside * beside) {
                return static_cast<double>((avoided - age) * (used == node ? 4 : 1));
            }
        }
        return 0.0;
    }

    /// A clumsy hider thinks of only some of its spots: about `count` to the power of `skill`.
    static double noticed_share(double skill, std::size_t count) {
        const double halvings = (1.0 - skill) * static_cast<double>(std::bit_width(count));
        const auto whole = static_cast<unsigned>(halvings);
        return (1.0 - (halvings - whole) / 2.0) / static_cast<double>(std::uint64_t{1} << whole);
    }

    std::uint64_t m_seed;
    NodeId m_seeker;
    HideForecast m_forecast;
    LowCover m_cover;
    std::optional<HideLessons> m_lessons;
    double m_noticed = 1.0;
};

} // namespace skulk::detail
