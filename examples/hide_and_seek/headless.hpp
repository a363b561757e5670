#pragma once

#include "console/progress.hpp"
#include "console/text.hpp"
#include "hide_and_seek/scene.hpp"
#include "hide_and_seek/sitting.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <string>

namespace hide_and_seek {

using Json = nlohmann::ordered_json;

inline double to_hundredths(float number) {
    return std::round(100.0 * number) / 100.0;
}

inline Json result_of(const Match& match) {
    return {{"round", match.round()},
            {"hider", match.rival_hides() ? "rival" : "ai"},
            {"x", static_cast<int>(match.hider().x)},
            {"y", static_cast<int>(match.hider().y)},
            {"kind", name(match.kind_of_hide())},
            {"outcome", match.is_found() ? "found" : "not found"},
            {"seconds", to_hundredths(match.seconds())}};
}

inline Json result_of(const Stealth& game) {
    return {{"round", game.round()},
            {"chases", game.chases()},
            {"outcome", name(game.outcome())},
            {"seconds", to_hundredths(game.seconds())}};
}

inline Json describe(const Sitting& sitting) {
    const Options& options = sitting.options;
    return {{"map", options.common.map.empty() ? "built-in" : options.common.map},
            {"nodes", sitting.arena.level.node_count()},
            {"seed", options.common.seed},
            {"strategy", options.temper.is_classic ? "classic" : "smart"},
            {"skill", to_hundredths(options.temper.skill)},
            {"seconds_limit", to_hundredths(options.seconds_limit)},
            {"rounds_remembered", sitting.learner.spots().size()}};
}

inline std::string plain(const Json& value) {
    if (value.is_number_float()) {
        return fmt::format("{:.2f}", value.get<double>());
    }
    return value.is_string() ? console::printable(value.get<std::string>()) : value.dump();
}

inline void print_table(const Json& report) {
    for (const auto& entry : report.items()) {
        if (entry.value().is_primitive()) {
            fmt::print("{:<19}{}\n", entry.key(), plain(entry.value()));
        }
    }
    fmt::print("\n");
    for (const auto& column : report["rounds"].front().items()) {
        fmt::print("{:>{}}", column.key(), column.key() == "outcome" ? 13 : 9);
    }
    for (const Json& round : report["rounds"]) {
        fmt::print("\n");
        for (const auto& column : round.items()) {
            fmt::print("{:>{}}", plain(column.value()), column.key() == "outcome" ? 13 : 9);
        }
    }
    fmt::print("\n");
}

/// Plays all the rounds. The picture is of the end of the last.
template <class Game>
skulk::Status play_rounds(const Sitting& sitting, Game& game, Json& results) {
    const int rounds = sitting.options.common.rounds;
    console::Progress progress;
    for (;; game.begin_round()) {
        while (!game.is_over()) {
            game.advance();
        }
        results.push_back(result_of(game));
        if (game.round() == rounds) {
            return sitting.save_picture(scene_of(game));
        }
        progress.show("Playing", static_cast<double>(game.round()) / rounds);
    }
}

/// Plays without drawing, and prints a table or JSON that depends only on the flags and the files.
inline skulk::Status play_headless(Sitting& sitting) {
    Json report = describe(sitting);
    const skulk::Status pictured = sitting.with_game(
        false, [&](auto& game) { return play_rounds(sitting, game, report["rounds"]); });
    for (const skulk::NodeKind kind : {skulk::NodeKind::open, skulk::NodeKind::closed}) {
        const std::optional<float> mean = sitting.learner.mean_seconds(kind);
        report["mean_seconds"][std::string{name(kind)}] =
            mean ? Json(to_hundredths(*mean)) : Json{};
    }

    if (sitting.options.common.json) {
        fmt::print("{}\n", report.dump(2, ' ', true, Json::error_handler_t::replace));
    } else {
        print_table(report);
        if (sitting.options.mode != Mode::stealth) {
            fmt::print("\n{}\n", means_of(sitting.learner));
        }
    }
    const skulk::Status saved = sitting.save_memory();
    return saved ? pictured : saved;
}

} // namespace hide_and_seek
