#pragma once

#include <skulk/agents/detail/search/head.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/agents/detail/search/smart_strategy.hpp>
#include <skulk/agents/order.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

namespace skulk::detail {

/// What one seeker does in one frame: it starts, follows and ends its trips.
class Conduct {
public:
    enum class Outcome : std::uint8_t { unchanged, finished, cut_off };

    /// `seconds` have passed since the seeker's last frame.
    Conduct(const Situation& party, Seeker& seeker, double seconds, bool is_at_new_node)
        : m_party{party}, m_graph{party.graph()}, m_seeker{seeker}, m_at{*seeker.gaze.location()},
          m_step{seconds * seeker.settings.speed}, m_is_at_new_node{is_at_new_node} {}

    /// Walks on, or pauses on, and says what has become of the trip.
    Outcome carry_on() {
        if (m_seeker.is_walking() && !walk()) {
            return Outcome::cut_off;
        }
        const bool is_over = m_seeker.trip && m_seeker.trip->arrived && is_pause_over();
        return is_over ? Outcome::finished : Outcome::unchanged;
    }

    /// Makes straight for the sighting. False if it cannot get there.
    bool chase() {
        const NodeId target = m_party.interest.alarm.node;
        const bool is_chasing = m_seeker.trip && m_seeker.trip->duty == SearchMode::chase;
        if (is_chasing && m_seeker.trip->goal == target) {
            return true;
        }
        m_seeker.candidates.assign(1, {target, 1.0F, Rejection::none});
        if (is_chasing && !m_seeker.is_blocked(target) &&
            m_party.router.divert(m_graph, m_seeker, target)) {
            m_seeker.trip->goal = target;
            return true;
        }
        // Seekers who are far off find their ways over several frames.
        const bool must_wait = m_party.router.is_spent() && !m_graph.sees(m_at.node, target);
        return must_wait || start_trip(target, SearchMode::chase, true);
    }

    /// The whole of the classic strategy.
    void go_to_hottest() {
        if (m_seeker.trip || m_party.now() < m_seeker.rests_until) {
            return;
        }
        const Interest& interest = m_party.interest;
        const std::optional<NodeId> hottest = interest.heat.hottest();
        m_seeker.candidates.clear();
        std::optional<NodeId> goal = hottest;
        if (!goal || *goal == m_at.node || interest.coverage.marks.weight(*goal) <= 0.0F ||
            !start_trip(*goal, SearchMode::patrol, true)) {
            goal = m_party.router.reachable_pick(m_graph, m_seeker, m_at.node, [&](auto allowed) {
                return interest.stalest(LastSeen::never_again, [&](std::uint32_t block) {
                    return allowed(block) & ~(block == block_of(m_at.node) ? bit_of(m_at.node) : 0);
                });
            });
            if (!goal || !start_trip(*goal, SearchMode::patrol, true)) {
                rest();
            }
        }
        const auto seconds_unseen = [&](NodeId node) {
            return to_seconds(m_party.now() - interest.heat.last_seen(node));
        };
        if (goal) {
            m_seeker.candidates.push_back({*goal, seconds_unseen(*goal), Rejection::none});
        }
        if (hottest && hottest != goal) {
            m_seeker.candidates.push_back({*hottest, seconds_unseen(*hottest), fault_of(*hottest)});
        }
    }

    /// Sets off for the first stop of a plan that is ready, if that is still worth it.
    void adopt_plan() {
        Plan& plan = m_seeker.plan;
        plan.is_ready = false;
        // Not before the next frame, so that team mates who stand idle get their turn.
        m_seeker.rests_until = m_party.now() + (is_urgent(m_seeker.duty) ? rethinking_time : 1);
        m_seeker.settled_for = plan.is_immediate ? plan.duty : m_seeker.settled_for;
        if (plan.stops.empty()) {
            if (plan.is_immediate && !m_seeker.trip) {
                rest();
            }
            return;
        }
        const NodeId goal = plan.stops.front();
        plan.stops.erase(plan.stops.begin());
        m_seeker.candidates = plan.candidates;
        if (m_seeker.trip && m_seeker.trip->goal == goal && m_seeker.trip->duty == plan.duty) {
            return;
        }
        if (!start_trip(goal, plan.duty, plan.is_aimless || plan.duty == SearchMode::patrol)) {
            m_seeker.end_trip();
            m_seeker.rests_until = plan.is_immediate ? m_party.now() + rethinking_time : 0;
        } else if (!plan.is_immediate && is_trip_spent()) {
            m_seeker.end_trip();
            m_seeker.wake(m_party.now());
        }
    }

private:
    bool is_classic() const { return m_party.settings.strategy == SearchStrategy::classic; }

    Rejection fault_of(NodeId node) const {
        if (m_seeker.is_blocked(node)) {
            return Rejection::blocked;
        }
        if (!m_seeker.may_enter(m_graph, node)) {
            return Rejection::outside_zone;
        }
        const bool is_pointless =
            node == m_at.node || m_party.interest.coverage.marks.weight(node) <= 0.0F;
        return is_pointless ? Rejection::outscored : Rejection::unreachable;
    }

    void rest() {
        m_seeker.has_nowhere_to_go = true;
        m_seeker.rests_until = m_party.now() + rethinking_time;
    }

    bool start_trip(NodeId goal, SearchMode duty, bool is_dogged) {
        if (m_seeker.is_blocked(goal) || !m_seeker.may_enter(m_graph, goal) || !set_off(goal)) {
            return false;
        }
        m_seeker.trip = Trip{goal, duty, m_party.now(), std::nullopt, is_dogged};
        m_seeker.has_nowhere_to_go = false;
        m_seeker.headway_time = m_party.now();
        return true;
    }

    bool set_off(NodeId goal) {
        if (!m_party.router.route(m_graph, m_seeker, m_at.node, goal)) {
            return false;
        }
        m_seeker.walker.set_off(m_graph, m_at, !is_classic());
        return true;
    }

    /// False if there is no longer a way.
    bool walk() {
        Trip& trip = *m_seeker.trip;
        const PathCorridor::Progress progress =
            m_seeker.walker.follow(m_graph, m_at, m_step, has_stalled());
        if (progress == PathCorridor::Progress::lost && !set_off(trip.goal)) {
            return false;
        }
        if (progress == PathCorridor::Progress::arrived) {
            trip.arrived = m_party.now();
        } else if (m_is_at_new_node && is_trip_spent()) {
            if (is_urgent(trip.duty)) {
                m_seeker.wake(m_party.now());
            } else {
                trip.arrived = m_party.now();
                trip.is_cut_short = true;
            }
        }
        return true;
    }

    bool has_stalled() {
        const double trifle = m_seeker.settings.speed / 100.0;
        if (length_squared(m_at.point - m_seeker.headway) > trifle * trifle) {
            m_seeker.headway = m_at.point;
            m_seeker.headway_time = m_party.now();
        }
        return m_party.now() - m_seeker.headway_time >= one_second / 8;
    }

    /// Whether the rest of the way has nothing left to show.
    bool is_trip_spent() const {
        const Trip& trip = *m_seeker.trip;
        const Interest& interest = m_party.interest;
        if (trip.is_dogged ||
            (interest.wanted(trip.duty, block_of(trip.goal)) & bit_of(trip.goal)) != 0) {
            return false;
        }
        const std::span<const NodeId> route = m_seeker.walker.remaining();
        const std::size_t stride = route.size() / 16 + 1;
        for (std::size_t back = 0; back < route.size(); back += stride) {
            if (interest.would_show(trip.duty, route[route.size() - 1 - back],
                                    m_seeker.range(m_graph), m_party.now())) {
                return false;
            }
        }
        return true;
    }

    bool is_pause_over() const {
        const Trip& trip = *m_seeker.trip;
        const SeekerSettings& settings = m_seeker.settings;
        const double paused = static_cast<double>(m_party.now() - *trip.arrived) * 1e-9 + 1e-6;
        const bool is_at_locker =
            !trip.is_cut_short && m_party.interest.coverage.marks.needs_inspection(trip.goal);
        if (trip.duty == SearchMode::chase || (is_at_locker && trip.arrived == m_party.now())) {
            return false;
        }
        if (paused < (is_urgent(trip.duty) && !is_at_locker ? 0.0F : settings.pause_seconds)) {
            return false;
        }
        // Even with no pause, it stays for long enough to see what it came for.
        const double full_turn =
            settings.cone_degrees < 360.0F ? 720.0 / settings.turn_degrees_per_second : 0.0;
        return is_classic() || trip.is_cut_short || paused > full_turn + 0.05 ||
               !m_party.interest.would_show(trip.duty, trip.goal, m_seeker.range(m_graph),
                                            trip.began);
    }

    const Situation& m_party;
    const Graph& m_graph;
    Seeker& m_seeker;
    NodeLocation m_at;
    double m_step;
    bool m_is_at_new_node;
};

} // namespace skulk::detail
