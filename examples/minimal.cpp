#include <skulk/skulk.hpp>

#include <iostream>

std::string plan = "##############################################\n"
                   "#      #       #            #     #          #\n"
                   "#      #   #       ###  ###    #  #  ######  #\n"
                   "#  ##      #   #   #      #    #          #  #\n"
                   "#      #   #   #   #   #  #  ######  #    #  #\n"
                   "#      #       #       #          #  #  #    #\n"
                   "##############################################\n";

char& cell(glm::vec2 at) {
    return plan.at(std::size_t(at.y) * 47 + std::size_t(at.x));
}

// Your world answers two questions.
struct House {
    using Position = glm::vec2;
    bool collides(Position feet) const { return cell(feet) == '#'; }
    bool line_of_sight(Position from, Position to) const {
        while (!collides(from) && glm::distance(from, to) > 0.1F) {
            from += 0.1F * glm::normalize(to - from);
        }
        return !collides(from);
    }
};

int main() {
    glm::vec2 seeker{1.5F, 1.5F};
    const auto level = skulk::bake(House{}, {.start = seeker, .spacing = 1, .sight_range = 50});
    if (!level) {
        std::cerr << level.error().message << '\n';
        return 1;
    }

    skulk::HideSpotLearner learner{*level, skulk::VisibilityClassifier{*level}};
    const auto hider = *learner.choose({.from = seeker, .seeker_start = seeker, .seeker_speed = 4});

    // Each frame skulk gives an order, and your game moves its own character.
    skulk::SearchParty party{*level};
    const skulk::SeekerId id = *party.add({.speed = 4});
    while (!House{}.line_of_sight(seeker, hider)) {
        party.advance(0.1F);
        const glm::vec2 way = party.update(id, {.position = seeker}).walk_to - seeker;
        seeker += way * (0.4F / std::max(glm::length(way), 0.4F));
        cell(seeker) = '.';
    }

    cell(seeker) = 'S';
    cell(hider) = 'H';
    std::cout << plan << "The seeker has found the hider.\n";
}
