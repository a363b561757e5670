#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/tactics/commander.hpp>
#include <skulk/agents/group.hpp>
#include <skulk/agents/tactics_settings.hpp>
#include <skulk/level/level.hpp>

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
        : m_inside{detail::Inside::of(level), settings} {}

    Result<GroupId> add(const Group<Position>& group) { return forces().add(inside(group)); }
    Status move(GroupId id, Position position) { return forces().move(id, inside(position)); }
    Status remove(GroupId id) { return forces().remove(id); }

    /// For losses, spent or discovered ammunition, or a change of sides. Morale and the volleys
    /// seen are kept, so keep the weapon types in the same order.
    Status change(GroupId id, const Group<Position>& group) {
        return forces().change(id, inside(group));
    }

    /// A group was seen to fire the type at this place in its list, which wears down the guess at
    /// unknown ammunition.
    Status report_volley(GroupId id, std::size_t weapon) {
        return forces().report_volley(id, weapon);
    }

    /// Makes an exit of the node that a position belongs to.
    Status add_exit(Position position) {
        const Result<NodeId> node = detail::node_under(m_inside.graph(), inside(position));
        if (!node) {
            return node.error();
        }
        m_inside.exits().add(*node);
        return {};
    }

    /// Makes exits of the nodes at the edge of the rectangle that holds the level, seen from above.
    void exit_at_border() { m_inside.exits().add_border(); }
    void clear_exits() { m_inside.exits().clear(); }

    /// Judges an ally's morale, and then finds it a target and a path, or a way to run.
    Result<Order> decide(GroupId id) { return outside(m_inside.decide(id, false)); }

    /// Runs whatever the group's morale is, as a civilian would.
    Result<Order> flee(GroupId id) { return outside(m_inside.decide(id, true)); }

    /// A wary path to a goal of the game's own: `advance`, or `hold` when the group is there or has
    /// no way there.
    Result<Order> route(GroupId id, Position goal) {
        return outside(m_inside.send(id, inside(goal)));
    }

    /// What the last order chose and then its closest rivals, until the next order. They are the
    /// enemies' nodes in a fight, and exits or safe ground in flight.
    std::span<const Candidate> candidates(std::size_t count = 8) { return m_inside.leaders(count); }

    /// The enemy strength that bears on a node: half of it by line of fire, and half by the walk.
    float threat(NodeId node) const { return read(m_inside.forces().threat(), node); }
    /// The same for allies.
    float support(NodeId node) const { return read(m_inside.forces().support(), node); }

    /// With ammunition known or guessed. 0 for a neutral, one that has fled and an unknown id.
    float strength(GroupId id) const {
        const detail::Forces& known = m_inside.forces();
        return known.contains(id) ? detail::to_strength(known[id].strength) : 0.0F;
    }

private:
    friend detail::Inside;

    detail::Forces& forces() { return m_inside.forces(); }

    float read(std::span<const detail::Amount> values, NodeId node) const {
        return m_inside.graph().expect(node) ? detail::to_strength(values[index_of(node)]) : 0.0F;
    }

    detail::Point inside(Position position) const {
        return detail::point_of(m_inside.graph(), position);
    }

    Group<detail::Point> inside(const Group<Position>& group) const {
        return {inside(group.position), group.allegiance, group.speed, group.weapons, group.health};
    }

    Result<Order> outside(const Result<GroupOrder<detail::Point>>& order) const {
        if (!order) {
            return order.error();
        }
        return Order{order->action, detail::position_of<World>(m_inside.graph(), order->walk_to),
                     order->path,   order->target,
                     order->morale, order->odds};
    }

    detail::Commander m_inside;
};

} // namespace skulk
