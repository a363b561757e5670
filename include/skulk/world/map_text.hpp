#pragma once

// Reads a map from text: a Moving AI `.map`, or a drawing. A drawing need not be a rectangle: the
// margin that its rows share is dropped, and the blanks round the outside are wall. What could be
// read in two ways is refused.

#include <skulk/core/result.hpp>
#include <skulk/world/tiles.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A line of a map, split into its indent and its letters. Lines and columns count from 1.
struct MapLine {
    std::string_view indent;
    std::string_view text;
    std::size_t number = 0;
    /// With the blanks at both ends.
    std::size_t length = 0;
    /// The column of the map in which `text` begins.
    std::size_t first_x = 0;

    /// The letter in a column of the map. It is a space before and after `text`.
    char at(std::size_t x) const {
        return x >= first_x && x - first_x < text.size() ? text[x - first_x] : ' ';
    }

    Error fault(std::size_t offset, const std::string& cause) const {
        return {ErrorCode::bad_map, "line " + std::to_string(number) + ", column " +
                                        std::to_string(indent.size() + offset + 1) + ": " + cause};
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
                return MapLine{line.substr(0, first), line.substr(first, last + 1 - first),
                               m_number, length};
            }
        }
        return std::nullopt;
    }

    /// The place just after the last line that was read.
    MapLine end() const { return {{}, {}, m_number + 1}; }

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
    if (is_among(".", ".GSgs")) {
        return Tile::floor;
    }
    if (is_among("#", "@OTot")) {
        return Tile::wall;
    }
    if (is_among("=", "Ww")) {
        return Tile::glass;
    }
    return is_among("+", "") ? std::optional{Tile::door} : std::nullopt;
}

using MapRows = std::vector<MapLine>;

inline Status inspect_row(const MapLine& line, const MapShape& shape) {
    for (std::size_t x = 0; x < line.text.size(); ++x) {
        const char letter = line.text[x];
        if (!tile_for(letter, shape.is_moving_ai) && (letter != ' ' || shape.is_moving_ai)) {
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
    if (shape.is_moving_ai && line.text.size() != width) {
        return line.fault((std::min)(width, line.text.size()),
                          "the row has " + std::to_string(line.text.size()) +
                              " cells but the map is " + std::to_string(width) + " wide");
    }
    return {};
}

inline Result<MapRows> read_rows(MapLines lines, const MapShape& shape) {
    const std::string stated = "the header says " + std::to_string(shape.height);
    MapRows rows;
    while (const std::optional<MapLine> line = lines.next()) {
        if (const Status row = inspect_row(*line, shape); !row) {
            return row.error();
        }
        if (shape.is_moving_ai && std::ssize(rows) == shape.height) {
            return line->fault(0, "one row too many; " + stated);
        }
        if (std::ssize(rows) == Tiles::greatest_side) {
            return Error{ErrorCode::over_limit,
                         "the map has over " + std::to_string(Tiles::greatest_side) + " rows"};
        }
        rows.push_back(*line);
    }
    if (std::ssize(rows) < shape.height) {
        return lines.end().fault(0, "the map ends after " + std::to_string(rows.size()) +
                                        " rows; " + stated);
    }
    if (rows.empty()) {
        return Error{ErrorCode::bad_map, "the map is empty; draw it with # . + ="};
    }
    return rows;
}

inline std::size_t width_of_indent(const MapLine& row, std::size_t tab_width) {
    std::size_t width = 0;
    for (const char blank : row.indent) {
        width += blank == '\t' ? tab_width - width % tab_width : 1;
    }
    return width;
}

/// Whether the rows begin one under another, with tabs of some usual width.
inline bool are_lined_up(const MapRows& rows, std::string_view text) {
    // A raw string literal may have its first row just after R"( and the others under that.
    constexpr std::size_t opening_width = 3;
    const bool may_be_literal = text.starts_with(rows.front().text) && !text.ends_with('\n');
    for (const std::size_t tab_width : {2U, 4U, 8U}) {
        const std::size_t width = width_of_indent(rows.back(), tab_width);
        const auto first = rows.begin() + (may_be_literal && width >= opening_width ? 1 : 0);
        if (std::all_of(first, rows.end(), [&](const MapLine& row) {
                return width_of_indent(row, tab_width) == width;
            })) {
            return true;
        }
    }
    return false;
}

/// Sets the column in which each row of a drawing begins.
inline Status place_rows(MapRows& rows, std::string_view text) {
    const MapLine& top = rows.front();
    std::string_view margin = top.indent;
    bool have_equal_letters = true;
    bool fill_a_rectangle = true;
    for (const MapLine& row : rows) {
        while (!row.indent.starts_with(margin)) {
            margin.remove_suffix(1);
        }
        have_equal_letters = have_equal_letters && row.text.size() == top.text.size();
        fill_a_rectangle = fill_a_rectangle && row.length == top.length;
    }
    if (have_equal_letters && are_lined_up(rows, text)) {
        return {};
    }
    for (MapLine& row : rows) {
        if (row.indent.find('\t', margin.size()) != std::string_view::npos) {
            return row.fault(0, "a tab of unknown width moves this row; indent it with spaces");
        }
        if (have_equal_letters && !fill_a_rectangle && row.indent != top.indent) {
            return row.fault(0, "the rows are equally long, but this one is indented unlike line " +
                                    std::to_string(top.number) +
                                    "; indent them alike, or fill the gap with #");
        }
        row.first_x = row.indent.size() - margin.size();
    }
    return {};
}

/// Flood fill: which cells of the drawing, row by row, are blanks that join its edge.
inline std::vector<bool> find_outside(const MapRows& rows, std::size_t width) {
    std::vector<bool> is_outside(rows.size() * width);
    std::vector<std::pair<std::size_t, std::size_t>> open;
    // A step back from 0 wraps round, and so is out of range too.
    const auto reach = [&](std::size_t x, std::size_t y) {
        if (x < width && y < rows.size() && rows[y].at(x) == ' ' && !is_outside[y * width + x]) {
            is_outside[y * width + x] = true;
            open.emplace_back(x, y);
        }
    };
    for (std::size_t x = 0; x < width; ++x) {
        reach(x, 0);
        reach(x, rows.size() - 1);
    }
    for (std::size_t y = 0; y < rows.size(); ++y) {
        reach(0, y);
        reach(width - 1, y);
    }
    // A ring at a time, which keeps the list short.
    while (!open.empty()) {
        for (const auto& [x, y] : std::exchange(open, {})) {
            reach(x - 1, y);
            reach(x + 1, y);
            reach(x, y - 1);
            reach(x, y + 1);
        }
    }
    return is_outside;
}

/// Refuses a space that may have been meant as floor, or as a gap between cells.
inline Status inspect_spaces(const MapRows& rows, std::size_t width) {
    const auto any_row_has = [&](std::string_view letters) {
        return std::any_of(rows.begin(), rows.end(), [&](const MapLine& row) {
            return row.text.find(letters) != std::string_view::npos;
        });
    };
    if (!any_row_has(" ")) {
        return {};
    }
    const bool has_drawn_floor = any_row_has("..") || any_row_has("#.") || any_row_has(".#");
    const std::vector<bool> is_outside = find_outside(rows, width);
    for (std::size_t y = 0; y < rows.size(); ++y) {
        const MapLine& row = rows[y];
        for (std::size_t offset = 0; offset < row.text.size(); ++offset) {
            if (row.text[offset] == ' ' &&
                !(has_drawn_floor && is_outside[y * width + row.first_x + offset])) {
                return row.fault(offset, "a space inside the map; draw floor as . and wall as #, "
                                         "with nothing between the cells");
            }
        }
    }
    return {};
}

/// The most cells that a text may describe. A few ragged rows could otherwise claim 256 MB.
constexpr std::uint64_t most_cells_for(std::uint64_t text_bytes) {
    return (std::uint64_t{1} << 20U) + 16 * text_bytes;
}

inline Result<Tiles> tiles_of(const MapRows& rows, bool is_moving_ai, std::size_t text_bytes) {
    std::size_t width = 0;
    for (const MapLine& row : rows) {
        width = (std::max)(width, row.first_x + row.text.size());
    }
    if (std::uint64_t{width} * rows.size() > most_cells_for(text_bytes)) {
        return Error{ErrorCode::over_limit,
                     "the map is " + std::to_string(width) + " by " + std::to_string(rows.size()) +
                         " cells, but few of them are drawn; fill its short rows with #"};
    }
    Result<Tiles> tiles = Tiles::of_size(static_cast<std::int64_t>(width), std::ssize(rows));
    if (!tiles) {
        return tiles;
    }
    if (const Status spaces = inspect_spaces(rows, width); !spaces) {
        return spaces.error();
    }
    int y = 0;
    for (const MapLine& row : rows) {
        auto x = static_cast<int>(row.first_x);
        for (const char letter : row.text) {
            tiles->at(x++, y) = tile_for(letter, is_moving_ai).value_or(Tile::wall);
        }
        ++y;
    }
    return tiles;
}

inline Result<Tiles> read_tiles(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return Error{ErrorCode::bad_map, "the map is UTF-16 text; save it as UTF-8"};
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    MapLines lines{text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)};
    const Result<MapShape> shape = read_header(lines);
    if (!shape) {
        return shape.error();
    }
    Result<MapRows> rows = read_rows(lines, *shape);
    if (!rows) {
        return rows.error();
    }
    // A header fixes the width, so an indent there can mean nothing.
    if (const Status placed = shape->is_moving_ai ? Status{} : place_rows(*rows, text); !placed) {
        return placed.error();
    }
    return tiles_of(*rows, shape->is_moving_ai, text.size());
}

} // namespace skulk::detail
