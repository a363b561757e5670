#pragma once

#include "console/grid_cells.hpp"
#include "console/screen.hpp"
#include "console/shading.hpp"
#include "console/viewport.hpp"
#include "skirmish/layers.hpp"
#include "skirmish/sides.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <cstddef>
#include <optional>
#include <string>

namespace skirmish {

inline constexpr int roll_width = 34;

/// The ground, in one side's colours.
inline void draw_ground(console::Screen& screen, const console::Viewport& viewport,
                        const GridFight& fight, std::size_t side, Layer layer) {
    viewport.draw_tiles(screen, [&](console::Point tile) {
        if (const auto cell = console::obstacle_cell(fight.level().world().tile(tile.x, tile.y))) {
            return *cell;
        }
        const auto node = fight.level().nearest_node(skulk::GridWorld::centre(tile.x, tile.y));
        return node ? console::shade(screen, console::heat_colour,
                                     layer_value(fight.tactics(side), layer, *node))
                    : console::Cell{};
    });
}

/// One side's paths, and everyone's lines of fire.
inline void draw_plans(console::Screen& screen, const console::Viewport& viewport,
                       const GridFight& fight, std::size_t side) {
    for (const GridSquad& squad : fight.squads()) {
        if (!squad.is_in_fight()) {
            continue;
        }
        const auto mark = [&](glm::vec2 place, char glyph) {
            viewport.draw_marker(screen, console::tile_of(place),
                                 {glyph, {.ink = side_looks.at(squad.side).colour, .bold = true}});
        };
        if (squad.plan.fires()) {
            const glm::vec2 target = fight.squads()[*squad.plan.target].position;
            const float steps = glm::distance(squad.position, target);
            for (int step = 1; static_cast<float>(step) < steps; ++step) {
                mark(glm::mix(squad.position, target, static_cast<float>(step) / steps), '\'');
            }
        } else if (squad.side == side) {
            for (const glm::vec2 waypoint : squad.plan.waypoints) {
                mark(waypoint, is_panicked(squad.plan.morale) ? '!' : '~');
            }
        }
    }
}

inline console::Cell badge_of(const GridFight& fight, std::size_t index) {
    const GridSquad& squad = fight.squads()[index];
    return {glyph_of(index),
            {.ink = side_looks.at(squad.side).colour,
             .paper = console::Colour{0, 0, 0},
             .bold = true,
             .inverse = !is_panicked(squad.plan.morale)}};
}

inline void draw_squads(console::Screen& screen, const console::Viewport& viewport,
                        const GridFight& fight) {
    for (std::size_t index = 0; index < fight.squads().size(); ++index) {
        if (const GridSquad& squad = fight.squads()[index]; squad.is_in_fight()) {
            viewport.draw_marker(screen, console::tile_of(squad.position), badge_of(fight, index));
        }
    }
}

/// What a squad is doing and, if it panics, the two strengths that made it.
inline std::string describe(const Plan<glm::vec2>& plan) {
    const skulk::Odds& odds = plan.odds;
    const char* const doing = plan.action == skulk::Manoeuvre::cornered ? "cornered" : "PANIC";
    if (plan.morale == skulk::Morale::outgunned) {
        return fmt::format("{} threat {:.0f}:{:.0f}", doing, odds.threat, odds.support);
    }
    if (plan.morale == skulk::Morale::overwhelmed) {
        return fmt::format("{} army {:.0f}:{:.0f}", doing, odds.enemy_force, odds.allied_force);
    }
    return fmt::format("{} {}{}", name(plan.action), plan.target ? glyph_of(*plan.target) : ' ',
                       plan.morale == skulk::Morale::rallied ? " rallied" : "");
}

/// A line for each squad that is left, starting with one side's.
inline void draw_roll(console::Screen& screen, console::Point corner, int rows,
                      const GridFight& fight, std::size_t first_side) {
    const int bottom = corner.y + rows;
    for (std::size_t count = 0; count < fight.squads().size() && corner.y < bottom; ++count) {
        const std::size_t index = (first_side * army.size() + count) % fight.squads().size();
        if (const GridSquad& squad = fight.squads()[index]; squad.health > 0) {
            screen.put(corner, badge_of(fight, index));
            screen.print({corner.x + 1, corner.y++},
                         fmt::format("{:>3} {:<6} {}", squad.members(), squad.kind->name,
                                     describe(squad.plan)),
                         {.bold = is_panicked(squad.plan.morale)});
        }
    }
}

} // namespace skirmish
