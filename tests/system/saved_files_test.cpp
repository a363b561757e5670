// The files in tests/saves were written by an earlier release, and every later one must open them.
// Never record a released format again. For a new one, run: skulk_tests '[record]'

#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/real_levels.hpp"
#include "support/refusals.hpp"
#include "support/saved_town.hpp"

#include <skulk/agents/detail/search/party.hpp>
#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/skulk.hpp>

#include <algorithm>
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

std::filesystem::path folder_of(std::uint32_t format, const char* scene) {
    return std::filesystem::path{__FILE__}.parent_path().parent_path() / "saves" /
           std::to_string(format) / scene;
}

std::vector<std::byte> bytes_in(const std::filesystem::path& file) {
    const std::string text = text_of(file);
    const auto bytes = std::as_bytes(std::span{text});
    return {bytes.begin(), bytes.end()};
}

template <class World>
std::string facts_of(const auto& object, const Level<World>& level) {
    town::Facts facts;
    town::describe(facts, object, level);
    return facts.text();
}

TEST_CASE("Record a saved file of each kind", "[.][record]") {
    const std::filesystem::path folder = folder_of(detail::Envelope::current_format, "town");
    REQUIRE(std::filesystem::create_directories(folder));
    town::Facts ids;
    town::play_and_record(ids, [&](const std::string& name, const auto& object, const auto& level) {
        const std::vector<std::byte> bytes = save(object);
        std::ofstream{folder / (name + ".save"), std::ios::binary}.write(
            reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        std::ofstream{folder / (name + ".txt")} << facts_of(object, level);
    });
    std::ofstream{folder / "ids.txt"} << ids.text();
}

/// The town's files of format 1, on the level that was saved with them or on a fresh bake.
struct FirstTown {
    static std::filesystem::path file(const std::string& name) {
        return folder_of(1, "town") / name;
    }

    static Level<GridWorld> level_of(bool is_fresh) {
        if (!is_fresh) {
            return must(load_level(town::world(Tile::open_door), bytes_in(file("level.save"))));
        }
        Level fresh = town::bake_shut();
        town::set_door(fresh, Tile::open_door);
        return fresh;
    }

    /// Checks that it says what it said when it was saved, and again after a save of today.
    template <class Object, class World>
    static Object opened(const std::string& name, Object object, const Level<World>& on) {
        CAPTURE(name);
        Object again = object;
        const Status status = load(object, bytes_in(file(name + ".save")));
        INFO(status.message());
        REQUIRE(status);
        CHECK(facts_of(object, on) == text_of(file(name + ".txt")));
        REQUIRE(load(again, save(object)));
        CHECK(facts_of(again, on) == facts_of(object, on));
        return object;
    }

    NodeId node(int x, int y) const { return level.nearest_node(GridWorld::centre(x, y)).value(); }

    /// Walks every seeker on, and calls `visit(id, order)` for each order.
    static void carry_on(SearchParty<GridWorld>& party, int frames, auto visit) {
        for (int frame = 0; frame < frames; ++frame) {
            party.advance(0.1F);
            party.for_each_seeker([&](SeekerId id, const Looker<glm::vec2>& looker) {
                const auto route = party.route(id);
                const glm::vec2 way =
                    route.empty() ? glm::vec2{0.0F}
                                  : party.update(id, {looker.position}).walk_to - looker.position;
                visit(id, party.update(id, {looker.position +
                                            way * (0.3F / std::max(glm::length(way), 0.3F))}));
            });
        }
    }

    Level<GridWorld> level = level_of(GENERATE(false, true));
};

TEST_CASE_METHOD(FirstTown, "Levels and maps of format 1 open whole", "[exact]") {
    CHECK(facts_of(level, level) == text_of(file("level.txt")));
    opened("level", town::bake_shut(), level);
    opened("classifier", must(load_classifier(level, bytes_in(file("classifier.save")))), level);
    opened("heat", HeatMap{level}, level);
    const auto waypoints = town::bake_room_centres();
    opened("heat_on_waypoints", HeatMap{waypoints}, waypoints);
    const auto storeys = must(bake(StoreyWorld{}, StoreyWorld{}.bake_settings()));
    opened("heat_on_storeys", HeatMap{storeys}, storeys);

    auto influence = opened("influence", InfluenceMap{level}, level);
    CHECK_FALSE(influence.remove(SourceId{0x10'0000}));
    for (const std::uint64_t id : {0x30'0000U, 0x10'0001U, 0x10'0002U}) {
        CHECK(influence.remove(SourceId{id}));
    }
    CHECK(must(influence.add({level.position(NodeId{0}), 1.0F, 1.0F})) > SourceId{0x30'0000});

    // The target was lost 5 s before, at 3 units a second, and this room is 25 or more away.
    auto belief = opened("belief", BeliefMap{level, {.target_speed = 0.1F}}, level);
    CHECK(belief.at(node(20, 26)) == 0.0F);
    belief.advance(30.0F);
    CHECK(belief.at(node(20, 26)) > 0.0F);
}

TEST_CASE_METHOD(FirstTown, "Parties of format 1 open whole, and carry on", "[exact]") {
    opened("party_classic", SearchParty{level}, level);
    auto chasing = opened("party_chasing", SearchParty{level}, level);
    carry_on(chasing, 1, [&](SeekerId id, const auto& order) {
        // The first is kept to its zone.
        CHECK((id == SeekerId{0} || order.goal == node(50, 38)));
    });

    auto investigating = opened("party_investigating", SearchParty{level}, level);
    carry_on(investigating, 10, [&](SeekerId id, const auto& order) {
        CHECK((order.reason == Reason::investigate) == (id >= SeekerId{3}));
    });

    auto sweeping = opened("party_sweeping", SearchParty{level}, level);
    bool has_inspected = false;
    carry_on(sweeping, 900, [&](SeekerId id, const auto& order) {
        if (id == SeekerId{0} && order.goal) {
            const glm::vec2 goal = level.position(*order.goal);
            REQUIRE(std::max(goal.x, goal.y) < 11.0F);
            has_inspected =
                has_inspected || (order.action == Action::inspect && order.goal == node(3, 3));
        }
    });
    CHECK(has_inspected);
    CHECK_FALSE(sweeping.remove(SeekerId{1}));
    CHECK(must(sweeping.add({.speed = 1.0F})) == SeekerId{5});
    const detail::PartyRecord record = detail::core_of(sweeping).record();
    CHECK(record.habits.finds == std::vector(6, detail::Point{38.5, 50.5, 0.0}));
    CHECK(record.marks.size() == 3);
    CHECK(record.settings.thinking_steps == 1000);
}

TEST_CASE_METHOD(FirstTown, "A learner and a side of format 1 open whole", "[exact]") {
    opened("learner",
           HideSpotLearner{level, must(load_classifier(level, bytes_in(file("classifier.save"))))},
           level);
    auto side = opened("tactics", Tactics{level}, level);
    CHECK(side.strength(GroupId{0x10'0001}) == 7.0F);
    CHECK(side.strength(GroupId{0x10'0002}) == 9.0F);
    CHECK(must(side.route(GroupId{0x30'0000}, level.position(node(50, 2)))).morale ==
          Morale::outgunned);
    REQUIRE(side.move(GroupId{0x30'0000}, GridWorld::centre(56, 56)));
    CHECK(must(side.decide(GroupId{0x30'0000})).action == Manoeuvre::fled);
}

TEST_CASE("A save of format 1 opens before the door that it had open, but on no other bake",
          "[exact]") {
    Level level = town::bake_shut();
    InfluenceMap influence{level};
    REQUIRE(load(influence, bytes_in(FirstTown::file("influence.save"))));
    town::set_door(level, Tile::open_door);
    CHECK(facts_of(influence, level) == text_of(FirstTown::file("influence.txt")));

    HeatMap other{town::bake_room_centres()};
    check_refused(load(other, bytes_in(FirstTown::file("heat.save"))), ErrorCode::other_level,
                  "format 1");
}

struct FirstVersion {
    static std::vector<std::byte> bytes_of(const std::string& kind) {
        return bytes_in(folder_of(1, "hut") / (kind + ".save"));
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

TEST_CASE_METHOD(FirstVersion, "A forged save of format 1 is refused or harmless") {
    const auto forge = [&](const std::string& kind, auto object) {
        const std::vector<std::byte> honest = bytes_of(kind);
        std::size_t refusals = 0;
        for (std::size_t place = detail::Envelope::front_size; place < honest.size(); ++place) {
            std::vector<std::byte> forged = honest;
            forged[place] ^= std::byte{0x7F};
            detail::seal(forged);
            refusals += load(object, forged) ? 0U : 1U;
        }
        CHECK(refusals > 0);
    };
    forge("heat", HeatMap{level});
    forge("belief", BeliefMap{level, {.target_speed = 1.0F}});
    forge("influence", InfluenceMap{level});
    forge("party", SearchParty{level});
    forge("learner", HideSpotLearner{level, VisibilityClassifier{level}});
    forge("tactics", Tactics{level});
    forge("level", level);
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
