#pragma once

#include "hide_and_seek/arena.hpp"

#include <glm/common.hpp>

#include <cstddef>
#include <unordered_set>
#include <vector>

namespace hide_and_seek {

/// The ground of one stealth round: all of a small level, or a part of a large one.
struct Course {
    glm::vec2 start{0.0F};
    glm::vec2 exit{0.0F};
    /// The box that holds it.
    glm::vec2 low{0.0F};
    glm::vec2 high{0.0F};
    std::vector<glm::vec2> posts;
    std::vector<skulk::NodeId> lockers;
};

/// The 1,000 nodes that are fewest steps from `first`, nearest first.
inline std::vector<skulk::NodeId> nodes_around(const console::GridLevel& level,
                                               skulk::NodeId first) {
    std::vector<skulk::NodeId> nodes{first};
    std::unordered_set<skulk::NodeId> known{first};
    for (std::size_t next = 0; next < nodes.size() && nodes.size() < 1000; ++next) {
        level.for_each_link(nodes[next], [&](skulk::NodeId node, float /*length*/) {
            if (known.insert(node).second) {
                nodes.push_back(node);
            }
        });
    }
    return nodes;
}

inline bool is_dead_end(const console::GridLevel& level, skulk::NodeId node) {
    int links = 0;
    level.for_each_link(node, [&](skulk::NodeId /*other*/, float /*length*/) { ++links; });
    return links == 1;
}

/// Puts the start and the exit far apart, the guards' posts well away from the start, and a locker
/// in each dead end.
inline Course lay_out_course(Arena& arena, int guard_count) {
    const console::GridLevel& level = arena.level;
    const std::vector<skulk::NodeId> nodes =
        nodes_around(level, nodes_around(level, arena.random_node()).back());

    Course course;
    course.start = course.low = course.high = level.position(nodes.front());
    course.exit = level.position(nodes.back());
    for (const skulk::NodeId node : nodes) {
        course.low = glm::min(course.low, level.position(node));
        course.high = glm::max(course.high, level.position(node));
        if (node != nodes.front() && node != nodes.back() && is_dead_end(level, node)) {
            course.lockers.push_back(node);
        }
    }
    const std::size_t closest = nodes.size() / 3;
    for (int guard = 0; guard < guard_count; ++guard) {
        course.posts.push_back(
            level.position(nodes[closest + arena.random() % (nodes.size() - closest)]));
    }
    return course;
}

} // namespace hide_and_seek
