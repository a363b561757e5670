#pragma once

#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/search_mode.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace skulk::detail {

/// How much seeing a node is worth, and from how far it can be seen.
struct Worth {
    double weight = 0.0;
    Reach reach = any_reach;
};

/// What each wanted node is worth to one mode. The planner tells modes apart by nothing else.
class Valuation {
public:
    /// `nodes` are those that will be compared.
    Valuation(const Knowledge& known, SearchMode mode, const NodeSet& nodes)
        : m_known{known}, m_mode{mode} {
        if (mode == SearchMode::patrol) {
            double total = 1.0;
            double count = 0.0;
            nodes.for_each([&](NodeId node) {
                total += known.marks.weight(node) > 0.0F ? seconds_unseen(node) : 0.0;
                count += 1.0;
            });
            m_per_overdue_second = count / (3.5 * total);
        }
    }

    /// `is_claimed` says that somebody is about to see it anyway.
    Worth of(NodeId node, bool is_claimed) const {
        Worth worth{.reach = m_known.reach(node)};
        if (m_mode == SearchMode::patrol) {
            worth = staleness(node, is_claimed, worth.reach);
        } else if (!is_claimed) {
            // The belief is only a model, so its peaks are trusted less than they claim.
            worth.weight = is_urgent(m_mode) ? std::sqrt(1.0 * m_known.belief.at(node))
                                             : (1.0 + m_known.habits.pull(node)) * closeness(node);
        }
        worth.weight *= m_known.marks.weight(node);
        return worth;
    }

private:
    double seconds_unseen(NodeId node) const {
        const Heat& heat = m_known.heat;
        return static_cast<double>(heat.now() - heat.last_seen(node)) * 1e-9 + 1.0;
    }

    /// After an alert, the ground round it comes first, and above all any low cover there, which is
    /// worth a hall.
    double closeness(NodeId node) const {
        if (m_mode != SearchMode::comb) {
            return 1.0;
        }
        const Graph& graph = m_known.graph();
        const Point offset = (graph.point(node) - m_known.phases.alert->place.point) /
                             (1.0 * graph.frame().sight_range);
        const double remoteness = 1.0 + length_squared(offset);
        const double share = 1.0 / (remoteness * remoteness);
        const bool is_cover =
            graph.world().has_low_cover() && m_known.coverage.obscured.contains(node);
        return is_cover ? share * (1.0 + 128.0 * share) : share;
    }

    /// The square of the time unseen keeps the mean low, and a steep rise for a node that is far
    /// staler than the rest keeps it from starving. A target may be tucked in where a node beside a
    /// wall is seen but it is not, so such nodes also age, slowly, for want of a close look.
    Worth staleness(NodeId node, bool is_claimed, Reach reach) const {
        constexpr Ways all_ways = 0x1FF & ~way_bit(0, 0);
        constexpr double slowly = 0.1;
        const Graph& graph = m_known.graph();
        const Time unvisited =
            m_known.heat.now() - m_known.coverage.last_close_look[index_of(node)];
        const double nagging = graph.ways(node) == all_ways
                                   ? 0.0
                                   : slowly * (static_cast<double>(unvisited) * 1e-9 + 0.001);
        const double unseen = is_claimed ? 0.0 : seconds_unseen(node);
        const double age = (std::max)(unseen, nagging);
        double overdue = unseen * m_per_overdue_second;
        for (int squarings = 0; squarings < 3; ++squarings) {
            overdue *= overdue;
        }
        return {age * age * (1.0 + overdue), unseen >= nagging ? reach : m_known.close_reach(node)};
    }

    const Knowledge& m_known;
    SearchMode m_mode;
    double m_per_overdue_second = 0.0;
};

} // namespace skulk::detail
