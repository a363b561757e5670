#pragma once

// The Bellman-Ford-Moore algorithm, a label-correcting search with a plain queue.

#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

struct Reached {
    NodeId node;
    Cost cost;
};

/// What a fill reads of a larger level is seldom in the processor's cache, so it is sent for early.
inline constexpr std::uint32_t most_nodes_in_cache = 8192;

/// A fast path for the costs that `GraphSearch::fill` gives, when their order does not matter. It
/// takes nodes first come, first served, and again if they get cheaper (Moore, 1959). Links are so
/// alike in cost that few do, and that leaves no priority queue and no branch to mispredict.
class DistanceFill {
public:
    void make_room(const Graph& graph) {
        m_labels.resize(graph.node_count(), unreached);
        m_queue.resize(std::size_t{graph.node_count()} * 2);
    }

    /// Writes each node within `limit` once, and gives their number. `found` needs one place more
    /// than the level has nodes. It gives nothing if the walk is long or proves too uneven.
    std::optional<std::uint32_t> fill(const Graph& graph, NodeId from, Cost limit,
                                      Traveller traveller, std::span<Reached> found) {
        // Below this, a link that does not lead out is simply too dear.
        if (limit >= Link::no_way) {
            return std::nullopt;
        }
        make_room(graph);
        Label* const labels = m_labels.data();
        NodeId* const queue = m_queue.data();
        const std::size_t room = m_queue.size();
        const Label dearest = 2 * limit + 1;

        labels[index_of(from)] = 1;
        queue[0] = from;
        std::size_t head = 0;
        std::size_t tail = 1;
        const auto offer = [&](NodeId node, Label offered) {
            const Label old = labels[index_of(node)];
            const Label kept = (std::min)(old, offered | (0 - Label{offered > dearest}));
            labels[index_of(node)] = kept;
            queue[tail] = node;
            tail += (kept ^ old) & 1U;
        };
        const bool has_gates = !graph.gates().is_empty();
        const bool is_large = graph.node_count() > most_nodes_in_cache;
        for (std::size_t fetched = 1; head < tail; ++head) {
            for (; is_large && fetched < tail; ++fetched) {
                fetch(graph.links(queue[fetched]));
            }
            const NodeId node = queue[head];
            const std::span<const Link> links = graph.links(node);
            const auto gates = has_gates ? graph.gates().at(node) : std::span<const Gate>{};
            if (tail + links.size() + gates.size() > room) {
                break;
            }
            const Label own = labels[index_of(node)]--;
            for (const Link link : links) {
                offer(link.other, own + 2 * Label{link.cost_out});
            }
            for (const Gate& gate : gates) {
                const std::optional<Cost> cost = gate.cost_for(traveller);
                if (cost && *cost <= limit && gate.from == node) {
                    offer(gate.to, own + 2 * *cost);
                }
            }
        }

        std::uint32_t count = 0;
        for (const NodeId node : std::span{queue, tail}) {
            const Label label = labels[index_of(node)];
            labels[index_of(node)] = unreached;
            found[count] = {node, label / 2};
            count += std::uint32_t{label != unreached};
        }
        return head == tail ? std::optional{count} : std::nullopt;
    }

private:
    /// Twice a node's cost, and 1 more while it is in the queue.
    using Label = std::uint32_t;
    static constexpr Label unreached = ~Label{1};

    static void fetch(std::span<const Link> links) {
        prefetch(links.data());
        prefetch(links.data() + links.size());
    }

    std::vector<Label> m_labels;
    std::vector<NodeId> m_queue;
};

} // namespace skulk::detail
