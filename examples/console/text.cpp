#include "console/text.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace console {
namespace {

/// The length in bytes of the character that starts `text`, or 0 if it is not fit to print.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return lead >= ' ' && lead <= '~' ? 1 : 0;
    }
    if (length == 1 || length > 4 || length > text.size()) {
        return 0;
    }
    char32_t code = lead & (0x7FU >> length);
    for (const char letter : text.substr(1, length - 1)) {
        const auto byte = static_cast<unsigned char>(letter);
        if (std::countl_one(byte) != 1) {
            return 0;
        }
        code = (code << 6U) | (byte & 0x3FU);
    }
    // Below these lie the C1 controls, and overlong spellings that could hide any other.
    constexpr std::array<char32_t, 3> lowest_code{0xA0, 0x800, 0x10000};
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest_code[length - 2] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = printable_length(text);
        result += length > 0 ? text.substr(0, length) : "?";
        text.remove_prefix(length > 0 ? length : 1);
    }
    return result;
}

} // namespace console
