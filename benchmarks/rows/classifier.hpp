#pragma once

#include "support/counting_world.hpp"
#include "support/levels.hpp"
#include "support/table.hpp"

#include <skulk/level/save.hpp>
#include <skulk/level/visibility_classifier.hpp>

#include <fmt/format.h>

#include <array>
#include <cstdint>

namespace skulk::bench {

/// The rays that sampling saves, and how often it agrees with the exact count.
class ClassifierRows {
public:
    void measure(const Arena& arena, const Level<GridWorld>& level) {
        if (!arena.has_about(15'000) && !arena.has_about(43'000)) {
            return;
        }
        const VisibilityClassifier exact{level, {.exact = true}};
        const auto counted =
            *load_level(test::CountingWorld<GridWorld, true>{level.world()}, save(level));
        const double nodes = level.node_count();
        for (Row& row : m_rows) {
            if (!arena.has_about(row.nodes)) {
                continue;
            }
            counted.world().queries->rays = 0;
            const VisibilityClassifier sampled{counted, row.settings};
            const auto rays = static_cast<double>(counted.world().queries->rays);
            double agreeing = 0.0;
            for (std::uint32_t index = 0; index < level.node_count(); ++index) {
                const NodeId node{index};
                const float measure = row.is_by_rank() ? exact.rank(node) : exact.exposure(node);
                const bool is_closed = sampled.kind(node) == NodeKind::closed;
                agreeing += is_closed == (measure < row.settings.share) ? 1.0 : 0.0;
            }
            // Sight is symmetric, so each pair would take one ray.
            row.savings.add(arena.name, nodes * (nodes - 1.0) / 2.0 / rays);
            row.agreement.add(arena.name, 100.0 * agreeing / nodes);
        }
    }

    void report(Table& table) const {
        for (const Row& row : m_rows) {
            table.add(fmt::format("Classifying {},000 nodes{}, in rays", row.nodes / 1000,
                                  row.is_by_rank() ? ", least seen quarter" : ""),
                      "all pairs", row.savings, at_least(row.least_saving));
            table.add("The same, kinds that agree", "all pairs", row.agreement,
                      at_least(row.is_by_rank() ? 95.0 : 98.5, "%"));
        }
    }

private:
    static constexpr ClassifierSettings quarter{.share = 0.25F, .rule = ClosedRule::least_seen};

    struct Row {
        std::uint32_t nodes = 0;
        ClassifierSettings settings;
        double least_saving = 0.0;
        Figures savings{};
        Figures agreement{};

        bool is_by_rank() const { return settings.rule == ClosedRule::least_seen; }
    };

    std::array<Row, 4> m_rows{{{15'000, {}, 35.0},
                               {43'000, {}, 150.0},
                               {15'000, quarter, 25.0},
                               {43'000, quarter, 60.0}}};
};

} // namespace skulk::bench
