#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/tactics/tactics_api.hpp>
#include <skulk/agents/group.hpp>
#include <skulk/agents/tactics_settings.hpp>
#include <skulk/level/level.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/agents/detail/tactics/tactics_api_impl.hpp>
#endif

#include <cstddef>
#include <span>

namespace skulk {

/// One side's view of a fight: tell it of up to 10,000 groups, and ask what an ally should do.
///
/// It knows only what it is told, and weighs only the present. It has no clock, so ask once a turn
/// or a few times a second. Each side has its own, and says who is an ally, an enemy or neutral.
template <GameWorld World>
class Tactics {
public:
    using Position = typename World::Position;
    using Order = GroupOrder<Position>;

    explicit Tactics(const Level<World>& level, const TacticsSettings& settings = {})
        : m_core{detail::api::make_commander(detail::graph_of(level), settings),
                 detail::axes_of(level)} {}

    Result<GroupId> add(const Group<Position>& group) {
        return detail::api::add(*m_core, in_points(group));
    }

    Status move(GroupId id, Position position) {
        return detail::api::move(*m_core, id, m_core.point(position));
    }

    Status remove(GroupId id) { return detail::api::remove(*m_core, id); }

    /// For losses, spent or discovered ammunition, or a change of sides. Morale and the volleys
    /// seen are kept, so keep the weapon types in the same order.
    Status change(GroupId id, const Group<Position>& group) {
        return detail::api::change(*m_core, id, in_points(group));
    }

    /// A group was seen to fire the type at this place in its list, which wears down the guess at
    /// unknown ammunition.
    Status report_volley(GroupId id, std::size_t weapon) {
        return detail::api::report_volley(*m_core, id, weapon);
    }

    /// Makes an exit of the node that a position belongs to.
    Status add_exit(Position position) {
        return detail::api::add_exit(*m_core, m_core.point(position));
    }

    /// Makes exits of the nodes at the edge of the rectangle that holds the level, seen from above.
    void exit_at_border() { detail::api::exit_at_border(*m_core); }
    void clear_exits() { detail::api::clear_exits(*m_core); }

    /// Judges an ally's morale, and then finds it a target and a path, or a way to run.
    Result<Order> decide(GroupId id) { return in_positions(detail::api::decide(*m_core, id)); }

    /// Runs whatever the group's morale is, as a civilian would.
    Result<Order> flee(GroupId id) { return in_positions(detail::api::flee(*m_core, id)); }

    /// A wary path to a goal of the game's own: `advance`, or `hold` when the group is there, has
    /// no way there or cannot move.
    Result<Order> route(GroupId id, Position goal) {
        return in_positions(detail::api::route(*m_core, id, m_core.point(goal)));
    }

    /// What the last order chose and then its closest rivals, until the next order or call of this.
    /// They are the enemies' nodes in a fight, and exits or safe ground in flight.
    std::span<const Candidate> candidates(std::size_t count = 8) {
        return detail::api::candidates(*m_core, count);
    }

    /// The enemy strength that bears on a node: half of it by line of fire, and half by the walk.
    float threat(NodeId node) const { return detail::api::threat(*m_core, node); }
    /// The same for allies.
    float support(NodeId node) const { return detail::api::support(*m_core, node); }

    /// With ammunition known or guessed. 0 for a neutral, one that has fled and an unknown id.
    float strength(GroupId id) const { return detail::api::strength(*m_core, id); }

private:
    friend detail::HandleAccess;

    Group<detail::Point> in_points(const Group<Position>& group) const {
        return {m_core.point(group.position),
                group.allegiance,
                group.speed,
                group.weapons,
                group.health,
                group.abilities};
    }

    Result<Order> in_positions(const Result<GroupOrder<detail::Point>>& order) const {
        if (!order) {
            return order.error();
        }
        return Order{order->action,
                     m_core.position(order->walk_to),
                     order->path,
                     order->target,
                     order->morale,
                     order->odds,
                     m_core.position(order->corner),
                     order->free_steps,
                     order->door,
                     order->link};
    }

    detail::OwningHandle<detail::Commander, Position> m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
