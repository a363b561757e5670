#pragma once

#include "hide_and_seek/match.hpp"
#include "hide_and_seek/memory.hpp"
#include "hide_and_seek/options.hpp"
#include "hide_and_seek/picture.hpp"
#include "hide_and_seek/stealth.hpp"

namespace hide_and_seek {

/// What one run of the program keeps, whichever modes are played in it.
struct Sitting {
    Options options;
    Arena arena;
    /// The AI's.
    Learner learner = make_learner(arena, options.temper);

    /// Calls `play(game)` with a new game of the present mode. Without a player, an AI stands in.
    template <class Play>
    auto with_game(bool has_player, Play play) {
        if (options.mode == Mode::stealth) {
            Stealth game{arena, learner, {options.temper, options.seconds_limit, has_player}};
            return play(game);
        }
        Match game{arena,
                   learner,
                   {.temper = options.temper,
                    .seconds_limit = options.seconds_limit,
                    .is_rival_human = has_player && options.mode != Mode::watch,
                    .rival_hides_first = options.mode != Mode::seeker}};
        return play(game);
    }

    skulk::Status save_memory() const { return remember(options.memory, learner); }

    skulk::Status save_picture(const Scene& scene) const {
        const std::string& path = options.common.picture;
        return path.empty() ? skulk::Status{}
                            : console::write_picture(path, picture_of(scene, options.layer));
    }
};

} // namespace hide_and_seek
