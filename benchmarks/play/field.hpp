#pragma once

#include "support/levels.hpp"

#include <skulk/core/random.hpp>
#include <skulk/level/detail/path/graph_search.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/visibility_classifier.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skulk::bench::games {

using detail::Random;

inline constexpr float seeker_speed = 4.0F;
inline constexpr float frame_seconds = 1.0F / 12.0F;

/// A baked level that games are played on. Threads share it.
struct Field {
    explicit Field(const Arena& arena, bool estimate_sight = false)
        : name{arena.name}, level{arena.bake(arena.world, estimate_sight)}, classifier{level} {}

    const detail::Graph& graph() const { return detail::core_of(level); }
    glm::vec2 position(NodeId node) const { return level.position(node); }
    NodeId any_node(Random& random) const { return NodeId{random.below(level.node_count())}; }

    /// A search is called off after this long, and whoever is left counts as found then.
    float longest_search() const { return 600.0F + static_cast<float>(level.node_count()); }

    std::string name;
    Level<GridWorld> level;
    VisibilityClassifier<GridWorld> classifier;
};

inline NodeId any_of(std::span<const NodeId> nodes, Random& random) {
    return nodes[random.below(static_cast<std::uint32_t>(nodes.size()))];
}

/// A walk along links, which can be given a new end at any time.
class Trail {
public:
    explicit Trail(const Field& field) : m_field{&field} {}

    void start_at(NodeId node) {
        m_nodes.assign(1, node);
        m_next = 0;
    }

    /// Makes a new route begin where the walker is, rather than where it was heading.
    void break_off(glm::vec2 position) {
        const std::optional<NodeId> here = m_field->level.nearest_node(position);
        if (here && m_field->level.world().walk(position, m_field->position(*here))) {
            start_at(*here);
        }
    }

    /// The node that the walker is at or heading for. A new route begins there.
    NodeId next() const { return m_nodes[m_next]; }
    NodeId end() const { return m_nodes.back(); }

    /// `flood` must have spread from `next`.
    void follow(const detail::GraphSearch& flood, NodeId end) {
        flood.trace(m_field->graph(), end, m_nodes);
        m_next = 0;
    }

    void head_for(detail::GraphSearch& flood, NodeId end) {
        if (flood.find_path(m_field->graph(), next(), end)) {
            follow(flood, end);
        }
    }

    /// Where to walk from `position`.
    glm::vec2 onward(glm::vec2 position) {
        if (position == m_field->position(next()) && m_next + 1 < m_nodes.size()) {
            ++m_next;
        }
        return m_field->position(next());
    }

    /// The same, cutting corners wherever a straight walk is clear.
    glm::vec2 straight_on(glm::vec2 position) {
        while (m_next + 1 < m_nodes.size()) {
            const glm::vec2 after = m_field->position(m_nodes[m_next + 1]);
            if (!m_field->level.world().walk(position, after)) {
                break;
            }
            ++m_next;
        }
        return onward(position);
    }

private:
    const Field* m_field;
    std::vector<NodeId> m_nodes{NodeId{}};
    std::size_t m_next = 0;
};

} // namespace skulk::bench::games
