#pragma once

#include "play/field.hpp"

#include <skulk/agents/hide_spot_learner.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace skulk::bench::games {

/// A strategy for hiding. The hider sets out from the seeker's start, with all the time it needs.
class Hiding {
public:
    virtual ~Hiding() = default;

    virtual NodeId choose(NodeId start) = 0;
    virtual void record(NodeId /*spot*/, NodeId /*start*/, float /*seconds*/) {}
};

/// skulk's own hider.
class Learner final : public Hiding {
public:
    Learner(const Field& field, const HideSettings& settings)
        : m_field{&field}, m_learner{field.level, field.classifier, settings} {}

    NodeId choose(NodeId start) override {
        const glm::vec2 at = m_field->position(start);
        const auto spot =
            m_learner.choose({.from = at, .seeker_start = at, .seeker_speed = seeker_speed});
        return spot ? *m_field->level.nearest_node(*spot) : start;
    }

    void record(NodeId spot, NodeId start, float seconds) override {
        m_learner.record({.position = m_field->position(spot),
                          .seeker_start = m_field->position(start),
                          .seconds = seconds,
                          .found = seconds < m_field->longest_search()});
    }

private:
    const Field* m_field;
    HideSpotLearner<GridWorld> m_learner;
};

/// The rule of thumb: far from the seeker, little seen, and away from its last few spots.
class FarAndUnseen final : public Hiding {
public:
    explicit FarAndUnseen(const Field& field) : m_field{&field} {}

    NodeId choose(NodeId start) override {
        m_walks.fill(m_field->graph(), start);
        const auto nodes = m_walks.reached();
        double furthest = 1.0;
        for (const NodeId node : nodes) {
            furthest = std::max<double>(furthest, m_walks.cost(node));
        }
        std::pair<double, NodeId> best{-1.0, start};
        for (const NodeId node : nodes) {
            const double score = distance_weight * m_walks.cost(node) / furthest + 1.0 -
                                 m_field->classifier.rank(node) + (is_fresh(node) ? 2.0 : 0.0);
            if (score > best.first && !m_field->level.sees(start, node)) {
                best = {score, node};
            }
        }
        m_recent.insert(m_recent.begin(), best.second);
        m_recent.resize(std::min(m_recent.size(), spots_avoided));
        return best.second;
    }

private:
    // The best of those tried on the tuning half.
    static constexpr double distance_weight = 0.1;
    static constexpr std::size_t spots_avoided = 10;

    bool is_fresh(NodeId node) const {
        return std::none_of(m_recent.begin(), m_recent.end(), [&](NodeId spot) {
            return glm::distance(m_field->position(spot), m_field->position(node)) < 3.0F;
        });
    }

    const Field* m_field;
    detail::GraphSearch m_walks;
    std::vector<NodeId> m_recent;
};

} // namespace skulk::bench::games
