#pragma once

#include "console/frame_loop.hpp"
#include "hide_and_seek/display.hpp"
#include "hide_and_seek/scene.hpp"
#include "hide_and_seek/sitting.hpp"

#include <optional>
#include <vector>

namespace hide_and_seek {

inline std::optional<glm::vec2> direction_of(console::Key key) {
    switch (key) {
    case console::key::up:
    case 'w':
        return glm::vec2{0, -1};
    case console::key::down:
    case 's':
        return glm::vec2{0, 1};
    case console::key::left:
    case 'a':
        return glm::vec2{-1, 0};
    case console::key::right:
    case 'd':
        return glm::vec2{1, 0};
    default:
        return std::nullopt;
    }
}

inline void press(Match& match, console::Key key) {
    if (key == console::key::enter) {
        match.declare_ready();
    }
}

inline void press(Stealth& game, console::Key key) {
    if (key == 'r') {
        game.toggle_running();
    } else if (key == 't') {
        game.throw_stone();
    }
}

inline std::vector<console::KeyHelp> help_for(Mode mode) {
    std::vector<console::KeyHelp> help;
    if (mode != Mode::watch) {
        help = {{"arrows", "move"}, {"e", "door"}};
    }
    if (mode == Mode::stealth) {
        help.insert(help.end(), {{"r", "run"}, {"t", "throw"}});
    } else if (mode != Mode::watch) {
        help.push_back({"enter", "ready"});
    }
    help.insert(help.end(),
                {{"tab", "layer"}, {"1", "watch"}, {"2", "hide"}, {"3", "seek"}, {"4", "stealth"}});
    return help;
}

/// Holds the terminal, and plays one mode after another on it.
class Interactive {
public:
    explicit Interactive(Sitting& sitting)
        : m_sitting{sitting}, m_options{sitting.options},
          m_display{m_loop.screen(), sitting.arena.world()} {}

    /// Returns when the user quits, or when a file cannot be written.
    skulk::Status run() {
        while (m_sitting.with_game(true, [&](auto& game) { return play(game); })) {
            m_options.layer = usual_layer(m_options.mode);
            m_loop.set_speed(1.0);
            m_loop.set_paused(false);
        }
        return m_status;
    }

private:
    /// True if the user asked for another mode.
    template <class Game>
    bool play(Game& game) {
        m_ticks_over = 0;
        while (const std::optional<console::Frame> frame = m_loop.next_frame()) {
            for (const console::Key key : frame->keys) {
                if (key >= '1' && key <= '4') {
                    m_options.mode = Mode{static_cast<std::size_t>(key - '1')};
                    return true;
                }
                act_on(game, key);
            }
            for (int tick = 0; tick < frame->ticks && m_status; ++tick) {
                advance(game);
            }
            if (!m_status) {
                return false;
            }
            Scene scene = scene_of(game);
            scene.news += game.is_over() && m_options.mode != Mode::watch ? " Press enter." : "";
            m_display.draw(scene, m_options.layer, m_loop.draw_help(help_for(m_options.mode)));
        }
        m_status = m_sitting.save_picture(scene_of(game));
        return false;
    }

    template <class Game>
    void act_on(Game& game, console::Key key) {
        if (key == console::key::tab) {
            m_options.layer = next(m_options.layer);
        } else if (game.is_over()) {
            if (key == console::key::enter) {
                begin_round(game);
            }
        } else if (const std::optional<glm::vec2> direction = direction_of(key)) {
            game.step(*direction);
        } else if (key == 'e') {
            game.use_door();
        } else {
            press(game, key);
        }
    }

    template <class Game>
    void advance(Game& game) {
        if (!game.is_over()) {
            game.advance();
            // Saving after every round means that Ctrl-C loses nothing.
            m_status = game.is_over() ? m_sitting.save_memory() : skulk::Status{};
        } else if (m_options.mode == Mode::watch && ++m_ticks_over > 3 * ticks_per_second) {
            begin_round(game);
        }
    }

    void begin_round(auto& game) {
        m_ticks_over = 0;
        game.begin_round();
    }

    Sitting& m_sitting;
    Options& m_options;
    console::FrameLoop m_loop{tick_seconds};
    Display m_display;
    int m_ticks_over = 0;
    skulk::Status m_status;
};

} // namespace hide_and_seek
