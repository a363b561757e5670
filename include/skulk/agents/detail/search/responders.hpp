#pragma once

#include <skulk/agents/detail/search/router.hpp>
#include <skulk/agents/detail/search/seeker.hpp>

#include <algorithm>
#include <cstdint>

namespace skulk::detail {

/// Chooses who answers an alert.
class Responders {
public:
    /// Takes the `count` seekers with the shortest walk to a node, and stands the others down.
    void choose(const Graph& graph, Router& router, Seekers& seekers, NodeId place,
                std::uint32_t count) {
        const bool is_everyone = count >= seekers.count();
        for (Seeker& seeker : seekers) {
            seeker.assignment.answers_alert = is_everyone;
        }
        if (is_everyone) {
            return;
        }
        const auto may_answer = [&](const Seeker& seeker) {
            return seeker.is_on_level() && seeker.filter.is_in_zone(graph, place);
        };
        m_manned.grow(graph.node_count());
        m_manned.clear();
        std::uint32_t able = 0;
        for (const Seeker& seeker : seekers) {
            if (may_answer(seeker)) {
                m_manned.insert(seeker.at().node);
                ++able;
            }
        }
        count = (std::min)(count, able);
        router.for_each_by_walk_to(graph, place, [&](NodeId node) {
            if (m_manned.contains(node)) {
                for (Seeker& seeker : seekers) {
                    if (count > 0 && may_answer(seeker) && seeker.at().node == node) {
                        seeker.assignment.answers_alert = true;
                        --count;
                    }
                }
            }
            return count > 0;
        });
    }

private:
    NodeSet m_manned;
};

} // namespace skulk::detail
