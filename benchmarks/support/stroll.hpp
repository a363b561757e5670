#pragma once

#include <skulk/core/random.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/maps/looker.hpp>
#include <skulk/world/grid_world.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::bench {

inline constexpr float frame_seconds = 1.0F / 60.0F;
/// World units in a frame at 4 units a second.
inline constexpr float walking_stride = 4.0F * frame_seconds;

struct Gait {
    /// World units in a frame, or 0 for one node.
    float stride = walking_stride;
    float cone_degrees = 360.0F;
};

/// Where a seeker is in each frame as it walks from one random node to the next. It turns at up to
/// 360 degrees a second. The level must be one region of more than one node.
inline std::vector<Looker<glm::vec2>> stroll(const Level<GridWorld>& level, Gait gait,
                                             std::size_t frames, std::uint64_t seed = 1) {
    const float turn = glm::radians(gait.stride > 0.0F ? 360.0F * frame_seconds : 180.0F);
    detail::Random random{seed};
    PathFinder paths{level};
    NodeId from{random.below(level.node_count())};
    glm::vec2 feet = level.position(from);
    float angle = 0.0F;
    std::vector<Looker<glm::vec2>> lookers;
    while (lookers.size() < frames) {
        for (const NodeId node : paths.route(from, NodeId{random.below(level.node_count())})) {
            const glm::vec2 way = level.position(node) - feet;
            const float length = glm::length(way);
            const float steps = gait.stride > 0.0F ? length / gait.stride : 1.0F;
            for (int step = 0; step < static_cast<int>(steps) && node != from; ++step) {
                const float off = std::atan2(way.y, way.x) - angle;
                angle += std::clamp(std::remainder(off, glm::radians(360.0F)), -turn, turn);
                feet += way / steps;
                lookers.push_back({.position = feet,
                                   .facing = {std::cos(angle), std::sin(angle)},
                                   .cone_degrees = gait.cone_degrees});
            }
            feet = level.position(node);
            from = node;
        }
    }
    lookers.resize(frames);
    return lookers;
}

} // namespace skulk::bench
