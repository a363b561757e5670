#include "console/progress.hpp"

#include "console/terminal.hpp"
#include "console/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <string>

namespace console {

using namespace std::chrono_literals;

Progress::Progress() : m_is_terminal{is_terminal(stderr)} {}

Progress::~Progress() {
    if (m_width > 0) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(m_width), "");
    }
}

void Progress::show(std::string_view text) {
    const auto now = Clock::now();
    if (now - m_last_shown < (m_is_terminal ? 200ms : 5000ms)) {
        return;
    }
    m_last_shown = now;
    std::string line = printable(text);
    if (m_is_terminal) {
        m_width = std::max(m_width, line.size());
        line.resize(m_width, ' ');
    }
    std::fprintf(stderr, m_is_terminal ? "\r%s" : "%s\n", line.c_str());
}

void Progress::show(std::string_view text, double fraction) {
    const std::size_t percent =
        fraction > 0.0 ? static_cast<std::size_t>(std::min(fraction, 1.0) * 100) : 0;
    show(fmt::format("{} [{:<20}] {:3}%", text, std::string(percent / 5, '#'), percent));
}

} // namespace console
