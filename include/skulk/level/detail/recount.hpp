#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/detail/exact_census.hpp>
#include <skulk/level/detail/exposure.hpp>
#include <skulk/level/detail/sampled_census.hpp>

#include <cstdint>
#include <memory>
#include <utility>
#include <variant>

namespace skulk::detail {

/// Counts far watchers afresh, and hands them over at the end. It carries on through a refresh, so
/// that busy doors cannot starve it; the exposure is then simply not yet current.
class Recount {
public:
    explicit Recount(std::shared_ptr<Exposure> exposure)
        : m_exposure{std::move(exposure)}, m_revision{m_exposure->graph().revision()},
          m_census{census_for(*m_exposure)} {}

    const std::shared_ptr<Exposure>& exposure() const { return m_exposure; }

    float progress() const {
        return std::visit([](const auto& census) { return census.progress(); }, m_census);
    }

    bool run(Budget& budget) {
        return m_exposure->is_current() ||
               std::visit([&](auto& census) { return count(census, budget); }, m_census);
    }

private:
    using Census = std::variant<ExactCensus, SampledCensus>;

    static Census census_for(const Exposure& exposure) {
        constexpr std::uint32_t most_nodes_counted_exactly = 4000;
        const Graph& graph = exposure.graph();
        if (exposure.settings().exact || graph.node_count() <= most_nodes_counted_exactly) {
            return ExactCensus{graph};
        }
        return SampledCensus{graph, exposure.settings()};
    }

    bool count(auto& census, Budget& budget) {
        const bool is_done = census.run(m_exposure->graph(), budget);
        if (is_done) {
            m_exposure->adopt(census.take(), m_revision);
        }
        return is_done;
    }

    std::shared_ptr<Exposure> m_exposure;
    std::uint64_t m_revision;
    Census m_census;
};

} // namespace skulk::detail
