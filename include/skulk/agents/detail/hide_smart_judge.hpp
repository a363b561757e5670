#pragma once

#include <skulk/agents/detail/hide_brief.hpp>
#include <skulk/agents/detail/hide_forecast.hpp>
#include <skulk/agents/detail/hide_judge.hpp>
#include <skulk/agents/detail/hide_memory.hpp>

#include <cstdint>

namespace skulk::detail {

/// The default strategy: what a seeker would see last, away from recent spots.
class SmartJudge {
public:
    SmartJudge(const HideMemory& memory, const HideBrief& brief, std::uint64_t seed)
        : m_seed{seed}, m_forecast{memory.graph(), brief, seed} {
        const Graph& graph = memory.graph();
        m_used.grow(graph.node_count());
        for (const NodeId choice :
             memory.choices().last((std::min)(memory.choices().size(), std::size_t{4}))) {
            for (const Patch patch : graph.sight(choice)) {
                m_used[patch.block()] |= patch.mask();
            }
        }
    }

    bool study(const HideMemory& memory, const Flood& reach, Budget& budget) {
        m_noticed = noticed_share(memory.settings().skill, reach.reached().size());
        return m_forecast.run(memory.graph(), reach, budget);
    }

    float progress() const { return m_forecast.progress(); }

    Appraisal appraise(const HideMemory& /*memory*/, NodeId node) const {
        if (const double lot = lot_of(m_seed, index_of(node)); lot >= m_noticed) {
            return {-lot, node};
        }
        if (m_used.contains(node)) {
            return {0.5 * m_forecast.lateness(node), node, Rejection::used_lately};
        }
        return {m_forecast.lateness(node), node};
    }

private:
    /// A clumsy hider thinks of only some of its spots: about `count` to the power of `skill`.
    static double noticed_share(double skill, std::size_t count) {
        const double halvings = (1.0 - skill) * static_cast<double>(std::bit_width(count));
        const auto whole = static_cast<unsigned>(halvings);
        return (1.0 - (halvings - whole) / 2.0) / static_cast<double>(std::uint64_t{1} << whole);
    }

    std::uint64_t m_seed;
    HideForecast m_forecast;
    NodeSet m_used;
    double m_noticed = 1.0;
};

} // namespace skulk::detail
