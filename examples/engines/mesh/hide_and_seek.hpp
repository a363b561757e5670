#pragma once

#include "../claims.hpp"
#include "../round.hpp"
#include "crowd.hpp"
#include "islands.hpp"

#include <skulk/agents/hide_spot_learner.hpp>

#include <algorithm>
#include <cstdint>
#include <random>

namespace engines {

/// How one kind of seeker has done.
struct Tally {
    skulk::SearchStrategy strategy = skulk::SearchStrategy::smart;
    std::uint32_t rounds = 0;
    std::uint32_t found = 0;
    float seconds = 0.0F;
    float longest_stay = 0.0F;

    Outcome play(const Scene& scene, const MeshLevel& level, glm::vec3 start, glm::vec3 hider) {
        DetourSeeker seeker{scene, level, start};
        const Outcome outcome =
            play_round(level, {.strategy = strategy, .seed = rounds++}, seeker, hider, 1200.0F);
        found += outcome.found ? 1U : 0U;
        seconds += outcome.seconds;
        longest_stay = std::max(longest_stay, seeker.longest_stay());
        return outcome;
    }

    void state(Claims& claims, std::string_view pairing) const {
        claims.state(
            found == rounds && longest_stay < 10.0F,
            fmt::format("{}: {} of {} found, in {:.1f} s on average; longest stay {:.1f} s",
                        pairing, found, rounds, seconds / static_cast<float>(rounds),
                        longest_stay));
    }
};

/// Both seekers look for the same hiders, who stand anywhere on the navmesh that is out of sight.
inline void compare_seekers(Claims& claims, const Scene& scene, const MeshLevel& level,
                            const Island& island, std::uint32_t rounds) {
    std::mt19937 random{2};
    Tally smart;
    Tally classic{skulk::SearchStrategy::classic};
    for (std::uint32_t round = 0; round < rounds; ++round) {
        const glm::vec3 start = island.random_point(random);
        glm::vec3 hider = island.random_point(random);
        for (int tries = 0; tries < 100 && sees_hider(level.world(), start, hider); ++tries) {
            hider = island.random_point(random);
        }
        smart.play(scene, level, start, hider);
        classic.play(scene, level, start, hider);
    }
    smart.state(claims, "default seeker, random hider");
    classic.state(claims, "classic seeker, random hider");
    fmt::print("       the default seeker takes {:.2f} of the classic one's time\n",
               smart.seconds / classic.seconds);
}

inline void play_against_learner(Claims& claims, const Scene& scene, const MeshLevel& level,
                                 glm::vec3 start, std::uint32_t rounds) {
    skulk::HideSpotLearner learner{level, skulk::VisibilityClassifier{level}};
    Tally tally;
    for (std::uint32_t round = 0; round < rounds; ++round) {
        const glm::vec3 spot =
            learner.choose({.from = start, .seeker_start = start, .seeker_speed = seeker_speed})
                .value_or(start);
        const Outcome outcome = tally.play(scene, level, start, spot);
        learner.record({spot, start, outcome.seconds, outcome.found});
    }
    tally.state(claims, "default seeker, learning hider");
}

} // namespace engines
