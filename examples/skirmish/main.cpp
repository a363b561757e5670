// Armies fight by threat and support. Watch them, or command one.

#include "console/flags.hpp"
#include "console/grid_level.hpp"
#include "skirmish/desert.hpp"
#include "skirmish/game.hpp"
#include "skirmish/headless.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cstddef>
#include <cstdio>
#include <string>

int main(int argc, char** argv) {
    CLI::App app{"Armies fight by threat and support. Watch them, or command one."};
    console::Flags flags;
    std::size_t sides = 2;
    bool is_played = false;
    console::add_flags(app, flags);
    app.add_option("--sides", sides, "How many armies there are, each against all the others")
        ->check(CLI::Range(std::size_t{2}, skirmish::side_looks.size()))
        ->capture_default_str();
    app.add_flag("--play", is_played, "Command the blue side")->excludes("--headless", "--json");
    auto layer = skirmish::Layer::balance;
    console::add_choice(app, "--layer", layer, {"balance", "threat", "support"},
                        "What the ground shows");
    CLI11_PARSE(app, argc, argv);

    if (is_played && flags.is_headless()) {
        fmt::print(stderr, "--play needs a terminal; leave it out to play headless\n");
        return 1;
    }
    const auto level = console::open_level(flags.map, skirmish::desert, skirmish::sight_range);
    if (!level) {
        fmt::print(stderr, "{}\n", level.error().message);
        return 1;
    }
    std::string picture;
    if (flags.is_headless()) {
        skirmish::play_headless(*level, sides, flags);
        if (!flags.picture.empty()) {
            const auto last = skirmish::start_battle(*level, sides, flags.seed, flags.rounds);
            picture = picture_of(at_first_panic(last), 0, layer);
        }
    } else {
        skirmish::Game game{*level, sides, flags.seed, is_played, layer};
        game.run();
        picture = flags.picture.empty() ? "" : game.picture();
    }
    const auto saved =
        picture.empty() ? skulk::Status{} : console::write_picture(flags.picture, picture);
    if (!saved) {
        fmt::print(stderr, "{}\n", saved.error().message);
    }
    return saved ? 0 : 1;
}
