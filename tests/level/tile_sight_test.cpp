#include "level/other_ways_to_bake.hpp"
#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/random_level.hpp"

#include <skulk/level/detail/sight/bit_square.hpp>
#include <skulk/level/save.hpp>

using namespace skulk;
using namespace skulk::test;

namespace {

/// A wrapper hides the tiles, so its bake casts a plain ray for each pair and searches for gaps.
void check_as_by_plain_rays(const GridWorld& grid, const BakeSettings<glm::vec2>& settings) {
    const auto plain = save(must(bake(CountingWalkWorld<GridWorld, true>{grid}, settings)));
    CHECK(save(must(bake(grid, settings))) == plain);
    CHECK(save(baked_in_slices(grid, settings, 7)) == plain);
    CHECK(save(baked_backwards(grid, settings)) == plain);
}

} // namespace

TEST_CASE("Sight that is read from tiles is what a ray for each pair gives") {
    const std::uint32_t percent_blocked = GENERATE(2U, 12U, 30U);
    const float range = GENERATE(0.5F, 1.0F, 4.99F, 5.0F, 20.0F, 1e6F);
    check_as_by_plain_rays(
        random_world(percent_blocked, 29, percent_blocked),
        {.start = GridWorld::centre(14, 14), .spacing = 1.0F, .sight_range = range});
}

TEST_CASE("Tiles give the same sight at the longest range that they are read for, and beyond") {
    detail::Random random{1};
    const auto tile_at = [&](int x, int /*y*/) {
        return x > 0 && random.below(100) == 0 ? Tile::wall : Tile::floor;
    };
    const bool is_square = GENERATE(false, true);
    // The square has a diagonal path, whose rays touch the most tiles.
    const auto by_diagonal = [](int x, int y) {
        return std::abs(x - y) < 3 ? Tile::floor : Tile::wall;
    };
    check_as_by_plain_rays(
        must(is_square ? GridWorld::from_tiles(70, 70, by_diagonal)
                       : GridWorld::from_tiles(90, 5, tile_at)),
        {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = GENERATE(64.9F, 65.0F)});
}

TEST_CASE("A lattice that is not the centres of the tiles gets the sight of plain rays") {
    const float shift = GENERATE(0.0F, 0.001F, 0.3F);
    check_as_by_plain_rays(random_world(5, 21), {.start = GridWorld::centre(10, 10) + shift,
                                                 .spacing = GENERATE(0.8F, 1.0F, 2.0F),
                                                 .sight_range = 9.0F});
}

TEST_CASE("A node that is a trace off the centre of its tile is not taken to be on it") {
    const Drawing map{"A....", ".....", "..#==", "...=B"};
    check_as_by_plain_rays(map.world(), {.start = map.at('A'),
                                         .spacing = 1.0F,
                                         .sight_range = 9.0F,
                                         .more_starts = {map.at('B') - 0.02F}});
}

TEST_CASE("Transposing a square of bits swaps each bit with its mirror image") {
    detail::BitSquare before{};
    for (std::size_t row = 0; row < before.size(); ++row) {
        before[row] = detail::mix(1, row);
    }
    detail::BitSquare after = before;
    detail::transpose(after);
    for (std::size_t bit = 0; bit < 64 * 64; ++bit) {
        REQUIRE((after[bit / 64] >> (bit % 64) & 1U) == (before[bit % 64] >> (bit / 64) & 1U));
    }
}
