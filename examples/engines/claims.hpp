#pragma once

#include <skulk/core/result.hpp>
#include <skulk/debug/world_checker.hpp>

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace engines {

template <class Value>
Value must(skulk::Result<Value> result) {
    if (!result) {
        throw std::runtime_error{result.error().message};
    }
    return *std::move(result);
}

/// Prints what a program shows, and makes it fail if any of that is untrue.
class Claims {
public:
    void state(bool is_true, std::string_view claim) {
        fmt::print("{} {}\n", is_true ? "ok    " : "FAILED", claim);
        m_has_failed = m_has_failed || !is_true;
    }

    template <skulk::GameWorld World>
    void state_adapter_is_sound(const skulk::Level<World>& level) {
        const auto report = skulk::check_world(level);
        for (const auto& finding : report.findings) {
            fmt::print("       {}\n", finding.message);
        }
        state(report.findings.empty(),
              fmt::format("the world checker finds no fault in {} queries", report.queries));
    }

    int exit_code() const { return m_has_failed ? 1 : 0; }

private:
    bool m_has_failed = false;
};

} // namespace engines
