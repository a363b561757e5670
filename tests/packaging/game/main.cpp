#include <skulk/version.hpp>
#include <skulk/world/grid_world.hpp>

#if defined(PACKAGE_VERSION) && PACKAGE_VERSION != SKULK_VERSION
#error The CMake package and the headers disagree about the version
#endif

#if defined(GAME_WANTS_ITS_GLM) && !defined(GAME_HAS_ITS_GLM)
#error skulk has passed over the GLM of the game
#endif

int main() {
    const auto world = skulk::GridWorld::from_text("..#.\n");
    const bool works = world && world->line_of_sight({0.5F, 0.5F}, {1.5F, 0.5F}) &&
                       !world->line_of_sight({0.5F, 0.5F}, {3.5F, 0.5F});
    return works ? 0 : 1;
}
