#pragma once

#include <skulk/level/level.hpp>
#include <skulk/maps/looker.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace skulk::bench {

/// The heat map that a game would write for itself: flat arrays, a spatial index, vectorised passes
/// over the nodes, and a ray to each node in view. For 2D levels at positive coordinates.
template <GameWorld World>
class LiveHeat {
public:
    explicit LiveHeat(const Level<World>& level)
        : m_level{level}, m_ids(level.node_count()),
          m_unseen((level.node_count() + lanes - 1) / lanes) {
        for (std::uint32_t node = 0; node < level.node_count(); ++node) {
            m_ids[node] = NodeId{node};
            m_columns = std::max(m_columns, bucket_of(level.position(NodeId{node}).x) + 1);
            m_rows = std::max(m_rows, bucket_of(level.position(NodeId{node}).y) + 1);
        }
        const auto bucket = [&](NodeId node) {
            const glm::vec2 at = level.position(node);
            return bucket_of(at.y) * m_columns + bucket_of(at.x);
        };
        std::sort(m_ids.begin(), m_ids.end(), [&](NodeId first, NodeId second) {
            return std::pair{bucket(first), first} < std::pair{bucket(second), second};
        });
        m_starts.resize(m_columns * m_rows + 1);
        m_places.resize(m_ids.size());
        for (const NodeId node : m_ids) {
            m_places[index_of(node)] = m_positions.size();
            m_positions.push_back(level.position(node));
            ++m_starts[bucket(node) + 1];
        }
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        for (std::size_t padding = m_ids.size(); padding % lanes != 0; ++padding) {
            m_unseen.back()[padding % lanes] = -1e30F;
        }
    }

    void advance(float seconds) {
        for (Lanes& unseen : m_unseen) {
            for (float& lane : unseen) {
                lane += seconds;
            }
        }
    }

    void look(const Looker<glm::vec2>& looker) {
        const glm::vec2 eye = looker.position;
        const float range = looker.range.value_or(m_level.sight_range());
        const bool has_cone = looker.cone_degrees < 360.0F;
        const glm::vec2 facing = has_cone ? glm::normalize(looker.facing) : looker.facing;
        const float cosine = std::cos(glm::radians(looker.cone_degrees / 2.0F));
        const std::size_t left = bucket_of(eye.x - range);
        const std::size_t right = std::min(bucket_of(eye.x + range) + 1, m_columns);
        const std::size_t bottom = std::min(bucket_of(eye.y + range) + 1, m_rows);
        const World& world = m_level.world();
        for (std::size_t row = bucket_of(eye.y - range); row < bottom; ++row) {
            const std::size_t end = m_starts[row * m_columns + right];
            for (std::size_t place = m_starts[row * m_columns + left]; place < end; ++place) {
                const glm::vec2 way = m_positions[place] - eye;
                const float squared = glm::dot(way, way);
                const float ahead = glm::dot(way, facing);
                if (squared <= range * range &&
                    (!has_cone || ahead * std::abs(ahead) >= cosine * std::abs(cosine) * squared) &&
                    world.line_of_sight(eye, m_positions[place])) {
                    m_unseen[place / lanes][place % lanes] = 0.0F;
                }
            }
        }
    }

    NodeId hottest() const {
        Lanes longest{};
        for (const Lanes& unseen : m_unseen) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                longest[lane] = unseen[lane] > longest[lane] ? unseen[lane] : longest[lane];
            }
        }
        const auto lane = static_cast<std::size_t>(
            std::max_element(longest.begin(), longest.end()) - longest.begin());
        std::size_t group = 0;
        while (m_unseen[group][lane] != longest[lane]) {
            ++group;
        }
        return m_ids[group * lanes + lane];
    }

    /// Heat and its timer in one number.
    float seconds_unseen(NodeId node) const {
        const std::size_t place = m_places[index_of(node)];
        return m_unseen[place / lanes][place % lanes];
    }

private:
    static constexpr std::size_t lanes = 4;
    using Lanes = std::array<float, lanes>;

    static std::size_t bucket_of(float coordinate) {
        constexpr float bucket_side = 4.0F;
        return static_cast<std::size_t>(std::max(coordinate, 0.0F) / bucket_side);
    }

    Level<World> m_level;
    std::size_t m_columns = 0;
    std::size_t m_rows = 0;
    std::vector<std::size_t> m_starts;
    std::vector<std::size_t> m_places;
    // In order of bucket.
    std::vector<NodeId> m_ids;
    std::vector<glm::vec2> m_positions;
    std::vector<Lanes> m_unseen;
};

} // namespace skulk::bench
