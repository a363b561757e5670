#pragma once

#include "engines/mesh/scene.hpp"
#include "support/levels.hpp"

namespace skulk::bench {

/// A floor, and a box for each run of wall.
inline engines::Triangles mesh_of(const GridWorld& grid) {
    engines::Triangles mesh;
    mesh.add_box({0.0F, -0.2F, 0.0F}, {grid.width(), 0, grid.height()});
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) {
            const int first = x;
            while (x < grid.width() && grid.tile(x, y) == Tile::wall) {
                ++x;
            }
            if (x > first) {
                mesh.add_box({first, 0, y}, {x, 3, y + 1});
            }
        }
    }
    return mesh;
}

/// The first cell along the diagonal that the navmesh covers, away from the edge.
inline glm::vec3 start_in(const engines::Scene& scene, const GridWorld& grid) {
    glm::vec3 start{2.5F, 0.0F, 2.5F};
    while (scene.world().collides(start) && start.x < static_cast<float>(grid.width())) {
        start += glm::vec3{1.0F, 0.0F, 1.0F};
    }
    return start;
}

} // namespace skulk::bench
