#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string_view>

namespace console {

struct Size {
    int columns = 0;
    int rows = 0;

    bool operator==(const Size&) const = default;
};

/// An ASCII character, or one of the values in `key`. Both can be the cases of one switch.
using Key = int;

namespace key {
inline constexpr Key tab = '\t';
inline constexpr Key enter = '\n';
inline constexpr Key escape = 27;
inline constexpr Key up = 256;
inline constexpr Key down = 257;
inline constexpr Key right = 258;
inline constexpr Key left = 259;
/// The picture was lost, to a resize or to Ctrl-Z, and has to be drawn afresh.
inline constexpr Key redraw = 260;
/// The terminal has gone, and no more keys will come.
inline constexpr Key closed = 261;
} // namespace key

/// Whether `stream` is a terminal, rather than a file or a pipe.
bool is_terminal(std::FILE* stream);

/// Whether standard input and output are both a terminal that can show a game. If not, play
/// headless.
bool has_terminal();

/// Takes over the terminal while it lives: keys come unechoed and at once, ANSI codes work, and
/// drawing goes to the alternate screen. Needs `has_terminal()`, and there can be one at a time.
///
/// The terminal is also given back on `exit`, `abort`, a crash, Ctrl-C, SIGTERM and SIGHUP, which
/// still end the program, and for the length of a Ctrl-Z. Whatever was printed meanwhile goes with
/// the alternate screen, so print results and errors afterwards.
class Terminal {
public:
    Terminal();
    ~Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    /// The size now.
    Size size() const;

    /// The next key, or nothing once `timeout` has passed. It may give up early, as on a key that
    /// has no name here.
    std::optional<Key> read_key(std::chrono::milliseconds timeout);

    /// Sends bytes as they are, unbuffered.
    void write(std::string_view bytes);
};

} // namespace console
