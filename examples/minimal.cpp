#include <skulk/skulk.hpp>

#include <iostream>

// Your world answers two questions. This one is a 30 by 20 yard with a round tower in it.
struct Yard {
    using Position = glm::vec2;
    Position tower{15, 10};

    bool collides(Position feet) const {
        return feet.x < 0 || feet.y < 0 || feet.x > 30 || feet.y > 20 ||
               glm::distance(feet, tower) < 6.5F;
    }
    bool line_of_sight(Position from, Position to) const {
        const Position way = to - from;
        const float along = glm::dot(tower - from, way) / glm::dot(way, way);
        return glm::distance(from + way * std::clamp(along, 0.0F, 1.0F), tower) > 6;
    }
};

int main() {
    glm::vec2 seeker{1, 1};
    const auto level = skulk::bake(Yard{}, {.start = seeker, .spacing = 1, .sight_range = 40});
    if (!level) {
        std::cerr << level.error().message << '\n';
        return 1;
    }
    skulk::HideSpotLearner learner{*level, skulk::VisibilityClassifier{*level}};
    const auto hider = *learner.choose({.from = seeker, .seeker_start = seeker, .seeker_speed = 4});

    // Each frame skulk gives an order, and your game moves its own character.
    skulk::SearchParty party{*level};
    const skulk::SeekerId id = *party.add({.speed = 4});
    float seconds = 0;
    while (!Yard{}.line_of_sight(seeker, hider)) {
        party.advance(0.1F);
        const glm::vec2 way = party.update(id, {.position = seeker}).walk_to - seeker;
        seeker += way * (0.4F / std::max(glm::length(way), 0.4F));
        seconds += 0.1F;
    }
    std::cout << "Found at (" << hider.x << ", " << hider.y << ") after " << seconds << " s\n";
}
