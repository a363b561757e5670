#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace skulk::detail {

/// Rays from one node to many, cast in batches for as long as a budget lasts.
class RayFan {
public:
    bool is_empty() const { return m_targets.empty(); }

    void aim_at(NodeId target) { m_targets.push_back(target); }

    void aim_at(std::uint32_t block, Mask targets) {
        std::size_t next = m_targets.size();
        m_targets.resize(next + count_bits(targets));
        for_each_node(block, targets, [&](NodeId target) { m_targets[next++] = target; });
    }

    /// Calls `answer(target, is_seen)` in the order of aiming. True, and empty, once all are cast.
    template <std::invocable<NodeId, bool> Answer>
    bool cast(const Graph& graph, NodeId eye, Budget& budget, Answer answer) {
        while (m_cast < m_targets.size()) {
            const auto count = static_cast<std::size_t>(
                budget.take((std::min)(m_targets.size() - m_cast, m_seen->size())));
            if (count == 0) {
                return false;
            }
            const auto targets = std::span{m_targets}.subspan(m_cast, count);
            graph.world().sees_each(graph.point(eye), graph.nodes().points(), targets,
                                    std::span{*m_seen}.first(count));
            for (std::size_t index = 0; index < count; ++index) {
                answer(targets[index], (*m_seen)[index]);
            }
            m_cast += count;
        }
        m_targets.clear();
        m_cast = 0;
        return true;
    }

private:
    using Answers = std::array<bool, 8192>;

    std::vector<NodeId> m_targets;
    std::size_t m_cast = 0;
    std::unique_ptr<Answers> m_seen = std::make_unique<Answers>();
};

} // namespace skulk::detail
