#pragma once

#include "support/catch.hpp"

#include <skulk/core/result.hpp>

#include <string>

namespace skulk::test {

/// Checks that a result or status is an error of one kind, with a message that has some words.
void check_refused(const auto& result, ErrorCode code, const std::string& words = "") {
    INFO("expected an error that says: " << words);
    REQUIRE_FALSE(static_cast<bool>(result));
    INFO(result.error().message);
    CHECK(result.error().code == code);
    CHECK_THAT(result.error().message, Contains(words));
}

} // namespace skulk::test
