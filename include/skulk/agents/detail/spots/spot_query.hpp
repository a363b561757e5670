#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/spots/pursuit.hpp>
#include <skulk/agents/detail/spots/shortlist.hpp>
#include <skulk/agents/detail/spots/spot_api.hpp>
#include <skulk/core/random.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/level/detail/graph/snap.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// One question to a `SpotPicker`. A candidate that is still in the running is `outscored`.
class SpotQuery {
public:
    explicit SpotQuery(SharedGraph graph) : m_graph{std::move(graph)} {}

    const Graph& graph() const { return *m_graph; }
    const Status& status() const { return m_status; }
    std::span<const Candidate> leaders(std::size_t count) {
        return leaders_of(m_spots, count, m_leaders);
    }

    void make_room() {
        m_walks.begin(*m_graph);
        m_spots.reserve(m_graph->node_count());
        m_measures.reserve(m_graph->node_count());
    }

    void begin(const Point& from, float walk, Abilities abilities) {
        clear();
        const Result<Snap> start = m_snapper.snap(*m_graph, "the position to look around", from);
        if (!start) {
            refuse(start.error());
        } else if (admits("the walking distance", walk, 0.0F) && !start->is_sealed) {
            begin(start->node, m_graph->to_cost(walk), abilities);
        }
    }

    void begin(NodeId from, Cost limit, Abilities abilities = 0) {
        clear();
        m_from = from;
        m_limit = limit;
        m_abilities = abilities;
        make_room();
        m_walks.fill(*m_graph, from, limit, Traveller{abilities});
        for (const NodeId node : m_walks.reached()) {
            // A trace of score for nearness settles ties.
            const double nearness = 1.0 - m_walks.cost(node) / (limit + 1.0);
            m_spots.push_back({node, static_cast<float>(nearness / 1024.0), Rejection::outscored});
        }
    }

    Cost walk_to(NodeId node) const { return m_walks.cost(node); }

    template <std::predicate<NodeId> Keeps>
    void keep(Rejection otherwise, Keeps keeps) {
        for (Candidate& spot : m_spots) {
            if (is_running(spot) && !keeps(spot.node)) {
                spot.rejection = otherwise;
            }
        }
    }

    /// Baked sight thins out the field now, and the live world has the last word on the leaders.
    void keep(const SightRule& rule) {
        if (!admits(rule.other)) {
            return;
        }
        m_sight_rules.push_back(rule);
        if (rule.is_crouching && m_graph->world().has_low_cover()) {
            return;
        }
        const std::optional<NodeId> other = locate(*m_graph, rule.other);
        if (!other || !m_graph->frame().is_same_floor(m_graph->point(*other).z, rule.other.z)) {
            return;
        }
        keep(rule.breach(), [&](NodeId node) {
            const bool sees =
                rule.is_spot_looking ? m_graph->sees(node, *other) : m_graph->sees(*other, node);
            return sees == rule.must_see ||
                   (!sees && glm::distance(m_graph->point(node), m_graph->point(*other)) >
                                 m_graph->frame().sight_range);
        });
    }

    void keep_by_distance(const Point& centre, float radius, bool inside, Rejection otherwise) {
        if (admits(centre) && admits("radius", radius, 0.0F)) {
            keep(otherwise, [&](NodeId node) {
                return (glm::distance(m_graph->point(node), centre) <= radius) == inside;
            });
        }
    }

    void keep_reached_before(const Point& enemy, float enemy_speed, float own_speed,
                             Abilities enemy_abilities) {
        const Result<Snap> start = m_snapper.snap(*m_graph, "the enemy", enemy);
        if (!start) {
            refuse(start.error());
        }
        if (!admits("enemy_speed", enemy_speed, 0.0F) || !admits("own_speed", own_speed, 0.0F) ||
            m_spots.empty() || start->is_sealed) {
            return;
        }
        const Racer chaser{*m_graph, start->node, enemy_speed, enemy_abilities};
        const Racer runner{*m_graph, m_from, own_speed, m_abilities};
        const std::uint64_t chase = runner.time_for(runner.cap(m_limit)) / chaser.pace;
        m_pursuit.chase(*m_graph, {&chaser, 1},
                        static_cast<Cost>((std::min)(chase, std::uint64_t{greatest_cost})));
        m_is_first.grow(m_graph->node_count());
        m_is_first.clear();
        m_pursuit.outrun(*m_graph, runner, m_limit, [&](NodeId node, Cost, bool is_first) {
            m_is_first.assign(node, is_first);
            return true;
        });
        keep(Rejection::enemy_first, [&](NodeId node) { return m_is_first.contains(node); });
    }

    /// Adds from 0, for the worst of those in the running, to the size of `weight` for the best.
    template <std::invocable<NodeId> Measure>
    void prefer(float weight, Measure measure) {
        if (!admits("weight", weight, -greatest_measure)) {
            return;
        }
        m_measures.clear();
        keep(Rejection::filtered, [&](NodeId node) {
            const auto value = static_cast<double>(measure(node));
            if (!is_between(value, -1e300, 1e300)) {
                return false;
            }
            m_measures.push_back(weight < 0.0F ? -value : value);
            return true;
        });
        const auto [low, high] = std::minmax_element(m_measures.begin(), m_measures.end());
        if (m_measures.empty() || *low == *high) {
            return;
        }
        auto value = m_measures.begin();
        for (Candidate& spot : m_spots) {
            if (is_running(spot)) {
                spot.score +=
                    static_cast<float>((*value++ - *low) / (*high - *low) * std::abs(weight));
            }
        }
    }

    /// Tests the leaders until `among` have passed, and takes one of those.
    template <std::predicate<NodeId> Passes>
    std::optional<NodeId> choose(std::uint32_t among, std::uint64_t seed, Passes passes) {
        for (Candidate& spot : m_spots) {
            spot.rejection = is_running(spot) ? Rejection::outscored : spot.rejection;
        }
        const auto ranks_below = [](const Candidate& low, const Candidate& high) {
            return ranks_above(high, low);
        };
        auto end = std::partition(m_spots.begin(), m_spots.end(), is_running);
        std::make_heap(m_spots.begin(), end, ranks_below);
        Random random{seed};
        Candidate* chosen = nullptr;
        for (std::uint32_t passed = 0; passed < among && end != m_spots.begin();) {
            std::pop_heap(m_spots.begin(), end--, ranks_below);
            end->rejection = examine(end->node, passes);
            if (is_running(*end) && random.below(++passed) == 0) {
                chosen = &*end;
            }
        }
        if (chosen == nullptr) {
            return std::nullopt;
        }
        chosen->rejection = Rejection::none;
        return chosen->node;
    }

private:
    static bool is_running(const Candidate& spot) { return spot.rejection <= Rejection::outscored; }

    void clear() {
        m_status = {};
        m_spots.clear();
        m_sight_rules.clear();
    }

    void refuse(const Error& error) {
        m_status = m_status ? error : m_status;
        m_spots.clear();
    }

    bool admits(const char* name, float value, float least) {
        Ranges ranges;
        ranges.within(name, value, least, greatest_measure);
        if (!ranges.status()) {
            refuse(ranges.status().error());
        }
        return static_cast<bool>(m_status);
    }

    bool admits(const Point& point) {
        if (!is_sound(point)) {
            refuse(m_graph->frame().off_level("position", point));
        }
        return static_cast<bool>(m_status);
    }

    template <class Passes>
    Rejection examine(NodeId node, Passes& passes) const {
        if (!m_graph->is_walkable(node)) {
            return Rejection::unreachable;
        }
        const Point spot = m_graph->point(node);
        for (const SightRule& rule : m_sight_rules) {
            const Point& from = rule.is_spot_looking ? spot : rule.other;
            const Point& to = rule.is_spot_looking ? rule.other : spot;
            const bool sees = rule.is_crouching ? m_graph->world().sees_crouched(from, to)
                                                : m_graph->world().sees(from, to);
            if (sees != rule.must_see) {
                return rule.breach();
            }
        }
        return passes(node) ? Rejection::outscored : Rejection::filtered;
    }

    SharedGraph m_graph;
    Status m_status;
    NodeId m_from{};
    Cost m_limit = 0;
    Abilities m_abilities = 0;
    std::vector<Candidate> m_spots;
    std::vector<SightRule> m_sight_rules;

    Snapper m_snapper;
    GraphSearch m_walks;
    Pursuit m_pursuit;
    NodeSet m_is_first;
    std::vector<double> m_measures;
    Shortlist m_leaders{most_candidates};
};

} // namespace skulk::detail
