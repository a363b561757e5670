#pragma once

// Receding-horizon planning: each goal is the first stop of a whole tour, which is planned afresh
// while the seeker walks to the goal before.

#include <skulk/agents/detail/planner/planner.hpp>
#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/agents/detail/search/strategy/plan_scheduler.hpp>
#include <skulk/agents/detail/search/strategy/sampler.hpp>
#include <skulk/agents/search_settings.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/path/path_service.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace skulk::detail {

/// A seeker's turn finds the ground to plan over, chooses what to see on it, and asks the planner.
class SmartStrategy {
public:
    SmartStrategy(const PartySettings& settings, Random random)
        : m_settings{settings}, m_random{random} {}

    const Random& random() const { return m_random; }
    PlanScheduler& scheduler() { return m_scheduler; }

    /// The first stop of a plan that is ready and due.
    static std::optional<Decision> decide(const Knowledge& known, Seeker& seeker) {
        Agenda& agenda = seeker.agenda;
        if (!agenda.ready || (seeker.activity.has_trip() && !agenda.ready->is_immediate)) {
            return std::nullopt;
        }
        const auto [mode, is_immediate, is_aimless] = *std::exchange(agenda.ready, std::nullopt);
        // Not before the next frame, so that team mates who stand idle get their turn.
        agenda.rests_until = known.now() + (is_urgent(seeker.mode()) ? rethinking_time : 1);
        agenda.settled_for = is_immediate ? mode : agenda.settled_for;
        if (agenda.plan.stops.empty()) {
            return Decision{std::nullopt, is_immediate};
        }
        const Goal goal{agenda.plan.stops.front(), mode, is_aimless || mode == SearchMode::patrol};
        agenda.plan.stops.erase(agenda.plan.stops.begin());
        agenda.candidates = agenda.plan.candidates;
        return Decision{goal, is_immediate};
    }

    /// Uses what is left of this frame's steps, for whoever's turn it is.
    void think(const Knowledge& known, PathService& paths, Seekers& seekers) {
        const bool was_cut_off = std::exchange(m_is_thinking, true);
        if (m_scheduler.turn() &&
            (was_cut_off || (!has_answer() && m_scheduler.should_yield(seekers, known.now())))) {
            m_scheduler.cancel();
        }
        Budget& budget = m_scheduler.budget();
        while (!budget.is_spent() && (m_scheduler.turn() || begin_turn(known, seekers))) {
            Seeker& seeker = seekers[m_scheduler.turn()->client];
            if (m_stage == Stage::area) {
                m_stage = m_area.run(known.graph(), m_search, budget) ? Stage::samples : m_stage;
            } else if (m_stage == Stage::samples) {
                // Sampling cannot be sliced, so in a large area it has a frame to itself.
                if (budget.left() < m_area.count() / 2 && budget.spent() > 0) {
                    break;
                }
                budget.take(m_area.count() / 2);
                choose_mode(known, paths, seekers, seeker);
            } else if (m_planner.run(known.graph(), m_area, m_search, budget) ||
                       (has_answer() && m_scheduler.must_hurry(seekers, known.now()))) {
                m_planner.read(seeker.agenda.plan);
                deliver(seeker);
            }
        }
        m_is_thinking = false;
    }

    /// A turn goes on through changes beyond the ground that it plans over.
    void note_changes(const Graph& graph, std::uint64_t since) {
        if (m_scheduler.turn() && (graph.is_any_reused(since) || m_area.is_touched(graph, since))) {
            m_scheduler.set_back();
        }
    }

    /// A turn goes on only if the level `is_unchanged`.
    void transfer(auto& archive, const Graph& graph, const Seekers& seekers, bool is_unchanged) {
        archive(m_scheduler);
        bool has_turn = m_scheduler.turn().has_value() && is_unchanged && !m_is_thinking;
        archive(has_turn);
        if (!has_turn || !is_unchanged) {
            if (archive.is_reading()) {
                m_scheduler.set_back();
            }
            return;
        }
        archive(m_stage, m_mode, m_request);
        const auto& turn = m_scheduler.turn();
        if (archive.require(turn && m_stage <= Stage::plan && m_mode <= SearchMode::patrol &&
                            seekers.contains(turn->client) &&
                            seekers[turn->client].is_on_level())) {
            const bool has_area = m_area.transfer(archive, graph, m_search);
            if (m_stage != Stage::area && archive.require(has_area) && m_stage == Stage::plan) {
                m_planner.transfer(archive, graph, m_area, m_search);
            }
        }
    }

private:
    enum class Stage : std::uint8_t { area, samples, plan };

    /// Keeps the sums of a plan far from overflow, whatever the speed and the pause.
    static constexpr Cost longest_wait = 1U << 24U;

    bool has_answer() const { return m_stage == Stage::plan && m_planner.has_answer(); }
    bool is_immediate() const { return m_scheduler.turn()->is_immediate; }

    bool begin_turn(const Knowledge& known, const Seekers& seekers) {
        if (!m_scheduler.begin_turn(seekers, known.now())) {
            return false;
        }
        const Graph& graph = known.graph();
        const Seeker& seeker = seekers[m_scheduler.turn()->client];
        const NodeId goal = seeker.activity.trip().goal.node;
        // A large team has many eyes and little time for each, so each plans over less ground.
        const std::uint32_t sharers = (seekers.count() + 1) / 2;
        const std::uint32_t nodes = most_planned_nodes / (is_urgent(seeker.mode()) ? 4 : 1);
        const std::uint32_t polish = is_urgent(seeker.mode()) ? 12'000 : 180'000;
        m_stage = Stage::area;
        m_area.begin(graph, is_immediate() ? seeker.at().node : goal, seeker.path_filter(),
                     (std::max)(nodes / sharers, 2048U) >> m_scheduler.setbacks(), m_search);

        PlanRequest& request = m_request;
        request.make_room();
        request.samples.clear();
        request.range = seeker.range(graph);
        request.second = (std::min)(graph.to_cost(seeker.settings.speed), longest_wait);
        request.is_committed = is_immediate() && seeker.activity.has_trip();
        request.stops.assign(request.is_committed ? 1 : 0, goal);
        const std::vector<NodeId>& planned = seeker.agenda.plan.stops;
        request.stops.insert(request.stops.end(), planned.begin(), planned.end());
        request.stops.resize((std::min)(request.stops.size(), most_stops));
        request.barred.clear();
        for (const GoalFilter::Blocked& entry : seeker.filter.blocked()) {
            request.barred.push_back(entry.goal);
        }
        const double skill = m_settings.skill;
        request.is_aimless = m_random.fraction() < 0.8 * (1.0 - skill);
        request.polish =
            static_cast<std::uint32_t>(skill * polish / sharers) >> m_scheduler.setbacks();
        request.seed = m_random.next();
        return true;
    }

    /// Gives the planner samples for the most urgent mode that has any, or else ends the turn.
    void choose_mode(const Knowledge& known, PathService& paths, const Seekers& seekers,
                     Seeker& seeker) {
        if (is_about_to_look(known, seeker)) {
            let_carry_on(known, seeker);
            return;
        }
        m_sampler.begin(known, seeker, m_area.origin(), is_immediate());
        if (m_settings.share_goals) {
            m_sampler.share_with_mates(known, seekers, seeker, is_immediate());
        }
        m_mode = seeker.mode();
        while (!take_up_mode(known, paths, seekers, seeker)) {
            m_mode = static_cast<SearchMode>(index_of(m_mode) + 1);
        }
    }

    /// False if it has nothing for the seeker, and the next is to be tried.
    bool take_up_mode(const Knowledge& known, PathService& paths, const Seekers& seekers,
                      Seeker& seeker) {
        if (m_mode == SearchMode::sweep && known.phases.routine != SearchMode::sweep) {
            return false;
        }
        if (is_immediate() && !is_urgent(m_mode) && seeker.activity.has_trip_for(m_mode)) {
            let_carry_on(known, seeker);
            return true;
        }
        std::optional<NodeId> goal = neglected_goal(known, paths, seeker);
        if (!goal && draw_samples(known, seekers, seeker)) {
            m_planner.begin(m_request);
            m_stage = Stage::plan;
            return true;
        }
        if (is_urgent(m_mode) && is_bound_for_far_trail(known, seeker)) {
            let_carry_on(known, seeker);
            return true;
        }
        goal = goal || !is_immediate() ? goal : goal_beyond_samples(known, paths, seeker);
        if (!goal && is_immediate() && m_mode != SearchMode::patrol) {
            return false;
        }
        if (goal && !m_area.nodes().contains(*goal)) {
            // A guess at the search for it.
            m_scheduler.budget().take(known.graph().node_count() / 4);
        }
        seeker.agenda.plan.stops.assign(goal ? 1 : 0, goal.value_or(NodeId{}));
        seeker.agenda.plan.candidates.assign(goal ? 1 : 0, {.node = goal.value_or(NodeId{})});
        deliver(seeker);
        return true;
    }

    /// A plan counts all round its origin as seen, which a view cone takes time to make true. So a
    /// young trip stands while there is ground to face, or the seeker would pace to and fro.
    static bool is_about_to_look(const Knowledge& known, const Seeker& seeker) {
        const Activity& activity = seeker.activity;
        if (seeker.settings.cone_degrees >= 360.0F ||
            !activity.has_trip_for(SearchMode::investigate)) {
            return false;
        }
        const Trip& trip = activity.trip();
        const Time walked_until =
            activity.state() == SeekerState::walking ? known.now() : trip.arrived;
        return walked_until - trip.began < 2 * rethinking_time &&
               known.would_show(trip.goal.mode, seeker.at().node, seeker.range(known.graph()),
                                trip.began);
    }

    /// From so far off, a new goal would take a long search and change only the end of the way.
    bool is_bound_for_far_trail(const Knowledge& known, const Seeker& seeker) const {
        const NodeId goal = seeker.activity.trip().goal.node;
        return seeker.activity.has_urgent_trip() && !m_area.nodes().contains(goal) &&
               (goal == known.phases.alert->place.node || known.belief.support().contains(goal));
    }

    bool draw_samples(const Knowledge& known, const Seekers& seekers, const Seeker& seeker) {
        PlanRequest& request = m_request;
        request.is_urgent = is_urgent(m_mode);
        // On little ground a rough plan is nearly the best, so everyone gets one in the same frame.
        if (is_immediate() && m_area.count() <= 200) {
            request.polish =
                (std::min)(request.polish, m_settings.thinking_steps / (3 * seekers.count()));
        }
        const std::vector<NodeId>& past = seeker.agenda.past_goals;
        request.worn.assign(past.begin(), m_mode == SearchMode::patrol ? past.end() : past.begin());
        const double pause = request.is_urgent ? 0.0 : seeker.settings.pause_seconds;
        request.pause =
            (std::min)(known.graph().to_cost(pause * seeker.settings.speed), longest_wait);
        const std::uint32_t thinning =
            (std::max)(request.is_urgent ? 4U : 1U, PlanScheduler::crowding(seekers));
        m_sampler.draw(known, m_mode, m_area.nodes(), most_samples / thinning, m_random,
                       request.samples);
        return !request.samples.empty();
    }

    /// On patrol in a large level: a node beyond the area that is far staler than any within it.
    std::optional<NodeId> neglected_goal(const Knowledge& known, PathService& paths,
                                         const Seeker& seeker) const {
        if (m_mode != SearchMode::patrol || m_area.is_whole()) {
            return std::nullopt;
        }
        const Time now = known.now();
        const std::optional<NodeId> within = known.stalest(
            LastSeen::never_again, [&](std::uint32_t block) { return m_area.nodes()[block]; });
        const Time before = within ? now - 2 * (now - known.heat.last_seen(*within)) - one_second
                                   : LastSeen::never_again;
        return paths.reachable_pick(
            known.graph(), seeker.settings.abilities, m_area.origin(), [&](auto reachable) {
                return known.stalest(before, [&](std::uint32_t block) {
                    return seeker.filter.allowed(known.graph(), block, reachable(block)) &
                           ~m_area.nodes()[block] & ~m_sampler.claimed()[block];
                });
            });
    }

    /// When no samples are left: a look round where it stands, or else the nearest wanted node.
    std::optional<NodeId> goal_beyond_samples(const Knowledge& known, PathService& paths,
                                              const Seeker& seeker) const {
        const Graph& graph = known.graph();
        const NodeId origin = m_area.origin();
        if (m_mode == SearchMode::patrol) {
            return std::nullopt;
        }
        if (seeker.filter.allows(graph, origin) &&
            known.would_show(m_mode, origin, seeker.range(graph), seeker.last_update)) {
            return origin;
        }
        if (m_area.is_whole()) {
            return std::nullopt;
        }
        return paths.reachable_pick(graph, seeker.settings.abilities, origin, [&](auto reachable) {
            return known.nearest(m_mode, origin, [&](std::uint32_t block) {
                return seeker.filter.allowed(graph, block, reachable(block)) &
                       ~m_sampler.claimed()[block];
            });
        });
    }

    void let_carry_on(const Knowledge& known, Seeker& seeker) {
        seeker.agenda.rests_until = known.now() + rethinking_time;
        m_scheduler.cancel();
    }

    void deliver(Seeker& seeker) {
        seeker.agenda.ready = Agenda::Readiness{m_mode, is_immediate(), m_request.is_aimless};
        m_scheduler.finish_turn();
    }

    PartySettings m_settings;
    Random m_random;
    PlanScheduler m_scheduler;
    /// Only an exception leaves it set between calls, and the turn in any state.
    bool m_is_thinking = false;

    Stage m_stage = Stage::area;
    /// What the turn is planning for.
    SearchMode m_mode = SearchMode::patrol;
    PlanRequest m_request;
    GraphSearch m_search{most_planned_nodes * 3 / 2};
    PlanArea m_area;
    Sampler m_sampler;
    Planner m_planner;
};

} // namespace skulk::detail
