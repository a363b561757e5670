#pragma once

#include <skulk/agents/detail/search/coverage.hpp>
#include <skulk/agents/detail/search/search_mode.hpp>
#include <skulk/maps/detail/belief/belief.hpp>
#include <skulk/maps/detail/heat/heat.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>

namespace skulk::detail {

/// Everything that a party knows, read as which nodes each duty wants seen.
struct Interest {
    const Graph& graph;
    const Heat& heat;
    const Belief& belief;
    const Coverage& coverage;
    /// Where the last alarm was raised.
    const NodeLocation& alarm;

    /// The nodes of a block that a duty may care about.
    Mask wanted(SearchMode duty, std::uint32_t block) const {
        const Mask walkable = graph.walkable()[block];
        if (is_urgent(duty)) {
            return walkable & belief.support()[block];
        }
        if (duty == SearchMode::patrol) {
            return walkable;
        }
        return walkable & ~(duty == SearchMode::comb ? coverage.combed : coverage.swept)[block];
    }

    /// The wanted nodes of a patch that were last seen before a time.
    Mask unchecked(SearchMode duty, Patch patch, Time before) const {
        Mask nodes = wanted(duty, patch.block()) & patch.mask();
        for_each_node(patch.block(), duty == SearchMode::patrol || is_urgent(duty) ? nodes : 0,
                      [&](NodeId node) {
                          nodes &= heat.last_seen(node) < before ? whole_block : ~bit_of(node);
                      });
        return nodes;
    }

    /// Whether a look all round from a node would check anything.
    bool would_show(SearchMode duty, NodeId eye, float range, Time before) const {
        bool is_any = false;
        coverage.for_each_promised(graph, eye, range, [&](Patch patch) {
            is_any = is_any || coverage.marks.worth_a_visit(patch.block(),
                                                            unchecked(duty, patch, before)) != 0;
        });
        return is_any;
    }

    /// The node last seen earliest, and before a time, of those in `allowed(block)`.
    template <std::invocable<std::uint32_t> Allowed>
    std::optional<NodeId> stalest(Time before, Allowed allowed) const {
        std::optional<NodeId> best;
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            if (heat.earliest_possible(block) >= before) {
                continue;
            }
            const auto [stamp, node] =
                heat.earliest(block, coverage.marks.worth_a_visit(block, allowed(block)));
            if (stamp < before) {
                before = stamp;
                best = node;
            }
        }
        return best;
    }

    /// The wanted node nearest to another as the crow flies, of those in `allowed(block)`.
    template <std::invocable<std::uint32_t> Allowed>
    std::optional<NodeId> nearest(SearchMode duty, NodeId from, Allowed allowed) const {
        const Point here = graph.nodes().local(from);
        std::optional<NodeId> best;
        double best_gap = 1e300;
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            if (wanted(duty, block) == 0 ||
                graph.nodes().block(block).box().gap_squared(Box::around(here)) > best_gap) {
                continue;
            }
            const Mask nodes =
                coverage.marks.worth_a_visit(block, wanted(duty, block) & allowed(block));
            for_each_node(block, nodes, [&](NodeId node) {
                if (const double gap = length_squared(graph.nodes().local(node) - here);
                    gap < best_gap) {
                    best = node;
                    best_gap = gap;
                }
            });
        }
        return best;
    }
};

} // namespace skulk::detail
