#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/core/function_ref.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/level/passages.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace skulk::detail {

class SpotQuery;

/// A demand on the sight between a spot and a position.
struct SightRule {
    Point other{0.0};
    bool is_spot_looking = false;
    bool must_see = false;
    /// Whether the one who is looked at crouches.
    bool is_crouching = false;

    Rejection breach() const { return must_see ? Rejection::out_of_sight : Rejection::in_sight; }
};

namespace api {

std::shared_ptr<SpotQuery> make_spot_query(SharedGraph graph);
void around(SpotQuery& query, const Point& position, float walking_distance, Abilities abilities);
void keep(SpotQuery& query, const SightRule& rule);
void within(SpotQuery& query, const Point& centre, float radius);
void not_taken(SpotQuery& query, const Point& taken, float radius);
void reached_before(SpotQuery& query, const Point& enemy, float enemy_speed, float own_speed,
                    Abilities enemy_abilities);
void where(SpotQuery& query, FunctionRef<bool(NodeId)> test);
void prefer(SpotQuery& query, float weight, FunctionRef<double(NodeId)> measure);
void prefer_near(SpotQuery& query, float weight);
std::optional<NodeId> choose(SpotQuery& query, std::uint32_t among, std::uint64_t seed,
                             FunctionRef<bool(NodeId)> passes);
std::span<const Candidate> candidates(SpotQuery& query, std::size_t count);
const Status& status(const SpotQuery& query);

} // namespace api
} // namespace skulk::detail
