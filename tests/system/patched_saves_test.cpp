// Saves on another bake of the same place.

#include "support/catch.hpp"
#include "support/guards.hpp"
#include "support/level_facts.hpp"
#include "support/real_levels.hpp"
#include "support/refusals.hpp"
#include "support/storey_world.hpp"

#include <skulk/agents/detail/search/party.hpp>
#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/skulk.hpp>

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace skulk::test {
namespace {

/// A door D leads to the wing on the right. H is a locker there, and K a crate's place.
const Drawing manor{"S....#.......#......", //
                    ".....#..##...#..H...", //
                    "..K.....##...D......", //
                    ".....#.......#......", //
                    "##.###.......####.##", //
                    ".....####.####......", //
                    ".L...........#..X...", //
                    ".....#.......#......"};

GridWorld with(GridWorld world, char mark, Tile tile) {
    world.set_tile(static_cast<int>(manor.at(mark).x), static_cast<int>(manor.at(mark).y), tile);
    return world;
}

Level<GridWorld> baked(const GridWorld& world, glm::vec2 start = manor.at('S'),
                       float spacing = 1.0F) {
    return must(bake(world, {.start = start, .spacing = spacing, .sight_range = 20.0F}));
}

GridWorld upside_down(const GridWorld& world) {
    return must(GridWorld::from_tiles(world.width(), world.height(), [&](int x, int y) {
        return world.tile(x, world.height() - 1 - y);
    }));
}

glm::vec2 any_floor(const GridWorld& world) {
    const int count = world.width() * world.height();
    for (int cell = count / 2;; cell = (cell + 1) % count) {
        if (world.tile(cell % world.width(), cell / world.width()) == Tile::floor) {
            return GridWorld::centre(cell % world.width(), cell / world.width());
        }
    }
}

Level<GridWorld> patched(const std::string& patch) {
    const GridWorld world = manor.world();
    if (patch == "a crate") {
        return baked(with(world, 'K', Tile::wall));
    }
    if (patch == "a wing") {
        return baked(must(GridWorld::from_tiles(world.width(), 40, [&](int x, int y) {
            return y < world.height() ? world.tile(x, y) : Tile::floor;
        })));
    }
    if (patch == "a shut door") {
        return baked(with(world, 'D', Tile::door));
    }
    return baked(world, {9.2F, 0.8F}, patch == "another start" ? 1.0F : 0.6F);
}

Level<GridWorld> any_patched() {
    const std::string patch =
        GENERATE("a crate", "a wing", "a shut door", "another start", "finer");
    UNSCOPED_INFO(patch);
    return patched(patch);
}

NodeId node_of(const Level<GridWorld>& level, char mark) {
    return level.nearest_node(manor.at(mark)).value();
}

TEST_CASE("A party loads by position after a patch, and carries on") {
    Guards before{baked(manor.world())};
    const SeekerId id = before.add(manor.at('S'), {.speed = 4.0F, .pause_seconds = 0.2F});
    before.party.mark(node_of(before.level, 'L'), {.needs_inspection = true});
    before.party.advance(20.0F);
    before.think();
    before.party.report_noise(manor.at('L'), 0.1F);

    Guards after{any_patched()};
    const Status loaded = load(after.party, save(before.party));
    INFO(loaded.message());
    REQUIRE(loaded);
    CHECK(after.party.phase() == Reason::investigate);
    CHECK(after.party.belief().likeliest() == node_of(after.level, 'L'));
    // The guard has seen all of its own room, and nothing of the one at the bottom in the middle.
    for (const NodeId node : nodes_of(after.level)) {
        const glm::vec2 at = after.level.position(node);
        if (at.x < 5.0F && at.y < 4.0F) {
            REQUIRE(after.is_seen(node));
        } else if (at.x > 7.0F && at.x < 13.0F && at.y > 6.0F) {
            REQUIRE(after.party.heat().at(node) == 1.0F);
        }
    }
    after.all.push_back({id, manor.at('S'), 4.0F});
    REQUIRE(after.run_until([&] { return after[0].order.action == Action::inspect; }, 30.0F));
    CHECK(after[0].order.goal == node_of(after.level, 'L'));
}

TEST_CASE("A learner, a classifier, a side and an influence map load by position after a patch") {
    const Level level = baked(manor.world());
    const VisibilityClassifier classifier{level, {.share = 0.3F, .rule = ClosedRule::least_seen}};
    HideSpotLearner learner{level, classifier};
    learner.record({manor.at('L'), manor.at('S'), 12.0F});
    InfluenceMap influence{level};
    const SourceId source = must(influence.add({manor.at('L'), 5.0F, 4.0F}));
    Tactics side{level};
    const std::array rifle{Weapon{.reach = 3.0F}};
    const GroupId enemy = must(side.add({manor.at('L'), Allegiance::enemy, 1.0F, rifle}));

    const Level after = any_patched();
    const NodeId spot = node_of(after, 'L');
    auto new_classifier = must(load_classifier(after, save(classifier)));
    CHECK_FALSE(new_classifier.is_current());
    CHECK(new_classifier.start_catching_up().finish());

    HideSpotLearner new_learner{after, new_classifier};
    REQUIRE(load(new_learner, save(learner)));
    REQUIRE(new_learner.spots().size() == 1);
    CHECK(new_learner.spots().front().node == spot);
    CHECK(new_learner.spots().front().seconds == 12.0F);
    CHECK(new_learner.choose({manor.at('S'), manor.at('S'), 3.0F}));

    InfluenceMap new_influence{after};
    REQUIRE(load(new_influence, save(influence)));
    CHECK(new_influence.at(spot) == Approx(5.0F));
    CHECK(new_influence.remove(source));

    Tactics new_side{after};
    REQUIRE(load(new_side, save(side)));
    CHECK(new_side.threat(spot) == Approx(1.0F));
    CHECK(new_side.remove(enemy));
}

TEST_CASE(
    "What was saved behind a door that is now shut is there when it opens, even if saved again") {
    const Level open = baked(manor.world());
    Level shut = patched("a shut door");
    const auto carried_over = [](const auto& object, auto fresh) {
        REQUIRE(load(fresh, save(object)));
        REQUIRE(load(fresh, save(fresh)));
        return fresh;
    };
    SearchParty party{open};
    party.mark(node_of(open, 'H'), {.needs_inspection = true});
    party.report_found(manor.at('X'));
    party.restart();
    HideSpotLearner learner{open, VisibilityClassifier{open}};
    learner.record({manor.at('X'), manor.at('S'), 12.0F});
    InfluenceMap influence{open};
    must(influence.add({manor.at('H'), 5.0F, 30.0F}));
    Tactics side{open};
    const std::array rifle{Weapon{.reach = 30.0F}};
    must(side.add({manor.at('H'), Allegiance::enemy, 1.0F, rifle}));
    const GroupId civilian = must(side.add({manor.at('X'), Allegiance::ally, 1.0F}));
    side.add_exit(manor.at('X'));

    Guards guards{shut};
    guards.party = carried_over(party, SearchParty{shut});
    auto new_learner = carried_over(learner, HideSpotLearner{shut, VisibilityClassifier{shut}});
    auto new_influence = carried_over(influence, InfluenceMap{shut});
    auto new_side = carried_over(side, Tactics{shut});
    for (const NodeId node : nodes_of(shut)) {
        REQUIRE(new_influence.at(node) + new_side.threat(node) == 0.0F);
    }
    check_refused(new_side.flee(civilian), ErrorCode::off_level);

    REQUIRE(swing_door(shut, 13, 2));
    CHECK(new_influence.at(node_of(shut, 'H')) == Approx(5.0F));
    CHECK(must(new_side.flee(civilian)).action == Manoeuvre::fled);
    CHECK(new_side.threat(node_of(shut, 'H')) == Approx(1.0F));
    CHECK(new_learner.choose({manor.at('S'), manor.at('S'), 3.0F}));
    CHECK(new_learner.spots().front().node == node_of(shut, 'X'));
    guards.add(manor.at('S'));
    REQUIRE(guards.run_until([&] { return guards[0].order.action == Action::inspect; }, 120.0F));
    CHECK(guards[0].order.goal == node_of(shut, 'H'));
    CHECK(detail::core_of(guards.party).record().habits.finds.size() == 1);
}

TEST_CASE("A level's save brings a patched bake up to date with the world that was put back") {
    Level before = baked(with(manor.world(), 'D', Tile::door));
    REQUIRE(swing_door(before, 13, 2));
    Level after = baked(with(with(manor.world(), 'K', Tile::wall), 'D', Tile::door));
    after.world() = with(manor.world(), 'K', Tile::wall);
    REQUIRE(load(after, save(before)));
    CHECK(facts_of(after, manor.at('S')) == facts_of(patched("a crate"), manor.at('S')));
}

TEST_CASE("A crate that has moved in a small room is a patch") {
    const DrawnLevel before({"S.....", ".##...", ".##...", "......"}, "S");
    const DrawnLevel after({"S.....", "...##.", "...##.", "......"}, "S");
    HeatMap heat{after.level};
    CHECK(load(heat, save(HeatMap{before.level})));
}

TEST_CASE("Another level is refused, even the same one upside down") {
    const auto check_refuses = [](const auto& saved_on, const auto& level) {
        HeatMap heat{level};
        check_refused(load(heat, save(HeatMap{saved_on})), ErrorCode::other_level, "another level");
    };
    const Level level = baked(manor.world());
    check_refuses(level, baked(upside_down(manor.world())));
    check_refuses(level, room_level(3));
    check_refuses(room_level(3), level);
    check_refuses(level,
                  baked(must(GridWorld::from_tiles(20, 8, [](int, int) { return Tile::floor; }))));
    check_refuses(level, must(bake(StoreyWorld{}, StoreyWorld{}.bake_settings())));
}

TEST_CASE("Storeys and waypoints are told from their patches and from other levels too") {
    StoreyWorld<> world;
    const auto storeys = must(bake(world, world.bake_settings()));
    HeatMap heat{storeys};
    heat.advance(20.0F);
    heat.look({.position = world.at(2.5, 2.5, 3.0), .range = 2.0F});
    world.solids.push_back({{9.0, 2.0, 0.0}, {10.0, 3.0, 1.0}});
    auto settings = world.bake_settings();
    settings.start = world.at(2.2, 4.1, 0.0);
    const auto with_crate = must(bake(world, settings));
    HeatMap new_heat{with_crate};
    REQUIRE(load(new_heat, save(heat)));
    CHECK(new_heat.at(with_crate.nearest_node(world.at(2.5, 2.5, 3.0)).value()) == 0.0F);
    CHECK(new_heat.at(with_crate.nearest_node(world.at(2.5, 2.5, 0.0)).value()) == 1.0F);

    const auto on_waypoints = [](const GridWorld& tiles) {
        Waypoints<glm::vec2> plan{.spacing = 1.0F, .sight_range = 9.0F};
        for (const NodeId node : nodes_of(baked(tiles))) {
            plan.positions.push_back(baked(tiles).position(node));
        }
        return HeatMap{must(bake_waypoints(tiles, plan))};
    };
    auto crated = on_waypoints(with(manor.world(), 'K', Tile::wall));
    auto flipped = on_waypoints(upside_down(manor.world()));
    const std::vector<std::byte> bytes = save(on_waypoints(manor.world()));
    CHECK(load(crated, bytes));
    check_refused(load(flipped, bytes), ErrorCode::other_level);
}

TEST_CASE("Each real level takes its save after a patch, and refuses it upside down") {
    for (const auto& file : real_files(".map")) {
        CAPTURE(file.stem());
        const GridWorld world = must(GridWorld::from_text(text_of(file)));
        if (world.width() * world.height() > 200 * 200) {
            continue;
        }
        const auto short_sighted = [](const GridWorld& tiles, float shift) {
            return HeatMap{must(bake(
                tiles, {.start = any_floor(tiles) + shift, .spacing = 1.0F, .sight_range = 2.0F}))};
        };
        // One cell in a hundred changes from floor to wall, or from wall to floor.
        detail::Random random{1};
        const GridWorld changed =
            must(GridWorld::from_tiles(world.width(), world.height(), [&](int x, int y) {
                const bool is_floor = (world.tile(x, y) == Tile::floor) != (random.below(100) == 0);
                return is_floor ? Tile::floor : Tile::wall;
            }));
        const std::vector<std::byte> bytes = save(short_sighted(world, 0.0F));
        auto after_patch = short_sighted(changed, 0.3F);
        CHECK(load(after_patch, bytes));

        int differences = 0;
        const GridWorld flipped = upside_down(world);
        for (int cell = 0; cell < world.width() * world.height(); ++cell) {
            const int x = cell % world.width();
            const int y = cell / world.width();
            differences += int{world.tile(x, y) != flipped.tile(x, y)};
        }
        auto on_flipped = short_sighted(flipped, 0.0F);
        CHECK(static_cast<bool>(load(on_flipped, bytes)) == (differences == 0));
    }
}

TEST_CASE(
    "Without its snapshot, as in another release, a party keeps its goals and finds the target") {
    Guards before{room_level(4)};
    before.add(GridWorld::centre(2, 2), {.speed = 4.0F, .cone_degrees = 100.0F});
    before.add(GridWorld::centre(20, 2));
    before.party.report_noise(GridWorld::centre(14, 20), 3.0F);
    REQUIRE(before.run_until([&] { return before[0].order.goal && before[1].order.goal; }, 5.0F));

    // Another release's snapshot may hold anything.
    std::vector<std::byte> bytes = save(before.party);
    bytes.resize(bytes.size() - 200);
    detail::seal(bytes);
    Guards after{before.level};
    REQUIRE(load(after.party, bytes));
    after.all = before.all;
    for (const auto& guard : before.all) {
        CHECK(after.party.route(guard.id).back() == guard.order.goal);
    }
    CHECK(after.party.certainty() == before.party.certainty());
    CHECK(after.run_until_seen(after.level.nearest_node(GridWorld::centre(14, 20)).value(), 60.0F));
}

} // namespace
} // namespace skulk::test
