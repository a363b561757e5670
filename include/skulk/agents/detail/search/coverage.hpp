#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <vector>

namespace skulk::detail {

/// What a party has checked, beyond what its heat tells.
struct Coverage {
    /// Seen this round, and since the last report.
    NodeSet swept;
    NodeSet combed;
    /// Baked sight promised these but the world did not show them, so they need a close look.
    NodeSet obscured;
    std::vector<Time> last_close_look;

    void grow(const Graph& graph, Time round_start) {
        for (NodeSet* const set : {&swept, &combed, &obscured}) {
            set->grow(graph.node_count());
        }
        last_close_look.resize(graph.node_count(), round_start);
    }

    void restart(Time now) {
        for (NodeSet* const set : {&swept, &combed, &obscured}) {
            set->clear();
        }
        std::fill(last_close_look.begin(), last_close_look.end(), now);
    }

    void forget(NodeId node, Time round_start) {
        if (index_of(node) < last_close_look.size()) {
            for (NodeSet* const set : {&swept, &combed, &obscured}) {
                set->erase(node);
            }
            last_close_look[index_of(node)] = round_start;
        }
    }

    void note_seen(Patches seen) {
        for (const Patch patch : seen) {
            swept[patch.block()] |= patch.mask();
            combed[patch.block()] |= patch.mask();
            obscured[patch.block()] &= ~patch.mask();
        }
    }
};

} // namespace skulk::detail
