#include <skulk/skulk.hpp>

#include <glm/glm.hpp>

#include <iostream>

// Your world answers two questions. This one is a hall of pillars.
struct Hall {
    using Position = glm::vec2;

    bool collides(Position feet) const {
        const Position bay = glm::mod(feet, Position{12, 5});
        const bool is_pillar = bay.x > 3 && bay.x < 9 && bay.y > 1 && bay.y < 4;
        return is_pillar || feet != glm::clamp(feet, Position{0, 0}, Position{60, 15});
    }

    bool line_of_sight(Position from, Position to) const {
        for (int step = 1; step < 100; ++step) {
            if (collides(glm::mix(from, to, step / 100.0))) {
                return false;
            }
        }
        return true;
    }
};

int main() {
    glm::vec2 guard{0.5F, 0.5F};
    const auto level = skulk::bake(Hall{}, {.start = guard, .spacing = 1, .sight_range = 15});
    if (!level) {
        std::cerr << level.error().message << '\n';
        return 1;
    }

    skulk::HideSpotLearner hider{*level, skulk::VisibilityClassifier{*level}};
    const glm::vec2 thief =
        *hider.choose({.from = guard, .seeker_start = guard, .seeker_speed = 4});

    skulk::SearchParty party{*level};
    const skulk::SeekerId id = *party.add({.speed = 4});
    std::string plan(61 * 15, ' ');
    const auto cell = [&](glm::ivec2 at) -> char& { return plan[unsigned(at.y * 61 + at.x)]; };

    // Each frame skulk gives an order, and your game moves its own character.
    float seconds = 0;
    for (; glm::distance(guard, thief) > 15 || !Hall{}.line_of_sight(guard, thief);
         seconds += 0.1F) {
        party.advance(0.1F);
        const glm::vec2 way = party.update(id, {.position = guard}).walk_to - guard;
        guard += way * (0.4F / glm::max(glm::length(way), 0.4F));
        cell(guard) = '.';
    }

    for (int y = 0; y < 15; ++y) {
        for (int x = 0; x <= 60; ++x) {
            if (Hall{}.collides(glm::vec2{x, y} + 0.5F)) {
                cell({x, y}) = x < 60 ? '#' : '\n';
            }
        }
    }
    cell(guard) = 'G';
    cell(thief) = 'T';
    std::cout << plan << "The guard (G) found the thief (T) in " << int(seconds) << " s.\n";
}
