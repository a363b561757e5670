#include "console/frame_loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>

namespace console {

using namespace std::chrono_literals;

int draw_help(Screen& screen, std::span<const KeyHelp> entries) {
    constexpr int gap = 2;
    std::vector<Point> starts;
    Point cursor;
    for (const KeyHelp& entry : entries) {
        const auto width = static_cast<int>(entry.keys.size() + 1 + entry.action.size());
        if (cursor.x > 0 && cursor.x + width > screen.size().columns) {
            cursor = {.x = 0, .y = cursor.y + 1};
        }
        starts.push_back(cursor);
        cursor.x += width + gap;
    }

    const int rows = entries.empty() ? 0 : cursor.y + 1;
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Point start{starts[index].x, screen.size().rows - rows + starts[index].y};
        const Point end = screen.print(start, entries[index].keys, {.bold = true});
        screen.print({end.x + 1, end.y}, entries[index].action);
    }
    return rows;
}

std::optional<Frame> FrameLoop::next_frame() {
    m_terminal.write(m_screen.take_changes());

    // A frame that is already late still takes a moment for keys.
    const auto deadline = std::max(m_frame_start + 33ms, Clock::now() + 1ms);
    Frame frame;
    do {
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        if (const auto pressed = m_terminal.read_key(wait); pressed && !act_on(*pressed)) {
            frame.keys.push_back(*pressed);
        }
        if (m_has_quit) {
            return std::nullopt;
        }
    } while (Clock::now() < deadline);

    frame.ticks = ticks_due();
    m_screen.clear(m_terminal.size());
    return frame;
}

int FrameLoop::draw_help(std::vector<KeyHelp> entries) {
    // Entries keep their width, so that the map above does not jump when they change.
    const std::string speed = fmt::format("speed {:<5}", fmt::format("{:.3g}x", m_speed));
    entries.push_back({"space", m_is_paused ? "PAUSED" : "pause "});
    entries.push_back({"+ -", speed});
    entries.push_back({"q", "quit"});
    return console::draw_help(m_screen, entries);
}

void FrameLoop::set_speed(double speed) {
    m_speed = std::clamp(speed, 0.25, 64.0);
}

bool FrameLoop::act_on(Key pressed) {
    switch (pressed) {
    case ' ':
        m_is_paused = !m_is_paused;
        return true;
    case '+':
    case '=': // The same key, without Shift.
        set_speed(m_speed * 2);
        return true;
    case '-':
        set_speed(m_speed / 2);
        return true;
    case 'q':
    case 'Q':
    case key::closed:
        m_has_quit = true;
        return true;
    case key::redraw:
        m_screen.forget_shown();
        return true;
    default:
        return false;
    }
}

int FrameLoop::ticks_due() {
    // Time lost to a slow frame or to Ctrl-Z is not made up.
    constexpr Clock::duration longest_frame = 100ms;
    const auto now = Clock::now();
    const std::chrono::duration<double> elapsed = std::min(now - m_frame_start, longest_frame);
    m_frame_start = now;
    if (m_is_paused) {
        return 0;
    }
    m_unspent_seconds += elapsed.count() * m_speed;
    const auto ticks = static_cast<int>(m_unspent_seconds / m_seconds_per_tick);
    m_unspent_seconds -= ticks * m_seconds_per_tick;
    return ticks;
}

} // namespace console
