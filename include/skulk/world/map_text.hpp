#pragma once

#include <skulk/core/result.hpp>
#include <skulk/world/tiles.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace skulk::detail {

/// A line of a map without the blanks round it, and where it began, counting from 1.
struct MapLine {
    std::string_view text;
    std::size_t number = 0;
    std::size_t column = 1;

    Error fault(std::size_t offset, const std::string& cause) const {
        return {ErrorCode::bad_map, "line " + std::to_string(number) + ", column " +
                                        std::to_string(column + offset) + ": " + cause};
    }
};

/// Gives the lines that are not blank, whichever line ending they have.
class MapLines {
public:
    static constexpr std::string_view blanks = " \t";

    explicit MapLines(std::string_view text) : m_rest{text} {}

    std::optional<MapLine> next() {
        while (!m_rest.empty()) {
            const auto length = static_cast<std::size_t>(
                std::find_if(m_rest.begin(), m_rest.end(),
                             [](char letter) { return letter == '\r' || letter == '\n'; }) -
                m_rest.begin());
            const std::string_view line = m_rest.substr(0, length);
            m_rest.remove_prefix(length);
            m_rest.remove_prefix(m_rest.starts_with("\r\n") ? 2 : m_rest.substr(0, 1).size());
            ++m_number;
            if (const std::size_t first = line.find_first_not_of(blanks); first < length) {
                const std::size_t last = line.find_last_not_of(blanks);
                return MapLine{line.substr(first, last + 1 - first), m_number, first + 1};
            }
        }
        return std::nullopt;
    }

    /// The place just after the last line that was read.
    MapLine end() const { return {{}, m_number + 1, 1}; }

private:
    std::string_view m_rest;
    std::size_t m_number = 0;
};

struct MapShape {
    std::int64_t width = 0;
    std::int64_t height = 0;
    bool is_moving_ai = false;
};

inline bool starts_with_word(std::string_view line, std::string_view lower_case_word) {
    line = line.substr(0, line.find_first_of(MapLines::blanks));
    return std::equal(line.begin(), line.end(), lower_case_word.begin(), lower_case_word.end(),
                      [](char given, char wanted) { return (given | 0x20) == wanted; });
}

inline Status read_side(const MapLine& line, std::int64_t& side) {
    const std::size_t gap = line.text.find_first_of(MapLines::blanks);
    const std::size_t first =
        (std::min)(line.text.find_first_not_of(MapLines::blanks, gap), line.text.size());
    const std::string digits{line.text.substr(first, 32)};
    const char* const end = digits.data() + digits.size();
    if (side != 0) {
        return line.fault(0, "this size was given before; keep one");
    }
    if (std::from_chars(digits.data(), end, side).ptr != end || side < 1 ||
        side > Tiles::greatest_side) {
        return line.fault(first, "expected a whole number from 1 to " +
                                     std::to_string(Tiles::greatest_side));
    }
    return {};
}

/// Reads a Moving AI header if there is one, and leaves `lines` at the first row.
inline Result<MapShape> read_header(MapLines& lines) {
    MapShape shape;
    for (MapLines ahead = lines; const std::optional<MapLine> line = ahead.next(); lines = ahead) {
        const bool is_width = starts_with_word(line->text, "width");
        if (is_width || starts_with_word(line->text, "height")) {
            if (const Status read = read_side(*line, is_width ? shape.width : shape.height);
                !read) {
                return read.error();
            }
        } else if (!starts_with_word(line->text, "type") && !starts_with_word(line->text, "map")) {
            break;
        }
        shape.is_moving_ai = true;
    }
    if (shape.is_moving_ai && (shape.width == 0 || shape.height == 0)) {
        return lines.end().fault(0, std::string{"expected '"} +
                                        (shape.width == 0 ? "width" : "height") +
                                        "' and a number before the rows");
    }
    return shape;
}

inline std::optional<Tile> tile_for(char letter, bool is_moving_ai) {
    const auto is_among = [&](std::string_view drawn, std::string_view moving_ai) {
        return (is_moving_ai ? moving_ai : drawn).find(letter) != std::string_view::npos;
    };
    if (is_among(".", ".GS")) {
        return Tile::floor;
    }
    if (is_among("#", "@OT")) {
        return Tile::wall;
    }
    if (is_among("=", "W")) {
        return Tile::glass;
    }
    return is_among("+", "") ? std::optional{Tile::door} : std::nullopt;
}

inline Status inspect_row(const MapLine& line, const MapShape& shape) {
    for (std::size_t x = 0; x < line.text.size(); ++x) {
        const char letter = line.text[x];
        if (!tile_for(letter, shape.is_moving_ai)) {
            const std::string name =
                letter >= ' ' && letter <= '~'
                    ? std::string{'\'', letter, '\''}
                    : "(byte " + std::to_string(static_cast<unsigned char>(letter)) + ")";
            return line.fault(x, "unknown letter " + name + "; " +
                                     (shape.is_moving_ai ? "a Moving AI map has . G S @ O T W"
                                                         : "a drawn map has # . + ="));
        }
    }
    const auto width = static_cast<std::size_t>(shape.width);
    if (line.text.size() != width) {
        return line.fault((std::min)(width, line.text.size()),
                          "the row has " + std::to_string(line.text.size()) +
                              " cells but the map is " + std::to_string(width) + " wide");
    }
    return {};
}

/// Finds any fault in the rows, and the size of a drawn map, before memory is spent on them.
inline Status inspect_rows(MapLines lines, MapShape& shape) {
    const std::string stated = "the header says " + std::to_string(shape.height);
    std::int64_t count = 0;
    while (const std::optional<MapLine> line = lines.next()) {
        if (shape.width == 0) {
            shape.width = static_cast<std::int64_t>(line->text.size());
        }
        if (Status row = inspect_row(*line, shape); !row) {
            return row;
        }
        if (++count > shape.height && shape.is_moving_ai) {
            return line->fault(0, "one row too many; " + stated);
        }
    }
    if (count < shape.height) {
        return lines.end().fault(0, "the map ends after " + std::to_string(count) + " rows; " +
                                        stated);
    }
    if (count == 0) {
        return Error{ErrorCode::bad_map, "the map is empty; draw it with # . + ="};
    }
    shape.height = count;
    return {};
}

inline Result<Tiles> read_tiles(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return Error{ErrorCode::bad_map, "the map is UTF-16 text; save it as UTF-8"};
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    MapLines lines{text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)};
    Result<MapShape> shape = read_header(lines);
    if (!shape) {
        return shape.error();
    }
    if (const Status rows = inspect_rows(lines, *shape); !rows) {
        return rows.error();
    }
    Result<Tiles> tiles = Tiles::of_size(shape->width, shape->height);
    for (int y = 0; tiles && y < tiles->height(); ++y) {
        int x = 0;
        const MapLine row = *lines.next();
        for (const char letter : row.text) {
            tiles->at(x++, y) = *tile_for(letter, shape->is_moving_ai);
        }
    }
    return tiles;
}

} // namespace skulk::detail
