#pragma once

#include "console/flags.hpp"
#include "hide_and_seek/layer.hpp"
#include "hide_and_seek/mind.hpp"

#include <CLI/CLI.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace hide_and_seek {

enum class Mode : std::size_t { watch, hider, seeker, stealth };

struct Options {
    console::Flags common;
    Mode mode = Mode::watch;
    Temper temper;
    float seconds_limit = 600.0F;
    std::string memory;
    Layer layer = Layer::heat;
};

/// The layer that a mode starts on, unless a flag names another.
constexpr Layer usual_layer(Mode mode) {
    return mode == Mode::stealth ? Layer::belief : Layer::heat;
}

inline void add_options(CLI::App& app, Options& options) {
    console::add_choice(app, "--mode", options.mode, {"watch", "hider", "seeker", "stealth"},
                        "Watch two AIs, play and hide or seek first, or sneak past guards");
    CLI::Option* const classic =
        app.add_flag("--classic", options.temper.is_classic, "Use the classic strategies");
    app.add_option("--skill", options.temper.skill, "How well the AI plays")
        ->check(console::number_from(0.0, 1.0))
        ->excludes(classic)
        ->capture_default_str();
    app.add_option("--seconds", options.seconds_limit, "The time limit of a round")
        ->check(console::number_from(0.1, 86'400.0))
        ->capture_default_str();
    app.add_option("--memory", options.memory, "Remember the player's hides between runs")
        ->type_name("FILE");
    std::vector<std::string> names;
    names.reserve(layers.size());
    for (const LayerText& layer : layers) {
        names.emplace_back(layer.name);
    }
    console::add_choice(app, "--layer", options.layer, names, "What the floor shows");
    console::add_flags(app, options.common);
}

} // namespace hide_and_seek
