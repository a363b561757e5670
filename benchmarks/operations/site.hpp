#pragma once

#include "operations/meter.hpp"

#include <skulk/core/random.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/visibility_classifier.hpp>

#include <benchmark/benchmark.h>
#include <glm/geometric.hpp>

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <vector>

namespace skulk::bench {

inline constexpr float frame_time = 1.0F / 60.0F;
inline constexpr float pace = 4.0F;

/// Stops the run at a refusal, whose time would mean nothing.
inline void insist(const Status& status) {
    if (!status) {
        throw std::runtime_error{status.error().message};
    }
}

template <class Value>
Value insist(Result<Value> result) {
    insist(result.status());
    return *std::move(result);
}

/// Keeps the compiler from dropping a call whose answer is not needed.
void keep(auto answer) {
    benchmark::DoNotOptimize(answer);
}

/// One frame's walk.
template <WorldPosition Position>
Position stepped(Position from, Position toward) {
    const float length = glm::distance(from, toward);
    return length <= pace * frame_time ? toward
                                       : from + (toward - from) * (pace * frame_time / length);
}

/// A baked level, and what the operations on it share.
template <GameWorld World>
struct Site {
    using Position = typename World::Position;

    Meter& meter;
    Level<World> level;
    detail::Random random{1};
    std::optional<VisibilityClassifier<World>> classifier = std::nullopt;

    NodeId any_node() { return NodeId{random.below(level.node_count())}; }
    Position anywhere() { return level.position(any_node()); }

    /// A node that is a few random steps from another.
    NodeId stray(NodeId node, int steps) {
        for (const NodeId start = node; steps > 0; --steps) {
            NodeId next = start;
            std::uint32_t offers = 0;
            level.for_each_link(node, [&](NodeId other, float /*length*/) {
                next = random.below(++offers) == 0 ? other : next;
            });
            node = next;
        }
        return node;
    }

    /// Where someone is in each frame, as they walk from one random node to the next.
    std::vector<Position> trail(std::size_t frames) {
        PathFinder paths{level};
        NodeId from = any_node();
        std::vector<Position> feet{level.position(from)};
        while (feet.size() < frames) {
            for (const NodeId node : paths.route(from, any_node())) {
                while (feet.size() < frames && feet.back() != level.position(node)) {
                    feet.push_back(stepped(feet.back(), level.position(node)));
                }
                from = node;
            }
        }
        return feet;
    }
};

} // namespace skulk::bench
