#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/drawn_level.hpp"
#include "support/random_level.hpp"
#include "support/significance.hpp"
#include "support/storey_world.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/level/save.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace {

using namespace skulk;
using namespace skulk::test;

using Request = HideRequest<glm::vec2>;
using Learner = HideSpotLearner<GridWorld>;

template <GameWorld World>
HideSpotLearner<World> learner_on(const Level<World>& level, const HideSettings& settings = {}) {
    return {level, VisibilityClassifier{level}, settings};
}

/// Makes the test case that calls it run once for each strategy.
HideStrategy either_strategy() {
    return GENERATE(HideStrategy::smart, HideStrategy::classic);
}

Request from_seeker(glm::vec2 start) {
    return {.from = start, .seeker_start = start, .seeker_speed = 4.0F};
}

/// Two like wings, which a seeker at S is as likely to search in one order as in the other.
DrawnLevel two_wings() {
    return DrawnLevel({"a..#...#...####.####...#...#..b", //
                       "...#...#...####.####...#...#...", //
                       "#.###.###.#####.#####.###.###.#", //
                       "...........####.####...........", //
                       "#########.......S.....#########"},
                      "S");
}

/// The least seen third of a random level is closed.
struct Mixed {
    Level<GridWorld> level = random_level(3, 14);
    VisibilityClassifier<GridWorld> classifier{level,
                                               {.share = 0.33F, .rule = ClosedRule::least_seen}};
    Request request = from_seeker(GridWorld::centre(7, 7));

    Learner classic(std::uint64_t seed) const {
        return {level, classifier, {.strategy = HideStrategy::classic, .seed = seed}};
    }

    NodeId choice_of(Learner& learner) const {
        return level.nearest_node(learner.choose(request).value()).value();
    }

    void record(Learner& learner, NodeKind kind, float seconds, Hider hider,
                bool found = true) const {
        std::uint32_t node = 0;
        while (classifier.kind(NodeId{node}) != kind) {
            ++node;
        }
        REQUIRE(learner.record({.position = level.position(NodeId{node}),
                                .seeker_start = request.seeker_start,
                                .seconds = seconds,
                                .found = found,
                                .hider = hider}));
    }
};

/// The share of 30 rounds that are spent in the left wing, where `seconds_at(spot)` is the outcome.
double share_on_the_left(Learner& learner, const DrawnLevel& map, const auto& seconds_at) {
    int left = 0;
    for (int round = 0; round < 30; ++round) {
        const glm::vec2 spot = learner.choose(from_seeker(map.at('S'))).value();
        learner.record(
            {.position = spot, .seeker_start = map.at('S'), .seconds = seconds_at(spot)});
        left += spot.x < 15.0F ? 1 : 0;
    }
    return left / 30.0;
}

TEST_CASE("a hider takes the alcove and never a spot in plain view") {
    const HideSettings settings{.strategy = either_strategy(), .skill = GENERATE(0.0F, 1.0F)};
    DrawnLevel map({"S....H..a", //
                    "######c##", //
                    "######b##"},
                   "S");
    Learner learner = learner_on(map.level, settings);
    const Request request{.from = map.at('H'), .seeker_start = map.at('S'), .seeker_speed = 4.0F};
    for (int round = 0; round < 20; ++round) {
        CHECK(learner.choose(request).value().y > 1.0F);
    }

    map.set('b', Tile::wall);
    map.set('c', Tile::wall);
    CHECK_FALSE(learner.choose(request));
    CHECK(learner.validate(request));
    REQUIRE_FALSE(learner.candidates().empty());
    CHECK(learner.candidates().front().rejection == Rejection::in_sight);
}

TEST_CASE("hiding goes by what the seeker sees, not by what sees the seeker") {
    struct LooksOnlyRight {
        using Position = glm::vec2;
        GridWorld grid;
        bool collides(Position feet) const { return grid.collides(feet); }
        bool line_of_sight(Position from, Position to) const { return to.x >= from.x; }
        std::optional<Position> walk(Position from, Position to) const {
            return grid.walk(from, to);
        }
    };
    const Drawing map{"...S..."};
    auto learner =
        learner_on(map.bake(LooksOnlyRight{map.world()}, "S"), {.strategy = either_strategy()});
    for (int round = 0; round < 20; ++round) {
        CHECK(learner.choose(from_seeker(map.at('S'))).value().x < 3.0F);
    }
}

TEST_CASE("a hider keeps out of sight of a seeker who stands between nodes") {
    const auto level = random_level(5, 12);
    Learner learner = learner_on(level, {.strategy = either_strategy(), .skill = 0.0F});
    const glm::vec2 start = GridWorld::centre(6, 6) + 0.45F;
    for (int round = 0; round < 100; ++round) {
        const glm::vec2 spot = learner.choose(from_seeker(start)).value();
        CHECK((glm::distance(start, spot) > 8.0F || !level.world().line_of_sight(start, spot)));
    }
}

TEST_CASE("a hider never picks a spot that it cannot walk to") {
    const DrawnLevel map({"S..#X..", //
                          "##.#...", //
                          "a..#..."},
                         "SX");
    Learner learner = learner_on(map.level, {.strategy = either_strategy()});
    for (int round = 0; round < 20; ++round) {
        CHECK(learner.choose(from_seeker(map.at('S'))).value().x < 3.0F);
    }
}

TEST_CASE("a hider keeps to what it can reach in the time allowed") {
    const DrawnLevel map = two_wings();
    PathFinder paths{map.level};
    Learner learner = learner_on(map.level, {.strategy = either_strategy()});
    Request request = from_seeker(map.at('S'));
    request.seconds_allowed = 5.0F;
    request.speed = 2.0F;
    for (int round = 0; round < 20; ++round) {
        const NodeId spot = map.level.nearest_node(learner.choose(request).value()).value();
        CHECK(paths.distance(map.node('S'), spot).value() <= 10.0F);
    }
    request.seconds_allowed = 0.0F;
    CHECK_FALSE(learner.choose(request));
}

TEST_CASE("a hider in a pit stays in it, in any unit and axis") {
    const StoreyWorld<glm::dvec3, Axis::z> world{100.0, glm::dvec3{10'000.0, 0.0, 0.0}};
    auto learner =
        learner_on(must(bake(world, world.bake_settings())), {.strategy = either_strategy()});
    for (int round = 0; round < 5; ++round) {
        const auto spot = learner.choose({.from = world.at(18.5, 4.5, -1.0),
                                          .seeker_start = world.at(1.5, 1.5, 0.0),
                                          .seeker_speed = 400.0F});
        CHECK(world.on_plan(spot.value()).z == Approx(-1.0));
    }
}

TEST_CASE("the classic learner starts with either kind and then tries the other") {
    const Mixed mixed;
    int closed = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Learner learner = mixed.classic(seed);
        const NodeKind first = mixed.classifier.kind(mixed.choice_of(learner));
        const NodeKind other = first == NodeKind::open ? NodeKind::closed : NodeKind::open;
        closed += first == NodeKind::closed ? 1 : 0;
        mixed.record(learner, first, 100.0F, Hider::self);
        mixed.record(learner, other, 1.0F, Hider::opponent);
        CHECK(mixed.classifier.kind(mixed.choice_of(learner)) == other);
    }
    // 200 tosses of a fair coin miss 100 by more than 23 less than once in 1,000.
    CHECK(closed == Approx(100).margin(23));
}

TEST_CASE("the classic learner takes the kind with the longer mean over both sides' hides") {
    const Mixed mixed;
    Learner learner = mixed.classic(1);
    CHECK_FALSE(learner.mean_seconds(NodeKind::open));
    mixed.record(learner, NodeKind::open, 10.0F, Hider::self);
    mixed.record(learner, NodeKind::closed, 20.0F, Hider::self);
    CHECK(mixed.classifier.kind(mixed.choice_of(learner)) == NodeKind::closed);

    mixed.record(learner, NodeKind::open, 60.0F, Hider::opponent, false);
    CHECK(learner.mean_seconds(NodeKind::open) == 35.0F);
    CHECK(mixed.classifier.kind(mixed.choice_of(learner)) == NodeKind::open);
    REQUIRE(learner.spots().size() == 3);
    CHECK(learner.spots().back().hider == Hider::opponent);
    CHECK_FALSE(learner.spots().back().found);
}

TEST_CASE("the classic learner gives each unseen node of its kind an equal chance") {
    const Mixed mixed;
    Learner learner = mixed.classic(1);
    mixed.record(learner, NodeKind::open, 10.0F, Hider::self);
    mixed.record(learner, NodeKind::closed, 20.0F, Hider::self);
    const NodeId start = mixed.level.nearest_node(mixed.request.seeker_start).value();
    std::map<NodeId, int> counts;
    for (std::uint32_t index = 0; index < mixed.level.node_count(); ++index) {
        const NodeId node{index};
        if (mixed.classifier.kind(node) == NodeKind::closed && !mixed.level.sees(start, node)) {
            counts[node] = 0;
        }
    }
    for (std::size_t draw = 0; draw < 50 * counts.size(); ++draw) {
        ++counts.at(mixed.choice_of(learner));
    }
    double chi_squared = 0.0;
    for (const auto& [node, count] : counts) {
        CHECK(count > 0);
        chi_squared += (count - 50.0) * (count - 50.0) / 50.0;
    }
    CHECK(chi_squared < chi_squared_limit(static_cast<double>(counts.size() - 1)));
}

TEST_CASE("the default hider takes the end of a long passage over a nook beside the seeker") {
    const DrawnLevel map({"S.........#.....#..a", //
                          "#.#######.#.###.#.##", //
                          "#b#######...###...##"},
                         "S");
    Learner learner = learner_on(map.level, {.seed = GENERATE(1U, 2U, 3U)});
    // The last wall is in column 16.
    CHECK(learner.choose(from_seeker(map.at('S'))).value().x > 17.0F);

    const auto candidates = learner.candidates();
    CHECK(map.level.position(candidates.front().node).x > 17.0F);
    CHECK(candidates.front().rejection == Rejection::none);
    CHECK(candidates[1].rejection == Rejection::outscored);
    CHECK(candidates[1].score <= candidates.front().score);
}

TEST_CASE("the default hider does not repeat itself") {
    const DrawnLevel map = two_wings();
    Learner learner = learner_on(map.level);
    glm::vec2 last = map.at('S');
    for (int round = 0; round < 20; ++round) {
        const glm::vec2 spot = learner.choose(from_seeker(map.at('S'))).value();
        // A spot within 2.5 spacings counts as the same one.
        CHECK(glm::distance(spot, last) > 2.5F);
        last = spot;
    }
}

TEST_CASE("the default hider learns which way a seeker goes first, and follows a change") {
    const DrawnLevel map = two_wings();
    Learner learner = learner_on(map.level, {.seed = GENERATE(1U, 2U, 3U)});
    const auto left_last = [](glm::vec2 spot) { return spot.x < 15.0F ? 60.0F : 8.0F; };
    const auto right_last = [](glm::vec2 spot) { return spot.x < 15.0F ? 8.0F : 60.0F; };
    // A fair coin gives over 20 of 30 about once in 47, so it would pass both of these checks for
    // all three seeds about once in 10^10.
    CHECK(share_on_the_left(learner, map, left_last) > 2.0 / 3.0);
    share_on_the_left(learner, map, right_last);
    CHECK(share_on_the_left(learner, map, right_last) < 1.0 / 3.0);
}

TEST_CASE("the default hider learns from its opponent's hides, and from rounds that end unfound") {
    const DrawnLevel map = two_wings();
    const bool is_by_time = GENERATE(true, false);
    const auto times_on_the_left = [&](char better, char worse) {
        int left = 0;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            Learner learner = learner_on(map.level, {.seed = seed});
            for (int round = 0; round < 4; ++round) {
                learner.record({map.at(worse), map.at('S'), 30.0F, true, Hider::opponent});
                learner.record({map.at(better), map.at('S'), is_by_time ? 90.0F : 30.0F, is_by_time,
                                Hider::opponent});
            }
            left += learner.choose(from_seeker(map.at('S'))).value().x < 15.0F ? 1 : 0;
        }
        return left;
    };
    // A hider that learnt nothing would make these two counts of 20 alike. Even for a fair coin,
    // which varies most, one leads by 11 less than once in 1,000.
    CHECK(times_on_the_left('a', 'b') - times_on_the_left('b', 'a') >= 11);
}

TEST_CASE("a more skilled hider goes deeper") {
    const DrawnLevel map = two_wings();
    PathFinder paths{map.level};
    const auto walks_with = [&](float skill) {
        std::vector<double> walks;
        for (std::uint64_t seed = 0; seed < 1000; ++seed) {
            Learner learner = learner_on(map.level, {.seed = seed, .skill = skill});
            const glm::vec2 spot = learner.choose(from_seeker(map.at('S'))).value();
            walks.push_back(
                paths.distance(map.node('S'), map.level.nearest_node(spot).value()).value());
        }
        return walks;
    };
    const std::vector<double> middling = walks_with(0.3F);
    CHECK(standard_errors_above(middling, walks_with(0.0F)) > one_in_a_thousand);
    CHECK(standard_errors_above(walks_with(1.0F), middling) > one_in_a_thousand);
}

TEST_CASE("a choice in slices equals one made in one go, and keeps to its budget") {
    const auto level =
        must(bake(CountingWorld{random_world(2, 20)},
                  {.start = GridWorld::centre(10, 10), .spacing = 1.0F, .sight_range = 8.0F}));
    auto whole = learner_on(level, {.strategy = either_strategy()});
    auto sliced = whole;
    const Request request = from_seeker(GridWorld::centre(10, 10) + 0.4F);
    for (const std::uint64_t budget : {1U, 7U, 500U}) {
        const glm::vec2 spot = whole.choose(request).value();
        auto job = sliced.start_choosing(request);
        int slices = 0;
        for (bool is_done = false; !is_done; ++slices) {
            *level.world().queries = {};
            is_done = job.run(budget);
            REQUIRE(level.world().queries->total() <= budget);
        }
        CHECK(slices > 1);
        CHECK(job.finish() == spot);
        CHECK(std::equal(whole.candidates().begin(), whole.candidates().end(),
                         sliced.candidates().begin(), sliced.candidates().end()));
        for (auto* learner : {&whole, &sliced}) {
            learner->record({.position = spot, .seeker_start = request.from, .seconds = 9.0F});
        }
    }
}

TEST_CASE("a choice follows doors that move between its slices, however often they do") {
    DrawnLevel map({"S..+....", //
                    ".###.##.", //
                    "..b#..#a"},
                   "S");
    Learner learner = learner_on(map.level, {.strategy = either_strategy()});
    for (int toggles = 1; toggles < 80; toggles += 3) {
        auto job = learner.start_choosing(from_seeker(map.at('S')));
        for (int toggle = 0; toggle < toggles && !job.run(3); ++toggle) {
            map.set('+', map.level.world().tile(3, 0) == Tile::door ? Tile::open_door : Tile::door);
        }
        const NodeId spot = map.level.nearest_node(job.finish().value()).value();
        CHECK(PathFinder{map.level}.distance(map.node('S'), spot));
        CHECK_FALSE(map.level.sees(map.node('S'), spot));
    }

    map.set('+', Tile::open_door);
    std::set<float> columns;
    for (int round = 0; round < 20; ++round) {
        columns.insert(learner.choose(from_seeker(map.at('S'))).value().x);
    }
    CHECK(*columns.rbegin() > 3.0F);
}

TEST_CASE("a job outlives its learner and its level") {
    auto job = [] {
        const DrawnLevel map = two_wings();
        return learner_on(map.level).start_choosing(from_seeker(map.at('S')));
    }();
    CHECK(job.finish());
}

TEST_CASE("a loaded learner makes the same choices as the one that was saved") {
    const DrawnLevel map = two_wings();
    const auto outcome = [](glm::vec2 spot) { return 5.0F + spot.x; };
    Learner saved = learner_on(map.level, {.strategy = either_strategy(), .seed = 4});
    share_on_the_left(saved, map, outcome);
    Learner loaded = learner_on(map.level);
    REQUIRE(load(loaded, save(saved)));
    share_on_the_left(saved, map, outcome);
    share_on_the_left(loaded, map, outcome);
    CHECK(save(loaded) == save(saved));

    Learner stranger = learner_on(random_level(1, 8));
    CHECK(load(stranger, save(saved)).error().code == ErrorCode::other_level);
}

TEST_CASE("a learner's memory stops growing, while its means cover every round") {
    const DrawnLevel map({"S.", "#a"}, "S");
    Learner learner = learner_on(map.level);
    const auto size_after_300_rounds = [&](float seconds) {
        for (int round = 0; round < 300; ++round) {
            learner.record({.position = learner.choose(from_seeker(map.at('S'))).value(),
                            .seeker_start = map.at('S'),
                            .seconds = seconds});
        }
        return save(learner).size();
    };
    const std::size_t size = size_after_300_rounds(0.0F);
    CHECK(size_after_300_rounds(20.0F) == size);
    CHECK(learner.spots().size() == 256);
    CHECK(learner.mean_seconds(learner.spots().front().kind) == 10.0F);
}

TEST_CASE("bad requests and records are refused by name and change nothing") {
    const DrawnLevel map = two_wings();
    Learner learner = learner_on(map.level, {.strategy = either_strategy()});
    const std::vector<std::byte> before = save(learner);
    const glm::vec2 good = map.at('S');
    const glm::vec2 outside{-50.0F, 0.0F};
    const float nan = std::numeric_limits<float>::quiet_NaN();

    const auto refuses = [&](const Request& request, const char* cause) {
        CHECK_FALSE(learner.choose(request));
        CHECK_THAT(learner.validate(request).error().message, Contains(cause));
    };
    refuses({outside, good, 4.0F}, "from");
    refuses({good, glm::vec2{nan}, 4.0F}, "seeker_start");
    refuses({good, good}, "seeker_speed");
    refuses({good, good, 4.0F, -1.0F}, "seconds_allowed");
    refuses({good, good, 4.0F, 1.0F, nan}, "speed");

    CHECK_THAT(learner.record({outside, good, 1.0F}).error().message, Contains("position"));
    CHECK_THAT(learner.record({good, outside, 1.0F}).error().message, Contains("seeker_start"));
    CHECK_THAT(learner.record({good, good, nan}).error().message, Contains("seconds"));
    CHECK_THAT(learner.record({good, good, -1.0F}).error().message, Contains("seconds"));
    CHECK_THAT(validate(HideSettings{.skill = 2.0F}).error().message, Contains("skill"));
    CHECK(save(learner) == before);
}

} // namespace
