#include "support/catch.hpp"
#include "support/guards.hpp"
#include "support/storey_world.hpp"

#include <skulk/agents/detail/planner/planner.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {
namespace {

using test::DrawnLevel;

/// A walker with a speed of 4 and no pause, who is to see some nodes.
PlanRequest request_to_see(const Graph& graph, std::vector<NodeId> nodes) {
    std::sort(nodes.begin(), nodes.end());
    PlanRequest request{.range = 20.0F, .second = graph.to_cost(4.0), .polish = 20'000};
    for (const NodeId node : nodes) {
        request.samples.push_back({node});
    }
    return request;
}

Plan plan_for(const Graph& graph, NodeId origin, const PlanRequest& request,
              std::uint64_t slice = 1'000'000) {
    GraphSearch search;
    PlanArea area;
    area.begin(graph, origin, {}, most_planned_nodes, search);
    for (Budget budget{slice}; !area.run(graph, search, budget);) {
        budget = Budget{slice};
    }
    Planner planner;
    planner.begin(request);
    for (Budget budget{slice}; !planner.run(graph, area, search, budget);) {
        budget = Budget{slice};
    }
    Plan plan;
    planner.read(plan);
    return plan;
}

/// Two closets off a corridor: A is near the start S, and B is far.
struct Closets {
    DrawnLevel map{{"A.#############.B", //
                    "#.#############.#", //
                    ".....S..........."},
                   "S"};
    const Graph& graph = core_of(map.level);
    PlanRequest request = request_to_see(graph, {map.node('A'), map.node('B')});

    Plan plan() const { return plan_for(graph, map.node('S'), request); }
};

TEST_CASE_METHOD(Closets, "A plan sees every sample, and the nearer first") {
    const Plan found = plan();
    REQUIRE(found.stops.size() == 2);
    CHECK(graph.sees(found.stops[0], map.node('A')));
    CHECK(graph.sees(found.stops[1], map.node('B')));
    CHECK(found.candidates.front().node == found.stops.front());
    CHECK(found.candidates.front().rejection == Rejection::none);
}

TEST_CASE_METHOD(Closets, "A plan goes first where most of the samples are, though it is further") {
    // B is twice as far as A, and holds nine times as much.
    std::vector nodes(9, map.node('B'));
    nodes.push_back(map.node('A'));
    request = request_to_see(graph, nodes);
    CHECK(graph.sees(plan().stops.front(), map.node('B')));
}

TEST_CASE_METHOD(Closets, "A plan stops on a sample that needs it, and never where it is barred") {
    request.samples = {{map.node('B'), inspection_only}};
    CHECK(plan().stops == std::vector{map.node('B')});
    request.barred = {map.node('B')};
    CHECK(plan().stops.empty());
}

TEST_CASE("A plan does not depend on the slicing, and another seed may give another") {
    const Level level = test::room_level(4);
    const Graph& graph = core_of(level);
    std::vector<NodeId> all;
    graph.walkable().for_each([&](NodeId node) { all.push_back(node); });
    PlanRequest request = request_to_see(graph, all);
    const Plan whole = plan_for(graph, NodeId{0}, request);
    const Plan sliced = plan_for(graph, NodeId{0}, request, GENERATE(1U, 37U, 5000U));
    CHECK(sliced.stops == whole.stops);
    CHECK(sliced.candidates == whole.candidates);
    request.seed = 1;
    CHECK(plan_for(graph, NodeId{0}, request).stops != whole.stops);
}

TEST_CASE("A plan's area is the nearest ground that is in the zone and has a way back") {
    const test::StoreyWorld world;
    const auto level = test::must(bake(world, world.bake_settings()));
    const Graph& graph = core_of(level);
    const auto node_on = [&](double x, double z) {
        return level.nearest_node(world.at(x, 4.5, z)).value();
    };
    const auto area_of = [&](const std::optional<Zone>& zone, std::uint32_t most_nodes) {
        GraphSearch search;
        PlanArea area;
        Budget budget{Budget::unlimited};
        area.begin(graph, node_on(14.5, 0.0), {.zone = zone}, most_nodes, search);
        REQUIRE(area.run(graph, search, budget));
        return area;
    };
    const PlanArea all = area_of(std::nullopt, most_planned_nodes);
    CHECK(all.nodes().contains(node_on(2.5, 3.0)));
    CHECK_FALSE(all.nodes().contains(node_on(17.5, -1.0)));
    CHECK_FALSE(all.is_whole());

    const PlanArea hall =
        area_of(Zone{{Point{0.0, 0.0, -0.5}, Point{16.0, 6.0, 0.5}}}, most_planned_nodes);
    CHECK(hall.nodes().contains(node_on(2.5, 0.0)));
    CHECK_FALSE(hall.nodes().contains(node_on(2.5, 3.0)));
    CHECK(area_of(std::nullopt, 5).count() == 5);
}

} // namespace
} // namespace skulk::detail
