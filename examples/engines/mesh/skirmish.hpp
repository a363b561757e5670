#pragma once

#include "../claims.hpp"
#include "crowd.hpp"
#include "skirmish/fight.hpp"

#include <cstddef>
#include <cstdint>

namespace engines {

/// Gives Detour one second, which is a turn, to take a squad towards its goal.
inline glm::vec3 march(Crowd& crowd, const skirmish::Squad<glm::vec3>& squad) {
    const int character = crowd.add(squad.position, squad.speed);
    crowd.send(character, squad.plan.waypoints.back());
    for (int frame = 0; frame < 30; ++frame) {
        crowd.advance(frame_seconds);
    }
    const glm::vec3 end = crowd.position(character);
    crowd.remove(character);
    return end;
}

inline void fight_skirmishes(Claims& claims, const Scene& scene, const MeshLevel& level,
                             std::uint32_t battles) {
    Crowd crowd{scene, 1};
    std::uint32_t decided = 0;
    int turns = 0;
    for (std::uint32_t seed = 0; seed < battles; ++seed) {
        skirmish::Fight<BulletDetourWorld> fight{level, skirmish::choose_camps(level, 2, seed),
                                                 seed};
        while (!fight.is_over()) {
            fight.play_turn([&](std::size_t squad) { return fight.advice_for(squad); },
                            [&](const auto& squad) { return march(crowd, squad); });
        }
        decided += fight.winner() ? 1U : 0U;
        turns += fight.turn();
    }
    claims.state(decided > 0, fmt::format("{} of {} skirmishes have a winner; they last {} turns",
                                          decided, battles, turns / static_cast<int>(battles)));
}

} // namespace engines
