#pragma once

#include <DetourNavMeshQuery.h>
#include <btBulletCollisionCommon.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <optional>

/// Bullet says what is seen, and Detour where one can walk. Y is up.
struct BulletDetourWorld {
    using Position = glm::vec3;
    /// True of triangle meshes. A ray that starts inside a convex shape misses it.
    static constexpr bool symmetric_sight = true;

    const btCollisionWorld* physics = nullptr;
    const dtNavMeshQuery* navigation = nullptr;
    dtQueryFilter filter = {};
    float eye_height = 1.6F;
    float crouched_height = 0.8F;

    bool collides(Position feet) const { return polygon_under(feet) == 0; }

    bool line_of_sight(Position from, Position to) const { return sees(from, to, eye_height); }
    bool sees_crouched(Position from, Position to) const { return sees(from, to, crouched_height); }

    bool sees(Position from, Position to, float target_height) const {
        const btVector3 eye{from.x, from.y + eye_height, from.z};
        const btVector3 target{to.x, to.y + target_height, to.z};
        btCollisionWorld::ClosestRayResultCallback hit{eye, target};
        // Characters and triggers would block the ray too.
        hit.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
        physics->rayTest(eye, target, hit);
        return !hit.hasHit();
    }

    /// Detour's ray runs along the floor, which makes it a walk and no line of sight.
    std::optional<Position> walk(Position from, Position toward) const {
        std::array<dtPolyRef, 64> crossed{};
        dtRaycastHit hit{};
        hit.path = crossed.data();
        hit.maxPath = static_cast<int>(crossed.size());
        const dtStatus status = navigation->raycast(polygon_under(from), glm::value_ptr(from),
                                                    glm::value_ptr(toward), &filter, 0, &hit);
        if (status != DT_SUCCESS || hit.t < 1.0F) {
            return std::nullopt;
        }
        Position end{0.0F};
        navigation->closestPointOnPoly(hit.path[hit.pathCount - 1], glm::value_ptr(toward),
                                       glm::value_ptr(end), nullptr);
        return end;
    }

    /// 0 if there is none, which Detour counts as a success.
    dtPolyRef polygon_under(Position feet) const {
        const Position reach{0.01F, 1.0F, 0.01F};
        dtPolyRef polygon = 0;
        Position nearest{0.0F};
        navigation->findNearestPoly(glm::value_ptr(feet), glm::value_ptr(reach), &filter, &polygon,
                                    glm::value_ptr(nearest));
        // It tests bounding boxes, so the polygon that it finds may be well out of reach.
        return glm::all(glm::lessThanEqual(glm::abs(nearest - feet), reach)) ? polygon : 0;
    }
};
