// The files in tests/saves were written by an earlier release, and every later one must open them.
// Never record a released version again. For a new one, run: skulk_tests '[record]'

#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/real_levels.hpp"

#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/skulk.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <vector>

namespace skulk::test {
namespace {

const Drawing hut{"A...#..", //
                  "B.C.+.D", //
                  "....#.E"};

/// The bake was made with the door shut, so the right-hand room's nodes came from a refresh.
GridWorld with_door_open() {
    GridWorld world = hut.world();
    world.set_tile(4, 1, Tile::floor);
    return world;
}

std::filesystem::path file_for(const std::string& kind, std::uint32_t version) {
    return std::filesystem::path{__FILE__}.parent_path().parent_path() / "saves" /
           std::to_string(version) / "hut" / (kind + ".save");
}

void record(const std::string& kind, const auto& object) {
    const std::vector<std::byte> bytes = save(object);
    std::ofstream file{file_for(kind, detail::Envelope::current_version), std::ios::binary};
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    REQUIRE(file.flush().good());
}

TEST_CASE("Record a saved file of each kind", "[.][record]") {
    Level level = hut.bake(hut.world(), "A");
    level.world() = with_door_open();
    level.refresh({4.0F, 1.0F}, {5.0F, 2.0F});
    record("level", level);

    const VisibilityClassifier classifier{level, {.share = 0.5F}};
    record("classifier", classifier);

    HeatMap heat{level, {.seconds_to_max = 4.0F}};
    heat.advance(5.0F);
    heat.look({hut.at('A')});
    heat.advance(1.0F);
    record("heat", heat);

    BeliefMap belief{level, {.target_speed = 2.0F}};
    belief.report_noise(hut.at('E'), 0.25F);
    record("belief", belief);

    InfluenceMap influence{level};
    const SourceId gone = must(influence.add({.position = hut.at('A'), .range = 3.0F}));
    must(influence.add({.position = hut.at('B'), .strength = 8.0F, .range = 4.0F}));
    influence.remove(gone);
    record("influence", influence);

    SearchParty party{level, {.thinking_steps = 1000, .heat = {.seconds_to_max = 4.0F}}};
    party.remove(must(party.add({.speed = 1.0F})));
    const SeekerId guard = must(party.add({.speed = 2.0F, .cone_degrees = 90.0F, .range = 3.0F}));
    party.mark(level.nearest_node(hut.at('D')).value(), {.weight = 5.0F, .needs_inspection = true});
    party.keep_to(guard, hut.at('A'), hut.at('E'));
    party.report_found(hut.at('D'));
    party.restart();
    party.advance(6.0F);
    party.report_noise(hut.at('E'), 0.25F);
    party.advance(0.0F);
    party.update(guard, {hut.at('B'), {1.0F, 0.0F}});
    record("party", party);

    HideSpotLearner learner{level, classifier};
    learner.choose({.from = hut.at('C'), .seeker_start = hut.at('A'), .seeker_speed = 2.0F});
    learner.record({hut.at('E'), hut.at('A'), 37.5F, true, Hider::opponent});
    record("learner", learner);

    Tactics side{level};
    const Weapon rifles{.count = 3, .reach = 2.0F};
    side.remove(must(side.add({.position = hut.at('A')})));
    must(side.add({hut.at('D'), Allegiance::ally, 1.0F, {&rifles, 1}}));
    must(side.add({hut.at('B'), Allegiance::enemy, 1.0F, {&rifles, 1}, 10.0F}));
    side.add_exit(hut.at('D'));
    record("tactics", side);
}

struct FirstVersion {
    static std::vector<std::byte> bytes_of(const std::string& kind) {
        const std::string text = text_of(file_for(kind, 1));
        const auto bytes = std::as_bytes(std::span{text});
        return {bytes.begin(), bytes.end()};
    }

    template <class Object>
    static Object loaded(const std::string& kind, Object object) {
        const Status status = load(object, bytes_of(kind));
        INFO((status ? "" : status.error().message));
        REQUIRE(status);
        return object;
    }

    NodeId node(char mark) const { return level.nearest_node(hut.at(mark)).value(); }

    Level<GridWorld> level = must(load_level(with_door_open(), bytes_of("level")));
};

TEST_CASE_METHOD(FirstVersion, "A level and a classifier of the first version open") {
    CHECK(level.node_count() == 19);
    CHECK(level.sight_range() == 20.0F);
    CHECK(level.position(node('E')) == hut.at('E'));
    CHECK(level.sees(node('B'), node('D')));
    CHECK_FALSE(level.sees(node('A'), level.nearest_node({5.5F, 0.5F}).value()));
    CHECK(PathFinder{level}.distance(node('B'), node('D')).value() == Approx(6.0F));

    const auto classifier = must(load_classifier(level, bytes_of("classifier")));
    int watchers = 0;
    level.for_each_seen(node('E'), [&](NodeId /*watcher*/) { ++watchers; });
    CHECK(classifier.is_current());
    CHECK(classifier.exposure(node('E')) == Approx(watchers / 19.0));
    CHECK(classifier.kind(node('E')) == NodeKind::closed);
    CHECK(classifier.kind(node('C')) == NodeKind::open);
}

TEST_CASE_METHOD(FirstVersion, "The maps of the first version open") {
    const auto heat = loaded("heat", HeatMap{level});
    const NodeId corner = level.nearest_node({5.5F, 0.5F}).value();
    CHECK(heat.at(node('C')) == Approx(0.25F));
    CHECK(heat.seconds_at_max(corner) == Approx(2.0F).margin(0.01));

    const auto belief = loaded("belief", BeliefMap{level, {.target_speed = 9.0F}});
    CHECK(belief.likeliest() == node('E'));
    CHECK(belief.at(node('E')) == Approx(1.0F));

    auto influence = loaded("influence", InfluenceMap{level});
    CHECK(influence.source_count() == 1);
    CHECK(influence.at(node('C')) == Approx(4.0F).margin(0.01));
    CHECK_FALSE(influence.remove(SourceId{0x10'0000}));
    CHECK(influence.remove(SourceId{0x10'0001}));
}

TEST_CASE_METHOD(FirstVersion, "A party of the first version opens, and carries on") {
    auto party = loaded("party", SearchParty{level});
    CHECK(party.phase() == Reason::investigate);
    CHECK(party.belief().likeliest() == node('E'));
    CHECK(party.heat().at(node('C')) == 0.0F);
    CHECK(party.heat().seconds_at_max(node('E')) == Approx(2.0F).margin(0.01));
    std::vector<SeekerId> ids;
    party.for_each_seeker([&](SeekerId id, const Looker<glm::vec2>& looker) {
        ids.push_back(id);
        CHECK(looker.position == hut.at('B'));
        CHECK(looker.cone_degrees == 90.0F);
        CHECK(looker.range == 3.0F);
    });
    CHECK(ids == std::vector{SeekerId{1}});

    bool has_goal = false;
    for (int frame = 0; frame < 20; ++frame) {
        party.advance(0.1F);
        has_goal = party.update(SeekerId{1}, {hut.at('B')}).goal.has_value() || has_goal;
    }
    CHECK(has_goal);
    CHECK(must(party.add({.speed = 1.0F})) == SeekerId{2});
}

TEST_CASE_METHOD(FirstVersion, "A learner and a side of the first version open") {
    const auto learner = loaded("learner", HideSpotLearner{level, VisibilityClassifier{level}});
    REQUIRE(learner.spots().size() == 1);
    CHECK(learner.spots().front() ==
          HideSpot{node('E'), NodeKind::closed, node('A'), 37.5F, true, Hider::opponent});
    CHECK(learner.mean_seconds(NodeKind::closed) == 37.5F);

    auto side = loaded("tactics", Tactics{level});
    const GroupId ally{0x30'0000};
    const GroupId enemy{0x10'0001};
    CHECK(side.strength(ally) == Approx(3.0F));
    CHECK(side.strength(enemy) == Approx(3.0F));
    CHECK(side.threat(node('B')) > side.threat(node('D')));
    CHECK(side.support(node('D')) > side.support(node('B')));
    CHECK_FALSE(side.remove(GroupId{0x10'0000}));
    CHECK(must(side.flee(ally)).action == Manoeuvre::fled);
}

} // namespace
} // namespace skulk::test
