#pragma once

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>

namespace skulk {

/// Which way is up. A 2D world has no such axis.
enum class Axis : std::uint8_t { none, x, y, z };

namespace detail {

// `length()` would say it, but is not `constexpr` once GLM uses intrinsics.
template <class Vector>
inline constexpr int dimensions = 0;
template <glm::length_t Length, class Real, glm::qualifier Qualifier>
inline constexpr int dimensions<glm::vec<Length, Real, Qualifier>> = Length;

} // namespace detail

/// A GLM vector of two or three floats or doubles. It says where feet stand.
template <class Position>
concept WorldPosition = std::floating_point<typename Position::value_type> &&
                        (detail::dimensions<Position> == 2 || detail::dimensions<Position> == 3);

/// Answers whether there is no room for a character to stand somewhere.
template <class World>
concept AnswersCollision = requires(const World& world, typename World::Position feet) {
    { world.collides(feet) } -> std::convertible_to<bool>; // It must be public and const.
};

/// Answers whether a character standing at one position sees a character standing at another.
template <class World>
concept AnswersSight = requires(const World& world, typename World::Position feet) {
    { world.line_of_sight(feet, feet) } -> std::convertible_to<bool>; // Public and const too.
};

/// All that skulk needs from a game.
template <class World>
concept GameWorld = WorldPosition<typename World::Position> && AnswersCollision<World> &&
                    AnswersSight<World> && std::move_constructible<World>;

/// Optional. `walk(from, toward)` says where the feet end up after a straight walk of up to about
/// two spacings, or nothing if it is blocked. It gives slopes, stairs, floors and one-way drops.
template <class World>
concept AnswersWalking = requires(const World& world, typename World::Position feet) {
    { world.walk(feet, feet) } -> std::convertible_to<std::optional<typename World::Position>>;
};

/// Optional. `lines_of_sight(from, targets, seen)` answers as `line_of_sight` would for each
/// target.
template <class World>
concept AnswersSightInBatches =
    requires(const World& world, typename World::Position from,
             std::span<const typename World::Position> targets,
             std::span<bool> seen) { world.lines_of_sight(from, targets, seen); };

/// Optional. `sees_crouched(from, to)` says whether a character standing at one position sees one
/// crouching at another. It gives low cover.
template <class World>
concept AnswersCrouchedSight = requires(const World& world, typename World::Position feet) {
    { world.sees_crouched(feet, feet) } -> std::convertible_to<bool>;
};

/// Optional. `static constexpr bool symmetric_sight = true` halves the rays of a bake.
template <class World>
concept DeclaresSymmetricSight = requires { requires World::symmetric_sight; };

namespace detail {

class Tiles;

/// The tiles of a `GridWorld`, which a bake may read in place of asking. A world that wraps one or
/// derives from it may answer otherwise, and so has none.
template <class World>
struct TilesOf {
    static const Tiles* in(const World& /*world*/) { return nullptr; }
};

/// An optional query that is there but has the wrong signature would be passed over in silence.
template <class World>
concept MisdeclaresWalk = !AnswersWalking<World> && requires { &World::walk; };
template <class World>
concept MisdeclaresBatches = !AnswersSightInBatches<World> && requires { &World::lines_of_sight; };
template <class World>
concept MisdeclaresCrouchedSight =
    !AnswersCrouchedSight<World> && requires { &World::sees_crouched; };

} // namespace detail
} // namespace skulk
