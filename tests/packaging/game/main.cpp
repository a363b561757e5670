#include <skulk/world/grid_world.hpp>

int main() {
    const auto world = skulk::GridWorld::from_text("..#.\n");
    const bool works = world && world->line_of_sight({0.5F, 0.5F}, {1.5F, 0.5F}) &&
                       !world->line_of_sight({0.5F, 0.5F}, {3.5F, 0.5F});
    return works ? 0 : 1;
}
