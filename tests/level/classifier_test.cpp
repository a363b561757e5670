#include "support/catch.hpp"
#include "support/counting_world.hpp"
#include "support/level_facts.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"
#include "support/small_worlds.hpp"

#include <skulk/level/visibility_classifier.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

using namespace skulk;
using namespace skulk::test;

namespace {

template <GameWorld World>
void check_against_every_ray(const Level<World>& level,
                             const VisibilityClassifier<World>& classifier) {
    std::vector<NodeId> nodes = nodes_of(level);
    std::erase_if(nodes, [&](NodeId node) { return !level.is_walkable(node); });
    for (const NodeId node : nodes) {
        const auto watchers = std::count_if(nodes.begin(), nodes.end(), [&](NodeId eye) {
            return eye == node ||
                   level.world().line_of_sight(level.position(eye), level.position(node));
        });
        const double share = static_cast<double>(watchers) / static_cast<double>(nodes.size());
        REQUIRE(classifier.exposure(node) == Approx(share));
        REQUIRE(classifier.exposure_error(node) == 0.0F);
        REQUIRE((classifier.kind(node) == NodeKind::closed) ==
                (static_cast<std::size_t>(watchers) * 10 < nodes.size()));
    }
}

/// Open ground on the left that gets ever more cluttered to the right: too large to count exactly.
const Level<GridWorld>& large_level() {
    static const Level<GridWorld> level = [] {
        detail::Random random{1};
        const auto tile_at = [&](int x, int /*y*/) {
            return static_cast<int>(random.below(400)) < x - 25 ? Tile::wall : Tile::floor;
        };
        return must(bake(must(GridWorld::from_tiles(100, 50, tile_at)),
                         {.start = {0.5F, 0.5F}, .spacing = 1.0F, .sight_range = 6.0F}));
    }();
    return level;
}

} // namespace

TEST_CASE("Exposure is the share of all nodes that see a node, at any distance") {
    const GridWorld grid = random_world(GENERATE(1U, 2U), 24, 15);
    const BakeSettings<glm::vec2> settings{
        .start = GridWorld::centre(12, 12), .spacing = 1.0F, .sight_range = GENERATE(5.0F, 50.0F)};
    const auto level = must(bake(grid, settings));
    check_against_every_ray(level, VisibilityClassifier{level});
    const auto one_way = must(bake(OneWayWorld{grid}, settings));
    check_against_every_ray(one_way, VisibilityClassifier{one_way});
}

TEST_CASE("A node that exactly the set share can see is open") {
    const DrawnLevel map({"A........", "........#", "########B"}, "AB");
    REQUIRE(map.level.node_count() == 18);
    CHECK(VisibilityClassifier{map.level}.kind(map.node('B')) == NodeKind::closed);
    CHECK(VisibilityClassifier{map.level}.kind(map.node('A')) == NodeKind::open);
    const DrawnLevel ten({"A........#B"}, "AB");
    CHECK(VisibilityClassifier{ten.level}.kind(ten.node('B')) == NodeKind::open);
    CHECK(VisibilityClassifier{ten.level, {.share = 0.11F}}.kind(ten.node('B')) ==
          NodeKind::closed);
    check_refused(validate(ClassifierSettings{.share = 1.5F}), ErrorCode::bad_value, "share");
}

TEST_CASE("The least seen rule closes its share of the nodes, in order of exposure") {
    const Level<GridWorld> level = random_level(3, 20);
    const float share = GENERATE(0.0F, 0.25F, 1.0F);
    const VisibilityClassifier classifier{level, {.share = share, .rule = ClosedRule::least_seen}};
    std::vector<NodeId> nodes = nodes_of(level);
    std::sort(nodes.begin(), nodes.end(), [&](NodeId first, NodeId second) {
        return classifier.rank(first) < classifier.rank(second);
    });
    for (std::uint32_t place = 0; place < nodes.size(); ++place) {
        const double rank = 1.0 * place / level.node_count();
        REQUIRE(classifier.rank(nodes[place]) == Approx(rank));
        REQUIRE((classifier.kind(nodes[place]) == NodeKind::closed) == (rank < share));
        REQUIRE(classifier.exposure(nodes[place]) >=
                classifier.exposure(nodes[place - (place > 0 ? 1 : 0)]));
    }
}

TEST_CASE("Sampling stays within its stated error and mostly agrees with the exact count") {
    const Level<GridWorld>& level = large_level();
    const VisibilityClassifier exact{level, {.exact = true}};
    for (const ClassifierSettings settings :
         {ClassifierSettings{}, {.share = 0.25F, .rule = ClosedRule::least_seen}}) {
        const VisibilityClassifier sampled{level, settings};
        double within_error = 0.0;
        double agreeing = 0.0;
        double stated_error = 0.0;
        for (const NodeId node : nodes_of(level)) {
            const float miss = std::abs(sampled.exposure(node) - exact.exposure(node));
            const float measure =
                settings.rule == ClosedRule::least_seen ? exact.rank(node) : exact.exposure(node);
            within_error += miss <= sampled.exposure_error(node) ? 1.0 : 0.0;
            agreeing +=
                (sampled.kind(node) == NodeKind::closed) == (measure < settings.share) ? 1.0 : 0.0;
            stated_error += sampled.exposure_error(node);
        }
        // `exposure_error` promises 19 times in 20.
        CHECK(within_error / level.node_count() >= 0.95);
        // The targets of benchmarks/rows/classifier.hpp.
        CHECK(agreeing / level.node_count() >=
              (settings.rule == ClosedRule::least_seen ? 0.95 : 0.985));
        CHECK(stated_error > 0.0);
        // Two standard errors of the 32 samples that every node gets, at their widest.
        CHECK(stated_error / level.node_count() < 2.0 * std::sqrt(0.25 / 32.0));
    }
}

TEST_CASE("Classifying in slices keeps to its budget and gives the same result") {
    const Level<GridWorld> plain = GENERATE(true, false) ? large_level() : random_level(4, 20);
    const auto level = must(load_level(CountingWorld{plain.world()}, save(plain)));
    Queries& queries = *level.world().queries;
    auto job = start_classifying(level);
    CHECK(queries.total() == 0);
    std::uint64_t most = 0;
    bool does_progress_fall = false;
    while (!job.is_done()) {
        const float progress = job.progress();
        job.run(200);
        most = std::max(most, std::exchange(queries, {}).total());
        does_progress_fall = does_progress_fall || job.progress() < progress;
    }
    CHECK(most == 200);
    CHECK_FALSE(does_progress_fall);
    CHECK(save(job.finish()) == save(VisibilityClassifier{level}));
}

TEST_CASE("Exposure catches up with a changed level under a budget") {
    DrawnLevel map({"A.......#.......", "........+......B", "........#......."}, "A", 3.0F);
    VisibilityClassifier classifier{map.level};
    CHECK(classifier.is_current());
    for (const Tile tile : {Tile::open_door, Tile::door}) {
        REQUIRE(map.set('+', tile));
        CHECK_FALSE(classifier.is_current());
        CHECK(classifier.exposure(map.node('B')) > 0.0F);
        CHECK_FALSE(classifier.start_catching_up().run(10));
        for (Job<bool> job = classifier.start_catching_up(); !job.run(10);) {
        }
        CHECK(classifier.is_current());
        check_against_every_ray(map.level, classifier);
    }
}

TEST_CASE("A catch-up that a refresh overtakes says so, and the next one is right") {
    DrawnLevel map({"A.......#.......", "......C.+......B", "........#......."}, "A", 3.0F);
    VisibilityClassifier classifier{map.level};
    REQUIRE(map.set('C', Tile::wall));
    Job<bool> job = classifier.start_catching_up();
    job.run(10);
    REQUIRE(map.set('+', Tile::open_door));
    CHECK_FALSE(job.finish());
    CHECK(classifier.start_catching_up().finish());
    check_against_every_ray(map.level, classifier);
}

TEST_CASE("A level that is wholly covered can still be classified") {
    DrawnLevel map({"A"}, "A");
    REQUIRE(map.set('A', Tile::wall));
    const VisibilityClassifier classifier{map.level};
    CHECK(classifier.exposure(NodeId{0}) == 0.0F);
    CHECK(classifier.kind(NodeId{0}) == NodeKind::closed);
}

TEST_CASE("A wholly covered level that is large enough to be sampled can be ranked") {
    constexpr int length = 4100;
    Level<GridWorld> level =
        must(bake(must(GridWorld::from_tiles(length, 1, [](int, int) { return Tile::floor; })),
                  {.start = GridWorld::centre(0, 0), .spacing = 1.0F, .sight_range = 2.0F}));
    for (int x = 0; x < length; ++x) {
        level.world().set_tile(x, 0, Tile::wall);
    }
    REQUIRE(level.refresh({0.0F, 0.0F}, {length, 1.0F}));
    const VisibilityClassifier classifier{level, {.rule = ClosedRule::least_seen}};
    CHECK(classifier.exposure(NodeId{0}) == 0.0F);
}
