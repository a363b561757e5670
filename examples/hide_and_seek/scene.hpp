#pragma once

#include "hide_and_seek/match.hpp"
#include "hide_and_seek/stealth.hpp"

#include <skulk/debug/draw_sink.hpp>

#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hide_and_seek {

struct Token {
    glm::vec2 position;
    char letter;
    skulk::Colour colour;
};

/// What there is to see at one moment of either game, for the terminal or for a picture.
struct Scene {
    const Arena& arena;
    const Party& party;
    glm::vec2 focus{0.0F};
    std::vector<Looker> views{};
    /// Whether the party's routes and goals mean anything.
    bool has_plans = false;
    /// Later ones cover earlier ones.
    std::vector<Token> tokens{};
    std::string heading{};
    /// What the seekers are doing, and why.
    std::string activity{};
    /// How the round ended, or what the player should do. Often empty.
    std::string news{};
    std::string figures{};
    /// What the marks on the map mean.
    std::string_view key = "o route  X goal";
};

inline constexpr skulk::Colour seeker_colour{255, 255, 255};
inline constexpr skulk::Colour hider_colour{255, 140, 70};
inline constexpr skulk::Colour exit_colour{110, 235, 190};
inline constexpr skulk::Colour locker_colour{160, 150, 200};

inline std::string_view name(skulk::NodeKind kind) {
    return kind == skulk::NodeKind::open ? "open" : "closed";
}

inline std::string_view name(Stealth::Outcome outcome) {
    if (outcome == Stealth::Outcome::escaped) {
        return "escaped";
    }
    return outcome == Stealth::Outcome::caught ? "caught" : "out of time";
}

inline std::string means_of(const Learner& learner) {
    const auto mean = [&](skulk::NodeKind kind) {
        const std::optional<float> seconds = learner.mean_seconds(kind);
        return fmt::format("{} {}", name(kind),
                           seconds ? fmt::format("{:.1f} s", *seconds) : "untried");
    };
    return fmt::format("Mean time to be found: {}, {}", mean(skulk::NodeKind::open),
                       mean(skulk::NodeKind::closed));
}

inline std::string news_of(const Match& match) {
    if (match.is_over()) {
        const bool is_open = match.kind_of_hide() == skulk::NodeKind::open;
        return fmt::format("{} after {:.1f} s, at {} spot.",
                           match.is_found() ? "Found" : "Still hidden", match.seconds(),
                           is_open ? "an open" : "a closed");
    }
    if (match.stage() != Match::Stage::seeking) {
        return match.is_player_hiding() ? "Walk to a hiding place, then press enter."
                                        : "The hider is finding a place.";
    }
    return match.is_player_seeking() ? "Find the hider. You look the way you last stepped." : "";
}

inline std::string activity_of(const Match& match) {
    if (match.is_found() || match.is_player_seeking() || match.stage() < Match::Stage::seeking) {
        return news_of(match);
    }
    const Order& order = match.order();
    std::string text = fmt::format("Seeker: {} ({})", name(order.action), name(order.reason));
    if (order.goal) {
        const glm::ivec2 goal{match.arena().level.position(*order.goal)};
        text += fmt::format(", goal at {}, {}", goal.x, goal.y);
    }
    return text;
}

inline Scene scene_of(const Match& match) {
    Scene scene{match.arena(), match.party()};
    const bool has_begun = match.stage() >= Match::Stage::seeking;
    const glm::vec2 seeker = match.view().position;
    scene.focus = has_begun || match.is_player_seeking() ? seeker : match.hider();
    scene.has_plans = has_begun && !match.is_player_seeking();
    if (has_begun) {
        scene.views.push_back(match.view());
    }
    scene.tokens.push_back({seeker, match.is_player_seeking() ? '@' : 'S', seeker_colour});
    if (!match.is_player_seeking() || match.is_over()) {
        scene.tokens.push_back({match.hider(), match.is_player_hiding() ? '@' : 'H', hider_colour});
    }

    const std::string_view rival = match.settings().is_rival_human ? "you hide" : "its rival hides";
    scene.heading =
        fmt::format("Round {}: {}, {:.0f} of {:g} s", match.round(),
                    match.rival_hides() ? fmt::format("the AI seeks, {}", rival) : "the AI hides",
                    match.seconds(), match.settings().seconds_limit);
    scene.activity = activity_of(match);
    scene.news = news_of(match);
    scene.figures = means_of(match.learner());
    return scene;
}

inline Scene scene_of(const Stealth& game) {
    Scene scene{game.arena(), game.party(), game.thief()};
    scene.has_plans = true;
    scene.key = "X goal  L locker";
    for (const skulk::NodeId locker : game.course().lockers) {
        scene.tokens.push_back({game.arena().level.position(locker), 'L', locker_colour});
    }
    scene.tokens.push_back({game.course().exit, 'E', exit_colour});
    if (const std::optional<glm::vec2> noise = game.noise()) {
        scene.tokens.push_back({*noise, '!', skulk::ink::accent});
    }
    scene.tokens.push_back({game.thief(), '@', game.is_in_locker() ? locker_colour : hider_colour});
    char digit = '1';
    for (const Stealth::Guard& guard : game.guards()) {
        const Order& order = guard.order;
        scene.views.push_back(guard.view());
        scene.tokens.push_back({guard.body.position(), digit, seeker_colour});
        const bool is_inspecting = order.action == skulk::Action::inspect;
        scene.activity +=
            fmt::format("{}: {:<14}", digit++, is_inspecting ? "open locker" : name(order.reason));
    }
    scene.activity += fmt::format("certainty {:.0f}%", 100.0F * game.party().certainty());
    if (game.is_over()) {
        scene.news =
            fmt::format("Round over: {} after {:.1f} s.", name(game.outcome()), game.seconds());
    }

    const glm::ivec2 way{game.course().exit - game.thief()};
    scene.heading = fmt::format("Round {}: sneak to the exit E, {:.0f} of {:g} s", game.round(),
                                game.seconds(), game.settings().seconds_limit);
    const std::string_view gait = game.is_running() ? "Running (loud)" : "Sneaking";
    scene.figures =
        fmt::format("{}, stones {}, exit {} {} and {} {}",
                    game.is_in_locker() ? "In a locker" : gait, game.stones(), std::abs(way.x),
                    way.x < 0 ? "west" : "east", std::abs(way.y), way.y < 0 ? "north" : "south");
    return scene;
}

} // namespace hide_and_seek
