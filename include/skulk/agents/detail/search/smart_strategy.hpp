#pragma once

#include <skulk/agents/detail/planner/planner.hpp>
#include <skulk/agents/detail/search/commitment.hpp>
#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/router.hpp>
#include <skulk/agents/detail/search/sampler.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/agents/search_settings.hpp>
#include <skulk/core/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace skulk::detail {

/// A party, as those who decide for it see it.
struct Situation {
    Interest interest;
    const PartySettings& settings;
    std::span<Seeker> seekers;
    Router& router;
    Random& random;
    bool is_sweep_over;

    const Graph& graph() const { return interest.graph; }
    Time now() const { return interest.heat.now(); }
};

/// Shares one planner and one budget among a party's seekers. A seeker's next goal is thought out
/// while it walks to this one.
class PlanScheduler {
public:
    void allow(std::uint64_t steps) { m_steps = m_steps_allowed = steps; }

    /// The level has changed under a thought. The next is half the size, so that however often
    /// doors move, a thought soon fits between them.
    void set_back() {
        if (m_client) {
            m_setbacks = (std::min)(m_setbacks + 1, most_setbacks);
            cancel();
        }
    }

    void cancel(SeekerId seeker) {
        if (m_client == seeker) {
            cancel();
        }
    }

    /// Uses what is left of this frame's steps. A seeker whose thought ends has `plan.is_ready`.
    void think(const Situation& party) {
        // Planning ahead can wait while somebody else stands idle.
        if (m_client && !m_planner.has_answer() && !m_is_immediate &&
            is_anyone_idle(party, m_client)) {
            cancel();
        }
        while (m_steps > 0 && (m_client || take_client(party))) {
            Seeker& seeker = *find_seeker(party.seekers, *m_client);
            if (m_planner.awaits_samples()) {
                // Sampling cannot be sliced, so in a large window it has a frame to itself.
                const std::uint64_t cost = m_planner.area().count() / 2;
                if (m_steps < cost && m_steps < m_steps_allowed) {
                    return;
                }
                m_steps -= (std::min)(m_steps, cost);
                choose_duty(party, seeker);
                continue;
            }
            m_planner.run(party.graph(), m_steps);
            if (m_planner.is_done() || must_hurry(party)) {
                m_planner.read_stops(seeker.plan.stops);
                m_planner.read_candidates(seeker.plan.candidates);
                deliver(seeker);
            }
        }
    }

    void transfer(auto& archive, const Graph& graph, std::span<Seeker> seekers, bool is_valid) {
        archive(m_steps, m_steps_allowed, m_client, m_duty, m_is_immediate, m_setbacks);
        archive.times(m_began);
        archive.require(m_setbacks <= most_setbacks);
        if (m_client &&
            archive.require(m_duty <= SearchMode::patrol && m_steps < std::uint64_t{1} << 40U &&
                            find_seeker(seekers, *m_client) != nullptr &&
                            find_seeker(seekers, *m_client)->gaze.location()) &&
            !m_planner.transfer(archive, graph, is_valid)) {
            set_back();
        }
    }

private:
    void cancel() { m_client.reset(); }

    static bool wants_thought(const Seeker& seeker, Time now) {
        if (seeker.plan.is_ready || now < seeker.rests_until || !seeker.gaze.location() ||
            seeker.duty == SearchMode::chase || seeker.is_giving_up) {
            return false;
        }
        // One that had to settle for less waits to see how things stand when its trip is over.
        return !seeker.trip || is_urgent(seeker.duty) || seeker.trip->duty == seeker.duty;
    }

    /// A party of 16 or more would stand in line for full plans, so each gets this much less.
    static std::uint32_t crowding(const Situation& party) {
        return static_cast<std::uint32_t>(
            std::clamp<std::size_t>(party.seekers.size() / 8, 1, most_samples / 128));
    }

    bool take_client(const Situation& party) {
        const Seeker* next = nullptr;
        const auto place_in_line = [](const Seeker& seeker) {
            return std::pair{seeker.trip.has_value(), seeker.rests_until};
        };
        for (const Seeker& seeker : party.seekers) {
            if (wants_thought(seeker, party.now()) &&
                (next == nullptr || place_in_line(seeker) < place_in_line(*next))) {
                next = &seeker;
            }
        }
        if (next != nullptr) {
            m_client = next->id;
            m_began = party.now();
            m_is_immediate = !next->trip || is_urgent(next->duty);
            write_errand(party, *next);
            m_planner.begin(party.graph());
        }
        return next != nullptr;
    }

    void write_errand(const Situation& party, const Seeker& seeker) {
        const Graph& graph = party.graph();
        // A large team has many eyes and little time for each, so each plans over less ground.
        const auto sharers = static_cast<std::uint32_t>((party.seekers.size() + 1) / 2);
        const std::uint32_t nodes = most_planned_nodes / (is_urgent(seeker.duty) ? 4 : 1);
        const std::uint32_t polish = is_urgent(seeker.duty) ? 12'000 : 180'000;
        const double skill = party.settings.skill;

        PlanRequest& request = m_planner.request();
        request.origin = m_is_immediate ? seeker.gaze.location()->node : seeker.trip->goal;
        request.zone = seeker.zone;
        request.node_limit = (std::max)(nodes / sharers, 2048U) >> m_setbacks;
        request.range = seeker.range(graph);
        request.second = (std::min)(graph.to_cost(seeker.settings.speed), longest_wait);
        request.is_committed = m_is_immediate && seeker.trip;
        request.stops.reserve(most_stops + 1);
        request.stops.assign(request.is_committed ? 1 : 0, seeker.trip.value_or(Trip{}).goal);
        request.stops.insert(request.stops.end(), seeker.plan.stops.begin(),
                             seeker.plan.stops.end());
        request.stops.resize((std::min)(request.stops.size(), most_stops));
        request.barred.clear();
        for (const Blocked& entry : seeker.blocked) {
            request.barred.push_back(entry.goal);
        }
        request.is_aimless = party.random.fraction() < 0.8 * (1.0 - skill);
        request.polish = static_cast<std::uint32_t>(skill * polish / sharers) >> m_setbacks;
        request.seed = party.random.next();
    }

    void stake_claims(const Situation& party, const Seeker& seeker) {
        const Interest& interest = party.interest;
        m_sampler.begin(party.graph(), m_planner.request().origin);
        if (m_is_immediate || !seeker.trip) {
            m_sampler.claim_view(interest, m_planner.request().origin, seeker.range(party.graph()));
        } else {
            m_sampler.claim_trip(interest, seeker, 32);
        }
        for (const Seeker& mate :
             party.settings.share_goals ? party.seekers : std::span<Seeker>{}) {
            // A mate on its rounds is too slow to leave a fresh trail to.
            const auto counts = [&](SearchMode duty) {
                return mate.id != seeker.id && (is_urgent(duty) || !is_urgent(seeker.duty));
            };
            if (mate.trip && counts(mate.trip->duty)) {
                // What a mate will see may refill on a fresh trail, so there only its place counts.
                if (!is_urgent(seeker.duty)) {
                    m_sampler.claim_trip(interest, mate, 8);
                }
                m_sampler.add_mate(is_urgent(seeker.duty) ? mate.gaze.location()->node
                                                          : mate.trip->goal);
            }
            const Plan& plan = mate.plan;
            if (plan.is_ready && !plan.stops.empty() && counts(plan.duty) &&
                (plan.is_immediate || !m_is_immediate)) {
                m_sampler.claim_view(interest, plan.stops.front(), mate.range(party.graph()));
            }
        }
    }

    /// Gives the planner samples for the most urgent duty that has any, or else ends the thought.
    void choose_duty(const Situation& party, Seeker& seeker) {
        if (is_about_to_look(party.interest, seeker)) {
            let_carry_on(party, seeker);
            return;
        }
        stake_claims(party, seeker);
        m_duty = seeker.duty;
        while (!take_up_duty(party, seeker)) {
            m_duty = static_cast<SearchMode>(index_of(m_duty) + 1);
        }
    }

    /// False if it has nothing for the seeker, and the next is to be tried.
    bool take_up_duty(const Situation& party, Seeker& seeker) {
        if (m_duty == SearchMode::sweep && party.is_sweep_over) {
            return false;
        }
        if (m_is_immediate && !is_urgent(m_duty) && seeker.trip && seeker.trip->duty == m_duty) {
            let_carry_on(party, seeker);
            return true;
        }
        std::optional<NodeId> goal = neglected_goal(party, seeker);
        if (!goal && draw_samples(party, seeker)) {
            return true;
        }
        if (is_urgent(m_duty) && is_bound_for_far_trail(party.interest, seeker, m_planner.area())) {
            let_carry_on(party, seeker);
            return true;
        }
        goal = goal || !m_is_immediate ? goal : goal_beyond_samples(party, seeker);
        if (!goal && m_is_immediate && m_duty != SearchMode::patrol) {
            return false;
        }
        if (goal && !m_planner.area().nodes().contains(*goal)) {
            // A guess at the search for it. The true cost depends on a cache that is not saved.
            m_steps -= (std::min)(m_steps, std::uint64_t{party.graph().node_count()} / 4);
        }
        seeker.plan.stops.assign(goal ? 1 : 0, goal.value_or(NodeId{}));
        seeker.plan.candidates.assign(goal ? 1 : 0, {.node = goal.value_or(NodeId{})});
        deliver(seeker);
        return true;
    }

    void let_carry_on(const Situation& party, Seeker& seeker) {
        seeker.rests_until = party.now() + rethinking_time;
        cancel();
    }

    bool draw_samples(const Situation& party, const Seeker& seeker) {
        PlanRequest& request = m_planner.request();
        request.is_urgent = is_urgent(m_duty);
        // On little ground a rough plan is nearly the best, so everyone gets one in the same frame.
        if (m_is_immediate && m_planner.area().count() <= 200) {
            const std::size_t share = party.settings.thinking_steps / (3 * party.seekers.size());
            request.polish = (std::min)(request.polish, static_cast<std::uint32_t>(share));
        }
        request.worn.reserve(Seeker::most_past_goals);
        request.worn.assign(seeker.past_goals.begin(), m_duty == SearchMode::patrol
                                                           ? seeker.past_goals.end()
                                                           : seeker.past_goals.begin());
        const double pause = request.is_urgent ? 0.0 : seeker.settings.pause_seconds;
        request.pause =
            (std::min)(party.graph().to_cost(pause * seeker.settings.speed), longest_wait);
        m_sampler.draw(party.interest, m_duty, m_planner.area().nodes(),
                       most_samples / (std::max)(request.is_urgent ? 4U : 1U, crowding(party)),
                       party.random, m_planner.samples());
        return !m_planner.samples().empty();
    }

    /// On patrol in a large level: a node beyond the window that is far staler than any within it.
    std::optional<NodeId> neglected_goal(const Situation& party, const Seeker& seeker) {
        const PlanArea& window = m_planner.area();
        if (m_duty != SearchMode::patrol || window.is_whole()) {
            return std::nullopt;
        }
        const Interest& interest = party.interest;
        const Time now = party.now();
        const std::optional<NodeId> within = interest.stalest(
            LastSeen::never_again, [&](std::uint32_t block) { return window.nodes()[block]; });
        const Time before = within ? now - 2 * (now - interest.heat.last_seen(*within)) - one_second
                                   : LastSeen::never_again;
        return party.router.reachable_pick(
            party.graph(), seeker, m_planner.request().origin, [&](auto allowed) {
                return interest.stalest(before, [&](std::uint32_t block) {
                    return allowed(block) & ~window.nodes()[block] & ~m_sampler.claimed()[block];
                });
            });
    }

    /// When no samples are left: a look round where it stands, or else the nearest wanted node.
    std::optional<NodeId> goal_beyond_samples(const Situation& party, const Seeker& seeker) {
        const Interest& interest = party.interest;
        const NodeId origin = m_planner.request().origin;
        if (m_duty == SearchMode::patrol) {
            return std::nullopt;
        }
        if (!seeker.is_blocked(origin) && seeker.may_enter(party.graph(), origin) &&
            interest.would_show(m_duty, origin, seeker.range(party.graph()), seeker.last_update)) {
            return origin;
        }
        if (m_planner.area().is_whole()) {
            return std::nullopt;
        }
        return party.router.reachable_pick(party.graph(), seeker, origin, [&](auto allowed) {
            return interest.nearest(m_duty, origin, [&](std::uint32_t block) {
                return allowed(block) & ~m_sampler.claimed()[block];
            });
        });
    }

    static bool is_anyone_idle(const Situation& party, std::optional<SeekerId> except) {
        return std::any_of(party.seekers.begin(), party.seekers.end(), [&](const Seeker& seeker) {
            return !seeker.trip && seeker.id != except && wants_thought(seeker, party.now());
        });
    }

    /// Nobody stands idle for long just to polish a plan.
    bool must_hurry(const Situation& party) const {
        const Time patience = one_second / 4 / crowding(party);
        return m_planner.has_answer() && party.now() - m_began >= patience &&
               is_anyone_idle(party, std::nullopt);
    }

    void deliver(Seeker& seeker) {
        seeker.plan.duty = m_duty;
        seeker.plan.is_ready = true;
        seeker.plan.is_immediate = m_is_immediate;
        seeker.plan.is_aimless = m_planner.request().is_aimless;
        m_setbacks -= m_setbacks > 0 ? 1 : 0;
        cancel();
    }

    /// Keeps the sums of a plan far from overflow, whatever the speed and the pause.
    static constexpr Cost longest_wait = 1U << 24U;
    static constexpr std::uint32_t most_setbacks = 10;

    std::uint64_t m_steps = 0;
    std::uint64_t m_steps_allowed = 0;
    std::optional<SeekerId> m_client;
    SearchMode m_duty = SearchMode::patrol;
    bool m_is_immediate = false;
    Time m_began = 0;
    std::uint32_t m_setbacks = 0;
    Planner m_planner;
    Sampler m_sampler;
};

} // namespace skulk::detail
