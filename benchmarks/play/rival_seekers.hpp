#pragma once

#include "play/referee.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace skulk::bench::games {

/// Heads for the nearest node that it has not seen, and picks again as soon as it sees that one, so
/// it never pauses. With a memory it first checks where it found the hider before, nearest first.
class NearestUnseen final : public Seekers {
public:
    explicit NearestUnseen(const Field& field, std::size_t spots_remembered = 0)
        : m_field{&field}, m_spots_remembered{spots_remembered}, m_trail{field} {}

    void begin_round(NodeId start, const Watch* watch) override {
        m_watch = watch;
        m_trail.start_at(start);
    }

    Move update(std::size_t /*seeker*/, const Body& body) override {
        if (m_watch->has_seen(m_trail.end())) {
            m_trail.break_off(body.position);
            retarget();
        }
        return {.walk_to = m_trail.straight_on(body.position)};
    }

    void report_found(NodeId node) override {
        std::erase(m_old_spots, node);
        m_old_spots.insert(m_old_spots.begin(), node);
        m_old_spots.resize(std::min(m_old_spots.size(), m_spots_remembered));
    }

private:
    void retarget() {
        const bool has_errand = std::any_of(m_old_spots.begin(), m_old_spots.end(),
                                            [&](NodeId spot) { return !m_watch->has_seen(spot); });
        m_flood.begin(m_field->graph());
        m_flood.seed(m_trail.next());
        m_flood.spread(m_field->graph(), detail::greatest_cost, [&](NodeId node, detail::Cost) {
            if (m_watch->has_seen(node) ||
                (has_errand && std::count(m_old_spots.begin(), m_old_spots.end(), node) == 0)) {
                return detail::Onward::spread;
            }
            m_trail.follow(m_flood, node);
            return detail::Onward::stop;
        });
    }

    const Field* m_field;
    std::size_t m_spots_remembered;
    std::vector<NodeId> m_old_spots;
    const Watch* m_watch = nullptr;
    Trail m_trail;
    detail::GraphSearch m_flood;
};

/// The textbook occupancy map (Isla, 2006): averages each node with its neighbours four times a
/// second, zeroes what is seen and walks to the peak, without pauses.
class OccupancyMap final : public Seekers {
public:
    explicit OccupancyMap(const Field& field) : m_field{&field}, m_trail{field} {}

    void begin_round(NodeId start, const Watch* /*watch*/) override {
        m_trail.start_at(start);
        m_chances.assign(m_field->level.node_count(), 0.0);
        m_spread = m_chances;
        m_seconds_owed = 0.0F;
    }

    void report_sighting(glm::vec2 position, glm::vec2 /*velocity*/) override {
        // Spreading can skip the nodes that are too far from here for any chance to have come.
        m_by_distance.fill(m_field->graph(), *m_field->level.nearest_node(position));
        std::fill(m_chances.begin(), m_chances.end(), 0.0);
        m_chances[index_of(m_by_distance.reached().front())] = 1.0;
        m_steps = 0;
    }

    void advance(float seconds) override {
        for (m_seconds_owed += seconds; m_seconds_owed > 0.2499F; m_seconds_owed -= 0.25F) {
            diffuse();
            m_is_due = true;
        }
    }

    Move update(std::size_t /*seeker*/, const Body& body) override {
        if (std::exchange(m_is_due, false)) {
            zero_what_is_seen(body);
            const auto peak = std::max_element(m_chances.begin(), m_chances.end());
            const NodeId goal{static_cast<std::uint32_t>(peak - m_chances.begin())};
            if (goal != m_trail.end()) {
                m_trail.break_off(body.position);
                m_trail.head_for(m_flood, goal);
            }
        }
        return {.walk_to = m_trail.straight_on(body.position)};
    }

private:
    void diffuse() {
        const detail::Cost frontier = m_field->graph().to_cost(1.5 * ++m_steps);
        for (const NodeId node : m_by_distance.reached()) {
            if (m_by_distance.cost(node) <= frontier) {
                const auto links = m_field->graph().links(node);
                double sum = m_chances[index_of(node)];
                for (const detail::Link& link : links) {
                    sum += m_chances[index_of(link.other)];
                }
                m_spread[index_of(node)] = sum / static_cast<double>(links.size() + 1);
            }
        }
        m_chances.swap(m_spread);
    }

    void zero_what_is_seen(const Body& body) {
        const NodeId eye = m_field->level.nearest_node(body.position).value_or(m_trail.next());
        m_field->level.for_each_seen(eye, [&](NodeId node) {
            // A trace is left, so that the map has something to go on if it rules out everything.
            m_chances[index_of(node)] *= 1e-12;
        });
        const double total = std::accumulate(m_chances.begin(), m_chances.end(), 0.0);
        for (double& chance : m_chances) {
            chance = chance < total * 1e-200 ? 0.0 : chance / total;
        }
    }

    const Field* m_field;
    std::vector<double> m_chances;
    std::vector<double> m_spread;
    detail::GraphSearch m_by_distance;
    int m_steps = 0;
    float m_seconds_owed = 0.0F;
    bool m_is_due = false;
    Trail m_trail;
    detail::GraphSearch m_flood;
};

} // namespace skulk::bench::games
