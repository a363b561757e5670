#pragma once

/// Reports a broken precondition; `message` is a `const char*`. Define it before including skulk to
/// use the engine's own.
#ifndef SKULK_ASSERT
#include <cassert>
#include <cstdio>

namespace skulk::detail {

/// `assert` shows only its own text, and a message may be put together at run time.
inline bool complain(const char* message) {
    std::fputs(message, stderr);
    std::fputs("\n", stderr);
    return false;
}

} // namespace skulk::detail

#define SKULK_ASSERT(condition, message) assert((condition) || ::skulk::detail::complain(message))
#endif
