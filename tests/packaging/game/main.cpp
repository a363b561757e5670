#include <skulk/skulk.hpp>

#include <glm/vec2.hpp>

namespace {

struct Yard {
    using Position = glm::vec2;

    bool collides(Position feet) const {
        return feet.x < 0.0F || feet.x > 4.0F || feet.y < 0.0F || feet.y > 3.0F;
    }
    bool line_of_sight(Position /*from*/, Position /*to*/) const { return true; }
};

} // namespace

int main() {
    const auto level =
        skulk::bake(Yard{}, {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = 10.0F});
    return level && level->node_count() == 4 * 3 ? 0 : 1;
}
