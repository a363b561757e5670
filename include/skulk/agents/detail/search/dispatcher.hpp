#pragma once

#include <skulk/agents/detail/search/party_state.hpp>
#include <skulk/core/result.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace skulk::detail {

/// Takes a party from phase to phase, as reports come in and time passes.
class Dispatcher : Search {
public:
    explicit Dispatcher(const Search& search) : Search{search} {}

    Status advance(float seconds) {
        if (Status moved = heat.advance(seconds); !moved) {
            return moved;
        }
        belief.advance(seconds);
        const double frames = std::clamp(60.0 * seconds, 1.0, 60.0);
        party.allow(static_cast<std::uint64_t>(frames * party.settings.thinking_steps));
        review_phase();
        return {};
    }

    /// Moves on to the next phase if this one has run its course.
    void review_phase() {
        if (party.phases.alarm_duty) {
            let_alarm_cool();
        } else if (!party.phases.is_sweep_over && is_exhausted(SearchMode::sweep)) {
            call_off();
        }
    }

    Status report_sighting(const Point& feet, const Point& velocity) {
        if (party.is_classic()) {
            return {};
        }
        return raise_alarm(SearchMode::chase,
                           belief.report_sighting(feet, velocity, target_speed()),
                           PartyState::most_seekers);
    }

    Status report_noise(const Point& position, float radius, std::uint32_t most_seekers) {
        if (party.is_classic() || party.phases.alarm_duty == SearchMode::chase ||
            most_seekers == 0) {
            return {};
        }
        return raise_alarm(SearchMode::investigate,
                           belief.report_noise(position, radius, target_speed()), most_seekers);
    }

    Status report_found(const Point& feet) {
        const std::optional<NodeId> node = locate(graph, feet);
        if (!node) {
            return graph.frame().off_level("the find at", feet);
        }
        if (!party.is_classic()) {
            party.coverage.habits.record(graph, *node);
            party.phases.is_sweep_over = true;
            set_alarm_duty(std::nullopt);
        }
        return {};
    }

    void call_off() {
        if (!party.is_classic() && (party.phases.alarm_duty || !party.phases.is_sweep_over)) {
            give_up();
        }
    }

    void restart() {
        heat.restart();
        party.coverage.restart(now());
        party.phases = {};
        party.allow(party.settings.thinking_steps);
        for (Seeker& seeker : party.seekers) {
            seeker.gaze.forget();
            seeker.blocked.clear();
            seeker.is_giving_up = false;
            party.interrupt(seeker);
        }
        set_alarm_duty(std::nullopt);
    }

private:
    float target_speed() const {
        float fastest = least_measure;
        for (const Seeker& seeker : party.seekers) {
            fastest = (std::max)(fastest, seeker.settings.speed);
        }
        return party.settings.target_speed.value_or(fastest);
    }

    Status raise_alarm(SearchMode duty, const Result<NodeLocation>& where,
                       std::size_t most_seekers) {
        if (!where) {
            return where.error();
        }
        alert_nearest(where->node, most_seekers);
        party.phases.raise(duty, *where, now());
        party.coverage.combed.clear();
        for (Seeker& seeker : party.seekers) {
            if (seeker.is_alerted) {
                seeker.is_giving_up = false;
                seeker.settled_for = SearchMode::chase;
            }
            party.assign(seeker);
        }
        return {};
    }

    /// Alerts the seekers with the shortest walk to a node, and stands the others down.
    void alert_nearest(NodeId node, std::size_t count) {
        party.phases.is_alarm_for_all = count >= PartyState::most_seekers;
        const bool is_everyone = count >= party.seekers.size();
        for (Seeker& seeker : party.seekers) {
            seeker.is_alerted = is_everyone;
        }
        if (is_everyone) {
            return;
        }
        NodeSet& manned = party.router.marker(graph);
        std::size_t able = 0;
        const auto may_answer = [&](const Seeker& seeker) {
            return seeker.gaze.location() && seeker.may_enter(graph, node);
        };
        for (const Seeker& seeker : party.seekers) {
            if (may_answer(seeker)) {
                manned.insert(seeker.gaze.location()->node);
                ++able;
            }
        }
        count = (std::min)(count, able);
        GraphSearch& flood = party.router.flood();
        flood.begin(graph);
        flood.seed(node);
        flood.spread<Flow::inward>(graph, greatest_cost, [&](NodeId reached, Cost /*cost*/) {
            for (Seeker& seeker : manned.contains(reached) ? party.seekers : std::span<Seeker>{}) {
                if (count > 0 && may_answer(seeker) && seeker.gaze.location()->node == reached) {
                    seeker.is_alerted = true;
                    --count;
                }
            }
            return count > 0 ? Onward::spread : Onward::stop;
        });
    }

    void let_alarm_cool() {
        constexpr float least_certainty = 1e-5F;
        const Phases& phases = party.phases;
        const Time patience = to_time(party.settings.give_up_seconds);
        const Time searched = now() - phases.alarm_time;
        const bool is_cold =
            belief.certainty() < least_certainty || searched > patience - patience / 3;
        if (phases.alarm_duty == SearchMode::chase) {
            if (now() > phases.chase_until) {
                set_alarm_duty(SearchMode::investigate);
            }
        } else if (searched > patience || (is_cold && is_exhausted(SearchMode::comb))) {
            give_up();
        } else if (phases.alarm_duty == SearchMode::investigate && is_cold) {
            set_alarm_duty(SearchMode::comb);
        }
    }

    /// Whether everyone on a duty, or a more urgent one, has found nothing left of it.
    bool is_exhausted(SearchMode duty) const {
        bool is_anyone_on_it = false;
        for (const Seeker& seeker : party.seekers) {
            if (seeker.duty <= duty && seeker.gaze.location()) {
                is_anyone_on_it = true;
                if (seeker.settled_for <= duty) {
                    return false;
                }
            }
        }
        return is_anyone_on_it;
    }

    void give_up() {
        party.phases.is_sweep_over = true;
        party.phases.gives_up_until = now() + Phases::giving_up_time;
        for (Seeker& seeker : party.seekers) {
            seeker.is_giving_up = seeker.duty != SearchMode::patrol;
        }
        set_alarm_duty(std::nullopt);
    }

    void set_alarm_duty(std::optional<SearchMode> duty) {
        party.phases.alarm_duty = duty;
        if (!duty || !is_urgent(*duty)) {
            belief.clear();
        }
        for (Seeker& seeker : party.seekers) {
            seeker.cannot_chase.reset();
            party.assign(seeker);
        }
    }
};

} // namespace skulk::detail
