#pragma once

#include "console/screen.hpp"
#include "skirmish/fight.hpp"

#include <skulk/world/grid_world.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace skirmish {

using GridFight = Fight<skulk::GridWorld>;
using GridSquad = Squad<glm::vec2>;

/// Its squads are lettered from `first_glyph`, so sides differ without colour too.
struct SideLook {
    std::string_view name;
    char first_glyph = ' ';
    console::Colour colour;
};

inline constexpr std::array<SideLook, 4> side_looks{{{"blue", '1', {95, 215, 255}},
                                                     {"orange", 'A', {255, 135, 0}},
                                                     {"white", 'a', {255, 255, 255}},
                                                     {"pink", 'S', {255, 135, 215}}}};

inline char glyph_of(std::size_t squad) {
    return static_cast<char>(side_looks.at(squad / army.size()).first_glyph +
                             static_cast<char>(squad % army.size()));
}

/// Armies break sooner than by default, so that most battles end in a rout.
inline constexpr skulk::TacticsSettings nerves{.morale = {.overwhelming_ratio = 2.0F}};

/// A seed plays the same battles on screen as it does headless.
inline GridFight start_battle(const skulk::Level<skulk::GridWorld>& level, std::size_t sides,
                              std::uint64_t seed, int round) {
    seed = skulk::detail::mix(seed, static_cast<std::uint64_t>(round));
    return {level, choose_camps(level, sides, seed), seed, nerves};
}

inline std::string_view winner_of(const GridFight& fight) {
    return fight.winner() ? side_looks.at(*fight.winner()).name : "nobody";
}

/// How many of a side's fighters are where.
struct Muster {
    Muster(const GridFight& fight, std::size_t side) {
        for (const GridSquad& squad : fight.squads().subspan(side * army.size(), army.size())) {
            (squad.has_fled() ? fled : standing) += squad.members();
            fallen += squad.kind->members - squad.members();
        }
    }

    std::uint32_t standing = 0;
    std::uint32_t fled = 0;
    std::uint32_t fallen = 0;
};

} // namespace skirmish
