#pragma once

#include <skulk/agents/detail/search/habits.hpp>
#include <skulk/agents/detail/search/marks.hpp>
#include <skulk/core/clock.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// What a party knows about each node, beside its heat and belief.
struct Coverage {
    /// In spacings. From this close a seeker also sees what is tucked in beside a node.
    static constexpr float close_range = 1.5F;

    Marks marks;
    Habits habits;
    /// Seen this round, and since the last alarm.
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

    void note_seen(Patches seen) {
        for (const Patch patch : seen) {
            swept[patch.block()] |= patch.mask();
            combed[patch.block()] |= patch.mask();
            obscured[patch.block()] &= ~patch.mask();
        }
    }

    /// Notes a close look at what is round a node, and lists the obscured nodes that it clears.
    void look_closely(const Graph& graph, NodeId eye, Time now, std::vector<Patch>& cleared) {
        cleared.clear();
        cleared.reserve(graph.longest_sight_row());
        const Box here = Box::around(graph.nodes().local(eye));
        const Ball ball = ball_around(here.low, close_range);
        for (const Patch patch : graph.sight(eye)) {
            const Block& block = graph.nodes().block(patch.block());
            if (block.box().gap_squared(here) <= close_range * close_range) {
                const Mask nodes =
                    marks.clearable(graph, eye, {patch.block(), block.within(ball, patch.mask())});
                for_each_node(patch.block(), nodes,
                              [&](NodeId node) { last_close_look[index_of(node)] = now; });
                cleared.emplace_back(patch.block(), nodes & obscured[patch.block()]);
            }
        }
    }

    Reach close_reach(const Graph& graph, NodeId node) const {
        return (std::min)(marks.reach(node), close_range * graph.frame().spacing);
    }

    Reach reach(const Graph& graph, NodeId node) const {
        return obscured.contains(node) ? close_reach(graph, node) : marks.reach(node);
    }

    /// Calls `visit(patch)` for what a look all round from a node should clear.
    template <std::invocable<Patch> Visit>
    void for_each_promised(const Graph& graph, NodeId eye, double range, Visit visit) const {
        for_each_patch_within(graph, eye, range, [&](Patch patch) {
            Mask nodes = marks.clearable(graph, eye, patch);
            for_each_node(patch.block(), nodes & obscured[patch.block()], [&](NodeId node) {
                nodes &= is_in_reach(graph, eye, node, reach(graph, node)) ? nodes : ~bit_of(node);
            });
            visit(Patch{patch.block(), nodes});
        });
    }

    void transfer(auto& archive, const Graph& graph, Time round_start) {
        if (archive.is_reading()) {
            last_close_look.clear();
            grow(graph, round_start);
        }
        marks.transfer(archive, graph);
        habits.transfer(archive, graph);
        for (NodeSet* const set : {&swept, &combed, &obscured}) {
            archive.members(*set);
        }
        archive.per_node(last_close_look);
        archive.require(std::all_of(last_close_look.begin(), last_close_look.end(),
                                    [](Time time) { return time >= 0 && time <= end_of_time; }));
    }
};

} // namespace skulk::detail
