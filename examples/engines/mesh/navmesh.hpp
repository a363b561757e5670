#pragma once

#include "triangles.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <vector>

namespace engines {

inline constexpr float body_radius = 0.4F;
inline constexpr float body_height = 1.8F;
inline constexpr float highest_step = 0.8F;

/// Owns what Recast or Detour allocated.
template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

inline void require_step(bool has_succeeded) {
    if (!has_succeeded) {
        throw std::runtime_error{"Recast made no navmesh; give a level in metres with Y up"};
    }
}

inline rcConfig recast_settings(const Triangles& triangles) {
    rcConfig config{};
    config.cs = 0.2F;
    config.ch = 0.1F;
    config.walkableSlopeAngle = 45.0F;
    config.walkableHeight = static_cast<int>(std::lround(body_height / config.ch));
    config.walkableClimb = static_cast<int>(std::lround(highest_step / config.ch));
    config.walkableRadius = static_cast<int>(std::lround(body_radius / config.cs));
    config.maxEdgeLen = 60;
    config.maxSimplificationError = 1.3F;
    config.minRegionArea = 64;
    config.mergeRegionArea = 400;
    config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
    config.detailSampleDist = 1.2F;
    config.detailSampleMaxError = 0.1F;
    rcCalcBounds(triangles.coordinates.data(), triangles.vertex_count(), config.bmin, config.bmax);
    require_step(config.bmax[0] - config.bmin[0] < 1000 && config.bmax[2] - config.bmin[2] < 1000);
    rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
    return config;
}

inline Owned<rcCompactHeightfield> find_floor(const Triangles& triangles, const rcConfig& config) {
    rcContext context{false};
    const Owned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
    require_step(rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin,
                                     config.bmax, config.cs, config.ch));
    std::vector<unsigned char> areas(triangles.corners.size() / 3);
    rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, triangles.coordinates.data(),
                            triangles.vertex_count(), triangles.corners.data(), triangles.count(),
                            areas.data());
    require_step(rcRasterizeTriangles(
        &context, triangles.coordinates.data(), triangles.vertex_count(), triangles.corners.data(),
        areas.data(), triangles.count(), *solid, config.walkableClimb));
    rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
    rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
    rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);

    Owned<rcCompactHeightfield> floor{rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    require_step(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb,
                                           *solid, *floor) &&
                 rcErodeWalkableArea(&context, config.walkableRadius, *floor) &&
                 rcBuildDistanceField(&context, *floor) &&
                 rcBuildRegions(&context, *floor, 0, config.minRegionArea, config.mergeRegionArea));
    return floor;
}

/// Recast's usual steps, for one tile.
inline Owned<dtNavMesh> build_navmesh(const Triangles& triangles) {
    const rcConfig config = recast_settings(triangles);
    const Owned<rcCompactHeightfield> floor = find_floor(triangles, config);
    const Owned<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
    const Owned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
    const Owned<rcPolyMeshDetail> heights{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
    rcContext context{false};
    require_step(rcBuildContours(&context, *floor, config.maxSimplificationError, config.maxEdgeLen,
                                 *contours) &&
                 rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons) &&
                 rcBuildPolyMeshDetail(&context, *polygons, *floor, config.detailSampleDist,
                                       config.detailSampleMaxError, *heights));
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams tile{};
    tile.verts = polygons->verts;
    tile.vertCount = polygons->nverts;
    tile.polys = polygons->polys;
    tile.polyAreas = polygons->areas;
    tile.polyFlags = polygons->flags;
    tile.polyCount = polygons->npolys;
    tile.nvp = polygons->nvp;
    tile.detailMeshes = heights->meshes;
    tile.detailVerts = heights->verts;
    tile.detailVertsCount = heights->nverts;
    tile.detailTris = heights->tris;
    tile.detailTriCount = heights->ntris;
    tile.walkableHeight = body_height;
    tile.walkableRadius = body_radius;
    tile.walkableClimb = highest_step;
    tile.cs = config.cs;
    tile.ch = config.ch;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons->bmin);
    rcVcopy(tile.bmax, polygons->bmax);

    unsigned char* bytes = nullptr;
    int size = 0;
    Owned<dtNavMesh> navmesh{dtAllocNavMesh(), dtFreeNavMesh};
    require_step(dtCreateNavMeshData(&tile, &bytes, &size) &&
                 dtStatusSucceed(navmesh->init(bytes, size, DT_TILE_FREE_DATA)));
    return navmesh;
}

} // namespace engines
