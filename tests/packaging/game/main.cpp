#include <skulk/level/bake.hpp>
#include <skulk/version.hpp>
#include <skulk/world/grid_world.hpp>

#if defined(PACKAGE_VERSION) && PACKAGE_VERSION != SKULK_VERSION
#error The CMake package and the headers disagree about the version
#endif

#if defined(GAME_WANTS_ITS_GLM) && !defined(GAME_HAS_ITS_GLM)
#error skulk has passed over the GLM of the game
#endif

#if defined(GAME_WANTS_COMPILED) != defined(SKULK_SEPARATE_COMPILATION)
#error Separate compilation should be on just when the game links skulk::compiled
#endif

int main() {
    const auto world = skulk::GridWorld::from_text("..#.\n");
    if (!world) {
        return 1;
    }
    const auto level =
        skulk::bake(*world, {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = 5.0F});
    const bool works = level && level->node_count() == 2;
    return works ? 0 : 1;
}
