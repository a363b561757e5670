#pragma once

#include <skulk/agents/detail/spots/spot_api.hpp>
#include <skulk/agents/detail/spots/spot_query.hpp>

#include <utility>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<SpotQuery> make_spot_query(SharedGraph graph) {
    return std::make_shared<SpotQuery>(std::move(graph));
}

SKULK_BOUNDARY void around(SpotQuery& query, const Point& position, float walking_distance,
                           Abilities abilities) {
    query.begin(position, walking_distance, abilities);
}

SKULK_BOUNDARY void keep(SpotQuery& query, const SightRule& rule) {
    query.keep(rule);
}

SKULK_BOUNDARY void within(SpotQuery& query, const Point& centre, float radius) {
    query.keep_by_distance(centre, radius, true, Rejection::outside_zone);
}

SKULK_BOUNDARY void not_taken(SpotQuery& query, const Point& taken, float radius) {
    query.keep_by_distance(taken, radius, false, Rejection::taken);
}

SKULK_BOUNDARY void reached_before(SpotQuery& query, const Point& enemy, float enemy_speed,
                                   float own_speed, Abilities enemy_abilities) {
    query.keep_reached_before(enemy, enemy_speed, own_speed, enemy_abilities);
}

SKULK_BOUNDARY void where(SpotQuery& query, FunctionRef<bool(NodeId)> test) {
    query.keep(Rejection::filtered, test);
}

SKULK_BOUNDARY void prefer(SpotQuery& query, float weight, FunctionRef<double(NodeId)> measure) {
    query.prefer(weight, measure);
}

SKULK_BOUNDARY void prefer_near(SpotQuery& query, float weight) {
    query.prefer(-weight, [&](NodeId node) { return query.walk_to(node); });
}

SKULK_BOUNDARY std::optional<NodeId> choose(SpotQuery& query, std::uint32_t among,
                                            std::uint64_t seed, FunctionRef<bool(NodeId)> passes) {
    return query.choose(among, seed, passes);
}

SKULK_BOUNDARY std::span<const Candidate> candidates(SpotQuery& query, std::size_t count) {
    return query.leaders(count);
}

SKULK_BOUNDARY const Status& status(const SpotQuery& query) {
    return query.status();
}

} // namespace skulk::detail::api
