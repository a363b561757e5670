#pragma once

// CMake reads the project's version from these three lines.
#define SKULK_VERSION_MAJOR 0
#define SKULK_VERSION_MINOR 1
#define SKULK_VERSION_PATCH 0

/// The version as one number for `#if`, with two digits for each of the last two parts: 1.2.3 is
/// 10203, and 0.1.0 is 100.
#define SKULK_VERSION                                                                              \
    (SKULK_VERSION_MAJOR * 10000 + SKULK_VERSION_MINOR * 100 + SKULK_VERSION_PATCH)
