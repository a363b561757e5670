#pragma once

#include <skulk/agents/detail/tactics/tactics_api.hpp>
#include <skulk/agents/group.hpp>
#include <skulk/core/slot_map.hpp>
#include <skulk/maps/detail/influence/influence.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skulk::detail {

inline constexpr std::uint32_t most_groups = 10'000;
inline constexpr std::uint32_t most_weapon_types = 16;

/// A group as its side has it.
struct GroupState {
    Point position{0.0};
    NodeId node{};
    Allegiance allegiance = Allegiance::neutral;
    float speed = 0.0F;
    std::vector<Weapon> weapons;
    std::optional<float> health;
    std::array<std::uint32_t, most_weapon_types> volleys_seen{};
    Morale morale = Morale::steady;
    std::optional<GroupId> target;
    /// How far it had to go to its target at its last order: 0 if it was attacking.
    Cost march = 0;

    // These follow from the above.
    Amount strength = 0;
    /// That of its strongest weapon type, which is what it closes to.
    float reach = 0.0F;
    std::vector<SourceId> sources;

    bool fights_as(Allegiance role) const { return allegiance == role && morale != Morale::fled; }

    Group<Point> as_told() const { return {position, allegiance, speed, weapons, health}; }

    void transfer(auto& archive) {
        archive(position, node, allegiance, speed, weapons, health);
        archive(volleys_seen, morale, target, march);
    }
};

inline Status inspect(Group<Point> group) {
    if (group.weapons.size() > most_weapon_types) {
        return Error{ErrorCode::over_limit, "the group has " +
                                                std::to_string(group.weapons.size()) +
                                                " weapon types; give at most 16"};
    }
    Ranges ranges;
    ranges.one_of("allegiance", group.allegiance, Allegiance::neutral);
    ranges.not_negative("speed", group.speed);
    if (group.health) {
        ranges.positive("health", *group.health);
    }
    for (Weapon weapon : group.weapons) {
        limit(ranges, weapon);
        float strength = strength_of(weapon);
        ranges.within("the strength of a weapon type", strength, 0.0F, greatest_strength);
    }
    return ranges.status();
}

/// The share of all the strength at a place that is the enemy's, from 0 to 1.
inline double risk_of(Amount threat, Amount support) {
    return threat == 0 ? 0.0 : static_cast<double>(threat) / static_cast<double>(threat + support);
}

/// The groups that one side has been told of, and the threat and support that they make.
class Forces {
public:
    Forces(const SharedGraph& graph, const TacticsSettings& settings)
        : m_settings{brought_into_range(settings)}, m_threat{Influence{graph, m_settings.maps}},
          m_support{Influence{graph, m_settings.maps}}, m_graph{graph} {}

    const Graph& graph() const { return *m_graph; }
    const TacticsSettings& settings() const { return m_settings; }
    std::span<const Amount> threat() const { return m_threat.map.values(); }
    std::span<const Amount> support() const { return m_support.map.values(); }

    Status knows(GroupId id) const { return m_groups.knows(id, "group"); }
    std::uint32_t count() const { return m_groups.count(); }
    bool contains(GroupId id) const { return m_groups.contains(id); }
    const GroupState& operator[](GroupId id) const { return m_groups[id]; }

    template <std::invocable<GroupId, const GroupState&> Visit>
    void for_each(Allegiance role, Visit visit) const {
        m_groups.for_each([&](GroupId id) {
            if (m_groups[id].fights_as(role)) {
                visit(id, m_groups[id]);
            }
        });
    }

    /// How far a group walks in the time that is looked ahead.
    double short_walk_of(const GroupState& troop) const {
        return double{troop.speed} * m_settings.lookahead_seconds;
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

    Result<GroupId> add(const Group<Point>& group) {
        if (const Status room = m_groups.has_room("group"); !room) {
            return room.error();
        }
        const Result<NodeId> node = admit(group);
        if (!node) {
            return node.error();
        }
        const GroupId id = m_groups.add();
        GroupState& troop = m_groups[id];
        troop.volleys_seen = {};
        remember(id, Morale::steady, std::nullopt);
        assign(troop, group, *node);
        return id;
    }

    Status change(GroupId id, const Group<Point>& group) {
        const Result<NodeId> node = contains(id) ? admit(group) : knows(id).error();
        if (!node) {
            return node.error();
        }
        assign(m_groups[id], group, *node);
        return {};
    }

    Status move(GroupId id, const Point& position) {
        const Result<NodeId> node =
            contains(id) ? node_under(*m_graph, position) : knows(id).error();
        if (!node) {
            return node.error();
        }
        GroupState& troop = m_groups[id];
        troop.position = position;
        if (troop.node != *node) {
            troop.node = *node;
            exert(troop);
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
        GroupState& troop = m_groups[id];
        if (weapon >= troop.weapons.size()) {
            return Error{ErrorCode::bad_value, "the group has no weapon type " +
                                                   std::to_string(weapon) +
                                                   "; give a place in its list, counting from 0"};
        }
        if (troop.volleys_seen[weapon] < m_settings.ammunition_guess.volleys) {
            ++troop.volleys_seen[weapon];
            exert(troop);
        }
        return {};
    }

    void remember(GroupId id, Morale morale, std::optional<GroupId> target, Cost march = 0) {
        GroupState& troop = m_groups[id];
        if (morale == Morale::fled) {
            withdraw(troop);
        }
        troop.morale = morale;
        troop.target = target;
        troop.march = march;
    }

    /// Finds new nodes for the groups whose own have been covered.
    void step_off_covered_nodes() {
        m_groups.for_each([&](GroupId id) {
            GroupState& troop = m_groups[id];
            if (!m_graph->is_walkable(troop.node)) {
                troop.node = locate(*m_graph, troop.position).value_or(troop.node);
                exert(troop);
            }
        });
    }

    void transfer(auto& archive) {
        archive(m_settings, m_groups);
        if (!archive.is_reading() || !archive.require_valid(m_settings)) {
            return;
        }
        m_threat = Camp{Influence{m_graph, m_settings.maps}};
        m_support = Camp{Influence{m_graph, m_settings.maps}};
        m_groups.for_each([&](GroupId id) {
            GroupState& troop = m_groups[id];
            if (archive.require(inspect(troop.as_told()) && troop.morale <= Morale::fled)) {
                exert(troop);
            }
        });
    }

private:
    struct Camp {
        Influence map;
        Amount total = 0;
    };

    Camp& camp_of(const GroupState& troop) {
        return troop.allegiance == Allegiance::enemy ? m_threat : m_support;
    }

    Result<NodeId> admit(const Group<Point>& group) const {
        const Status sound = inspect(group);
        return sound ? node_under(*m_graph, group.position) : sound.error();
    }

    void assign(GroupState& troop, const Group<Point>& group, NodeId node) {
        if (group.allegiance != troop.allegiance) {
            withdraw(troop);
        }
        troop.position = group.position;
        troop.node = node;
        troop.allegiance = group.allegiance;
        troop.speed = group.speed;
        troop.weapons.assign(group.weapons.begin(), group.weapons.end());
        troop.health = group.health;
        exert(troop);
    }

    /// Takes away its strength, and all but its first `kept` sources.
    void withdraw(GroupState& troop, std::size_t kept = 0) {
        for (; troop.sources.size() > kept; troop.sources.pop_back()) {
            camp_of(troop).map.remove(troop.sources.back());
        }
        camp_of(troop).total -= troop.strength;
        troop.strength = 0;
    }

    /// Half of a weapon type's strength lies on what it can hit now, and half on the ground that it
    /// could soon walk up to. So cover halves the threat, and a wall ends it.
    void exert(GroupState& troop) {
        if (!troop.fights_as(Allegiance::ally) && !troop.fights_as(Allegiance::enemy)) {
            return;
        }
        Camp& camp = camp_of(troop);
        std::size_t used = 0;
        const auto add_source = [&](float strength, double range, Falloff falloff, Spread spread) {
            const double most = greatest_range(*m_graph, spread);
            const Emitter emitter{troop.node, strength, static_cast<float>((std::min)(range, most)),
                                  falloff, spread};
            if (used == troop.sources.size()) {
                troop.sources.push_back(camp.map.add(emitter));
            }
            camp.map.change(troop.sources[used++], emitter);
        };
        const double walk = short_walk_of(troop);
        Amount sum = 0;
        float strongest = 0.0F;
        for (std::size_t type = 0; type < troop.weapons.size(); ++type) {
            const Weapon& weapon = troop.weapons[type];
            const float strength =
                strength_of(weapon, m_settings.ammunition_guess, troop.volleys_seen[type]);
            if (strength > 0.0F) {
                add_source(strength / 2.0F, weapon.reach, Falloff::none, Spread::line_of_fire);
                add_source(strength / 2.0F, weapon.reach + walk, Falloff::gentle, Spread::walking);
                sum += to_amount(strength);
                troop.reach = strength > strongest ? weapon.reach : troop.reach;
                strongest = (std::max)(strongest, strength);
            }
        }
        withdraw(troop, used);
        troop.strength = sum;
        camp.total += sum;
    }

    TacticsSettings m_settings;
    SlotMap<GroupId, GroupState, most_groups> m_groups;
    Camp m_threat;
    Camp m_support;
    SharedGraph m_graph;
};

} // namespace skulk::detail
