#pragma once

#include <skulk/agents/detail/tactics/group_state.hpp>
#include <skulk/agents/detail/tactics/tactics_api.hpp>
#include <skulk/agents/detail/tactics/tactics_record.hpp>
#include <skulk/agents/group.hpp>
#include <skulk/core/slot_map.hpp>
#include <skulk/level/detail/path/path_filter.hpp>
#include <skulk/maps/detail/influence/influence.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The groups that one side has been told of, and the threat and support that they make.
class Forces {
public:
    Forces(const SharedGraph& graph, const TacticsSettings& settings)
        : m_settings{brought_into_range(settings)}, m_threat{Influence{graph, m_settings.maps}},
          m_support{Influence{graph, m_settings.maps}}, m_graph{graph} {}

    const Graph& graph() const { return *m_graph; }
    const SharedGraph& shared_graph() const { return m_graph; }
    const TacticsSettings& settings() const { return m_settings; }
    std::span<const Amount> threat() const { return m_threat.map.values(); }
    std::span<const Amount> support() const { return m_support.map.values(); }

    Status knows(GroupId id) const { return m_groups.knows(id); }
    std::uint32_t count() const { return m_groups.count(); }
    bool contains(GroupId id) const { return m_groups.contains(id); }
    const GroupState& operator[](GroupId id) const { return m_groups[id]; }

    template <std::invocable<GroupId, const GroupState&> Visit>
    void for_each(Allegiance role, Visit visit) const {
        m_groups.for_each([&](GroupId id, const GroupState& group) {
            if (group.fights_as(role)) {
                visit(id, group);
            }
        });
    }

    /// How far a group walks in the time that is looked ahead.
    double short_walk_of(const GroupState& group) const {
        return double{group.speed} * m_settings.lookahead_seconds;
    }

    Odds odds_at(NodeId node) const {
        return {to_strength(threat()[index_of(node)]), to_strength(support()[index_of(node)]),
                to_strength(m_threat.total), to_strength(m_support.total)};
    }

    /// The threat if those who could soon walk up to a node had a shot at it too. It is slow.
    float threat_without_cover(NodeId node) const {
        const Amount now = threat()[index_of(node)];
        return now == 0 ? 0.0F : to_strength((std::max)(now, 2 * m_threat.map.walked_to(node)));
    }

    Result<GroupId> add(const Group<Point>& told) {
        if (const Status room = m_groups.has_room(); !room) {
            return room.error();
        }
        const Result<Snap> place = admit(told);
        if (!place) {
            return place.error();
        }
        const GroupId id = m_groups.add([](GroupState& group) {
            group.volleys_seen = {};
            group.allegiance = Allegiance::neutral;
        });
        remember(id, Morale::steady, std::nullopt);
        assign(m_groups[id], told, *place);
        return id;
    }

    Status change(GroupId id, const Group<Point>& told) {
        const Result<Snap> place = contains(id) ? admit(told) : knows(id).error();
        if (!place) {
            return place.error();
        }
        assign(m_groups[id], told, *place);
        return {};
    }

    Status move(GroupId id, const Point& position) {
        const Result<Snap> place =
            contains(id) ? m_snapper.snap(*m_graph, "position", position) : knows(id).error();
        if (!place) {
            return place.error();
        }
        GroupState& group = m_groups[id];
        group.position = position;
        if (group.is_off_level != place->is_sealed || group.node != place->node ||
            has_lost_node(group)) {
            put(group, *place);
        }
        return {};
    }

    Status remove(GroupId id) {
        if (!contains(id)) {
            return knows(id);
        }
        withdraw(m_groups[id]);
        m_groups.remove(id);
        return {};
    }

    Status report_volley(GroupId id, std::size_t weapon) {
        if (!contains(id)) {
            return knows(id);
        }
        GroupState& group = m_groups[id];
        if (weapon >= group.weapons.size()) {
            return Error{ErrorCode::bad_value, "the group has no weapon type " +
                                                   std::to_string(weapon) +
                                                   "; give a place in its list, counting from 0"};
        }
        if (group.volleys_seen[weapon] < m_settings.ammunition_guess.volleys) {
            ++group.volleys_seen[weapon];
            put(group, {group.node, group.is_off_level || has_lost_node(group)});
        }
        return {};
    }

    void remember(GroupId id, Morale morale, std::optional<GroupId> target, Cost march = 0) {
        GroupState& group = m_groups[id];
        if (morale == Morale::fled) {
            withdraw(group);
        }
        group.morale = morale;
        group.target = target;
        group.march = march;
    }

    /// Finds new nodes for the groups whose own have been covered, or that have none.
    void step_off_covered_nodes() {
        for (GroupState& group : m_groups) {
            if (group.is_off_level || has_lost_node(group) || !m_graph->is_walkable(group.node)) {
                const bool is_adrift = group.is_off_level || has_lost_node(group);
                const std::optional<Snap> place =
                    is_adrift ? floor_at(group.position) : m_snapper.snap(*m_graph, group.position);
                put(group, place.value_or(Snap{group.node, is_adrift}));
            }
        }
    }

    void write(TacticsRecord& record) const {
        record.settings = m_settings;
        record.next_id = m_groups.next_id();
        m_groups.for_each([&](GroupId id, const GroupState& group) {
            record.groups.push_back({id, group.position,
                                     group.is_off_level || has_lost_node(group)
                                         ? group.position
                                         : m_graph->point(group.node),
                                     group.allegiance, group.speed, group.weapons, group.health,
                                     group.volleys_seen, group.morale, group.target,
                                     group.march * m_graph->config().cost_unit, group.abilities});
        });
    }

    /// For forces that have no groups yet.
    void read(const TacticsRecord& record) {
        for (const GroupRecord& saved : record.groups) {
            const std::optional<NodeId> node = node_at_place(*m_graph, saved.node_position);
            const std::optional<Snap> place = node ? Snap{*node} : floor_at(saved.position);
            m_groups.skip_to(saved.id);
            m_groups.add([&](GroupState& group) { group.volleys_seen = saved.volleys_seen; });
            remember(saved.id, saved.morale, saved.target, m_graph->to_cost(saved.march));
            assign(m_groups[saved.id], saved.as_told(),
                   place ? *place : Snap{stand_in_for(*m_graph, saved.position), true});
        }
        m_groups.skip_to(record.next_id);
    }

private:
    struct Camp {
        Influence map;
        Amount total = 0;
    };

    /// Whether the id of its node has gone to another place.
    bool has_lost_node(const GroupState& group) const {
        return m_graph->was_reused(group.node, group.placed_at);
    }

    Camp& camp_of(const GroupState& group) {
        return group.allegiance == Allegiance::enemy ? m_threat : m_support;
    }

    Result<Snap> admit(const Group<Point>& told) {
        const Status sound = inspect(told);
        return sound ? m_snapper.snap(*m_graph, "position", told.position) : sound.error();
    }

    /// Nothing unless the level has floor at the position itself.
    std::optional<Snap> floor_at(const Point& position) {
        return locate(*m_graph, position) ? m_snapper.snap(*m_graph, position) : std::nullopt;
    }

    /// A group that is sealed off takes no part.
    void put(GroupState& group, Snap place) {
        group.node = place.node;
        group.placed_at = m_graph->revision();
        group.is_off_level = place.is_sealed;
        place.is_sealed ? withdraw(group) : exert(group);
    }

    void assign(GroupState& group, const Group<Point>& told, Snap place) {
        if (told.allegiance != group.allegiance) {
            withdraw(group);
        }
        group.position = told.position;
        group.allegiance = told.allegiance;
        group.speed = told.speed;
        group.weapons.assign(told.weapons.begin(), told.weapons.end());
        group.health = told.health;
        group.abilities = told.abilities;
        put(group, place);
    }

    /// Takes away its strength, and all but its first `kept` sources.
    void withdraw(GroupState& group, std::size_t kept = 0) {
        for (; group.sources.size() > kept; group.sources.pop_back()) {
            camp_of(group).map.remove(group.sources.back());
        }
        camp_of(group).total -= group.strength;
        group.strength = 0;
        group.reach = 0.0F;
    }

    /// Half of a weapon type's strength lies on what it can hit now, and half on the ground that it
    /// could soon walk up to. So cover halves the threat, and a wall ends it.
    void exert(GroupState& group) {
        if (!group.fights_as(Allegiance::ally) && !group.fights_as(Allegiance::enemy)) {
            return;
        }
        Camp& camp = camp_of(group);
        std::size_t used = 0;
        const auto add_source = [&](float strength, double range, Falloff falloff, Spread spread) {
            const double most = greatest_range(*m_graph, spread);
            const Emitter emitter{group.node, strength, static_cast<float>((std::min)(range, most)),
                                  falloff,    spread,   group.abilities};
            if (used == group.sources.size()) {
                group.sources.reserve(2 * group.weapons.size());
                group.sources.push_back(camp.map.add(emitter));
            }
            camp.map.change(group.sources[used++], emitter);
        };
        const double walk = short_walk_of(group);
        Amount sum = 0;
        float strongest = 0.0F;
        float reach = 0.0F;
        for (std::size_t type = 0; type < group.weapons.size(); ++type) {
            const Weapon& weapon = group.weapons[type];
            const float strength =
                strength_of(weapon, m_settings.ammunition_guess, group.volleys_seen[type]);
            if (strength > 0.0F) {
                add_source(strength / 2.0F, weapon.reach, Falloff::none, Spread::line_of_fire);
                add_source(strength / 2.0F, weapon.reach + walk, Falloff::gentle, Spread::walking);
                sum += to_amount(strength);
                reach = strength > strongest ? weapon.reach : reach;
                strongest = (std::max)(strongest, strength);
            }
        }
        withdraw(group, used);
        group.strength = sum;
        group.reach = reach;
        camp.total += sum;
    }

    TacticsSettings m_settings;
    SlotMap<GroupId, GroupState, most_groups> m_groups{"group", GroupId{1}};
    Camp m_threat;
    Camp m_support;
    SharedGraph m_graph;
    Snapper m_snapper;
};

} // namespace skulk::detail
