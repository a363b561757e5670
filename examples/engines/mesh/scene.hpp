#pragma once

#include "../bullet_detour_world.hpp"
#include "navmesh.hpp"
#include "triangles.hpp"

#include <skulk/level/bake.hpp>

#include <glm/geometric.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <utility>

namespace engines {

using MeshLevel = skulk::Level<BulletDetourWorld>;

/// What a game would have already: its level in Bullet and in Detour.
class Scene {
public:
    explicit Scene(Triangles triangles) : m_triangles{std::move(triangles)} {
        m_object.setCollisionShape(&m_shape);
        m_physics.addCollisionObject(&m_object, btBroadphaseProxy::StaticFilter);
        require_step(dtStatusSucceed(m_query.init(m_navmesh.get(), 8192)));
    }

    BulletDetourWorld world() const { return {&m_physics, &m_query}; }
    dtNavMesh& navmesh() const { return *m_navmesh; }

    static skulk::BakeSettings<glm::vec3> bake_settings(glm::vec3 start,
                                                        float sight_range = 20.0F) {
        return {.start = start, .spacing = 1.0F, .sight_range = sight_range, .up = skulk::Axis::y};
    }

    /// The length of Detour's own path, if it has one.
    std::optional<float> walking_distance(glm::vec3 from, glm::vec3 to) const {
        constexpr int most = 1024;
        const BulletDetourWorld adapter = world();
        std::array<dtPolyRef, most> polygons;
        std::array<glm::vec3, most> corners;
        int count = 0;
        const dtStatus status = m_query.findPath(
            adapter.polygon_under(from), adapter.polygon_under(to), glm::value_ptr(from),
            glm::value_ptr(to), &adapter.filter, polygons.data(), &count, most);
        if (status != DT_SUCCESS) {
            return std::nullopt;
        }
        m_query.findStraightPath(glm::value_ptr(from), glm::value_ptr(to), polygons.data(), count,
                                 glm::value_ptr(corners[0]), nullptr, nullptr, &count, most);
        float length = 0.0F;
        for (std::size_t corner = 1; std::cmp_less(corner, count); ++corner) {
            length += glm::distance(corners[corner - 1], corners[corner]);
        }
        return length;
    }

private:
    Triangles m_triangles;
    Owned<dtNavMesh> m_navmesh = build_navmesh(m_triangles);
    dtNavMeshQuery m_query;

    btTriangleIndexVertexArray m_arrays{
        m_triangles.count(),        m_triangles.corners.data(),     3 * sizeof(int),
        m_triangles.vertex_count(), m_triangles.coordinates.data(), 3 * sizeof(float)};
    btBvhTriangleMeshShape m_shape{&m_arrays, true};
    btCollisionObject m_object;
    btDefaultCollisionConfiguration m_configuration;
    btCollisionDispatcher m_dispatcher{&m_configuration};
    /// Threads can share its rays. Those of `btDbvtBroadphase` use one stack, unless Bullet was
    /// built with BT_THREADSAFE.
    btSimpleBroadphase m_broadphase{16};
    btCollisionWorld m_physics{&m_dispatcher, &m_broadphase, &m_configuration};
};

} // namespace engines
