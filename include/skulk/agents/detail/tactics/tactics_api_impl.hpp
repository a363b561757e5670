#pragma once

#include <skulk/agents/detail/tactics/commander.hpp>
#include <skulk/agents/detail/tactics/tactics_api.hpp>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<Commander> make_commander(const SharedGraph& graph,
                                                         const TacticsSettings& settings) {
    return std::make_shared<Commander>(graph, settings);
}

SKULK_BOUNDARY Result<GroupId> add(Commander& side, const Group<Point>& group) {
    return side.forces().add(group);
}

SKULK_BOUNDARY Status move(Commander& side, GroupId id, const Point& position) {
    return side.forces().move(id, position);
}

SKULK_BOUNDARY Status remove(Commander& side, GroupId id) {
    return side.forces().remove(id);
}

SKULK_BOUNDARY Status change(Commander& side, GroupId id, const Group<Point>& group) {
    return side.forces().change(id, group);
}

SKULK_BOUNDARY Status report_volley(Commander& side, GroupId id, std::size_t weapon) {
    return side.forces().report_volley(id, weapon);
}

SKULK_BOUNDARY Status add_exit(Commander& side, const Point& position) {
    const Result<NodeId> node = node_under(side.graph(), position);
    if (node) {
        side.exits().add(side.graph().point(*node));
    }
    return node.status();
}

SKULK_BOUNDARY void exit_at_border(Commander& side) {
    side.exits().add_border();
}

SKULK_BOUNDARY void clear_exits(Commander& side) {
    side.exits().clear();
}

SKULK_BOUNDARY Result<GroupOrder<Point>> decide(Commander& side, GroupId id) {
    return side.decide(id, false);
}

SKULK_BOUNDARY Result<GroupOrder<Point>> flee(Commander& side, GroupId id) {
    return side.decide(id, true);
}

SKULK_BOUNDARY Result<GroupOrder<Point>> route(Commander& side, GroupId id, const Point& goal) {
    return side.send(id, goal);
}

SKULK_BOUNDARY std::span<const Candidate> candidates(Commander& side, std::size_t count) {
    return side.leaders(count);
}

SKULK_BOUNDARY float threat(const Commander& side, NodeId node) {
    return side.graph().expect(node) ? to_strength(side.forces().threat()[index_of(node)]) : 0.0F;
}

SKULK_BOUNDARY float support(const Commander& side, NodeId node) {
    return side.graph().expect(node) ? to_strength(side.forces().support()[index_of(node)]) : 0.0F;
}

SKULK_BOUNDARY float strength(const Commander& side, GroupId id) {
    return side.forces().contains(id) ? to_strength(side.forces()[id].strength) : 0.0F;
}

} // namespace skulk::detail::api
