#pragma once

#include <skulk/level/waypoints.hpp>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

/// Stands for a game's own data: a graph that a designer laid, and walls that block sight.
struct Town {
    struct Exit {
        std::uint32_t to = 0;
        /// How much slower than a road it is.
        float slowness = 1.0F;
    };

    struct Place {
        glm::vec2 position{0.0F};
        std::vector<Exit> exits = {};
        bool is_shut = false;
    };

    struct Wall {
        glm::vec2 from{0.0F};
        glm::vec2 to{0.0F};

        bool crosses(glm::vec2 start, glm::vec2 end) const {
            const auto side = [](glm::vec2 a, glm::vec2 b, glm::vec2 point) {
                return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
            };
            return side(from, to, start) * side(from, to, end) < 0.0F &&
                   side(start, end, from) * side(start, end, to) <= 0.0F;
        }
    };

    std::vector<Place> places;
    std::vector<Wall> walls;
};

struct WaypointWorld {
    using Position = glm::vec2;

    const Town* town = nullptr;

    /// The links say where one can walk, so this only has to say which places are shut.
    bool collides(Position feet) const {
        return std::any_of(town->places.begin(), town->places.end(), [&](const Town::Place& place) {
            return place.is_shut && glm::distance(place.position, feet) < 0.5F;
        });
    }

    bool line_of_sight(Position from, Position to) const {
        return std::none_of(town->walls.begin(), town->walls.end(),
                            [&](const Town::Wall& wall) { return wall.crosses(from, to); });
    }
};

/// Place `i` becomes `NodeId{i}`.
inline skulk::Result<skulk::Level<WaypointWorld>> bake_town(const Town& town) {
    skulk::Waypoints<glm::vec2> graph{.spacing = 4.0F, .sight_range = 30.0F};
    for (std::uint32_t from = 0; from < town.places.size(); ++from) {
        const Town::Place& place = town.places[from];
        graph.positions.push_back(place.position);
        for (const auto [to, slowness] : place.exits) {
            const float length = glm::distance(place.position, town.places[to].position);
            graph.links.push_back({from, to, length * slowness, /*one_way=*/true});
        }
    }
    return skulk::bake_waypoints(WaypointWorld{&town}, graph);
}
