#include "support/catch.hpp"
#include "support/drawn_level.hpp"
#include "support/storey_world.hpp"

#include <skulk/debug/draw_agents.hpp>
#include <skulk/debug/draw_level.hpp>
#include <skulk/debug/draw_maps.hpp>
#include <skulk/debug/draw_tactics.hpp>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skulk::test {
namespace {

/// The least that a sink can be.
template <class Position = glm::vec2>
struct Canvas {
    struct Dot {
        Position at;
        float size;
        Colour colour;
    };
    struct Stroke {
        Position from;
        Position to;
        Colour colour;
    };

    void point(Position at, float size, Colour colour) { dots.push_back({at, size, colour}); }
    void line(Position from, Position to, Colour colour) { strokes.push_back({from, to, colour}); }

    std::optional<Colour> colour_at(Position at) const {
        const auto dot = std::ranges::find(dots, at, &Dot::at);
        return dot == dots.end() ? std::nullopt : std::optional{dot->colour};
    }

    auto strokes_in(Colour colour) const {
        return std::ranges::count(strokes, colour, &Stroke::colour);
    }

    std::vector<Dot> dots;
    std::vector<Stroke> strokes;
};

struct RichCanvas : Canvas<> {
    void label(glm::vec2 /*at*/, std::string_view text) { labels.emplace_back(text); }
    void fan(std::span<const glm::vec2> corners, Colour /*colour*/) {
        fans.emplace_back(corners.begin(), corners.end());
    }

    std::vector<std::string> labels;
    std::vector<std::vector<glm::vec2>> fans;
};

static_assert(DrawSink<Canvas<>, glm::vec2> && !DrawSink<int, glm::vec2>);

} // namespace

TEST_CASE("a shut door is crossed out, a one-way link has a head, and dear ground is tiled") {
    DrawnLevel map({"A.D.F#T.M"}, "AT");
    const DoorId door = must(map.level.add_door(map.at('D') - 0.5F, map.at('D') + 0.5F));
    REQUIRE(map.level.add_link(map.at('F'), map.at('T'), {.one_way = true}));
    REQUIRE(map.level.set_cost(map.at('M') - 0.5F, map.at('M') + 0.5F, 4.0F));
    Canvas open;
    draw_passages(open, map.level);
    CHECK(open.strokes_in(ink::plain) == 4);
    CHECK(open.strokes_in(ink::view) == 1);
    CHECK(open.colour_at(map.at('T')) == ink::view);

    REQUIRE(map.level.set_open(door, false));
    Canvas shut;
    draw_passages(shut, map.level);
    CHECK(shut.strokes_in(ink::accent) == 6);
    CHECK(shut.strokes_in(ink::plain) == 0);

    Canvas costs;
    draw_costs(costs, map.level);
    CHECK(costs.dots.size() == 1);
    CHECK(costs.colour_at(map.at('M')) == colour_of(0.75F));
}

TEST_CASE("the colour scale grows steadily lighter") {
    const auto lightness = [](int step) {
        const Colour colour = colour_of(static_cast<float>(step) / 20.0F);
        return 21 * colour.red + 72 * colour.green + 7 * colour.blue;
    };
    for (int step = 1; step <= 20; ++step) {
        CHECK(lightness(step) > lightness(step - 1));
    }
    CHECK(colour_of(-1.0F) == colour_of(0.0F));
    CHECK(colour_of(2.0F) == colour_of(1.0F));
}

TEST_CASE("each node and link is drawn once, and a covered node stands out") {
    DrawnLevel map({"A..B"}, "A");
    Canvas<> canvas;
    draw_links(canvas, map.level);
    CHECK(canvas.strokes.size() == 3);
    CHECK(canvas.strokes_in(ink::faint) == 3);

    REQUIRE(map.set('B', Tile::wall));
    draw_nodes(canvas, map.level);
    CHECK(canvas.dots.size() == 4);
    CHECK(canvas.colour_at(map.at('A')) == ink::plain);
    CHECK(canvas.colour_at(map.at('B')) == ink::accent);

    Canvas<> tiles;
    draw_values(tiles, map.level, [](NodeId /*node*/) { return 0.5F; });
    CHECK(tiles.dots.size() == 3);
    CHECK_FALSE(tiles.colour_at(map.at('B')));
}

TEST_CASE("maps are drawn in the colour scale") {
    const DrawnLevel map({"A.........", "........#.", "........#.", "........#B"}, "A");
    Canvas<> canvas;

    SECTION("heat") {
        HeatMap heat{map.level};
        heat.advance(20.0F);
        heat.look({.position = map.at('A')});
        draw_heat(canvas, map.level, heat);
        CHECK(canvas.colour_at(map.at('A')) == colour_of(0.0F));
        CHECK(canvas.colour_at(map.at('B')) == colour_of(1.0F));
        CHECK(canvas.dots.front().size == map.level.spacing());
    }
    SECTION("open and closed") {
        draw_kinds(canvas, map.level, VisibilityClassifier{map.level, {.share = 0.3F}});
        CHECK(canvas.colour_at(map.at('A')) == colour_of(shade_of(NodeKind::open)));
        CHECK(canvas.colour_at(map.at('B')) == colour_of(shade_of(NodeKind::closed)));
    }
    SECTION("belief, only where the target can be") {
        BeliefMap belief{map.level, {.target_speed = 1.0F}};
        draw_belief(canvas, map.level, belief);
        CHECK(canvas.dots.empty());
        belief.report_noise(map.at('B'), 1.2F);
        draw_belief(canvas, map.level, belief);
        CHECK(canvas.colour_at(map.at('B')) == colour_of(1.0F));
        CHECK_FALSE(canvas.colour_at(map.at('A')));
    }
    SECTION("influence, up to a given peak") {
        InfluenceMap influence{map.level};
        REQUIRE(influence.add({.position = map.at('A'), .strength = 2.0F, .range = 3.0F}));
        draw_influence(canvas, map.level, influence, 8.0F);
        CHECK(canvas.colour_at(map.at('A')) == colour_of(0.5F));
        CHECK_FALSE(canvas.colour_at(map.at('B')));
    }
    SECTION("threat and support") {
        const std::array<Weapon, 1> spears{{{.reach = 1.0F}}};
        Tactics tactics{map.level};
        REQUIRE(tactics.add({map.at('A'), Allegiance::ally, 0.5F, spears}));
        REQUIRE(tactics.add({map.at('B'), Allegiance::enemy, 0.5F, spears}));
        draw_threat(canvas, map.level, tactics);
        CHECK(canvas.colour_at(map.at('B')) == colour_of(1.0F));
        CHECK_FALSE(canvas.colour_at(map.at('A')));
        canvas.dots.clear();
        draw_support(canvas, map.level, tactics);
        CHECK(canvas.colour_at(map.at('A')) == colour_of(1.0F));
        CHECK_FALSE(canvas.colour_at(map.at('B')));
    }
}

TEST_CASE("a view cone keeps to its angle and range, and stops at walls") {
    const DrawnLevel map({"......#..", "......#..", ".A....#..", "......#..", "......#.."}, "A");
    RichCanvas canvas;
    Looker<glm::vec2> looker{map.at('A'), glm::vec2{3.0F, 0.0F}, 40.0F, 3.0F};
    draw_view_cone(canvas, map.level, looker);
    looker.range = 7.0F;
    draw_view_cone(canvas, map.level, looker);

    REQUIRE(canvas.fans.size() == 2);
    CHECK(canvas.strokes.empty());
    CHECK(canvas.fans[0].front() == map.at('A'));
    CHECK((canvas.fans[0].back() - map.at('A')).y ==
          Approx(3.0 * std::sin(glm::radians(20.0))).margin(0.001));
    for (const glm::vec2 corner : std::span{canvas.fans[0]}.subspan(1)) {
        CHECK(glm::distance(corner, map.at('A')) == Approx(3.0));
    }
    for (const glm::vec2 corner : std::span{canvas.fans[1]}.subspan(1)) {
        // The 800 queries allow 8 a ray, which find the wall to a 128th of the range.
        CHECK(corner.x == Approx(6.0).margin(7.0 / 128.0));
    }

    for (const float no_range : {-1.0F, 0.0F}) {
        looker.range = no_range;
        draw_view_cone(canvas, map.level, looker);
    }
    draw_view_cone(canvas, map.level, {glm::vec2{std::numeric_limits<float>::max()}});
    CHECK(canvas.fans.size() == 2);
}

TEST_CASE("candidates are labelled with their scores and reasons") {
    const DrawnLevel map({"ABC"}, "A");
    const std::array<Candidate, 3> candidates{{{map.node('A'), 2.5F, Rejection::none},
                                               {map.node('B'), 1.0F, Rejection::outscored},
                                               {map.node('C'), 0.0F, Rejection::in_sight}}};
    RichCanvas canvas;
    draw_candidates(canvas, map.level, candidates);
    CHECK(canvas.labels == std::vector<std::string>{"2.5 chosen", "1 outscored", "0 in sight"});
    CHECK(canvas.colour_at(map.at('A')) == ink::accent);
    CHECK(canvas.colour_at(map.at('C')) == ink::faint);

    Canvas<> plain;
    draw_candidates(plain, map.level, candidates);
    CHECK(plain.dots.size() == 3);
}

TEST_CASE("a seeker's route is drawn unbroken from its feet to its goal") {
    const DrawnLevel map({"A.....", "#####.", "......"}, "A");
    SearchParty party{map.level};
    const SeekerId seeker = must(party.add({.speed = 1.0F}));
    Order<glm::vec2> order;
    for (int frame = 0; frame < 100 && order.action != Action::walk; ++frame) {
        party.advance(0.1F);
        order = party.update(seeker, {.position = map.at('A')});
    }
    REQUIRE(order.goal);

    RichCanvas canvas;
    draw_seekers(canvas, map.level, party);
    CHECK(canvas.fans.size() == 1);
    CHECK(canvas.strokes_in(ink::accent) == 4);
    glm::vec2 end = map.at('A');
    for (const auto& stroke : canvas.strokes) {
        if (stroke.colour == ink::plain) {
            CHECK(stroke.from == end);
            end = stroke.to;
        }
    }
    CHECK(end == map.level.position(*order.goal));
}

TEST_CASE("in 3D, cones and goals lie along the floor, and one-way drops stand out") {
    const StoreyWorld<glm::dvec3, Axis::y> world;
    BakeSettings<glm::dvec3> settings = world.bake_settings();
    settings.sight_range = 3.0F;
    const auto level = must(bake(world, settings));
    const glm::dvec3 feet = world.at(4.5, 3.5, 3.0);

    Canvas<glm::dvec3> canvas;
    draw_view_cone(canvas, level, {.position = feet, .range = 2.0F});
    draw_goal(canvas, level, level.nearest_node(feet).value());
    CHECK(canvas.strokes_in(ink::view) == 96);
    CHECK(canvas.strokes_in(ink::accent) == 4);
    for (const auto& stroke : canvas.strokes) {
        CHECK(stroke.to.y == Approx(3.0));
        CHECK(glm::distance(stroke.to, feet) == Approx(stroke.colour == ink::view ? 2.0 : 0.5));
    }

    Canvas<glm::dvec3> links;
    draw_links(links, level);
    CHECK(links.strokes_in(ink::accent) > 0);
    for (const auto& stroke : links.strokes) {
        CHECK((stroke.colour == ink::faint || stroke.to.y < stroke.from.y));
    }
}

} // namespace skulk::test
