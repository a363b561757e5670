#pragma once

#include <skulk/level/bake.hpp>
#include <skulk/world/grid_world.hpp>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

namespace skulk::bench {

/// Counts the queries of another world. Unless it `IsWhole`, it offers only the two plain ones.
template <GameWorld Inner, bool IsWhole = true>
struct Metered {
    using Position = typename Inner::Position;
    static constexpr bool symmetric_sight = IsWhole && DeclaresSymmetricSight<Inner>;

    Inner inner;
    std::uint64_t* queries = nullptr;

    bool collides(Position feet) const {
        ++*queries;
        return inner.collides(feet);
    }

    bool line_of_sight(Position from, Position to) const {
        ++*queries;
        return inner.line_of_sight(from, to);
    }

    std::optional<Position> walk(Position from, Position toward) const
        requires IsWhole
    {
        ++*queries;
        return inner.walk(from, toward);
    }

    void lines_of_sight(Position from, std::span<const Position> targets,
                        std::span<bool> seen) const
        requires IsWhole && AnswersSightInBatches<Inner>
    {
        *queries += targets.size();
        inner.lines_of_sight(from, targets, seen);
    }
};

/// Storeys of one plan, each joined to the next by a ramp along one side. Z is up.
class Tower {
public:
    using Position = glm::vec3;
    static constexpr bool symmetric_sight = true;

    explicit Tower(std::uint32_t cells)
        : m_top{storey_height * (std::round(static_cast<float>(cells) / 530.0F) - 1.0F)} {}

    static Position entrance() { return {0.5F, 0.5F, 0.0F}; }

    bool collides(Position feet) const {
        return m_plan.collides(feet) || feet.z < -0.1F || feet.z > m_top + 0.1F;
    }

    bool line_of_sight(Position from, Position to) const {
        return std::abs(height_at_end(from, to) - to.z) < 1.0F && m_plan.line_of_sight(from, to);
    }

    std::optional<Position> walk(Position from, Position toward) const {
        const Position end{toward.x, toward.y, height_at_end(from, toward)};
        return m_plan.walk(from, end) && !collides(end) ? std::optional{end} : std::nullopt;
    }

private:
    static constexpr float storey_height = 3.0F;

    static Tile tile_at(int x, int y) {
        const bool is_beside_ramp = y == 3 && x >= 5 && x < 19;
        const bool is_partition = y > 3 && x % 8 == 7 && y % 7 > 2;
        return is_beside_ramp || is_partition ? Tile::wall : Tile::floor;
    }

    /// Follows the floor along a line, in steps that rise less than half a storey.
    static float height_at_end(Position from, Position to) {
        float height = from.z;
        for (const float share : {0.25F, 0.5F, 0.75F, 1.0F}) {
            const Position at = glm::mix(from, to, share);
            const float ramp = at.y < 3.5F ? std::clamp((at.x - 6.0F) / 12.0F, 0.0F, 1.0F) : 0.0F;
            height = storey_height * (ramp + std::floor(height / storey_height - ramp + 0.5F));
        }
        return height;
    }

    GridWorld m_plan = *GridWorld::from_tiles(24, 24, tile_at);
    float m_top;
};

} // namespace skulk::bench
