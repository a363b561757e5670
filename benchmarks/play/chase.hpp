#pragma once

#include "play/referee.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace skulk::bench::games {

enum class Gait : std::uint8_t {
    random_walk, ///< From one random place to the next.
    to_cover,    ///< To a little seen place out of sight, and stays there.
    evasive,     ///< Knows where the seekers are, and keeps away and out of sight.
};

class Runner {
public:
    Runner(const Field& field, Gait gait, float speed, NodeId start, Random random)
        : m_field{&field}, m_gait{gait}, m_speed{speed}, m_position{field.position(start)},
          m_random{random}, m_trail{field} {
        m_trail.start_at(start);
    }

    glm::vec2 position() const { return m_position; }

    void play_frame(std::span<const Body> seekers) {
        if (m_gait == Gait::evasive && m_frame % 12 == 0) {
            evade(seekers);
        } else if (m_gait == Gait::to_cover && m_frame == 0) {
            find_cover(seekers);
        } else if (m_gait == Gait::random_walk && m_trail.next() == m_trail.end()) {
            m_trail.head_for(m_flood, m_field->any_node(m_random));
        }
        ++m_frame;
        for (float stride = m_speed * frame_seconds;
             stride > 0.0F && m_trail.onward(m_position) != m_position;) {
            stride = step_towards(m_position, m_trail.onward(m_position), stride);
        }
    }

private:
    void mark_what_is_seen(std::span<const Body> seekers) {
        const detail::Graph& graph = m_field->graph();
        m_seen.grow(graph.node_count());
        m_seen.clear();
        m_threat.begin(graph);
        for (const Body& body : seekers) {
            if (const auto eye = m_field->level.nearest_node(body.position)) {
                m_threat.seed(*eye);
                for (const detail::Patch patch : graph.sight(*eye)) {
                    m_seen[patch.block()] |= patch.mask();
                }
            }
        }
    }

    /// Measures walks of up to `length` that never go from cover back into view.
    void measure_ways_out(double length) {
        const detail::Graph& graph = m_field->graph();
        const bool is_hidden = !m_seen.contains(m_trail.next());
        m_flood.begin(graph);
        m_flood.seed(m_trail.next());
        m_flood.spread(graph, graph.to_cost(length), [&](NodeId node, detail::Cost) {
            return is_hidden && m_seen.contains(node) ? detail::Onward::skip
                                                      : detail::Onward::spread;
        });
    }

    void find_cover(std::span<const Body> seekers) {
        mark_what_is_seen(seekers);
        measure_ways_out(30.0);
        const auto risk = [&](NodeId node) {
            return std::pair{m_seen.contains(node), m_field->classifier.exposure(node)};
        };
        NodeId best = m_trail.next();
        for (int draw = 0; draw < 12; ++draw) {
            const NodeId node = any_of(m_flood.reached(), m_random);
            best = risk(node) < risk(best) ? node : best;
        }
        m_trail.follow(m_flood, best);
    }

    void evade(std::span<const Body> seekers) {
        const detail::Graph& graph = m_field->graph();
        const detail::Cost safe = graph.to_cost(50.0);
        mark_what_is_seen(seekers);
        m_threat.spread(graph, safe, [](NodeId, detail::Cost) { return detail::Onward::spread; });
        measure_ways_out(15.0);
        const auto safety = [&](NodeId node) {
            return std::min(m_threat.cost(node), safe) - 0.25 * m_flood.cost(node) -
                   (m_seen.contains(node) ? safe : 0);
        };
        const auto reached = m_flood.reached();
        const NodeId best = *std::max_element(
            reached.begin(), reached.end(), [&](auto a, auto b) { return safety(a) < safety(b); });
        m_trail.head_for(m_flood, best);
    }

    const Field* m_field;
    Gait m_gait;
    float m_speed;
    glm::vec2 m_position;
    Random m_random;
    int m_frame = 0;
    Trail m_trail;
    detail::GraphSearch m_flood;
    detail::GraphSearch m_threat;
    detail::NodeSet m_seen;
};

/// A runner that was seen, and has used its 3 s start to get out of sight.
class Chase {
public:
    static constexpr float longest_seconds = 60.0F;

    /// Draws starts until a runner gets away, which no strategy has a say in.
    static Chase draw(const Field& field, Gait gait, float speed, std::size_t seekers,
                      Random& random) {
        for (int tries_left = 200;; --tries_left) {
            const NodeId start = field.any_node(random);
            std::vector<NodeId> in_view;
            field.level.for_each_seen(start, [&](NodeId node) { in_view.push_back(node); });
            Chase chase{field, start,
                        Runner{field, gait, speed, any_of(in_view, random), Random{random.next()}}};
            chase.line_up(seekers, random);
            chase.give_head_start();
            if (!chase.is_in_view() || tries_left == 0) {
                return chase;
            }
        }
    }

    /// The seconds from the seekers' release until one of them sees the runner.
    float seconds_for(Seekers& seekers) const {
        Chase game = *this;
        seekers.begin_round(m_start, nullptr);
        seekers.report_sighting(m_sighting, m_velocity);
        for (int frame = 0; frame < head_start_frames; ++frame) {
            seekers.advance(frame_seconds);
        }
        bool is_caught = false;
        float now = 0.0F;
        for (int frame = 1; !is_caught && now < longest_seconds; ++frame) {
            now = static_cast<float>(frame) * frame_seconds;
            seekers.advance(frame_seconds);
            game.m_runner.play_frame(game.m_bodies);
            for (std::size_t seeker = 0; seeker < m_bodies.size(); ++seeker) {
                play_frame(*m_field, seekers, seeker, game.m_bodies[seeker],
                           [&] { is_caught = is_caught || game.is_in_view(); });
            }
        }
        return std::min(now, longest_seconds);
    }

private:
    static constexpr int head_start_frames = 36;

    Chase(const Field& field, NodeId start, Runner runner)
        : m_field{&field}, m_start{start}, m_runner{std::move(runner)},
          m_sighting{m_runner.position()} {}

    /// The others stand within a few paces of the first.
    void line_up(std::size_t seekers, Random& random) {
        detail::GraphSearch around;
        around.fill(m_field->graph(), m_start, m_field->graph().to_cost(5.0));
        m_bodies.push_back({.position = m_field->position(m_start)});
        while (m_bodies.size() < seekers) {
            m_bodies.push_back({.position = m_field->position(any_of(around.reached(), random))});
        }
    }

    void give_head_start() {
        m_runner.play_frame(m_bodies);
        m_velocity = (m_runner.position() - m_sighting) / frame_seconds;
        for (int frame = 1; frame < head_start_frames; ++frame) {
            m_runner.play_frame(m_bodies);
        }
    }

    bool is_in_view() const {
        return std::any_of(m_bodies.begin(), m_bodies.end(), [&](const Body& body) {
            return body.sees(m_field->level.world(), m_runner.position());
        });
    }

    const Field* m_field;
    NodeId m_start;
    Runner m_runner;
    glm::vec2 m_sighting;
    glm::vec2 m_velocity{0.0F};
    std::vector<Body> m_bodies;
};

/// One chase for each gait at each speed.
inline std::vector<Chase> draw_chases(const Field& field, std::size_t seekers, Random& random) {
    std::vector<Chase> chases;
    for (const Gait gait : {Gait::random_walk, Gait::to_cover, Gait::evasive}) {
        for (const float share : {0.75F, 1.0F}) {
            chases.push_back(Chase::draw(field, gait, share * seeker_speed, seekers, random));
        }
    }
    return chases;
}

} // namespace skulk::bench::games
