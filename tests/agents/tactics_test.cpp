#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/random_level.hpp"
#include "support/storey_world.hpp"

#include <skulk/agents/tactics.hpp>
#include <skulk/level/save.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace skulk::test {
namespace {

using GridTactics = Tactics<GridWorld>;

/// A drawn level and one side, whose groups walk one cell a second and have one weapon type.
struct Battlefield : DrawnLevel {
    Battlefield(std::initializer_list<std::string_view> rows, std::string_view starts = "A",
                const TacticsSettings& settings = {})
        : DrawnLevel{rows, starts}, side{level, settings} {}

    GroupId add(Allegiance allegiance, char mark, std::uint32_t count, float reach = 1.0F) {
        const std::array weapons{Weapon{.count = count, .reach = reach}};
        return must(side.add(
            {.position = at(mark), .allegiance = allegiance, .speed = 1.0F, .weapons = weapons}));
    }

    GroupId ally(char mark, std::uint32_t count, float reach = 1.0F) {
        return add(Allegiance::ally, mark, count, reach);
    }

    GroupId enemy(char mark, std::uint32_t count, float reach = 1.0F) {
        return add(Allegiance::enemy, mark, count, reach);
    }

    GridTactics::Order decide(GroupId group) { return must(side.decide(group)); }

    bool passes(const GridTactics::Order& order, char mark) const {
        return std::count(order.path.begin(), order.path.end(), node(mark)) == 1;
    }

    Rejection verdict_on(char mark) {
        for (const Candidate& candidate : side.candidates(1'000)) {
            if (candidate.node == node(mark)) {
                return candidate.rejection;
            }
        }
        throw std::logic_error{"no such candidate"};
    }

    GridTactics side;
};

TEST_CASE("a gun that has run dry has no reach, before a save or after it") {
    // With its old reach of 20, the dry gun D would draw B's fight with E into A's.
    Battlefield field({"B.....E.........D...A"});
    const GroupId ally = field.ally('A', 2);
    const GroupId other = field.ally('B', 3);
    const GroupId gunner = field.enemy('D', 1, 20.0F);
    field.enemy('E', 2, 12.0F);
    const std::array dry{Weapon{.reach = 20.0F, .ammunition = 0}};
    REQUIRE(field.side.change(gunner, {field.at('D'), Allegiance::enemy, 1.0F, dry}));
    field.decide(other);
    GridTactics twin{field.level};
    REQUIRE(load(twin, save(field.side)));
    CHECK(field.decide(ally).action == Manoeuvre::advance);
    CHECK(must(twin.decide(ally)).action == Manoeuvre::advance);
}

TEST_CASE("a turret that is given a goal holds") {
    Battlefield field({"A...G"});
    const GroupId turret = must(field.side.add({.position = field.at('A')}));
    const auto order = must(field.side.route(turret, field.at('G')));
    CHECK(order.action == Manoeuvre::hold);
    CHECK(order.path.empty());
    CHECK(field.verdict_on('G') == Rejection::unreachable);
}

TEST_CASE("strength is the probable average damage of the weapons that have ammunition") {
    std::array weapons{
        Weapon{.count = 10, .hit_chance = 0.5F, .least_damage = 2.0F, .most_damage = 6.0F},
        Weapon{.count = 2, .least_damage = 5.0F, .most_damage = 5.0F}};
    CHECK(strength_of(weapons) == Approx(30.0));
    weapons[0].ammunition = 3;
    CHECK(strength_of(weapons) == Approx(16.0));
    weapons[0].ammunition = 0;
    CHECK(strength_of(weapons) == Approx(10.0));
}

TEST_CASE("a guess at ammunition gives way to what is learned") {
    Battlefield field({"A.E"}, "A", {.ammunition_guess = {.volleys = 2, .chance_of_more = 0.25F}});
    std::array weapons{Weapon{.count = 8, .reach = 5.0F, .ammunition = unknown_ammunition}};
    const Group<glm::vec2> told{
        .position = field.at('E'), .allegiance = Allegiance::enemy, .weapons = weapons};
    const GroupId enemy = must(field.side.add(told));
    field.side.report_volley(enemy, 0);
    CHECK(field.side.threat(field.node('E')) == 8.0F);
    field.side.report_volley(enemy, 0);
    CHECK(field.side.threat(field.node('E')) == 2.0F);

    weapons[0].ammunition = 100;
    field.side.change(enemy, told);
    CHECK(field.side.strength(enemy) == 8.0F);
    weapons[0].ammunition = 0;
    field.side.change(enemy, told);
    CHECK(field.side.threat(field.node('E')) == 0.0F);
}

TEST_CASE("enemies make threat, allies make support and neutrals make neither") {
    Battlefield field({"A..........E"});
    const GroupId own = field.ally('A', 3);
    field.ally('A', 2);
    const GroupId stranger = field.add(Allegiance::neutral, 'A', 100);
    CHECK(field.decide(own).odds == Odds{.support = 5.0F, .allied_force = 5.0F});
    CHECK(field.decide(own).action == Manoeuvre::idle);

    const std::array weapons{Weapon{.count = 4, .reach = 1.0F}};
    for (const Allegiance allegiance : {Allegiance::ally, Allegiance::enemy}) {
        field.side.change(stranger, {field.at('E'), allegiance, 1.0F, weapons});
    }
    CHECK(field.side.threat(field.node('E')) == 4.0F);
    CHECK(field.side.support(field.node('E')) == 0.0F);
    field.side.remove(stranger);
    CHECK(field.decide(own).odds == Odds{.support = 5.0F, .allied_force = 5.0F});
}

TEST_CASE("threat comes through glass by fire and round a corner on foot, but not through walls") {
    Battlefield field({"A=E#w", //
                       "##.##", //
                       "#c.##"},
                      "AEw");
    field.enemy('E', 10, 6.0F);
    CHECK(field.side.threat(field.node('A')) == 5.0F);
    CHECK(field.side.threat(field.node('c')) == Approx(5.0 * (1.0 - 1.0 / 9.0)));
    CHECK(field.side.threat(field.node('w')) == 0.0F);
}

TEST_CASE("a group walks until it has its target in reach, and then attacks") {
    Battlefield field({"An....f...E"});
    const GroupId own = field.ally('A', 5, 4.0F);
    const GroupId enemy = field.enemy('E', 5);
    GridTactics::Order order = field.decide(own);
    CHECK(order.action == Manoeuvre::advance);
    CHECK(order.target == enemy);
    CHECK(order.walk_to == field.at('n'));
    CHECK(order.path.back() == field.node('f'));

    field.side.move(own, field.at('f'));
    order = field.decide(own);
    CHECK(order.action == Manoeuvre::attack);
    CHECK(order.path.empty());
}

TEST_CASE("a reach shorter than the spacing still gets to its target") {
    Battlefield field({"A..E"});
    const GroupId own = field.ally('A', 5, 0.1F);
    field.side.move(field.enemy('E', 5), field.at('E') + 0.3F);
    for (int step = 0; step < 4; ++step) {
        field.side.move(own, field.decide(own).walk_to);
    }
    CHECK(field.decide(own).action == Manoeuvre::attack);
}

TEST_CASE("a lone enemy is attacked before a nearer one that is too well supported") {
    Battlefield field({"L...........A......EF#U"}, "AU");
    const GroupId own = field.ally('A', 10);
    const GroupId lone = field.enemy('L', 8);
    field.enemy('E', 8);
    field.enemy('F', 8);
    field.enemy('U', 1);
    CHECK(field.decide(own).target == lone);
    CHECK(field.verdict_on('L') == Rejection::none);
    CHECK(field.verdict_on('E') == Rejection::outgunned);
    CHECK(field.verdict_on('U') == Rejection::unreachable);

    field.side.remove(lone);
    const GridTactics::Order order = field.decide(own);
    CHECK(order.action == Manoeuvre::hold);
    CHECK_FALSE(order.target);
}

TEST_CASE("the distance to a target is the walk, and not the straight line") {
    Battlefield field({"F.....A#N", //
                       "######.#.", //
                       "######.#.", //
                       "######.#.", //
                       "######..."});
    const GroupId own = field.ally('A', 5);
    field.enemy('N', 5);
    const GroupId further = field.enemy('F', 5);
    CHECK(field.decide(own).target == further);
}

TEST_CASE("groups too weak alone gather, and then attack") {
    Battlefield field({"A.........B..........E"});
    const std::array own{field.ally('A', 6), field.ally('B', 7)};
    field.enemy('E', 10);
    CHECK(field.decide(own[0]).action == Manoeuvre::regroup);
    CHECK(field.decide(own[1]).action == Manoeuvre::hold);
    for (int step = 0; step < 9; ++step) {
        field.side.move(own[0], field.decide(own[0]).walk_to);
    }
    CHECK(field.decide(own[0]).action == Manoeuvre::advance);
    CHECK(field.decide(own[1]).action == Manoeuvre::advance);
}

TEST_CASE("the van waits for the rear, unless it needs no help") {
    Battlefield field({"R.......V..............E"}, "V");
    const GroupId rear = field.ally('R', 10);
    const GroupId van = field.ally('V', 10);
    const GroupId enemy = field.enemy('E', 10);
    CHECK(field.decide(rear).action == Manoeuvre::advance);
    CHECK(field.decide(van).action == Manoeuvre::wait);
    field.side.move(rear, field.at('V'));
    CHECK(field.decide(rear).action == Manoeuvre::advance);
    CHECK(field.decide(van).action == Manoeuvre::advance);

    field.side.move(rear, field.at('R'));
    field.side.remove(enemy);
    field.enemy('E', 4);
    CHECK(field.decide(rear).action == Manoeuvre::advance);
    CHECK(field.decide(van).action == Manoeuvre::advance);
}

TEST_CASE("a shot in hand is taken, and the deadliest for its health is shot first") {
    Battlefield field({"A.TG.F"});
    const GroupId own = field.ally('A', 30, 4.0F);
    const std::array weapons{Weapon{.count = 5, .reach = 1.0F}};
    const auto enemy_with = [&](char mark, float health) {
        return must(field.side.add({field.at(mark), Allegiance::enemy, 1.0F, weapons, health}));
    };
    enemy_with('T', 100.0F);
    const GroupId frail = enemy_with('G', 20.0F);
    enemy_with('F', 1.0F);
    CHECK(field.decide(own).target == frail);
    CHECK(field.verdict_on('T') == Rejection::outscored);
    CHECK(field.verdict_on('F') == Rejection::too_far);
}

TEST_CASE("a group that is outranged and too weak to charge gives ground") {
    Battlefield field({"..b.A...E"});
    const GroupId own = field.ally('A', 10);
    field.enemy('E', 20, 5.0F);
    const GridTactics::Order order = field.decide(own);
    CHECK(order.action == Manoeuvre::regroup);
    CHECK(field.passes(order, 'b'));
}

TEST_CASE("caution trades a longer path for less threat") {
    const float caution = GENERATE(0.0F, 2.0F);
    Battlefield field({"####E####", //
                       "####.####", //
                       "A...s...G", //
                       ".#######.", //
                       "....l...."},
                      "A", {.caution = caution});
    const GroupId own = field.ally('A', 1);
    field.enemy('E', 20, 4.0F);
    CHECK(field.passes(must(field.side.route(own, field.at('G'))), caution > 0.0F ? 'l' : 's'));
}

TEST_CASE("panic starts high and ends low, so it does not dither") {
    Morale morale = Morale::steady;
    std::vector<Morale> history;
    for (const float threat : {1.9F, 2.1F, 1.9F, 2.1F, 1.1F}) {
        morale = next_morale(morale, {.threat = threat, .support = 1.0F});
        history.push_back(morale);
    }
    CHECK(history == std::vector{Morale::steady, Morale::outgunned, Morale::outgunned,
                                 Morale::outgunned, Morale::rallied});
    CHECK(next_morale(Morale::steady, {}) == Morale::steady);
    CHECK(next_morale(Morale::steady, {.threat = 4.9F, .support = 1.0F}, {.margin = 3.0F}) ==
          Morale::steady);
    CHECK(next_morale(Morale::outgunned, {}, {.rally_ratio = std::nullopt}) == Morale::outgunned);
}

TEST_CASE("a panicked group does not rally just round a corner, but does once it has got away") {
    Battlefield field({"E...A#........", //
                       "####.#.######.", //
                       "####.c.######f"});
    const GroupId own = field.ally('A', 10, 8.0F);
    field.enemy('E', 30, 10.0F);
    REQUIRE(field.decide(own).morale == Morale::outgunned);
    field.side.move(own, field.at('c'));
    // By the odds on this spot alone, it would rally.
    REQUIRE(field.side.threat(field.node('c')) <
            *TacticsSettings{}.morale.rally_ratio * field.side.support(field.node('c')));
    CHECK(field.decide(own).morale == Morale::outgunned);
    field.side.move(own, field.at('f'));
    CHECK(field.decide(own).morale == Morale::rallied);
}

TEST_CASE("an overwhelming enemy causes panic from afar, and a small loss does not end it") {
    Battlefield field({"A..................E"});
    const GroupId own = field.ally('A', 10);
    const GroupId most = field.enemy('E', 39);
    CHECK(field.decide(own).morale == Morale::steady);
    const GroupId last_straw = field.enemy('E', 1);
    CHECK(field.decide(own).morale == Morale::overwhelmed);
    field.side.remove(last_straw);
    CHECK(field.decide(own).morale == Morale::overwhelmed);
    field.side.remove(most);
    CHECK(field.decide(own).morale == Morale::rallied);
}

TEST_CASE("flight goes towards the enemy to reach the exit, unless the enemy is there as soon") {
    Battlefield field({"E.FjA...d", //
                       "###.#####", //
                       "###.....X"});
    const GroupId own = field.ally('A', 1);
    const GroupId enemy = field.enemy('E', 9);
    field.side.add_exit(field.at('X'));
    const GridTactics::Order order = field.decide(own);
    CHECK(order.action == Manoeuvre::flee);
    CHECK(order.walk_to == field.at('j'));
    CHECK(order.path.back() == field.node('X'));

    field.side.move(enemy, field.at('F'));
    CHECK(field.decide(own).action == Manoeuvre::cornered);
    CHECK(field.verdict_on('j') == Rejection::enemy_first);
    field.side.move(enemy, field.at('j'));
    CHECK(field.decide(own).target == enemy);
}

TEST_CASE("with no exit, flight passes a dead end for the way that leads on") {
    Battlefield field({"E...A...d###############", //
                       "#####.##################", //
                       "#####..................s"});
    const GroupId civilian = must(field.side.add({.position = field.at('A'), .speed = 1.0F}));
    field.enemy('E', 1);
    CHECK(must(field.side.flee(civilian)).path.back() == field.node('s'));
    field.side.move(civilian, field.at('s'));
    CHECK(must(field.side.flee(civilian)).action == Manoeuvre::shelter);
}

TEST_CASE("a group that reaches the border has fled and counts for nothing") {
    Battlefield field({".........", //
                       ".........", //
                       "..A.E....", //
                       ".........", //
                       "........."});
    const GroupId own = field.ally('A', 2);
    field.enemy('E', 7, 3.0F);
    field.side.exit_at_border();
    const GridTactics::Order order = field.decide(own);
    REQUIRE(order.action == Manoeuvre::flee);
    CHECK(order.morale == Morale::outgunned);

    field.side.move(own, field.level.position(order.path.back()));
    CHECK(field.decide(own).action == Manoeuvre::fled);
    field.side.move(own, field.at('A'));
    CHECK(field.decide(own).morale == Morale::fled);
    CHECK(field.decide(own).odds.allied_force == 0.0F);
    CHECK(field.side.support(field.node('A')) == 0.0F);
}

TEST_CASE("threat and orders follow a door") {
    Battlefield field({"A.+.E"}, "AE");
    const GroupId own = field.ally('A', 5);
    field.enemy('E', 5, 2.0F);
    CHECK(field.decide(own).action == Manoeuvre::hold);
    field.set('+', Tile::open_door);
    // Half of the enemy's strength of 5 lies on all that it can hit, and some more by walking.
    CHECK(field.side.threat(field.node('+')) > 2.5F);
    CHECK(field.decide(own).action == Manoeuvre::advance);
    field.set('+', Tile::door);
    CHECK(field.side.threat(field.node('A')) == 0.0F);
    CHECK(field.decide(own).action == Manoeuvre::hold);
}

TEST_CASE("a group climbs the stairs to an enemy overhead, in any unit") {
    const float unit = GENERATE(1.0F, 100.0F);
    const StoreyWorld<glm::dvec3, Axis::z> world{unit};
    const auto level = must(bake(world, world.bake_settings()));
    const std::array weapons{Weapon{.reach = 4.0F * unit}};
    Tactics side{level};
    glm::dvec3 feet = world.at(9.5, 1.5, 0.0);
    const GroupId own = must(side.add({feet, Allegiance::ally, unit, weapons}));
    REQUIRE(side.add({world.at(9.5, 1.5, 3.0), Allegiance::enemy, unit, weapons}));
    int steps = 0;
    for (; steps < 50 && must(side.decide(own)).action == Manoeuvre::advance; ++steps) {
        feet = world.walk(feet, must(side.decide(own)).walk_to).value();
        REQUIRE(side.move(own, feet));
    }
    CHECK(must(side.decide(own)).action == Manoeuvre::attack);
    CHECK(world.on_plan(feet).z == Approx(3.0));
}

TEST_CASE("a bad group is refused by name and the side stays as it was") {
    Battlefield field({"A...E"});
    const GroupId own = field.ally('A', 1);
    const GroupId enemy = field.enemy('E', 1);
    const GroupId stale = field.enemy('E', 1);
    field.side.remove(stale);
    const auto before = save(field.side);
    const glm::vec2 here = field.at('A');

    const auto check_refused = [&](const Group<glm::vec2>& group, const char* cause) {
        CHECK_THAT(field.side.add(group).error().message, Contains(cause));
        CHECK_THAT(field.side.change(own, group).error().message, Contains(cause));
    };
    const auto check_weapon = [&](const Weapon& weapon, const char* cause) {
        check_refused({.position = here, .weapons = {&weapon, 1}}, cause);
    };
    using Limits = std::numeric_limits<float>;
    for (const float bad : {-90.0F, 1e30F, Limits::infinity(), Limits::quiet_NaN()}) {
        check_refused({.position = glm::vec2{bad}}, "off the level");
        check_refused({.position = here, .speed = bad}, "speed");
        check_refused({.position = here, .health = bad}, "health");
        check_weapon({.hit_chance = bad, .reach = 1.0F}, "hit_chance");
        check_weapon({.most_damage = bad, .reach = 1.0F}, "most_damage");
        check_weapon({.reach = bad}, "reach");
        CHECK_FALSE(field.side.move(own, glm::vec2{bad}));
        CHECK_FALSE(field.side.route(own, glm::vec2{bad}));
        CHECK_FALSE(field.side.add_exit(glm::vec2{bad}));
        CHECK_FALSE(validate(TacticsSettings{.caution = bad}));
    }
    check_weapon({.count = 2'000'000, .reach = 1.0F}, "strength");
    check_refused({.position = here, .weapons = std::vector<Weapon>(17)}, "at most 16");
    CHECK(field.side.decide(stale).error().code == ErrorCode::unknown_id);
    CHECK(field.side.move(stale, here).error().code == ErrorCode::unknown_id);
    CHECK_THAT(field.side.decide(enemy).error().message, Contains("no ally"));
    CHECK_FALSE(field.side.report_volley(enemy, 1));
    CHECK(save(field.side) == before);
}

TEST_CASE("groups at the very limits of speed and reach get orders") {
    Battlefield field({"A.....", "..#..E"});
    const float speed = GENERATE(0.0F, 1e-30F, 1e9F);
    const std::array weapons{Weapon{.count = 1'000'000, .reach = GENERATE(1e-6F, 1e9F)}};
    const GroupId own = must(field.side.add({field.at('A'), Allegiance::ally, speed, weapons}));
    REQUIRE(field.side.add({field.at('E'), Allegiance::enemy, speed, weapons, 1e-6F}));
    CHECK(field.decide(own).odds.support == 1e6F);
    CHECK(must(field.side.flee(own)).morale == Morale::steady);
}

/// Allies follow their orders while enemies jump about.
class Brawl {
public:
    explicit Brawl(const Level<GridWorld>& level) : side{level}, m_level{level} {
        side.add_exit(anywhere());
        for (std::uint32_t index = 0; index < 16; ++index) {
            m_groups.push_back(recruit(index < 8 ? Allegiance::ally : Allegiance::enemy));
        }
    }

    /// Gives a hash of the orders.
    std::uint64_t play(int turns) {
        std::uint64_t hash = 0;
        for (int turn = 0; turn < turns; ++turn) {
            const GroupId enemy = m_groups[8 + m_random.below(8)];
            side.move(enemy, anywhere());
            side.report_volley(enemy, 0);
            for (GroupId& own : std::span{m_groups}.first(8)) {
                const GridTactics::Order order = *side.decide(own);
                side.move(own, order.walk_to);
                actions |= 1U << index_of(order.action);
                hash = detail::mix(hash, index_of(order.action) * 8U + index_of(order.morale));
                hash = detail::mix(hash, index_of(order.target.value_or(GroupId{})));
                for (const NodeId node : order.path) {
                    hash = detail::mix(hash, index_of(node));
                }
                if (order.action == Manoeuvre::fled || m_random.below(8) == 0) {
                    side.remove(own);
                    own = recruit(Allegiance::ally);
                }
            }
        }
        return hash;
    }

    GridTactics side;
    /// A bit for each action that has been ordered.
    std::uint32_t actions = 0;

private:
    glm::vec2 anywhere() { return m_level.position(random_node(m_level, m_random)); }

    GroupId recruit(Allegiance allegiance) {
        const std::uint32_t count = 1 + m_random.below(allegiance == Allegiance::ally ? 9 : 18);
        const std::array weapons{
            Weapon{.count = count, .reach = 5.0F, .ammunition = unknown_ammunition}};
        const auto speed = static_cast<float>(1 + m_random.below(3));
        return must(side.add({anywhere(), allegiance, speed, weapons}));
    }

    Level<GridWorld> m_level;
    detail::Random m_random{5};
    std::vector<GroupId> m_groups;
};

TEST_CASE("a loaded side gives the orders that the saved one would have") {
    const Level<GridWorld> level = random_level(7, 28);
    Brawl unbroken{level};
    unbroken.play(20);
    Brawl resumed = unbroken;
    resumed.side = GridTactics{level, {.caution = 0.0F}};
    REQUIRE(load(resumed.side, save(unbroken.side)));
    CHECK(resumed.play(100) == unbroken.play(100));
    CHECK(save(resumed.side) == save(unbroken.side));
    // The comparison has covered most of the ten manoeuvres.
    CHECK(detail::count_bits(unbroken.actions) >= 6);
}

TEST_CASE("a side's turn allocates nothing once it is warm") {
    Brawl brawl{random_level(8, 28)};
    // Until each slot has held a group of the longest range.
    brawl.play(200);
    CHECK(allocations_in([&] { brawl.play(150); }).count == 0);
}

} // namespace
} // namespace skulk::test
