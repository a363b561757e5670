#include "level/other_ways_to_bake.hpp"
#include "support/box_world.hpp"
#include "support/catch.hpp"
#include "support/compound.hpp"
#include "support/counting_world.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"

#include <skulk/level/detail/bake/query_cache.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/save.hpp>

#include <optional>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

/// A flat world in three dimensions. A bake cannot know that it is flat, and so asks about each
/// step.
template <AnswersWalking Flat>
struct Lifted {
    using Ground = typename Flat::Position;
    using Position = glm::vec<3, typename Ground::value_type>;

    bool collides(Position feet) const { return flat.collides(Ground{feet}); }

    bool line_of_sight(Position from, Position to) const {
        return flat.line_of_sight(Ground{from}, Ground{to});
    }

    std::optional<Position> walk(Position from, Position toward) const {
        return flat.walk(Ground{from}, Ground{toward}) ? std::optional{toward} : std::nullopt;
    }

    Flat flat;
};

/// Walls at any angle, and turnstiles, which can be passed only to the right.
struct Clutter : WalkingBoxWorld {
    explicit Clutter(std::uint64_t seed) {
        detail::Random random{seed};
        body_radius = 0.02 + 0.3 * random.fraction();
        enclose({-7.0, -7.0}, {7.0, 7.0});
        while (walls.size() < 28) {
            const double x = 12.0 * random.fraction() - 6.0;
            const double y = 1.0 + 6.0 * random.fraction();
            const double length = 4.0 * random.fraction();
            const double angle = 6.28 * random.fraction();
            (random.below(5) == 0 ? turnstiles : walls)
                .emplace_back(glm::dvec2{x, y}, glm::dvec2{x + length, y + 0.05}, angle);
        }
    }

    std::optional<Position> walk(Position from, Position toward) const {
        for (const Wall& turnstile : turnstiles) {
            if (toward.x < from.x && turnstile.blocks(from, toward)) {
                return std::nullopt;
            }
        }
        return WalkingBoxWorld::walk(from, toward);
    }

    std::vector<Wall> turnstiles;
};

/// Gives how many times fewer walks the flat world was asked for.
template <AnswersWalking Flat>
double check_as_when_lifted(const Flat& world, typename Flat::Position start, float spacing) {
    const CountingWalkWorld<Flat> lazy{world};
    const CountingWalkWorld<Lifted<Flat>> eager{{world}};
    const auto flat = must(bake(lazy, {.start = start, .spacing = spacing, .sight_range = 2.0F}));
    const auto lifted = must(
        bake(eager, {.start = {start, 0}, .spacing = spacing, .sight_range = 2.0F, .up = Axis::z}));
    // It covers every node's links and sight, by id.
    CHECK(detail::core_of(flat).bake_id() == detail::core_of(lifted).bake_id());
    for (const NodeId node : nodes_of(flat)) {
        REQUIRE(flat.position(node) == typename Flat::Position{lifted.position(node)});
    }
    return static_cast<double>(eager.queries->walks) / static_cast<double>(lazy.queries->walks);
}

} // namespace

TEST_CASE("The lazy gap search places the nodes that asking about every step does") {
    const std::uint32_t seed = GENERATE(range(1U, 9U));
    const float spacing = 0.7F + 0.13F * static_cast<float>(seed);
    check_as_when_lifted(Clutter{seed}, {0.1, 0.03}, spacing);
    check_as_when_lifted(random_world(seed, 17), {8.2F, 8.7F}, spacing);
}

TEST_CASE("Cluttered flat ground takes under half of the walks") {
    // Beside a wall, 14 steps that pass and 15 that fail are spared, of about 47 walks.
    CHECK(check_as_when_lifted(random_world(1, 24), {12.5F, 12.5F}, 1.0F) > 2.0);
}

TEST_CASE("Shared answers leave a bake with storeys the same however it is sliced") {
    const Compound world{1, GENERATE(1U, 2U)};
    auto settings = world.bake_settings();
    settings.sight_range = 2.0F;
    CHECK(save(baked_in_slices(world, settings, 500)) == save(must(bake(world, settings))));
}

TEST_CASE("The query cache gives each question its own answer, and always keeps the last two") {
    using detail::Query;
    detail::QueryCache cache;
    int asked = 0;
    const auto answer_to = [&](Query::Kind kind, int x) {
        return cache.answer({kind, detail::Point{1.0}, {x, 0, 0}}, [&] {
            ++asked;
            return kind == Query::Kind::walk ? Query::Answer{{x, 0, 0}} : std::nullopt;
        });
    };
    for (int round = 0; round < 6000; ++round) {
        REQUIRE(answer_to(Query::Kind::walk, round / 2) == detail::Point{round / 2, 0, 0});
        REQUIRE_FALSE(answer_to(Query::Kind::sight, round / 2));
    }
    CHECK(asked == 6000);
}
