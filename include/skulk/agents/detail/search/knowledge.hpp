#pragma once

#include <skulk/agents/detail/search/coverage.hpp>
#include <skulk/agents/detail/search/habits.hpp>
#include <skulk/agents/detail/search/marks.hpp>
#include <skulk/agents/detail/search/phases.hpp>
#include <skulk/agents/detail/search/search_mode.hpp>
#include <skulk/maps/detail/belief/belief.hpp>
#include <skulk/maps/detail/heat/heat.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The blackboard: all that a party's seekers know together, and what it leaves to be seen.
class Knowledge {
public:
    Knowledge(Heat heat_map, Belief belief_map, SearchMode routine)
        : heat{std::move(heat_map)}, belief{std::move(belief_map)}, phases{routine} {}

    Heat heat;
    Belief belief;
    Phases phases;
    Marks marks;
    Habits habits;
    Coverage coverage;

    const Graph& graph() const { return heat.graph(); }
    Time now() const { return heat.now(); }

    /// Drops what the level's changes after a revision have made void.
    void note_changes(std::uint64_t since) {
        heat.note_changes();
        belief.note_changes();
        graph().for_each_reused(since, [&](NodeId node) {
            marks.forget(node);
            habits.forget(node);
            coverage.forget(node, heat.round_start());
        });
        if (phases.alert && graph().was_reused(phases.alert->place.node, since)) {
            phases.alert->place.node = stand_in_for(graph(), phases.alert->place.point);
        }
    }

    void catch_up() {
        heat.catch_up();
        belief.catch_up();
        marks.catch_up(graph());
        habits.catch_up(graph());
        coverage.grow(graph(), heat.round_start());
    }

    /// Takes in what the world showed to an eye, but for darkness and lockers.
    void look(NodeId eye, Patches shown) { clear(marks.clearable(graph(), eye, shown, m_scratch)); }

    /// Takes in what a seeker's last look was denied. Among low cover that is no passing accident,
    /// so it is not left to a pause to find out.
    void note_cover(const SightCache& sight) {
        if (graph().world().has_low_cover()) {
            sight.for_each_refused(
                [&](Patch patch) { coverage.obscured[patch.block()] |= patch.mask(); });
        }
    }

    /// Takes in what is tucked in round a node.
    void look_closely(NodeId eye) {
        m_scratch.clear();
        m_scratch.reserve(graph().longest_sight_row());
        const Box here = Box::around(graph().nodes().local(eye));
        const Ball ball = ball_around(here.low, close_range);
        const Ball unobscured = ball_around(here.low, obscured_range());
        for (const Patch patch : graph().sight(eye)) {
            const Block& block = graph().nodes().block(patch.block());
            if (block.box().gap_squared(here) <= close_range * close_range) {
                const Mask nodes = marks.clearable(
                    graph(), eye, {patch.block(), block.within(ball, patch.mask())});
                for_each_node(patch.block(), nodes, [&](NodeId node) {
                    coverage.last_close_look[index_of(node)] = now();
                });
                m_scratch.emplace_back(patch.block(), block.within(unobscured, nodes) &
                                                          coverage.obscured[patch.block()]);
            }
        }
        clear(m_scratch);
    }

    /// Takes in a whole pause at a goal: it empties a locker, and what it has not shown is
    /// obscured.
    void finish_visit(SearchMode mode, NodeId goal, float range, Time began) {
        if (marks.needs_inspection(goal)) {
            const Patch locker{block_of(goal), bit_of(goal)};
            coverage.last_close_look[index_of(goal)] = now();
            clear({&locker, 1});
        }
        for_each_promised(goal, range, [&](Patch patch) {
            coverage.obscured[patch.block()] |= unchecked(mode, patch, began);
        });
    }

    Reach close_reach(NodeId node) const {
        return (std::min)(marks.reach(node), close_range * graph().frame().spacing);
    }

    Reach reach(NodeId node) const {
        return coverage.obscured.contains(node)
                   ? (std::min)(marks.reach(node), obscured_range() * graph().frame().spacing)
                   : marks.reach(node);
    }

    /// Calls `visit(patch)` for what a look all round from a node should clear.
    template <std::invocable<Patch> Visit>
    void for_each_promised(NodeId eye, double range, Visit visit) const {
        for_each_patch_within(graph(), eye, range, [&](Patch patch) {
            Mask nodes = marks.clearable(graph(), eye, patch);
            for_each_node(
                patch.block(), nodes & coverage.obscured[patch.block()], [&](NodeId node) {
                    nodes &= is_in_reach(graph(), eye, node, reach(node)) ? nodes : ~bit_of(node);
                });
            visit(Patch{patch.block(), nodes});
        });
    }

    /// The nodes of a block that a mode may want seen.
    Mask wanted(SearchMode mode, std::uint32_t block) const {
        const Mask walkable = graph().walkable()[block];
        switch (mode) {
        case SearchMode::chase:
        case SearchMode::investigate:
            return walkable & belief.support()[block];
        case SearchMode::comb:
            return walkable & ~coverage.combed[block];
        case SearchMode::sweep:
            return walkable & ~coverage.swept[block];
        case SearchMode::patrol:
            return walkable;
        case SearchMode::hottest:
            break;
        }
        return 0;
    }

    /// The wanted nodes of a patch that were last seen before a time.
    Mask unchecked(SearchMode mode, Patch patch, Time before) const {
        Mask nodes = wanted(mode, patch.block()) & patch.mask();
        for_each_node(patch.block(), mode == SearchMode::patrol || is_urgent(mode) ? nodes : 0,
                      [&](NodeId node) {
                          nodes &= heat.last_seen(node) < before ? whole_block : ~bit_of(node);
                      });
        return nodes;
    }

    /// Whether a look all round from a node would check anything.
    bool would_show(SearchMode mode, NodeId eye, float range, Time before) const {
        bool is_any = false;
        for_each_promised(eye, range, [&](Patch patch) {
            is_any =
                is_any || marks.worth_a_visit(patch.block(), unchecked(mode, patch, before)) != 0;
        });
        return is_any;
    }

    /// The node last seen earliest, and before a time, of those in `allowed(block)`.
    template <std::invocable<std::uint32_t> Allowed>
    std::optional<NodeId> stalest(Time before, Allowed allowed) const {
        std::optional<NodeId> best;
        for (std::uint32_t block = 0; block < graph().block_count(); ++block) {
            if (heat.earliest_possible(block) >= before) {
                continue;
            }
            const auto [time, node] =
                heat.earliest(block, marks.worth_a_visit(block, allowed(block)));
            if (time < before) {
                before = time;
                best = node;
            }
        }
        return best;
    }

    /// The wanted node nearest to another as the crow flies, of those in `allowed(block)`.
    template <std::invocable<std::uint32_t> Allowed>
    std::optional<NodeId> nearest(SearchMode mode, NodeId from, Allowed allowed) const {
        return nearest_among(graph(), graph().nodes().local(from), [&](std::uint32_t block) {
            const Mask nodes = wanted(mode, block);
            return nodes == 0 ? 0 : marks.worth_a_visit(block, nodes & allowed(block));
        });
    }

private:
    /// In spacings. From this close a seeker also sees what is tucked in beside a node.
    static constexpr float close_range = 1.5F;

    /// In spacings, from where an obscured node is sure to be seen. Low cover hides one from its
    /// very neighbour, so the seeker makes for the node itself until it comes into view.
    float obscured_range() const {
        return graph().world().has_low_cover() ? 1.0F / 32.0F : close_range;
    }

    void clear(Patches nodes) {
        heat.cool(nodes);
        belief.rule_out(nodes);
        coverage.note_seen(nodes);
    }

    std::vector<Patch> m_scratch;
};

} // namespace skulk::detail
