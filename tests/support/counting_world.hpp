#pragma once

#include <skulk/world/concepts.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

namespace skulk::test {

struct Queries {
    std::uint64_t collisions = 0;
    std::uint64_t rays = 0;
    std::uint64_t walks = 0;

    std::uint64_t total() const { return collisions + rays + walks; }
};

/// Passes on the two plain queries of another world, and counts them. Its copies share the count.
/// Like some engines, it will not take a ray of no length.
template <GameWorld Inner, bool IsSymmetric = false>
struct CountingWorld {
    using Position = typename Inner::Position;
    static constexpr bool symmetric_sight = IsSymmetric;

    explicit CountingWorld(Inner world) : inner{std::move(world)} {}

    bool collides(Position feet) const {
        ++queries->collisions;
        return inner.collides(feet);
    }

    bool line_of_sight(Position from, Position to) const {
        if (from == to) {
            throw std::logic_error{"a ray of no length"};
        }
        ++queries->rays;
        return inner.line_of_sight(from, to);
    }

    Inner inner;
    std::shared_ptr<Queries> queries = std::make_shared<Queries>();
};

/// The same, with `walk` too.
template <AnswersWalking Inner, bool IsSymmetric = false>
struct CountingWalkWorld : CountingWorld<Inner, IsSymmetric> {
    using Position = typename Inner::Position;

    explicit CountingWalkWorld(Inner world) : CountingWorld<Inner, IsSymmetric>{std::move(world)} {}

    std::optional<Position> walk(Position from, Position toward) const {
        ++this->queries->walks;
        return this->inner.walk(from, toward);
    }
};

} // namespace skulk::test
