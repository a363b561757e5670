#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/classifier_settings.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/save/node_match.hpp>
#include <skulk/level/detail/sight/classifier_api.hpp>
#include <skulk/level/detail/sight/classifier_record.hpp>
#include <skulk/level/detail/sight/far_watchers.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

namespace skulk::detail {

/// How much of the level sees each node. The part within the sight range is read from the graph, so
/// it follows a refresh at once; the part beyond it is as old as the last count.
class Exposure {
public:
    using Record = ClassifierRecord;

    Exposure(SharedGraph graph, const ClassifierSettings& settings)
        : m_graph{std::move(graph)}, m_settings{brought_into_range(settings)} {}

    const Graph& graph() const { return *m_graph; }
    const ClassifierSettings& settings() const { return m_settings; }
    bool is_current() const { return m_revision == m_graph->revision(); }

    float share(NodeId node) const {
        const std::uint32_t all = (std::max)(m_graph->walkable_count(), 1U);
        return static_cast<float>(1.0 * (std::min)(watchers(node, far_watchers(node)), all) / all);
    }

    /// Two standard errors, with a hit and a miss added so that it never claims to be exact.
    float error(NodeId node) const {
        const FarWatchers found = far_watchers(node);
        if (found.samples == 0) {
            return 0.0F;
        }
        const double seen = (std::min)(1.0 * found.count / m_graph->node_count(), 1.0);
        const double chance = (seen * found.samples + 1.0) / (found.samples + 2.0);
        return static_cast<float>(2.0 * std::sqrt(chance * (1.0 - chance) / found.samples));
    }

    float rank(NodeId node) const {
        const auto lower =
            std::lower_bound(m_order.begin(), m_order.end(), order_key(node, far_watchers(node)));
        const auto all = static_cast<double>((std::max)(m_order.size(), std::size_t{1}));
        return static_cast<float>(static_cast<double>(lower - m_order.begin()) / all);
    }

    NodeKind kind(NodeId node) const {
        const float measure = m_settings.rule == ClosedRule::seen_by_few ? share(node) : rank(node);
        return measure < m_settings.share ? NodeKind::closed : NodeKind::open;
    }

    /// `order` is the sorted `order_key` of each walkable node.
    void adopt(std::vector<FarWatchers> found, std::vector<std::uint64_t> order,
               std::uint64_t revision) {
        m_far = std::move(found);
        m_order = std::move(order);
        m_revision = m_counted_at = revision;
    }

    /// The id settles ties.
    std::uint64_t order_key(NodeId node, FarWatchers found) const {
        return std::uint64_t{watchers(node, found)} << 32U | index_of(node);
    }

    Record record() const {
        Record record{m_settings, m_order, m_far, is_current()};
        for (std::uint32_t node = 0; node < m_far.size(); ++node) {
            record.far_watchers[node] = far_watchers(NodeId{node});
        }
        return record;
    }

    Exposure restored(const Record& record, const NodeMatch& match) const {
        Exposure exposure{m_graph, record.settings};
        exposure.m_far.resize(m_graph->node_count());
        match.copy(record.far_watchers, exposure.m_far);
        exposure.m_revision = record.is_current && match.is_unchanged() ? m_graph->revision() : 0;
        if (match.is_same_bake()) {
            exposure.m_order = record.order;
            return exposure;
        }
        // Counts of nodes go with how many there are to the same floor.
        const double scale = match.saved_spacing() / m_graph->spacing();
        m_graph->walkable().for_each([&](NodeId node) {
            FarWatchers& found = exposure.m_far[index_of(node)];
            found.count = rounded<std::uint32_t>((std::min)(found.count * scale * scale, 1e9));
            exposure.m_order.push_back(order_key(node, found));
        });
        std::sort(exposure.m_order.begin(), exposure.m_order.end());
        return exposure;
    }

private:
    FarWatchers far_watchers(NodeId node) const {
        return index_of(node) < m_far.size() && !m_graph->was_reused(node, m_counted_at)
                   ? m_far[index_of(node)]
                   : FarWatchers{};
    }

    std::uint32_t watchers(NodeId node, FarWatchers found) const {
        return m_graph->is_walkable(node) ? m_graph->watcher_count(node) + found.count : 0;
    }

    SharedGraph m_graph;
    ClassifierSettings m_settings;
    std::vector<FarWatchers> m_far;
    std::vector<std::uint64_t> m_order;
    std::uint64_t m_revision = 0;
    std::uint64_t m_counted_at = m_graph->revision();
};

} // namespace skulk::detail
