#pragma once

#include <skulk/skulk.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

/// What the manual's fragments may take for granted. A page can declare any of these names anew.
namespace docs {

struct MyWorld {
    using Position = glm::vec2;
    bool collides(Position feet) const;
    bool line_of_sight(Position from, Position to) const;
};

extern skulk::Result<skulk::Level<MyWorld>> level;
extern skulk::NodeId node;
extern glm::vec2 spawn;
extern glm::vec2 position;
extern glm::vec2 facing;
extern float dt;

void log(const std::string& message);

} // namespace docs
