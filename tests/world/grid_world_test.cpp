#include "support/catch.hpp"
#include "support/random_level.hpp"
#include "support/real_levels.hpp"
#include "support/refusals.hpp"

#include <skulk/world/grid_world.hpp>

#include <glm/ext/vector_int2.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

std::vector<glm::vec2> centres_of(const GridWorld& world) {
    std::vector<glm::vec2> centres;
    for (int y = 0; y < world.height(); ++y) {
        for (int x = 0; x < world.width(); ++x) {
            centres.push_back(GridWorld::centre(x, y));
        }
    }
    return centres;
}

/// Sight between cell centres from its definition: the segment touches no blocking square.
bool sees_plainly(const GridWorld& world, glm::ivec2 from, glm::ivec2 to) {
    const glm::ivec2 way = to - from;
    for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
        for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
            const int aside = way.x * (y - from.y) - way.y * (x - from.x);
            if (blocks_sight(world.tile(x, y)) &&
                2 * std::abs(aside) <= std::abs(way.x) + std::abs(way.y)) {
                return false;
            }
        }
    }
    return true;
}

/// The rows of a map, each ended by a slash.
std::string picture_of(const std::string& text) {
    const GridWorld world = must(GridWorld::from_text(text));
    std::string picture;
    for (int y = 0; y < world.height(); ++y) {
        for (int x = 0; x < world.width(); ++x) {
            picture += std::string_view{"._=+#"}.at(index_of(world.tile(x, y)));
        }
        picture += '/';
    }
    return picture;
}

void check_bad_map(const std::string& text, const std::string& words) {
    check_refused(GridWorld::from_text(text), ErrorCode::bad_map, words);
}

} // namespace

TEST_CASE("Glass stops feet, and a shut door stops both feet and sight") {
    const Drawing map{"A=B+C"};
    GridWorld world = map.world();
    CHECK(world.collides(map.at('=')));
    CHECK(world.line_of_sight(map.at('A'), map.at('B')));
    CHECK_FALSE(world.walk(map.at('A'), map.at('B')));
    CHECK_FALSE(world.line_of_sight(map.at('B'), map.at('C')));
    CHECK_FALSE(world.walk(map.at('B'), map.at('C')));

    CHECK(world.set_tile(3, 0, Tile::open_door));
    CHECK(world.line_of_sight(map.at('A'), map.at('C')));
    CHECK(world.walk(map.at('B'), map.at('C')) == map.at('C'));
    check_refused(world.set_tile(5, 0, Tile::floor), ErrorCode::off_level, "(5, 0)");
}

TEST_CASE("Everything outside a grid is wall") {
    const GridWorld world = Drawing{"..", ".."}.world();
    const glm::vec2 inside{0.5F, 0.5F};
    using Limits = std::numeric_limits<float>;
    for (const float outside : {-0.01F, 2.0F, 1e30F, Limits::quiet_NaN(), -Limits::infinity()}) {
        CHECK(world.collides({outside, 0.5F}));
        CHECK_FALSE(world.line_of_sight(inside, {0.5F, outside}));
        CHECK_FALSE(world.walk({outside, 0.5F}, inside));
    }
    CHECK(world.line_of_sight({0.0F, 0.0F}, {1.999F, 1.999F}));
}

TEST_CASE("Grid sight is blocked by exactly the tiles that a ray touches") {
    const GridWorld world = random_world(GENERATE(1U, 2U, 3U), 20, 12);
    int wrong = 0;
    for (const glm::vec2 from : centres_of(world)) {
        for (const glm::vec2 to : centres_of(world)) {
            const bool is_seen = sees_plainly(world, glm::ivec2{from}, glm::ivec2{to});
            wrong += int{world.line_of_sight(from, to) != is_seen};
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("Grid sight is the same both ways, even along edges and through corners") {
    const GridWorld world = random_world(4, 12, 15);
    detail::Random random{4};
    const std::uint32_t parts = GENERATE(1U, 4U, 1000U);
    const auto coordinate = [&] {
        return static_cast<float>(random.below(12 * parts)) / static_cast<float>(parts);
    };
    int seen = 0;
    int one_way = 0;
    for (int pair = 0; pair < 50'000; ++pair) {
        const glm::vec2 from{coordinate(), coordinate()};
        const glm::vec2 to{coordinate(), coordinate()};
        seen += int{world.line_of_sight(from, to)};
        one_way += int{world.line_of_sight(from, to) != world.line_of_sight(to, from)};
    }
    // Not a promise of the grid: it shows that both answers came up, each in a tenth of the pairs.
    CHECK(seen > 5'000);
    CHECK(seen < 45'000);
    CHECK(one_way == 0);
}

TEST_CASE("Batch sight gives the answers of single rays") {
    const GridWorld world = random_world(5, 30, GENERATE(2U, 10U, 30U));
    std::vector<glm::vec2> targets = centres_of(world);
    targets.emplace_back(3.25F, 7.0F);
    std::array<bool, 1000> seen{};
    detail::Random random{5};
    int wrong = 0;
    for (const glm::vec2 eye : targets) {
        // Runs of every length, so that the window of the shadows varies.
        const std::size_t first = random.below(2) * random.below(900);
        const auto asked =
            std::span{targets}.subspan(first, (targets.size() - first) >> random.below(3));
        world.lines_of_sight(eye, asked, std::span{seen}.first(asked.size()));
        for (std::size_t index = 0; index < asked.size(); ++index) {
            wrong += int{seen.at(index) != world.line_of_sight(eye, asked[index])};
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("A drawn map reads the same however it was saved") {
    const std::string text =
        GENERATE("#.+\n=..\n", "#.+\n=..", "#.+\r\n=..\r\n", "#.+\r=..\r", "\xEF\xBB\xBF#.+\n=..\n",
                 "\n\n#.+\n\n=..\n\n\n", "#.+  \n=..\t\n  \n", "    #.+\n    =..\n",
                 "\t#.+\n    =..\n", "  \t#.+\n        =..\n");
    CHECK(picture_of(text) == "#.+/=../");
}

TEST_CASE("A map in a raw string literal loses the indent of the code") {
    CHECK(picture_of(R"(
        #.+
        =..
    )") == "#.+/=../");
    CHECK(picture_of(R"(#.+
                        =..)") == "#.+/=../");
    CHECK(picture_of(R"(
         .
        =..
    )") == "#.#/=../");
}

TEST_CASE("The blanks round the outside of a drawing are wall") {
    CHECK(picture_of("...\n.\n..\n") == ".../.##/..#/");
    CHECK(picture_of("  ###\n###.#\n#...#\n#####\n") == "#####/###.#/#...#/#####/");
    CHECK(picture_of("\t .\r\n\t...\r\n") == "#.#/.../");
    CHECK(picture_of("..  .\n..  .\n.....\n") == "..##./..##./...../");
    // The bay opens to the left, round a corner.
    CHECK(picture_of(".....\n.. ..\n   ..\n.....\n") == "...../..#../###../...../");
    // Spaces on both sides show that the slant is meant.
    CHECK(picture_of(" ..\n.. \n") == "#../..#/");
}

TEST_CASE("A drawing that could be read in two ways is refused") {
    const std::string uneven = "the rows are equally long, but this one is indented unlike line 1";
    check_bad_map("#.#\n #.#\n#.#\n", "line 2, column 2: " + uneven);
    check_bad_map("  ...\n ...\n...", "line 2, column 2: " + uneven);
    check_bad_map("...\n  ...", "line 2, column 3: " + uneven);
    check_bad_map(".....\n    .....\n", "line 2, column 5: " + uneven);
    check_bad_map("....\n\t..\n", "line 2, column 2: a tab of unknown width");
    check_bad_map("#####\n#. .#\n#####\n", "line 2, column 3: a space inside the map");
    check_bad_map(" ###\n# .#\n####\n", "line 2, column 2: a space inside the map");
    check_bad_map("# ###\n#   #\n### #\n", "line 1, column 2: a space inside the map");
    check_bad_map("# # #\n# . #\n# # #\n", "line 1, column 2: a space inside the map");
}

TEST_CASE("Ragged rows cannot make a short text claim a huge map") {
    const auto corner = [](std::size_t side) {
        std::string text(side, '.');
        for (std::size_t row = 1; row < side; ++row) {
            text += "\n.";
        }
        return GridWorld::from_text(text);
    };
    CHECK(must(corner(1024)).height() == 1024);
    check_refused(corner(16'384), ErrorCode::over_limit, "fill its short rows with #");
    check_refused(corner(16'385), ErrorCode::over_limit, "over 16384 rows");
}

TEST_CASE("A Moving AI map reads the same however it was saved") {
    const std::string text =
        GENERATE("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
                 "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.",
                 "\xEF\xBB\xBFtype octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
                 "WIDTH\t4 \nType Octile\n\nHeight   2\nMAP \n.GS@ \nOTW.\n\n",
                 "type octile\nheight 2\nwidth 4\nmap\n.gs@\notw.\n",
                 "height 2\nwidth 4\nmap\n.GS@\n  OTW.\n");
    CHECK(picture_of(text) == "...#/##=./");
}

TEST_CASE("A faulty map is refused with its line and column") {
    check_bad_map("..\n.x\n", "line 2, column 2: unknown letter 'x'");
    check_bad_map("\r\n  ..\r\n  .\x1B\r\n", "line 3, column 4: unknown letter (byte 27)");
    check_bad_map("height 1\nwidth 3\nmap\n..\n",
                  "line 4, column 3: the row has 2 cells but the map is 3 wide");
    check_bad_map("height 1\nwidth 3\nmap\n. .\n", "line 4, column 2: unknown letter ' '");
    check_bad_map("height 1\nwidth 2\nmap\n...\n", "line 4, column 3: the row has 3 cells");
    check_bad_map("height 1\nwidth 1\nmap\n#\n", "a Moving AI map has");
    check_bad_map("height 2\nwidth 1\nmap\n.\n", "line 5, column 1: the map ends after 1 rows");
    check_bad_map("height 1\nwidth 1\nmap\n.\n.\n", "line 5, column 1: one row too many");
    check_bad_map("height 1\nmap\n.\n", "expected 'width'");
    check_bad_map("height 1\nheight 1\n", "line 2, column 1: this size was given before");
    for (const std::string size : {"", "0", "-3", "1.5", "two", "16385", "99999999999999999999"}) {
        check_bad_map("height " + size + "\nwidth 1\nmap\n.\n", "a whole number from 1 to 16384");
    }
    check_bad_map(" \n\n", "empty");
    check_bad_map("\xFF\xFE.", "UTF-16");
}

TEST_CASE("A grid of an impossible size is refused") {
    const auto floor = [](int /*x*/, int /*y*/) { return Tile::floor; };
    check_refused(GridWorld::from_tiles(0, 5, floor), ErrorCode::bad_value, "0 by 5");
    check_refused(GridWorld::from_tiles(5, 20'000, floor), ErrorCode::over_limit, "16384");
    check_refused(GridWorld::from_text(std::string(20'000, '.')), ErrorCode::over_limit, "16384");
}

TEST_CASE("Every real map reads, with floor wherever its file has it") {
    for (const auto& file : real_files(".map")) {
        INFO(file);
        const std::string text = text_of(file);
        const std::string picture = picture_of(text);
        CHECK(std::count(picture.begin(), picture.end(), '.') ==
              std::count_if(text.begin(), text.end(),
                            [](char letter) { return letter == '.' || letter == 'S'; }));
    }
}
