#pragma once

#include "console/terminal.hpp"

#include <CLI/CLI.hpp>

#include <cstdint>
#include <string>

namespace console {

/// What every game takes on its command line.
struct Flags {
    /// Empty for the game's built-in level.
    std::string map;
    std::uint64_t seed = 1;
    int rounds = 10;
    bool headless = false;
    bool json = false;

    /// Whether to play without drawing, print the results and end.
    bool is_headless() const { return headless || json || !has_terminal(); }
};

/// The values in `flags` are the defaults.
inline void add_flags(CLI::App& app, Flags& flags) {
    app.add_option("--map", flags.map, "A drawn map (# wall, . floor, + door, = glass) or a .map")
        ->type_name("FILE");
    app.add_option("--seed", flags.seed, "The same seed plays the same rounds")
        ->check(CLI::Range(0.0, 1e19).description(""))
        ->capture_default_str();
    app.add_option("--rounds", flags.rounds, "How many rounds to play when headless")
        ->check(CLI::Range(1, 1'000'000))
        ->capture_default_str();
    app.add_flag("--headless", flags.headless, "Play without drawing, and print a table");
    app.add_flag("--json", flags.json, "Play without drawing, and print JSON");
}

} // namespace console
