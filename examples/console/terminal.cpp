#include "console/terminal.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#endif

namespace console {
namespace {

using namespace std::chrono_literals;

// Alternate screen, no cursor and no wrapping at the right edge; then the reverse.
constexpr std::string_view opening_codes = "\x1b[?1049h\x1b[?25l\x1b[?7l";
constexpr std::string_view closing_codes = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
constexpr Size fallback_size{.columns = 80, .rows = 24};

// Signal handlers share this state, and make only calls that are safe in one.
std::atomic<bool> is_taken{false};
std::atomic<bool> needs_redraw{false};

#ifdef _WIN32

constexpr std::array fatal_signals{SIGINT, SIGBREAK, SIGTERM, SIGABRT, SIGSEGV, SIGFPE, SIGILL};

DWORD saved_input_mode = 0;
DWORD saved_output_mode = 0;

HANDLE input() {
    return GetStdHandle(STD_INPUT_HANDLE);
}

HANDLE output() {
    return GetStdHandle(STD_OUTPUT_HANDLE);
}

void send(std::string_view bytes) {
    DWORD written = 0;
    WriteFile(output(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
}

void set_raw_mode() {
    GetConsoleMode(input(), &saved_input_mode);
    GetConsoleMode(output(), &saved_output_mode);
    SetConsoleMode(input(), ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT);
    SetConsoleMode(output(), ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void restore_mode() {
    SetConsoleMode(input(), saved_input_mode);
    SetConsoleMode(output(), saved_output_mode);
}

Size window_size() {
    CONSOLE_SCREEN_BUFFER_INFO info{};
    if (GetConsoleScreenBufferInfo(output(), &info) == 0) {
        return {};
    }
    const SMALL_RECT& window = info.srWindow;
    return {window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

std::optional<Key> wait_for_key(std::chrono::milliseconds timeout) {
    if (WaitForSingleObject(input(), static_cast<DWORD>(timeout.count())) == WAIT_TIMEOUT) {
        return std::nullopt;
    }
    INPUT_RECORD record{};
    DWORD count = 0;
    if (ReadConsoleInputW(input(), &record, 1, &count) == 0) {
        return key::closed;
    }
    if (record.EventType == WINDOW_BUFFER_SIZE_EVENT) {
        return key::redraw;
    }
    const KEY_EVENT_RECORD& event = record.Event.KeyEvent;
    if (record.EventType != KEY_EVENT || event.bKeyDown == 0) {
        return std::nullopt;
    }
    if (event.wVirtualKeyCode >= VK_LEFT && event.wVirtualKeyCode <= VK_DOWN) {
        constexpr std::array arrows{key::left, key::up, key::right, key::down};
        return arrows[static_cast<std::size_t>(event.wVirtualKeyCode - VK_LEFT)];
    }
    const Key letter = event.uChar.UnicodeChar;
    return letter > 0 && letter < 128 ? std::optional{letter} : std::nullopt;
}

#else

constexpr std::array fatal_signals{SIGINT,  SIGQUIT, SIGTERM, SIGHUP, SIGPIPE,
                                   SIGABRT, SIGSEGV, SIGBUS,  SIGFPE, SIGILL};

termios saved_mode{};

void send(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(written));
        } else if (errno != EINTR) {
            return;
        }
    }
}

void set_raw_mode() {
    // In the background this waits for `fg`, so that the mode saved is not the shell prompt's.
    tcdrain(STDIN_FILENO);
    tcgetattr(STDIN_FILENO, &saved_mode);
    termios mode = saved_mode;
    mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

void restore_mode() {
    // Keys that were meant for the game must not reach the shell.
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved_mode);
}

Size window_size() {
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return {size.ws_col, size.ws_row};
}

std::optional<Key> wait_for_byte(std::chrono::milliseconds timeout) {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    if (poll(&input, 1, static_cast<int>(timeout.count())) <= 0) {
        return std::nullopt;
    }
    unsigned char byte = 0;
    return ::read(STDIN_FILENO, &byte, 1) == 1 ? Key{byte} : key::closed;
}

/// Reads what follows ESC. An arrow is `[` or `O`, any parameters, and a letter from A to D.
std::optional<Key> read_escape_sequence() {
    constexpr auto longest_gap = 30ms;
    std::optional<Key> byte = wait_for_byte(longest_gap);
    if (byte != '[' && byte != 'O') {
        return byte.value_or(key::escape);
    }
    do {
        byte = wait_for_byte(longest_gap);
    } while (byte && *byte < '@');
    return byte >= 'A' && byte <= 'D' ? std::optional{key::up + (*byte - 'A')} : std::nullopt;
}

std::optional<Key> wait_for_key(std::chrono::milliseconds timeout) {
    const std::optional<Key> byte = wait_for_byte(timeout);
    return byte == key::escape ? read_escape_sequence() : byte;
}

#endif

void take() {
    set_raw_mode();
    is_taken = true;
    needs_redraw = true;
    send(opening_codes);
}

void give_back() {
    if (is_taken.exchange(false)) {
        send(closing_codes);
        restore_mode();
    }
}

void on_fatal_signal(int number) {
    give_back();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

#ifndef _WIN32

void on_resize(int /*number*/) {
    needs_redraw = true;
}

void on_suspend(int /*number*/) {
    const int saved_errno = errno;
    give_back();
    std::signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    sigset_t suspend{};
    sigemptyset(&suspend);
    sigaddset(&suspend, SIGTSTP);
    pthread_sigmask(SIG_UNBLOCK, &suspend, nullptr); // Stops here until the shell resumes us.
    std::signal(SIGTSTP, on_suspend);
    take();
    errno = saved_errno;
}

#endif

void catch_signals(bool is_on) {
    for (const int number : fatal_signals) {
        std::signal(number, is_on ? on_fatal_signal : SIG_DFL);
    }
#ifndef _WIN32
    std::signal(SIGWINCH, is_on ? on_resize : SIG_DFL);
    std::signal(SIGTSTP, is_on ? on_suspend : SIG_DFL);
#endif
}

} // namespace

bool is_terminal(std::FILE* stream) {
#ifdef _WIN32
    // _isatty would also accept NUL.
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

bool has_terminal() {
    const char* const kind = std::getenv("TERM");
    const bool is_dumb = kind != nullptr && std::string_view{kind} == "dumb";
    return is_terminal(stdin) && is_terminal(stdout) && !is_dumb;
}

Terminal::Terminal() {
    std::fflush(stdout);
    std::atexit(give_back);
    catch_signals(true);
    take();
}

Terminal::~Terminal() {
    give_back();
    catch_signals(false);
}

Size Terminal::size() const {
    const Size size = window_size();
    return size.columns > 0 && size.rows > 0 ? size : fallback_size;
}

std::optional<Key> Terminal::read_key(std::chrono::milliseconds timeout) {
    if (needs_redraw.exchange(false)) {
        return key::redraw;
    }
    const std::optional<Key> pressed = wait_for_key(timeout > 0ms ? timeout : 0ms);
    return pressed == '\r' ? key::enter : pressed;
}

void Terminal::write(std::string_view bytes) {
    send(bytes);
}

} // namespace console
