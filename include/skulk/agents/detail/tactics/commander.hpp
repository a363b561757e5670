#pragma once

#include <skulk/agents/detail/spots/shortlist.hpp>
#include <skulk/agents/detail/spots/spot_query.hpp>
#include <skulk/agents/detail/tactics/escape.hpp>
#include <skulk/agents/detail/tactics/exits.hpp>
#include <skulk/agents/detail/tactics/forces.hpp>
#include <skulk/agents/detail/tactics/group_paths.hpp>
#include <skulk/agents/detail/tactics/massing.hpp>
#include <skulk/agents/detail/tactics/tactics_record.hpp>
#include <skulk/agents/detail/tactics/targeting.hpp>
#include <skulk/level/detail/graph/stride.hpp>
#include <skulk/level/detail/path/straightener.hpp>
#include <skulk/level/detail/save/node_match.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Gives one side's orders. Its state is the forces and the exits; the rest is scratch space.
class Commander {
public:
    using Record = TacticsRecord;

    Commander(const SharedGraph& graph, const TacticsSettings& settings)
        : m_forces{graph, settings}, m_paths{*graph}, m_spots{graph} {
        make_room();
    }

    const Graph& graph() const { return m_forces.graph(); }
    Forces& forces() { return m_forces; }
    const Forces& forces() const { return m_forces; }
    Exits& exits() { return m_exits; }

    std::span<const Candidate> leaders(std::size_t count) {
        return leaders_of(m_candidates, count, m_leaders);
    }

    Result<GroupOrder<Point>> decide(GroupId id, bool must_flee) {
        if (const Status ready = begin(id); !ready) {
            return ready.error();
        }
        const GroupState& group = m_forces[id];
        GroupOrder<Point> order = with_morale(group);
        const bool runs = must_flee || is_panicked(order.morale);
        m_exits.follow(graph());
        const bool leaves = (runs || is_panicked(group.morale)) && m_exits.contains(group.node);
        if (leaves || order.morale == Morale::fled) {
            order.morale = Morale::fled;
            order.action = Manoeuvre::fled;
        } else if (runs) {
            run(group, order);
        } else if (group.strength > 0) {
            fight(id, order);
        }
        const bool advances = order.action == Manoeuvre::advance;
        const double march =
            graph().to_length(cost_along(graph(), m_path, group.abilities)) + group.reach;
        m_forces.remember(id, order.morale, order.target, advances ? graph().to_cost(march) : 0);
        if (advances && is_ahead_of_friends(m_forces, group)) {
            order.action = Manoeuvre::wait;
            m_path.clear();
        }
        return finished(group, order);
    }

    Result<GroupOrder<Point>> send(GroupId id, const Point& goal) {
        const Result<Snap> place = m_snapper.snap(graph(), "position", goal);
        if (const Status ready = place ? begin(id) : place.error(); !ready) {
            return ready.error();
        }
        const GroupState& group = m_forces[id];
        GroupOrder<Point> order{.action = Manoeuvre::hold,
                                .morale = group.morale,
                                .odds = m_forces.odds_at(group.node)};
        const bool may_go = group.speed > 0.0F || place->node == group.node;
        const auto path =
            may_go ? m_paths.find(m_forces, {place->node}) : std::span<const NodeId>{};
        const bool has_way = !path.empty();
        m_candidates.push_back(
            {place->node, 0.0F, has_way ? Rejection::none : Rejection::unreachable});
        m_forces.remember(id, group.morale, std::nullopt);
        if (group.morale == Morale::fled) {
            order.action = Manoeuvre::fled;
        } else if (take_path(path)) {
            order.action = Manoeuvre::advance;
        }
        return finished(group, order);
    }

    Record record() const {
        Record record;
        m_forces.write(record);
        record.exits = m_exits.named();
        record.exits_at_border = m_exits.has_border();
        return record;
    }

    Commander restored(const Record& record, const NodeMatch& /*match*/) const {
        Commander side{m_forces.shared_graph(), record.settings};
        side.m_forces.read(record);
        side.m_exits = Exits{record.exits, record.exits_at_border};
        return side;
    }

private:
    Status begin(GroupId id) {
        if (!m_forces.contains(id)) {
            return m_forces.knows(id);
        }
        if (m_forces[id].allegiance != Allegiance::ally) {
            return Error{ErrorCode::bad_value, "the group is no ally of this side; ask the "
                                               "Tactics of its own side for its orders"};
        }
        m_forces.step_off_covered_nodes();
        if (m_forces[id].is_off_level) {
            return graph().frame().off_level("the group at", m_forces[id].position);
        }
        m_paths.begin(m_forces, m_forces[id]);
        m_path.clear();
        m_candidates.clear();
        make_room();
        return {};
    }

    /// For every kind of order at once, so that the first panic of a long fight does not allocate.
    void make_room() {
        m_targeting.make_room(graph(), m_forces.count());
        m_escape.make_room(graph(), m_forces.count());
        m_spots.make_room();
        m_path.reserve(graph().node_count());
        m_candidates.reserve((std::max)(graph().node_count(), m_forces.count()));
    }

    GroupOrder<Point> with_morale(const GroupState& group) const {
        const MoraleSettings& settings = m_forces.settings().morale;
        Odds odds = m_forces.odds_at(group.node);
        // Cover alone calms nobody, or a group that is pursued would rally at every corner.
        if (is_panicked(group.morale) && !is_panicked(next_morale(group.morale, odds, settings))) {
            odds.threat = m_forces.threat_without_cover(group.node);
        }
        return {.morale = next_morale(group.morale, odds, settings), .odds = odds};
    }

    void run(const GroupState& group, GroupOrder<Point>& order) {
        order.action = m_escape.plan(m_forces, group, m_exits, m_paths, m_path, m_candidates);
        if (order.action == Manoeuvre::cornered && group.strength > 0) {
            order.target = m_targeting.choose(m_forces, group, false, m_paths);
        }
    }

    void fight(GroupId id, GroupOrder<Point>& order) {
        const GroupState& group = m_forces[id];
        const bool may_walk = group.speed > 0.0F;
        order.target = m_targeting.choose(m_forces, group, may_walk, m_paths);
        m_targeting.explain(m_forces, m_candidates);
        if (order.target) {
            m_path.assign(m_targeting.path().begin(), m_targeting.path().end());
            order.action = m_path.empty() ? Manoeuvre::attack : Manoeuvre::advance;
        } else if (!m_candidates.empty()) {
            const bool moves = may_walk && (join_friends(id) || fall_back(group));
            order.action = moves ? Manoeuvre::regroup : Manoeuvre::hold;
        }
    }

    /// False if it leads nowhere.
    bool take_path(std::span<const NodeId> path) {
        if (path.size() > 1) {
            m_path.assign(path.begin(), path.end());
        }
        return !m_path.empty();
    }

    bool join_friends(GroupId id) {
        const GroupState& host = m_forces[best_supported(m_forces, id)];
        const auto sees_host = [&](NodeId node) { return graph().sees(node, host.node); };
        const double close =
            (std::max)(1.5 * graph().spacing(), m_forces.short_walk_of(host) / 3.0);
        return take_path(m_paths.find(m_forces, {host.node, host.position, close, sees_host}));
    }

    /// Gives ground while the threat is greater than the support.
    bool fall_back(const GroupState& group) {
        const auto threat = m_forces.threat();
        if (threat[index_of(group.node)] <= m_forces.support()[index_of(group.node)]) {
            return false;
        }
        m_spots.begin(group.node, graph().to_cost(m_forces.short_walk_of(group)));
        m_spots.prefer(-1.0F, [&](NodeId node) { return threat[index_of(node)]; });
        const std::optional<NodeId> spot = m_spots.choose(1, 0, [](NodeId) { return true; });
        return spot && take_path(m_paths.find(m_forces, {*spot}));
    }

    GroupOrder<Point> finished(const GroupState& group, GroupOrder<Point> order) const {
        order.path = m_path;
        order.walk_to = order.corner = group.position;
        if (m_path.empty()) {
            return order;
        }
        const std::span<const NodeId> run = up_to_gate(graph(), m_path, group.abilities);
        order.free_steps = static_cast<std::uint32_t>(run.size() - 1);
        if (run.size() == 1 && m_path.size() > 1) {
            pass_gate(group, order);
        } else {
            order.walk_to = next_point(group, order.target);
            order.corner = first_corner(group, run).value_or(order.walk_to);
        }
        return order;
    }

    /// For a group whose first step is through a shut door, or along a game's link.
    void pass_gate(const GroupState& group, GroupOrder<Point>& order) const {
        const Gate& gate = *gate_between(graph(), m_path[0], m_path[1], group.abilities);
        order.door = gate.door;
        order.link = gate.link;
        order.walk_to = order.corner = graph().point(gate.door ? gate.from : gate.to);
    }

    std::optional<Point> first_corner(const GroupState& group, std::span<const NodeId> run) const {
        constexpr std::size_t look_ahead = 64;
        const PathFilter filter = m_paths.filter(m_forces);
        const Straightener straightener{graph(), filter};
        std::size_t last = straightener.next_corner(run.first((std::min)(run.size(), look_ahead)));
        // A group that is beside its node may not get as far.
        for (; last > 1; last /= 2) {
            const NodeLocation corner{graph().point(run[last]), run[last]};
            if (straightener.may_cut({group.position, group.node}, run.first(last + 1), corner)) {
                return corner.point;
            }
        }
        return std::nullopt;
    }

    Point next_point(const GroupState& group, std::optional<GroupId> target) const {
        const Frame& frame = graph().frame();
        const Point& here = graph().point(group.node);
        const bool is_on_node = frame.is_same_place(group.position, here);
        if (m_path.size() == 1) {
            // A reach shorter than the spacing needs a last step that is off the nodes.
            const GroupState& enemy = m_forces[*target];
            const bool closes = enemy.node == group.node &&
                                (is_on_node || can_walk(group.position, enemy.position));
            return closes ? enemy.position : here;
        }
        const Point& next = graph().point(m_path[1]);
        const bool goes_on =
            is_on_node || graph().config().has_waypoints() || can_walk(group.position, next);
        return goes_on ? next : here;
    }

    bool can_walk(const Point& from, const Point& to) const {
        return arrives(std::as_const(graph().world()), graph().frame(), from, to);
    }

    Forces m_forces;
    Exits m_exits;

    GroupPaths m_paths;
    Targeting m_targeting;
    Escape m_escape;
    Snapper m_snapper;
    SpotQuery m_spots;
    std::vector<NodeId> m_path;
    std::vector<Candidate> m_candidates;
    Shortlist m_leaders{most_candidates};
};

} // namespace skulk::detail
