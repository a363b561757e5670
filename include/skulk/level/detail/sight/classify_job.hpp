#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/detail/bake/sliced_sort.hpp>
#include <skulk/level/detail/sight/exact_counter.hpp>
#include <skulk/level/detail/sight/exposure.hpp>
#include <skulk/level/detail/sight/sampled_counter.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace skulk::detail {

/// Counts far watchers afresh, and hands them over at the end. It carries on through a refresh, so
/// that busy doors cannot starve it; the exposure is then simply not yet current.
class ClassifyJob final : public Task<std::shared_ptr<Exposure>> {
public:
    explicit ClassifyJob(std::shared_ptr<Exposure> exposure)
        : m_exposure{std::move(exposure)}, m_revision{m_exposure->graph().revision()},
          m_counter{counter_for(*m_exposure)}, m_order{m_exposure->graph().node_count()} {}

    std::shared_ptr<Exposure> result() const override { return m_exposure; }
    void start_over() override { *this = ClassifyJob{m_exposure}; }

    float progress() const override {
        const auto progress_of = [](const auto& counter) { return counter.progress(); };
        return m_found ? 1.0F : std::visit(progress_of, m_counter);
    }

    bool run(Budget& budget) override {
        return m_exposure->is_current() ||
               std::visit([&](auto& counter) { return count(counter, budget); }, m_counter);
    }

private:
    using Counter = std::variant<ExactCounter, SampledCounter>;

    static Counter counter_for(const Exposure& exposure) {
        const Graph& graph = exposure.graph();
        const std::uint32_t most_nodes_counted_exactly = graph.config().estimate_sight ? 250 : 4000;
        if (exposure.settings().exact || graph.node_count() <= most_nodes_counted_exactly) {
            return ExactCounter{graph};
        }
        return SampledCounter{graph, exposure.settings()};
    }

    bool count(auto& counter, Budget& budget) {
        if (!m_found && counter.run(m_exposure->graph(), budget)) {
            m_found = counter.take();
        }
        if (!m_found || !list_nodes(budget) || !m_order.run(budget)) {
            return false;
        }
        m_exposure->adopt(*std::move(m_found), m_order.take(), m_revision);
        return true;
    }

    bool list_nodes(Budget& budget) {
        for (; m_listed < m_found->size() && budget.take_step(); ++m_listed) {
            if (const NodeId node{m_listed}; m_exposure->graph().is_walkable(node)) {
                m_order.add(m_exposure->order_key(node, (*m_found)[m_listed]));
            }
        }
        return m_listed == m_found->size();
    }

    std::shared_ptr<Exposure> m_exposure;
    std::uint64_t m_revision;
    Counter m_counter;
    std::optional<std::vector<FarWatchers>> m_found;
    std::uint32_t m_listed = 0;
    SlicedSort<std::uint64_t> m_order;
};

} // namespace skulk::detail
