#pragma once

// The rules of the fight, on any world. skulk only gives the orders.

#include "skirmish/army.hpp"
#include "skirmish/squad.hpp"

#include <skulk/agents/spot_picker.hpp>
#include <skulk/agents/tactics.hpp>
#include <skulk/core/random.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skirmish {

/// A camp for each side, as far from the others as a march of 60 spacings allows.
template <skulk::GameWorld World>
std::vector<typename World::Position> choose_camps(const skulk::Level<World>& level,
                                                   std::size_t sides, std::uint64_t seed) {
    skulk::detail::Random random{seed};
    skulk::SpotPicker picker{level};
    std::vector camps{level.position(skulk::NodeId{random.below(level.node_count())})};
    const auto gap_to_camps = [&](skulk::NodeId node) {
        double gap = std::numeric_limits<double>::max();
        for (const auto& camp : camps) {
            gap = std::min<double>(gap, glm::distance(camp, level.position(node)));
        }
        return gap;
    };
    for (std::size_t side = 0; side < sides; ++side) {
        picker.around(camps.front(), 60.0F * level.spacing()).prefer(1.0F, gap_to_camps);
        const auto node =
            picker.one_of_best(std::clamp(level.node_count() / 20, 1U, 100U), random.next());
        const auto camp = node ? level.position(*node) : camps.front();
        // The random place was only there to be far from.
        camps.resize(side);
        camps.push_back(camp);
    }
    return camps;
}

/// Where a walk of `distance` along some waypoints ends.
template <class Position>
Position walk_along(Position from, std::span<const Position> waypoints, float distance) {
    auto left = static_cast<typename Position::value_type>(distance);
    for (const Position& next : waypoints) {
        const auto step = glm::distance(from, next);
        if (step > left) {
            return from + (next - from) * (left / step);
        }
        left -= step;
        from = next;
    }
    return from;
}

/// Sides that are all enemies, each with the same army. In a turn every squad, in random order,
/// walks or fires. Everyone knows where everyone is, but not what ammunition the enemy has.
template <skulk::GameWorld World>
class Fight {
public:
    using Position = typename World::Position;
    using Tactics = skulk::Tactics<World>;

    static constexpr int most_turns = 600;

    /// One side for each camp.
    Fight(const skulk::Level<World>& level, std::span<const Position> camps, std::uint64_t seed,
          const skulk::TacticsSettings& settings = {})
        : m_level{level}, m_sides(camps.size(), Tactics{level, settings}), m_random{seed} {
        for (std::size_t side = 0; side < camps.size(); ++side) {
            m_sides[side].exit_at_border();
            deploy(side, camps[side]);
        }
    }

    const skulk::Level<World>& level() const { return m_level; }
    std::span<const Squad<Position>> squads() const { return m_squads; }
    std::size_t side_count() const { return m_sides.size(); }
    const Tactics& tactics(std::size_t side) const { return m_sides[side]; }
    int turn() const { return m_turn; }

    /// The only side that is still on the field.
    std::optional<std::size_t> winner() const {
        std::optional<std::size_t> side;
        for (const Squad<Position>& squad : m_squads) {
            if (squad.is_in_fight() &&
                std::exchange(side, squad.side).value_or(squad.side) != squad.side) {
                return std::nullopt;
            }
        }
        return side;
    }

    /// With no winner, it is a draw.
    bool is_over() const { return winner() || m_turn >= most_turns; }

    /// What skulk would have a squad do.
    Plan<Position> advice_for(std::size_t index) {
        const Squad<Position>& squad = m_squads[index];
        return plan_of(squad, m_sides[squad.side].decide(squad.ids[squad.side]));
    }

    /// skulk's path to a goal that someone else chose.
    Plan<Position> march(std::size_t index, Position goal) {
        const Squad<Position>& squad = m_squads[index];
        return plan_of(squad, m_sides[squad.side].route(squad.ids[squad.side], goal));
    }

    bool can_hit(Position from, const skulk::Weapon& weapon, const Squad<Position>& target) const {
        return glm::distance(from, target.position) <= weapon.reach &&
               (from == target.position || m_level.world().line_of_sight(from, target.position));
    }

    /// `plan_for(index)` gives a squad's plan, and `walk(squad)` says where following it ends.
    template <std::invocable<std::size_t> Planner, std::invocable<const Squad<Position>&> Walker>
    void play_turn(Planner plan_for, Walker walk) {
        ++m_turn;
        for (const std::size_t index : shuffled_squads()) {
            if (m_squads[index].is_in_fight()) {
                m_squads[index].plan = plan_for(index);
                act(m_squads[index], walk);
            }
        }
    }

    template <std::invocable<std::size_t> Planner>
    void play_turn(Planner plan_for) {
        play_turn(plan_for, [](const Squad<Position>& squad) {
            return walk_along<Position>(squad.position, squad.plan.waypoints, squad.pace());
        });
    }

    void play_turn() {
        play_turn([&](std::size_t index) { return advice_for(index); });
    }

private:
    void deploy(std::size_t side, Position camp) {
        const float spacing = m_level.spacing();
        skulk::SpotPicker picker{m_level};
        picker.around(camp, 12.0F * spacing);
        for (const Kind* kind : army) {
            const std::optional<skulk::NodeId> spot = picker.one_of_best(8, m_random.next());
            Squad<Position> squad{*kind, side, spot ? m_level.position(*spot) : camp, spacing};
            picker.not_taken(squad.position, 1.5F * spacing);
            for (std::size_t observer = 0; observer < m_sides.size(); ++observer) {
                auto weapons = squad.weapons;
                const auto id = m_sides[observer].add(as_seen_by(observer, squad, weapons));
                squad.ids.push_back(id ? *id : skulk::GroupId{});
            }
            m_squads.push_back(std::move(squad));
        }
    }

    /// `weapons` is a copy of the squad's, for the group to refer to.
    static skulk::Group<Position> as_seen_by(std::size_t observer, const Squad<Position>& squad,
                                             std::span<skulk::Weapon> weapons) {
        const bool is_own = observer == squad.side;
        for (skulk::Weapon& weapon : weapons) {
            if (!is_own && weapon.ammunition != skulk::unlimited_ammunition) {
                weapon.ammunition = skulk::unknown_ammunition;
            }
        }
        return {.position = squad.position,
                .allegiance = is_own ? skulk::Allegiance::ally : skulk::Allegiance::enemy,
                .speed = squad.pace(),
                .weapons = weapons,
                .health = static_cast<float>(squad.health)};
    }

    void tell_all_of(const Squad<Position>& squad) {
        for (std::size_t observer = 0; observer < m_sides.size(); ++observer) {
            auto weapons = squad.weapons;
            if (squad.is_in_fight()) {
                m_sides[observer].change(squad.ids[observer], as_seen_by(observer, squad, weapons));
            } else {
                m_sides[observer].remove(squad.ids[observer]);
            }
        }
    }

    Plan<Position> plan_of(const Squad<Position>& squad,
                           const skulk::Result<typename Tactics::Order>& order) const {
        if (!order) {
            return {.morale = squad.plan.morale};
        }
        Plan<Position> plan{.action = order->action, .morale = order->morale, .odds = order->odds};
        for (std::size_t index = 0; index < m_squads.size(); ++index) {
            if (m_squads[index].ids[squad.side] == order->target) {
                plan.target = index;
            }
        }
        if (!order->path.empty()) {
            plan.waypoints.push_back(order->walk_to);
            for (const skulk::NodeId node : order->path.subspan(1)) {
                plan.waypoints.push_back(m_level.position(node));
            }
        }
        return plan;
    }

    std::vector<std::size_t> shuffled_squads() {
        std::vector<std::size_t> order(m_squads.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        for (auto count = static_cast<std::uint32_t>(order.size()); count > 1; --count) {
            std::swap(order[count - 1], order[m_random.below(count)]);
        }
        return order;
    }

    template <class Walker>
    void act(Squad<Position>& squad, Walker& walk) {
        const Plan<Position>& plan = squad.plan;
        if (plan.fires()) {
            fire(squad, m_squads[*plan.target]);
        } else if (!plan.waypoints.empty()) {
            squad.position = walk(std::as_const(squad));
        }
        tell_all_of(squad);
    }

    void fire(Squad<Position>& squad, Squad<Position>& target) {
        for (std::size_t type = 0; type < squad.weapons.size(); ++type) {
            skulk::Weapon& weapon = squad.weapons.at(type);
            const std::uint32_t shots = std::min(weapon.count, weapon.ammunition.value_or(0));
            if (shots == 0 || !can_hit(squad.position, weapon, target)) {
                continue;
            }
            if (weapon.ammunition != skulk::unlimited_ammunition) {
                *weapon.ammunition -= shots;
            }
            for (std::uint32_t shot = 0; shot < shots; ++shot) {
                target.suffer(roll_damage(weapon));
            }
            for (std::size_t observer = 0; observer < m_sides.size(); ++observer) {
                m_sides[observer].report_volley(squad.ids[observer], type);
            }
        }
        tell_all_of(target);
    }

    int roll_damage(const skulk::Weapon& weapon) {
        if (m_random.fraction() >= weapon.hit_chance) {
            return 0;
        }
        const auto spread = static_cast<std::uint32_t>(weapon.most_damage - weapon.least_damage);
        return static_cast<int>(weapon.least_damage) + static_cast<int>(m_random.below(spread + 1));
    }

    skulk::Level<World> m_level;
    std::vector<Tactics> m_sides;
    std::vector<Squad<Position>> m_squads;
    skulk::detail::Random m_random;
    int m_turn = 0;
};

} // namespace skirmish
