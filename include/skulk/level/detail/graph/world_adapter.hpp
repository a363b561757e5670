#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/ids.hpp>
#include <skulk/world/axes.hpp>
#include <skulk/world/concepts.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// The game's world without its type, so that the code which asks it need not be a template.
class WorldAdapter {
public:
    /// `sees_each` allocates nothing for up to this many targets.
    static constexpr std::size_t frame_batch = 256;

    WorldAdapter(bool can_walk, bool is_symmetric, bool has_batches, bool has_low_cover = false)
        : m_can_walk{can_walk}, m_is_symmetric{is_symmetric}, m_has_batches{has_batches},
          m_has_low_cover{has_low_cover} {}
    virtual ~WorldAdapter() = default;

    bool can_walk() const { return m_can_walk; }
    bool is_symmetric() const { return m_is_symmetric; }
    bool has_batches() const { return m_has_batches; }
    bool has_low_cover() const { return m_has_low_cover; }

    /// Null unless the world is a `GridWorld`.
    virtual const Tiles* tiles() const = 0;
    /// A point in the world's own precision.
    virtual Point as_asked(const Point& point) const = 0;

    /// Whether its answers near a point are good enough to look for narrow gaps by.
    virtual bool is_clear_of_doors(const Point& /*point*/) const { return true; }

    virtual bool collides(const Point& feet) const = 0;
    virtual bool sees(const Point& from, const Point& to) const = 0;
    /// Only if `can_walk`.
    virtual std::optional<Point> walk(const Point& from, const Point& toward) const = 0;
    /// Whether `from` sees `points[target]`, for each target. None of them is at `from`.
    virtual void sees_each(const Point& from, std::span<const Point> points,
                           std::span<const NodeId> targets, std::span<bool> seen) const = 0;

    /// Without low cover, one who crouches is seen like one who stands.
    virtual bool sees_crouched(const Point& from, const Point& to) const { return sees(from, to); }

private:
    bool m_can_walk;
    bool m_is_symmetric;
    bool m_has_batches;
    bool m_has_low_cover;
};

template <GameWorld World>
class WorldAdapterOf final : public WorldAdapter {
public:
    using Position = typename World::Position;

    static_assert(!MisdeclaresWalk<World>,
                  "declare std::optional<Position> walk(Position, Position) const");
    static_assert(!MisdeclaresBatches<World>,
                  "declare void lines_of_sight(Position, std::span<const Position>, "
                  "std::span<bool>) const");
    static_assert(!MisdeclaresCrouchedSight<World>,
                  "declare bool sees_crouched(Position, Position) const");

    WorldAdapterOf(World world, Axis up)
        : WorldAdapter{AnswersWalking<World>, DeclaresSymmetricSight<World>,
                       AnswersSightInBatches<World>, AnswersCrouchedSight<World>},
          m_world{std::move(world)}, m_up{up} {}

    World& world() { return m_world; }

    const Tiles* tiles() const override { return TilesOf<World>::in(m_world); }

    Point as_asked(const Point& point) const override { return to_point(position(point), m_up); }

    bool collides(const Point& feet) const override { return m_world.collides(position(feet)); }

    bool sees(const Point& from, const Point& to) const override {
        // Some engines abort on a ray of no length.
        return position(from) == position(to) ||
               m_world.line_of_sight(position(from), position(to));
    }

    bool sees_crouched(const Point& from, const Point& to) const override {
        if constexpr (AnswersCrouchedSight<World>) {
            return position(from) == position(to) ||
                   m_world.sees_crouched(position(from), position(to));
        } else {
            return sees(from, to);
        }
    }

    std::optional<Point> walk([[maybe_unused]] const Point& from,
                              [[maybe_unused]] const Point& toward) const override {
        if constexpr (AnswersWalking<World>) {
            const std::optional<Position> end = m_world.walk(position(from), position(toward));
            if (end && is_finite(to_point(*end, m_up).x + to_point(*end, m_up).y +
                                 to_point(*end, m_up).z)) {
                return to_point(*end, m_up);
            }
        }
        return std::nullopt;
    }

    void sees_each(const Point& from, std::span<const Point> points,
                   std::span<const NodeId> targets, std::span<bool> seen) const override {
        const Position eye = position(from);
        if constexpr (AnswersSightInBatches<World>) {
            std::array<Position, frame_batch> few;
            std::vector<Position> many(targets.size() > few.size() ? targets.size() : 0);
            const std::span<Position> positions{many.empty() ? few.data() : many.data(),
                                                targets.size()};
            for (std::size_t index = 0; index < targets.size(); ++index) {
                positions[index] = position(points[index_of(targets[index])]);
            }
            m_world.lines_of_sight(eye, std::span<const Position>{positions}, seen);
        } else {
            for (std::size_t index = 0; index < targets.size(); ++index) {
                seen[index] =
                    m_world.line_of_sight(eye, position(points[index_of(targets[index])]));
            }
        }
    }

private:
    Position position(const Point& point) const { return to_position<Position>(point, m_up); }

    World m_world;
    Axis m_up;
};

template <GameWorld World>
std::unique_ptr<WorldAdapter> adapt(World world, Axis up) {
    return std::make_unique<WorldAdapterOf<World>>(std::move(world), up);
}

} // namespace skulk::detail
