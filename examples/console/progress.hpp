#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace console {

/// A line on stderr that tells of long work, and nothing at all for short work. On a terminal it is
/// rewritten in place and wiped at the end; a log gets a plain line every five seconds.
class Progress {
public:
    Progress();
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    /// Call as often as you like, with a short text such as "Baking: 41,000 nodes".
    void show(std::string_view text);

    /// The same, followed by a bar and a percentage for `fraction`, from 0 to 1.
    void show(std::string_view text, double fraction);

private:
    using Clock = std::chrono::steady_clock;

    bool m_is_terminal;
    Clock::time_point m_last_shown = Clock::now();
    std::size_t m_width = 0;
};

} // namespace console
