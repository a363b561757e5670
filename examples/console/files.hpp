#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>

namespace console {

/// Reads a whole file. One that is longer than `most_bytes` is refused as `file_too_large`.
std::error_code read_file(const std::string& path, std::uintmax_t most_bytes, std::string& bytes);

/// Writes a new file beside `path`, waits until the disk has it, and only then renames it. A crash
/// or a full disk therefore leaves the old file whole. Anything but a plain file is refused.
std::error_code replace_file(const std::string& path, std::string_view bytes);

} // namespace console
