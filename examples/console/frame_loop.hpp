#pragma once

#include "console/screen.hpp"
#include "console/terminal.hpp"

#include <chrono>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace console {

/// One entry of the help line, such as `{"arrows", "move"}`.
struct KeyHelp {
    std::string_view keys;
    std::string_view action;
};

/// Draws the entries along the bottom, wrapped between entries. Returns how many rows they took.
int draw_help(Screen& screen, std::span<const KeyHelp> entries);

/// What happened since the last frame.
struct Frame {
    /// How many fixed steps the game should take. None while it is paused.
    int ticks = 0;
    /// The keys pressed, in order, but for those that the loop acts on.
    std::vector<Key> keys;
};

/// Runs a game on the terminal, which it holds while it lives, at 30 frames a second. It acts on
/// space (pause), `+` and `-` (speed), `q` (quit) and resizing. Needs `has_terminal()`.
///
///     console::FrameLoop loop{seconds_per_tick};
///     console::Viewport viewport{map_size};
///     while (const auto frame = loop.next_frame()) {
///         for (const console::Key key : frame->keys) { game.press(key); }
///         for (int tick = 0; tick < frame->ticks; ++tick) { game.advance(seconds_per_tick); }
///
///         console::Screen& screen = loop.screen();
///         const auto [columns, rows] = screen.size();
///         const int help_rows = loop.draw_help({{"arrows", "move"}, {"tab", "layer"}});
///         screen.print({0, 0}, title, {.bold = true});
///         viewport.follow(player, {0, 1}, {columns, rows - 1 - help_rows});
///         viewport.draw_tiles(screen, [&](console::Point tile) { return cell_for(tile); });
///         viewport.draw_marker(screen, player, {.glyph = '@'});
///     }
class FrameLoop {
public:
    /// A tick is the game's fixed step: a sixtieth of a second, say, or a whole turn. The speed
    /// changes how many there are and not their length, so a seed plays as it does headless.
    explicit FrameLoop(double seconds_per_tick) : m_seconds_per_tick{seconds_per_tick} {}

    /// Shows what was drawn, waits for the next frame and blanks the screen. Returns nothing once
    /// the user has quit. A game that cannot keep up slows down, and stays responsive.
    std::optional<Frame> next_frame();

    Screen& screen() { return m_screen; }

    /// Draws the game's keys and then the loop's own, with its speed and whether it is paused.
    /// Returns how many rows they took.
    int draw_help(std::vector<KeyHelp> entries);

    bool is_paused() const { return m_is_paused; }
    void set_paused(bool is_paused) { m_is_paused = is_paused; }

    /// Seconds of play per real second, from 1/4 to 64.
    double speed() const { return m_speed; }
    void set_speed(double speed);

private:
    using Clock = std::chrono::steady_clock;

    /// Returns false for a key that is the game's to handle.
    bool act_on(Key pressed);
    int ticks_due();

    Terminal m_terminal;
    Screen m_screen;
    double m_seconds_per_tick;
    double m_speed = 1.0;
    double m_unspent_seconds = 0.0;
    bool m_is_paused = false;
    bool m_has_quit = false;
    Clock::time_point m_frame_start = Clock::now();
};

} // namespace console
