#include "console/frame_loop.hpp"
#include "console/screen.hpp"
#include "console/shading.hpp"
#include "console/svg_sink.hpp"
#include "console/terminal.hpp"
#include "console/text.hpp"
#include "console/viewport.hpp"
#include "support/catch.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

using namespace console;

namespace {

Screen blank_screen(Size size, bool has_colour = true) {
    Screen screen{has_colour};
    screen.clear(size);
    return screen;
}

std::string row(const Screen& screen, int y) {
    std::string text;
    for (int x = 0; x < screen.size().columns; ++x) {
        text += screen.at({x, y}).glyph;
    }
    return text;
}

Colour reds(float value) {
    return {.red = static_cast<std::uint8_t>(255 * value)};
}

/// A child process on a pseudo-terminal. On Enter it lists the keys that its frame loop handed on.
class Game {
public:
    Game() : m_master{posix_openpt(O_RDWR | O_NOCTTY)} {
        REQUIRE((grantpt(m_master) == 0 && unlockpt(m_master) == 0));
        m_slave = open(ptsname(m_master), O_RDWR | O_NOCTTY);
        REQUIRE(m_slave >= 0);
        m_child = fork();
        REQUIRE(m_child >= 0);
        if (m_child == 0) {
            play();
            _exit(0);
        }
    }
    ~Game() {
        close(m_slave);
        close(m_master);
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    void type(std::string_view keys) const {
        REQUIRE(write(m_master, keys.data(), keys.size()) > 0);
    }
    void send(int signal) const { kill(m_child, signal); }

    /// Waits until the child has written `text`.
    bool writes(std::string_view text) {
        pollfd output{.fd = m_master, .events = POLLIN, .revents = 0};
        char byte = 0;
        while (!m_output.ends_with(text)) {
            if (poll(&output, 1, 20'000) != 1 || read(m_master, &byte, 1) != 1) {
                return false;
            }
            m_output += byte;
        }
        return true;
    }

    int wait_for_end() const {
        int status = 0;
        waitpid(m_child, &status, 0);
        return status;
    }

    bool echoes() const {
        termios mode{};
        tcgetattr(m_slave, &mode);
        return (mode.c_lflag & ECHO) != 0;
    }

private:
    void play() const {
        const rlimit no_core_file{};
        setrlimit(RLIMIT_CORE, &no_core_file);
        close(m_master);
        dup2(m_slave, STDIN_FILENO);
        dup2(m_slave, STDOUT_FILENO);
        FrameLoop loop{1.0};
        std::string keys;
        while (const auto frame = loop.next_frame()) {
            for (const Key pressed : frame->keys) {
                keys += std::to_string(pressed) + ',';
            }
            if (keys.ends_with("10,")) {
                loop.screen().print({0, 0}, keys);
            }
        }
    }

    int m_master;
    int m_slave = -1;
    pid_t m_child = -1;
    std::string m_output;
};

constexpr std::string_view to_alternate_screen = "\x1b[?1049h";
constexpr std::string_view to_normal_screen = "\x1b[?1049l";

} // namespace

TEST_CASE("A user's text cannot carry control codes") {
    CHECK(printable("a\x1b[2J\n\x7f.map") == "a?[2J??.map");
    CHECK(printable("\xc2\x9b.\x9b.\xe0\x80\x9b.\xe2\x82") == "??.?.???.??");
    CHECK(printable("château 城.map") == "château 城.map");

    Screen screen = blank_screen({6, 1});
    screen.print({0, 0}, "â\x1b城b");
    screen.put({4, 0}, {.glyph = '\a'});
    CHECK(row(screen, 0) == R"(???b? )");
}

TEST_CASE("The screen sends only what changed, until it is resized") {
    Screen screen = blank_screen({4, 2});
    screen.print({-1, 1}, "0abcdef");
    CHECK_THAT(screen.take_changes(), Contains("abcd") && !Contains("e"));
    CHECK(screen.take_changes().empty());

    screen.put({2, 1}, {.glyph = 'x', .style = {.ink = reds(1.0F)}});
    CHECK(screen.take_changes() == "\x1b[2;3H\x1b[0;38;5;196mx");

    screen.clear({2, 4});
    CHECK_THAT(screen.take_changes(), Contains("\x1b[2J"));
}

TEST_CASE("Without colour, values read as glyphs and no colour is sent") {
    Screen screen = blank_screen({20, 1}, false);
    draw_legend(screen, {0, 0}, reds, "0", "1");
    CHECK(row(screen, 0) == "0 [  ..::;;**%%&&] 1");

    screen.put({0, 0}, {.glyph = 'x', .style = {.ink = reds(1.0F), .paper = reds(0.5F)}});
    CHECK_THAT(screen.take_changes(), !Contains(";5;"));
}

TEST_CASE("The viewport keeps its focus in view and stays on the map") {
    const Size area = GENERATE(Size{1, 1}, Size{7, 3}, Size{50, 20}, Size{200, 80});
    Viewport viewport{{40, 30}};
    for (const Point focus : {Point{0, 0}, Point{39, 29}, Point{20, 4}}) {
        viewport.follow(focus, {0, 0}, area);
        CHECK(viewport.shows(focus) == (area.columns > 1));
        CHECK_FALSE((viewport.shows({-1, focus.y}) || viewport.shows({40, focus.y})));
        CHECK_FALSE((viewport.shows({focus.x, -1}) || viewport.shows({focus.x, 30})));
    }
}

TEST_CASE("Help wraps between entries") {
    Screen screen = blank_screen({17, 3});
    const std::array<KeyHelp, 3> entries{{{"a", "left"}, {"d", "right"}, {"q", "quit"}}};
    CHECK(draw_help(screen, entries) == 2);
    CHECK(row(screen, 1) == "a left  d right  ");
    CHECK(row(screen, 2) == "q quit           ");
}

TEST_CASE("Arrows are decoded, unknown keys are dropped, and q gives the terminal back") {
    Game game;
    REQUIRE(game.writes(to_alternate_screen));
    game.type("\x1b[A\x1bOD\x1b[15~\x1b[1;5C +a\r");
    CHECK(game.writes("256,259,258,97,10,"));
    game.type("q");
    CHECK(game.writes(to_normal_screen));
    CHECK(game.wait_for_end() == 0);
    CHECK(game.echoes());
}

TEST_CASE("A signal gives the terminal back and still ends the program") {
    const int signal = GENERATE(SIGINT, SIGTERM, SIGHUP, SIGABRT);
    Game game;
    REQUIRE(game.writes(to_alternate_screen));
    CHECK_FALSE(game.echoes());
    game.send(signal);
    CHECK(game.writes(to_normal_screen));
    const int status = game.wait_for_end();
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
    CHECK(game.echoes());
}

TEST_CASE("A label stays text in SVG") {
    SvgSink sink{{0.0F, 0.0F}, {4.0F, 4.0F}};
    sink.label({1.0F, 1.0F}, "</text><b>&\x1b\xff");
    CHECK_THAT(sink.finish({40.0F, 40.0F}), Contains(">&#60;/text&#62;&#60;b&#62;&#38;?"
                                                     "?</text>"));
}
