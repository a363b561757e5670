#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/world_adapter.hpp>
#include <skulk/level/detail/handle.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace skulk::detail {

class Graph;
/// Whatever is made from a level shares in keeping its graph alive.
using SharedGraph = std::shared_ptr<const Graph>;
using GraphTask = Task<Result<std::shared_ptr<Graph>>>;

struct Neighbour {
    NodeId node;
    float length;
};

namespace api {

std::uint32_t node_count(const Graph& graph);
float spacing(const Graph& graph);
float sight_range(const Graph& graph);
Axis up(const Graph& graph);
std::uint64_t sight_bytes(const Graph& graph);
std::uint64_t revision(const Graph& graph);
WorldAdapter& world(const Graph& graph);
Point point(const Graph& graph, NodeId node);
std::optional<NodeId> nearest_node(const Graph& graph, const Point& feet);
bool is_walkable(const Graph& graph, NodeId node);
bool sees(const Graph& graph, NodeId from, NodeId to);
Patches sight(const Graph& graph, NodeId from);
/// Fills `found` with the neighbours whose ids are `first` or more, and says how many there were.
std::size_t neighbours(const Graph& graph, NodeId from, NodeId first, std::span<Neighbour> found);
std::unique_ptr<GraphTask> start_refreshing(std::shared_ptr<Graph> graph, const Point& low,
                                            const Point& high);

} // namespace api

// A visitor may refresh the level, which frees its rows. So a row is copied out, a batch at a time.

template <std::invocable<NodeId> Visit>
void for_each_seen(const Graph& graph, NodeId from, Visit& visit) {
    constexpr std::size_t batch_size = 64;
    std::array<std::uint32_t, batch_size> blocks;
    std::array<Mask, batch_size> masks;
    for (std::uint32_t first = 0;; first = blocks.back() + 1) {
        std::size_t count = 0;
        for (const Patch patch : api::sight(graph, from)) {
            if (patch.block() >= first && count < batch_size) {
                blocks[count] = patch.block();
                masks[count++] = patch.mask();
            }
        }
        for (std::size_t index = 0; index < count; ++index) {
            for_each_node<Visit&>(blocks[index], masks[index], visit);
        }
        if (count < batch_size) {
            return;
        }
    }
}

template <std::invocable<NodeId, float> Visit>
void for_each_neighbour(const Graph& graph, NodeId from, Visit& visit) {
    std::array<Neighbour, 64> batch;
    for (NodeId first{0};; first = NodeId{index_of(batch.back().node) + 1}) {
        const std::size_t count = api::neighbours(graph, from, first, batch);
        for (const Neighbour& neighbour : std::span{batch}.first(count)) {
            visit(neighbour.node, neighbour.length);
        }
        if (count < batch.size()) {
            return;
        }
    }
}

} // namespace skulk::detail
