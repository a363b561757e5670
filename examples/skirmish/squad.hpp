#pragma once

#include "skirmish/army.hpp"

#include <skulk/agents/group.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skirmish {

/// What a squad does with its turn: it fires or it walks.
template <class Position>
struct Plan {
    skulk::Manoeuvre action = skulk::Manoeuvre::idle;
    /// A place in the fight's list of squads.
    std::optional<std::size_t> target = std::nullopt;
    /// Straight walks lead from each to the next.
    std::vector<Position> waypoints = {};
    skulk::Morale morale = skulk::Morale::steady;
    skulk::Odds odds = {};

    bool fires() const {
        return target &&
               (action == skulk::Manoeuvre::attack || action == skulk::Manoeuvre::cornered);
    }
};

template <class Position>
struct Squad {
    Squad(const Kind& of_kind, std::size_t of_side, Position start, float spacing)
        : kind{&of_kind}, side{of_side}, position{start}, speed{of_kind.speed * spacing},
          health{static_cast<int>(of_kind.members) * of_kind.health_each},
          weapons{of_kind.weapons} {
        for (skulk::Weapon& weapon : weapons) {
            weapon.count = kind->members;
            weapon.reach *= spacing;
            if (weapon.ammunition != skulk::unlimited_ammunition) {
                *weapon.ammunition *= kind->members;
            }
        }
    }

    std::uint32_t members() const {
        return static_cast<std::uint32_t>((health + kind->health_each - 1) / kind->health_each);
    }

    const skulk::Weapon& best_weapon() const {
        return strength_of(weapons[1]) > strength_of(weapons[0]) ? weapons[1] : weapons[0];
    }

    /// How far it goes in a turn. Panic lends it wings.
    float pace() const { return is_panicked(plan.morale) ? 2.0F * speed : speed; }

    bool has_fled() const { return plan.action == skulk::Manoeuvre::fled; }
    bool is_in_fight() const { return health > 0 && !has_fled(); }

    void suffer(int damage) {
        health = std::max(health - damage, 0);
        for (skulk::Weapon& weapon : weapons) {
            weapon.count = members();
        }
    }

    const Kind* kind;
    std::size_t side;
    Position position;
    float speed;
    int health;
    std::array<skulk::Weapon, 2> weapons;
    /// What it did last.
    Plan<Position> plan;
    /// What each side calls it.
    std::vector<skulk::GroupId> ids;
};

} // namespace skirmish
