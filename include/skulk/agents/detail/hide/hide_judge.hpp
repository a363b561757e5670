#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/hide/hide_memory.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <cstdint>

namespace skulk::detail {

/// What a strategy thinks of a node.
struct Appraisal {
    double score = 0.0;
    NodeId node{};
    /// The reason to give if it is not chosen.
    Rejection rejection = Rejection::outscored;
};

constexpr bool is_ahead(const Appraisal& first, const Appraisal& second) {
    return first.score != second.score ? first.score > second.score : first.node < second.node;
}

/// The classic strategy. Every node draws a lot, and those of the wanted kind get 1 on top.
class ClassicJudge {
public:
    ClassicJudge(const HideMemory& memory, std::uint64_t seed)
        : m_seed{seed}, m_wanted{wanted_kind(memory, Random{seed})} {}

    static bool study(const HideMemory& /*memory*/, const GraphSearch& /*reach*/,
                      Budget& /*budget*/) {
        return true;
    }

    static float progress() { return 1.0F; }

    Appraisal appraise(const HideMemory& memory, NodeId node) const {
        return {lot_of(m_seed, index_of(node)) + (memory.kind(node) == m_wanted ? 1.0 : 0.0), node};
    }

private:
    static NodeKind wanted_kind(const HideMemory& memory, Random random) {
        const bool has_tried_open = memory.has_tried(NodeKind::open);
        if (has_tried_open != memory.has_tried(NodeKind::closed)) {
            return has_tried_open ? NodeKind::closed : NodeKind::open;
        }
        const bool wants_open = has_tried_open ? memory.mean_seconds(NodeKind::open) >
                                                     memory.mean_seconds(NodeKind::closed)
                                               : random.below(2) == 0;
        return wants_open ? NodeKind::open : NodeKind::closed;
    }

    std::uint64_t m_seed;
    NodeKind m_wanted;
};

} // namespace skulk::detail
