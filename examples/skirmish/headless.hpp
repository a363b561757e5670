#pragma once

#include "console/flags.hpp"
#include "console/grid_level.hpp"
#include "skirmish/sides.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cstddef>

namespace skirmish {

inline void print_heading(std::size_t sides) {
    fmt::print("Each side's fighters: standing / fled / fallen\n\nround  winner  turns");
    for (std::size_t side = 0; side < sides; ++side) {
        fmt::print("  {:>12}", side_looks.at(side).name);
    }
    fmt::print("\n");
}

inline void print_row(int round, const GridFight& fight) {
    fmt::print("{:>5}  {:<6}  {:>5}", round, winner_of(fight), fight.turn());
    for (std::size_t side = 0; side < fight.side_count(); ++side) {
        const Muster muster{fight, side};
        fmt::print("  {:>2} / {:>2} / {:>2}", muster.standing, muster.fled, muster.fallen);
    }
    fmt::print("\n");
}

inline nlohmann::ordered_json to_json(int round, const GridFight& fight) {
    nlohmann::ordered_json result{{"round", round}, {"winner", nullptr}, {"turns", fight.turn()}};
    if (fight.winner()) {
        result["winner"] = winner_of(fight);
    }
    for (std::size_t side = 0; side < fight.side_count(); ++side) {
        const Muster muster{fight, side};
        result["sides"].push_back({{"name", side_looks.at(side).name},
                                   {"standing", muster.standing},
                                   {"fled", muster.fled},
                                   {"fallen", muster.fallen}});
    }
    return result;
}

inline void play_headless(const console::GridLevel& level, std::size_t sides,
                          const console::Flags& flags) {
    nlohmann::ordered_json report{{"seed", flags.seed}, {"nodes", level.node_count()}};
    if (!flags.json) {
        print_heading(sides);
    }
    for (int round = 1; round <= flags.rounds; ++round) {
        GridFight fight = start_battle(level, sides, flags.seed, round);
        while (!fight.is_over()) {
            fight.play_turn();
        }
        if (flags.json) {
            report["rounds"].push_back(to_json(round, fight));
        } else {
            print_row(round, fight);
        }
    }
    if (flags.json) {
        fmt::print("{}\n", report.dump(2));
    }
}

} // namespace skirmish
