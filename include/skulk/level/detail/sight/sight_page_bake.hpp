#pragma once

#include <skulk/core/job.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/shapes.hpp>
#include <skulk/level/detail/sight/ray_fan.hpp>
#include <skulk/level/detail/sight/sight_change.hpp>
#include <skulk/level/detail/sight/tile_sight.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The blocks that a node of `block` might see.
inline std::vector<std::uint32_t> blocks_in_range(const Graph& graph, std::uint32_t block) {
    std::vector<std::uint32_t> blocks;
    graph.nodes().for_each_block_near(graph.nodes().block(block).box(), graph.local_sight_range(),
                                      [&](std::uint32_t other) { blocks.push_back(other); });
    return blocks;
}

/// Finds what the nodes of one block see. In a symmetric world it finds only the nodes from each
/// one's own id upwards, and leaves the rest to be mirrored.
class SightPageBake {
public:
    /// With a trie, it reads a `GridWorld`'s tiles in place of casting rays.
    SightPageBake(const Graph& graph, std::uint32_t block, std::shared_ptr<const RayTrie> trie)
        : m_block{block}, m_trie{std::move(trie)}, m_others{blocks_in_range(graph, block)} {
        if (graph.world().is_symmetric()) {
            std::erase_if(m_others, [&](std::uint32_t other) { return other < block; });
        }
        if (m_trie && !TileSight::suits(graph, m_others)) {
            m_trie.reset();
        }
    }

    bool run(const Graph& graph, const SightChange& change, Budget& budget) {
        for (; m_slot < block_size; ++m_slot) {
            const NodeId eye = node_at(m_block, m_slot);
            if (change.walkable.contains(eye) && !bake_row(graph, change, eye, budget)) {
                return false;
            }
            m_page.end_row(m_slot);
        }
        return true;
    }

    Page<Patch> take_page() { return std::move(m_page); }

private:
    /// A row that is read from tiles takes about as long as this many rays.
    static constexpr std::uint64_t steps_per_row_of_tiles = 32;

    bool bake_row(const Graph& graph, const SightChange& change, NodeId eye, Budget& budget) {
        if (m_fan.is_empty()) {
            if (m_trie && budget.take(steps_per_row_of_tiles) == 0) {
                return false;
            }
            aim(graph, change, eye);
        }
        std::size_t place = 0;
        if (!m_fan.cast(graph, eye, budget, [&](NodeId target, bool is_seen) {
                while (m_others[place] != block_of(target)) {
                    ++place;
                }
                m_row[place] |= Mask{is_seen} << slot_of(target);
            })) {
            return false;
        }
        for (place = 0; place < m_others.size(); ++place) {
            if (m_row[place] != 0) {
                m_page.add({m_others[place], m_row[place]});
            }
        }
        return true;
    }

    /// The directions in which a ray from `eye` may cross the box, if it is not all of them.
    static std::optional<Cone> shadow_of(const Box& box, const Point& eye) {
        const double radius = glm::length(ground(box.high - box.low)) / 2.0 + 0.05;
        const glm::dvec2 way = ground(box.centre() - eye);
        const double distance = glm::length(way);
        if (distance <= radius) {
            return std::nullopt;
        }
        const double sine = radius / distance;
        return Cone{eye, way / distance, Heading{std::sqrt(1.0 - sine * sine), sine}};
    }

    /// Those of some nodes of a block to which the line from `eye` crosses the box.
    static Mask across(const Nodes& nodes, const Box& box, const Point& eye, Patch targets) {
        Mask crossing = 0;
        for_each_node(targets.block(), targets.mask(), [&](NodeId target) {
            crossing |= box.is_crossed_by(eye, nodes.local(target)) ? bit_of(target) : 0;
        });
        return crossing;
    }

    /// Starts the row from the answers that still hold, and aims at the other nodes in range.
    void aim(const Graph& graph, const SightChange& change, NodeId eye) {
        const Point local = graph.nodes().local(eye);
        const Ball range = graph.sight_ball(eye);
        const bool is_new = !change.settled.contains(eye);
        const std::optional<Cone> shadow = is_new ? std::nullopt : shadow_of(*change.box, local);

        if (m_trie) {
            m_tiles.look(graph, *m_trie, eye, m_others);
        }
        m_row.assign(m_others.size(), 0);
        for (std::size_t place = 0; place < m_others.size(); ++place) {
            const std::uint32_t other = m_others[place];
            const Block& block = graph.nodes().block(other);
            // Another repair may have appended a block since.
            Mask targets = other < change.walkable.block_count() ? change.walkable[other] : 0;
            if (other == m_block) {
                m_row[place] = bit_of(eye);
                targets &= ~(bit_of(eye) | (graph.world().is_symmetric() ? bit_of(eye) - 1 : 0));
            }
            if (!is_new && targets != 0) {
                const Mask behind = shadow ? block.within(*shadow, targets) : targets;
                const Mask crossing =
                    across(graph.nodes(), *change.box, local, {other, block.within(range, behind)});
                const Mask unchanged = targets & change.settled[other] & ~crossing;
                m_row[place] |= mask_in(graph.sight(eye), other) & unchanged;
                targets &= ~unchanged;
            }
            if (m_trie) {
                m_row[place] |= m_tiles.seen(place) & targets;
            } else {
                m_fan.aim_at(other, block.within(range, targets));
            }
        }
    }

    std::uint32_t m_block;
    std::uint32_t m_slot = 0;
    std::shared_ptr<const RayTrie> m_trie;
    TileSight m_tiles;
    std::vector<std::uint32_t> m_others;
    std::vector<Mask> m_row;
    RayFan m_fan;
    Page<Patch> m_page;
};

} // namespace skulk::detail
