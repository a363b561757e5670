#pragma once

/// Reports a broken precondition. Define it before including skulk to use the engine's own.
/// skulk carries on safely when it returns.
#ifndef SKULK_ASSERT
#include <cassert>
#define SKULK_ASSERT(condition, message) assert((condition) && (message))
#endif
