// Uses the library in 2D and 3D, since a template is only checked once it is used.

#include <skulk/skulk.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <optional>

namespace {

template <class Vector>
struct Room {
    using Position = Vector;

    bool collides(Position feet) const {
        return feet.x < -4 || feet.x > 4 || feet.y < -4 || feet.y > 4;
    }
    bool line_of_sight(Position /*from*/, Position /*to*/) const { return true; }
};

template <class Vector>
struct RoomWithFloor : Room<Vector> {
    std::optional<Vector> walk(Vector /*from*/, Vector toward) const {
        return this->collides(toward) ? std::nullopt : std::optional{toward};
    }
};

template <class World>
bool use_everything(const skulk::Result<skulk::Level<World>>& level) {
    if (!level) {
        return false;
    }
    const typename World::Position centre(0);
    const typename World::Position facing(1);
    const skulk::NodeId node = level->nearest_node(centre).value_or(skulk::NodeId{0});

    skulk::PathFinder paths{*level};
    const skulk::VisibilityClassifier classifier{*level};
    skulk::HeatMap heat{*level};
    heat.advance(1.0F);
    heat.look({.position = centre, .facing = facing, .cone_degrees = 120.0F});

    return paths.distance(node, skulk::NodeId{1}) && classifier.exposure(node) > 0.0F &&
           heat.hottest();
}

template <class Vector>
bool works_in_2d() {
    return use_everything(
        skulk::bake(Room<Vector>{}, {.start = Vector(0), .spacing = 1.0F, .sight_range = 5.0F}));
}

template <class Vector>
bool works_in_3d() {
    return use_everything(skulk::bake(
        RoomWithFloor<Vector>{},
        {.start = Vector(0), .spacing = 1.0F, .sight_range = 5.0F, .up = skulk::Axis::z}));
}

} // namespace

int main() {
    return works_in_2d<glm::vec2>() && works_in_3d<glm::dvec3>() ? 0 : 1;
}
