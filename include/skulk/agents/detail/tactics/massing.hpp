#pragma once

// What keeps a side together. Arriving as one wins more fights than any choice of target.

#include <skulk/agents/detail/tactics/forces.hpp>

#include <cstdint>
#include <utility>

namespace skulk::detail {

/// Whether a group with a target should let those who are bound for the same fight catch up. The
/// hindmost never waits, so the side always moves.
inline bool is_ahead_of_friends(const Forces& forces, const GroupState& group) {
    constexpr double enough_of_them = 0.7;
    const GroupState& enemy = forces[*group.target];
    const double fight_radius = 2.0 * (enemy.reach + forces.short_walk_of(enemy));
    const std::uint64_t level_with =
        std::uint64_t{group.march} + forces.graph().to_cost(forces.short_walk_of(group) / 2.0);
    Amount coming = 0;
    Amount at_hand = 0;
    bool has_begun = false;
    forces.for_each(Allegiance::ally, [&](GroupId /*id*/, const GroupState& ally) {
        if (ally.target && forces.contains(*ally.target) &&
            length_squared(forces[*ally.target].position - enemy.position) <=
                fight_radius * fight_radius) {
            coming += ally.strength;
            at_hand += ally.march <= level_with ? ally.strength : 0;
            has_begun = has_begun || ally.march == 0;
        }
    });
    const std::uint32_t here = index_of(group.node);
    const bool is_under_fire = forces.threat()[here] > forces.support()[here] / 2;
    const bool needs_no_help = at_hand / 2 >= forces.threat()[index_of(enemy.node)];
    return !has_begun && !is_under_fire && !needs_no_help &&
           static_cast<double>(at_hand) < enough_of_them * static_cast<double>(coming);
}

/// The calm ally with the most support over threat, which is the same for all who ask.
inline GroupId best_supported(const Forces& forces, GroupId asker) {
    const auto standing_of = [&](GroupId id) {
        const std::uint32_t node = index_of(forces[id].node);
        const auto advantage = static_cast<std::int64_t>(forces.support()[node]) -
                               static_cast<std::int64_t>(forces.threat()[node]);
        return std::pair{advantage, id};
    };
    GroupId best = asker;
    forces.for_each(Allegiance::ally, [&](GroupId id, const GroupState& ally) {
        if (!is_panicked(ally.morale) && standing_of(id) > standing_of(best)) {
            best = id;
        }
    });
    return best;
}

} // namespace skulk::detail
