#pragma once

#include "skirmish/fight.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace skirmish {

/// A person's standing orders to one side. A squad fires at will unless it is on the march,
/// and stops listening when it panics.
template <skulk::GameWorld World>
class Player {
public:
    using Position = typename World::Position;

    struct Command {
        std::optional<Position> march_to = std::nullopt;
        std::optional<std::size_t> attack = std::nullopt;
        bool is_left_to_skulk = false;
    };

    explicit Player(std::size_t side) : m_side{side} {}

    std::size_t side() const { return m_side; }

    /// `place` is in the army; with none, all of it is meant.
    void command(std::optional<std::size_t> place, const Command& command) {
        if (place) {
            m_commands.at(*place) = command;
        } else {
            m_commands.fill(command);
        }
    }

    /// For any squad: the other sides' are skulk's.
    Plan<Position> plan_for(Fight<World>& fight, std::size_t index) const {
        const Squad<Position>& squad = fight.squads()[index];
        const Command& command = m_commands.at(index % army.size());
        Plan<Position> plan = fight.advice_for(index);
        if (squad.side != m_side || command.is_left_to_skulk || is_panicked(plan.morale) ||
            plan.action == skulk::Manoeuvre::fled) {
            return plan;
        }
        if (command.attack && fight.squads()[*command.attack].is_in_fight()) {
            const Squad<Position>& target = fight.squads()[*command.attack];
            if (fight.can_hit(squad.position, squad.best_weapon(), target)) {
                return {skulk::Manoeuvre::attack, command.attack, {}, plan.morale, plan.odds};
            }
            Plan<Position> charge = fight.march(index, target.position);
            charge.target = command.attack;
            return plan.fires() ? plan : charge;
        }
        const Plan<Position> march = fight.march(index, command.march_to.value_or(squad.position));
        return march.waypoints.empty() && plan.fires() ? plan : march;
    }

private:
    std::size_t m_side;
    std::array<Command, army.size()> m_commands{};
};

} // namespace skirmish
