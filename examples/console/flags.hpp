#pragma once

#include "console/terminal.hpp"
#include "console/text.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

namespace console {

/// What every game takes on its command line.
struct Flags {
    /// Empty for the game's built-in level.
    std::string map;
    std::uint64_t seed = 1;
    int rounds = 10;
    bool headless = false;
    bool json = false;
    /// Empty for no picture.
    std::string picture;

    /// Whether to play without drawing, print the results and end.
    bool is_headless() const { return headless || json || !has_terminal(); }
};

/// Like `CLI::Range`, which lets NaN through.
inline CLI::Validator number_from(double low, double high) {
    const std::string range = fmt::format("{:g} to {:g}", low, high);
    return {[=](const std::string& text) {
                const double number = std::strtod(text.c_str(), nullptr);
                return number >= low && number <= high ? "" : "give a number from " + range;
            },
            range};
}

/// A flag that takes one of `names`, which are in the order of the enumerators.
template <class Enum>
void add_choice(CLI::App& app, const std::string& flag, Enum& choice,
                const std::vector<std::string>& names, const std::string& description) {
    const auto choose = [&choice, names](const std::string& name) {
        choice = static_cast<Enum>(std::ranges::find(names, name) - names.begin());
    };
    app.add_option_function<std::string>(flag, choose, description)->check(CLI::IsMember(names));
}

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
    // The ending keeps a slip of the hand from overwriting a map.
    app.add_option("--picture", flags.picture, "Draw a moment of play, as SVG")
        ->type_name("FILE.svg")
        ->check([](const std::string& path) {
            return path.ends_with(".svg") ? "" : "give a name that ends in .svg";
        });
    app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
        return printable(error.what()) + "\nRun with --help to see the flags.\n";
    });
}

} // namespace console
