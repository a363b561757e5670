#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/storey_world.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/agents/search_party.hpp>
#include <skulk/level/path_finder.hpp>

#include <cstdint>
#include <vector>

namespace skulk::test {
namespace {

/// How a level plays, in metres and seconds.
struct Play {
    std::uint32_t nodes = 0;
    std::uint32_t pairs_in_sight = 0;
    double walk_upstairs = 0.0;
    double seconds_to_find = 0.0;
    double seconds_hidden = 0.0;
};

constexpr float metres_a_second = 3.0F;
constexpr int rounds = 24;

template <class World, class Position = typename World::Position>
double seconds_to_find(const Level<World>& level, Position hider, int seed) {
    using Real = typename Position::value_type;
    constexpr float frame = 0.05F;
    const float speed = metres_a_second * level.spacing();
    const World& world = level.world();
    SearchParty party{level, {.seed = static_cast<std::uint64_t>(seed)}};
    const SeekerId seeker = must(party.add({.speed = speed}));

    Position feet = world.bake_settings().start;
    int frames = 0;
    for (; !world.line_of_sight(feet, hider) && frames < 2000; ++frames) {
        party.advance(frame);
        const Position way = party.update(seeker, {.position = feet}).walk_to - feet;
        const Real step = speed * frame;
        const Real length = glm::length(way);
        feet =
            world.walk(feet, feet + (length > step ? way * (step / length) : way)).value_or(feet);
    }
    CHECK(frames < 2000);
    return frames * 1.0 * frame;
}

template <class World>
Play play(const World& world) {
    const Level<World> level = must(bake(world, world.bake_settings()));
    const auto start = world.bake_settings().start;
    Play result{.nodes = level.node_count()};
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        level.for_each_seen(NodeId{node}, [&](NodeId) { ++result.pairs_in_sight; });
    }
    const NodeId upstairs = level.nearest_node(world.at(1.5, 1.5, 3)).value();
    result.walk_upstairs =
        PathFinder{level}.distance(level.nearest_node(start).value(), upstairs).value() /
        level.spacing();

    const std::vector hiders{world.at(0.7, 0.7, 3), world.at(6.6, 0.6, 0), world.at(14.2, 7.4, 0)};
    HideSpotLearner learner{level, VisibilityClassifier{level}};
    for (int round = 0; round < rounds; ++round) {
        const auto hider = hiders[static_cast<std::size_t>(round) % hiders.size()];
        result.seconds_to_find += seconds_to_find(level, hider, round) / rounds;

        const auto spot = learner.choose({.from = start,
                                          .seeker_start = start,
                                          .seeker_speed = metres_a_second * level.spacing()});
        const double seconds = seconds_to_find(level, spot.value(), round);
        learner.record({*spot, start, static_cast<float>(seconds)});
        result.seconds_hidden += seconds / rounds;
    }
    return result;
}

void check_plays_alike(const Play& other) {
    static const Play metres = play(StoreyWorld<glm::vec3, Axis::y>{});
    CHECK(metres.seconds_to_find > 1.0);
    CHECK(other.nodes == metres.nodes);
    // A ray that grazes an edge may round either way, and the play then takes another course.
    CHECK(other.pairs_in_sight == Approx(metres.pairs_in_sight).epsilon(0.01));
    CHECK(other.walk_upstairs == Approx(metres.walk_upstairs).epsilon(0.005));
    CHECK(other.seconds_to_find == Approx(metres.seconds_to_find).epsilon(0.2));
    CHECK(other.seconds_hidden == Approx(metres.seconds_hidden).epsilon(0.2));
}

} // namespace

TEST_CASE("A level plays as well in centimetres with Z up, in doubles, 10 km from the origin") {
    check_plays_alike(play(StoreyWorld<glm::dvec3, Axis::z>{100.0, {10'000, -10'000, 500}}));
}

TEST_CASE("A level plays as well in kilometres with X up") {
    check_plays_alike(play(StoreyWorld<glm::dvec3, Axis::x>{0.001}));
}

} // namespace skulk::test
