#pragma once

#include "console/grid_level.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <concepts>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace hide_and_seek {

/// A level's doors. Now and then a draught slams one, and a shut door swings open after a while,
/// so nobody can lock the seekers out for good. skulk hears of each move through `refresh`.
class Doors {
public:
    /// Opens every door, and returns their centres. Bake afterwards, so that all rooms get nodes.
    static std::vector<glm::vec2> open_all(skulk::GridWorld& world) {
        std::vector<glm::vec2> centres;
        for (int y = 0; y < world.height(); ++y) {
            for (int x = 0; x < world.width(); ++x) {
                if (world.tile(x, y) == skulk::Tile::door) {
                    world.set_tile(x, y, skulk::Tile::open_door);
                    centres.push_back(skulk::GridWorld::centre(x, y));
                }
            }
        }
        return centres;
    }

    Doors(console::GridLevel level, std::vector<glm::vec2> centres)
        : m_level{std::move(level)}, m_centres{std::move(centres)} {}

    void reset() {
        m_clock = 0.0F;
        m_next_draught = seconds_between_draughts;
        open_if([](const Shut& /*door*/) { return true; });
    }

    /// `people` are where everybody stands.
    void advance(float seconds, std::span<const glm::vec2> people, std::mt19937_64& random) {
        m_clock += seconds;
        open_if([&](const Shut& door) { return m_clock >= door.until; });
        if (m_clock >= m_next_draught && !m_centres.empty()) {
            m_next_draught += seconds_between_draughts;
            shut(m_centres[random() % m_centres.size()], people, 4.0F);
        }
    }

    /// Returns whether there was a shut door in reach.
    bool open_beside(glm::vec2 feet) {
        return open_if([&](const Shut& door) { return glm::distance(door.centre, feet) < reach; });
    }

    /// Opens a door in reach, or else shuts one that nobody stands in.
    void use_beside(glm::vec2 feet, std::span<const glm::vec2> people) {
        if (open_beside(feet)) {
            return;
        }
        for (const glm::vec2 centre : m_centres) {
            if (glm::distance(centre, feet) < reach) {
                shut(centre, people, 0.75F);
            }
        }
    }

private:
    static constexpr float reach = 1.5F;
    static constexpr float seconds_shut = 6.0F;
    static constexpr float seconds_between_draughts = 8.0F;

    struct Shut {
        glm::vec2 centre;
        float until;
    };

    void set(glm::vec2 centre, skulk::Tile tile) {
        m_level.world().set_tile(static_cast<int>(centre.x), static_cast<int>(centre.y), tile);
        m_level.refresh(centre - 0.5F, centre + 0.5F);
    }

    void shut(glm::vec2 centre, std::span<const glm::vec2> people, float clearance) {
        const auto is_close = [&](glm::vec2 feet) {
            return glm::distance(feet, centre) < clearance;
        };
        if (!m_level.world().collides(centre) && std::ranges::none_of(people, is_close)) {
            set(centre, skulk::Tile::door);
            m_shut.push_back({centre, m_clock + seconds_shut});
        }
    }

    template <std::predicate<const Shut&> Test>
    bool open_if(Test should_open) {
        for (const Shut& door : m_shut) {
            if (should_open(door)) {
                set(door.centre, skulk::Tile::open_door);
            }
        }
        return std::erase_if(m_shut, should_open) > 0;
    }

    console::GridLevel m_level;
    std::vector<glm::vec2> m_centres;
    std::vector<Shut> m_shut;
    float m_clock = 0.0F;
    float m_next_draught = seconds_between_draughts;
};

} // namespace hide_and_seek
