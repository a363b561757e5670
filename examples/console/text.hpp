#pragma once

#include <string>
#include <string_view>

namespace console {

/// `text` with `?` for each control character, line ends included, and for each byte that is not
/// UTF-8. Pass a user's text, such as a file name, through this before printing it. `Screen` and
/// `Progress` do so themselves.
std::string printable(std::string_view text);

} // namespace console
