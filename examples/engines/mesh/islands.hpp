#pragma once

#include <DetourNavMesh.h>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cstddef>
#include <random>
#include <vector>

namespace engines {

/// Polygons of a navmesh that are joined to each other.
class Island {
public:
    void add(const dtMeshTile& tile, int index) {
        const dtPoly& polygon = tile.polys[index];
        const dtPolyDetail& detail = tile.detailMeshes[index];
        const auto vertex = [&](unsigned int corner) {
            return glm::make_vec3(
                corner < polygon.vertCount
                    ? &tile.verts[3 * polygon.verts[corner]]
                    : &tile.detailVerts[3 * (detail.vertBase + corner - polygon.vertCount)]);
        };
        for (unsigned int triangle = 0; triangle < detail.triCount; ++triangle) {
            const unsigned char* const corners = &tile.detailTris[4 * (detail.triBase + triangle)];
            const glm::vec3 first = vertex(corners[0]);
            const glm::vec3 along = vertex(corners[1]) - first;
            const glm::vec3 across = vertex(corners[2]) - first;
            m_patches.push_back(
                {first, along, across, area() + std::abs(glm::cross(along, across).y) / 2.0F});
        }
    }

    /// Square metres, seen from above.
    float area() const { return m_patches.empty() ? 0.0F : m_patches.back().area_so_far; }

    /// Every square metre is as likely as any other.
    glm::vec3 random_point(std::mt19937& random) const {
        std::uniform_real_distribution<float> fraction;
        const Patch& patch = *std::ranges::lower_bound(m_patches, fraction(random) * area(), {},
                                                       &Patch::area_so_far);
        const glm::vec2 drawn{fraction(random), fraction(random)};
        const glm::vec2 share = drawn.x + drawn.y > 1.0F ? 1.0F - drawn : drawn;
        return patch.corner + patch.along * share.x + patch.across * share.y;
    }

private:
    struct Patch {
        glm::vec3 corner;
        glm::vec3 along;
        glm::vec3 across;
        float area_so_far;
    };

    std::vector<Patch> m_patches;
};

/// The islands of a navmesh of one tile, largest first.
inline std::vector<Island> find_islands(const dtNavMesh& navmesh) {
    const dtMeshTile& tile = *navmesh.getTile(0);
    std::vector<bool> is_taken(static_cast<std::size_t>(tile.header->polyCount));
    std::vector<Island> islands;
    for (std::size_t seed = 0; seed < is_taken.size(); ++seed) {
        Island island;
        for (std::vector<std::size_t> open{seed}; !open.empty();) {
            const std::size_t index = open.back();
            open.pop_back();
            if (is_taken[index]) {
                continue;
            }
            is_taken[index] = true;
            island.add(tile, static_cast<int>(index));
            for (unsigned int link = tile.polys[index].firstLink; link != DT_NULL_LINK;
                 link = tile.links[link].next) {
                open.push_back(navmesh.decodePolyIdPoly(tile.links[link].ref));
            }
        }
        if (island.area() > 0.0F) {
            islands.push_back(island);
        }
    }
    std::ranges::stable_sort(islands, std::greater{}, &Island::area);
    return islands;
}

} // namespace engines
