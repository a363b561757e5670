#pragma once

#include <skulk/agents/detail/conduct.hpp>
#include <skulk/agents/detail/glance.hpp>
#include <skulk/agents/detail/ledger.hpp>
#include <skulk/agents/detail/phases.hpp>
#include <skulk/agents/detail/seeker.hpp>
#include <skulk/agents/detail/thinker.hpp>
#include <skulk/agents/order.hpp>
#include <skulk/agents/search_settings.hpp>
#include <skulk/maps/detail/belief.hpp>
#include <skulk/maps/detail/heat.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skulk::detail {

/// What a party keeps, beside its heat and belief.
struct Party {
    static constexpr std::size_t most_seekers = 4096;

    explicit Party(const PartySettings& given)
        : settings{brought_into_range(given)}, random{given.seed} {
        thinker.allow(settings.thinking_steps);
    }

    PartySettings settings;
    Random random;
    /// In rising order of id.
    std::vector<Seeker> seekers;
    std::uint32_t next_id = 0;
    Phases phases;
    Ledger ledger;
    Thinker thinker;
    std::uint64_t revision = 0;

    Router router;
    std::vector<Patch> seen;

    bool is_classic() const { return settings.strategy == SearchStrategy::classic; }

    HeatSettings heat_settings() const {
        HeatSettings heat = settings.heat;
        heat.seed = mix(heat.seed, settings.seed);
        return heat;
    }

    void transfer(Archive& archive, const Heat& heat) {
        archive(settings, random, seekers, next_id, phases);
        archive.revision(revision);
        archive.require_valid(settings);
        const auto is_out_of_order = [](const Seeker& first, const Seeker& second) {
            return first.id >= second.id;
        };
        archive.require(seekers.size() <= most_seekers &&
                        std::adjacent_find(seekers.begin(), seekers.end(), is_out_of_order) ==
                            seekers.end() &&
                        (seekers.empty() || index_of(seekers.back().id) < next_id));
        ledger.transfer(archive, heat.graph(), heat.round_start());
        thinker.transfer(archive, heat.graph(), seekers, revision == heat.graph().revision());
    }
};

/// One call on a party from the game.
class Search {
public:
    Search(Party& party, Heat& heat, Belief& belief)
        : m_party{party}, m_heat{heat}, m_belief{belief}, m_graph{heat.graph()} {
        if (m_party.revision != m_graph.revision()) {
            follow_level();
        }
    }

    Result<SeekerId> add(SeekerSettings settings) {
        Ranges ranges;
        limit(ranges, settings);
        if (settings.range) {
            ranges.within("range", *settings.range, 0.0F, m_graph.frame().sight_range);
        }
        if (!ranges.status()) {
            return ranges.status().error();
        }
        if (m_party.seekers.size() >= Party::most_seekers || m_party.next_id == ~std::uint32_t{0}) {
            return Error{ErrorCode::over_limit, "the party is at its limit of " +
                                                    std::to_string(Party::most_seekers) +
                                                    " seekers; remove one or start another party"};
        }
        Seeker& seeker = m_party.seekers.emplace_back();
        seeker.id = SeekerId{m_party.next_id++};
        seeker.settings = settings;
        seeker.last_update = now();
        seeker.is_alerted = m_party.phases.is_alarm_for_all;
        seeker.make_room(m_graph);
        reassign(seeker);
        return seeker.id;
    }

    /// Calls `change(seeker)`, and has the seeker start afresh.
    template <std::invocable<Seeker&> Change>
    Status change(SeekerId id, Change apply) {
        Seeker* const seeker = find_seeker(m_party.seekers, id);
        if (seeker == nullptr) {
            return Error{ErrorCode::unknown_id, "seeker " + std::to_string(index_of(id)) +
                                                    " is not in this party; use an id from `add`"};
        }
        apply(*seeker);
        interrupt(*seeker);
        return {};
    }

    Status remove(SeekerId id) {
        Status known = change(id, [](Seeker& /*seeker*/) {});
        std::erase_if(m_party.seekers, [&](const Seeker& seeker) { return seeker.id == id; });
        return known;
    }

    Status keep_to(SeekerId id, const Point& low, const Point& high) {
        if (!is_sound(low) || !is_sound(high)) {
            return Error{ErrorCode::bad_value, "the zone's corners are not finite positions"};
        }
        // A little room, so that a node on the edge is inside in any unit.
        const Zone zone{
            Box::around(low).joined(Box::around(high)).widened(Point{m_graph.spacing() / 64.0})};
        return change(id, [&](Seeker& seeker) { seeker.zone = zone; });
    }

    Status release(SeekerId id) {
        return change(id, [](Seeker& seeker) { seeker.zone.reset(); });
    }

    Status mark(NodeId node, const NodeMark& mark) {
        if (index_of(node) >= m_graph.node_count()) {
            return Error{ErrorCode::unknown_id,
                         "node " + std::to_string(index_of(node)) + " is not one of this level's"};
        }
        Status valid = validate(mark);
        if (valid) {
            m_party.ledger.marks.set(m_graph, node, mark);
        }
        return valid;
    }

    Status report_blocked(SeekerId id) {
        return change(id, [&](Seeker& seeker) { seeker.block_goal(now()); });
    }

    Status report_sighting(const Point& feet, const Point& velocity) {
        if (m_party.is_classic()) {
            return {};
        }
        m_belief.set_target_speed(target_speed());
        const Result<Footing> where = m_belief.report_sighting(feet, velocity);
        if (where) {
            alert_nearest(where->node, Party::most_seekers);
            raise_alarm(Duty::chase, *where);
        }
        return where.status();
    }

    Status report_noise(const Point& position, float radius, std::uint32_t most_seekers) {
        // A noise adds nothing to the sight of the target.
        if (m_party.is_classic() || m_party.phases.alarm_duty == Duty::chase || most_seekers == 0) {
            return {};
        }
        m_belief.set_target_speed(target_speed());
        const Result<Footing> where = m_belief.report_noise(position, radius);
        if (where) {
            alert_nearest(where->node, most_seekers);
            raise_alarm(Duty::investigate, *where);
        }
        return where.status();
    }

    Status report_found(const Point& feet) {
        const std::optional<NodeId> node = locate(m_graph, feet);
        if (!node) {
            return m_graph.frame().off_level("the find at", feet);
        }
        if (!m_party.is_classic()) {
            m_party.ledger.habits.record(m_graph, *node);
            m_party.phases.is_sweep_over = true;
            end_alarm();
        }
        return {};
    }

    void call_off() {
        if (!m_party.is_classic() && (m_party.phases.alarm_duty || !m_party.phases.is_sweep_over)) {
            m_party.phases.is_sweep_over = true;
            give_up();
        }
    }

    void restart() {
        m_heat.restart();
        m_belief.clear();
        m_party.ledger.restart(now());
        m_party.phases = {};
        m_party.thinker.allow(m_party.settings.thinking_steps);
        for (Seeker& seeker : m_party.seekers) {
            seeker.gaze.forget();
            seeker.blocked.clear();
            seeker.is_giving_up = false;
            reassign(seeker);
            interrupt(seeker);
        }
    }

    Status advance(float seconds) {
        if (Status moved = m_heat.advance(seconds); !moved) {
            return moved;
        }
        m_belief.advance(seconds);
        const double frames = std::clamp(60.0 * seconds, 1.0, 60.0);
        m_party.thinker.allow(static_cast<std::uint64_t>(frames * m_party.settings.thinking_steps));
        if (!m_party.is_classic()) {
            move_phase_on();
        }
        return {};
    }

    Order<Point> update(SeekerId id, const Point& feet, const Point& facing) {
        Seeker* const seeker = find_seeker(m_party.seekers, id);
        Order<Point> order{
            .walk_to = feet, .facing = Point{1.0, 0.0, 0.0}, .reason = Reason::unknown_seeker};
        if (seeker == nullptr) {
            return order;
        }
        const double seconds = to_seconds(now() - std::exchange(seeker->last_update, now()));
        Head& head = seeker->head;
        head.facing = is_sound(facing) ? heading_of(ground(facing), head.facing) : head.facing;

        const std::optional<Footing> before = seeker->gaze.footing();
        order.reason = Reason::off_level;
        if (observe(*seeker, feet)) {
            decide(*seeker, before, seconds);
            write_order(*seeker, seconds, order);
        } else if (!is_sound(feet)) {
            order.walk_to = before ? before->point : m_graph.frame().origin;
        }
        order.facing = Point{head.facing.x, head.facing.y, 0.0};
        return order;
    }

private:
    Time now() const { return m_heat.now(); }

    Situation situation() {
        return {{m_graph, m_heat, m_belief, m_party.ledger, m_party.phases.alarm},
                m_party.settings,
                m_party.seekers,
                m_party.router,
                m_party.random,
                m_party.phases.is_sweep_over};
    }

    float target_speed() const {
        float fastest = least_measure;
        for (const Seeker& seeker : m_party.seekers) {
            fastest = (std::max)(fastest, seeker.settings.speed);
        }
        return m_party.settings.target_speed.value_or(fastest);
    }

    void follow_level() {
        m_party.revision = m_graph.revision();
        m_heat.catch_up();
        m_belief.catch_up();
        m_party.ledger.grow(m_graph, m_heat.round_start());
        m_party.thinker.cancel();
        for (Seeker& seeker : m_party.seekers) {
            seeker.walker.doubt_route();
            seeker.rests_until = (std::min)(seeker.rests_until, now());
        }
    }

    void interrupt(Seeker& seeker) {
        seeker.end_trip();
        seeker.plan.stops.clear();
        rethink(seeker);
    }

    void rethink(Seeker& seeker) {
        seeker.doubt_plan();
        seeker.settled_for = Duty::chase;
        m_party.thinker.cancel(seeker.id);
    }

    void assign(Seeker& seeker, Duty duty) {
        if (seeker.duty != duty) {
            // From a chase it runs on while it thinks.
            const bool stays_urgent =
                is_urgent(duty) && seeker.trip && is_urgent(seeker.trip->duty);
            stays_urgent ? rethink(seeker) : interrupt(seeker);
            seeker.duty = duty;
        }
    }

    void reassign(Seeker& seeker) {
        const Phases& phases = m_party.phases;
        Duty duty =
            seeker.is_alerted ? phases.alarm_duty.value_or(phases.routine()) : phases.routine();
        if (duty == Duty::chase && seeker.cannot_chase == phases.alarm.node) {
            duty = Duty::investigate;
        }
        assign(seeker, duty);
    }

    void reassign_all() {
        for (Seeker& seeker : m_party.seekers) {
            reassign(seeker);
        }
    }

    /// Alerts the seekers with the shortest walk to a node, and stands the others down.
    void alert_nearest(NodeId node, std::size_t count) {
        std::vector<Seeker>& seekers = m_party.seekers;
        m_party.phases.is_alarm_for_all = count >= Party::most_seekers;
        const bool is_everyone = count >= seekers.size();
        for (Seeker& seeker : seekers) {
            seeker.is_alerted = is_everyone;
        }
        if (is_everyone) {
            return;
        }
        Flood& flood = m_party.router.flood();
        flood.begin(m_graph);
        flood.seed(node);
        flood.spread<Flow::inward>(m_graph, greatest_cost, [&](NodeId reached, Cost /*cost*/) {
            for (Seeker& seeker : seekers) {
                const std::optional<Footing>& at = seeker.gaze.footing();
                if (count > 0 && at && at->node == reached && seeker.may_enter(m_graph, node)) {
                    seeker.is_alerted = true;
                    --count;
                }
            }
            return count > 0 ? Onward::spread : Onward::stop;
        });
    }

    void raise_alarm(Duty duty, const Footing& where) {
        m_party.phases.raise(duty, where, now());
        m_party.ledger.combed.clear();
        for (Seeker& seeker : m_party.seekers) {
            seeker.is_giving_up = false;
            seeker.settled_for = seeker.is_alerted ? Duty::chase : seeker.settled_for;
            if (duty == Duty::investigate && seeker.is_alerted) {
                seeker.rests_until = (std::min)(seeker.rests_until, now());
            }
            reassign(seeker);
        }
    }

    void end_alarm() {
        m_party.phases.alarm_duty.reset();
        m_belief.clear();
        for (Seeker& seeker : m_party.seekers) {
            seeker.cannot_chase.reset();
            reassign(seeker);
        }
    }

    void give_up() {
        m_party.phases.gives_up_until = now() + Phases::giving_up_time;
        for (Seeker& seeker : m_party.seekers) {
            seeker.is_giving_up = seeker.duty < m_party.phases.routine();
        }
        end_alarm();
    }

    /// Whether everyone on a duty or a more urgent one has found nothing left of it.
    bool is_exhausted(Duty duty) const {
        bool is_anyone_on_it = false;
        for (const Seeker& seeker : m_party.seekers) {
            if (seeker.duty <= duty && seeker.gaze.footing()) {
                is_anyone_on_it = true;
                if (seeker.settled_for <= duty) {
                    return false;
                }
            }
        }
        return is_anyone_on_it;
    }

    void move_phase_on() {
        Phases& phases = m_party.phases;
        if (!phases.alarm_duty) {
            if (!phases.is_sweep_over && is_exhausted(Duty::sweep)) {
                call_off();
            }
            return;
        }
        const Time patience = to_time(m_party.settings.give_up_seconds);
        const Time searched = now() - phases.alarm_time;
        const bool is_cold = m_belief.certainty() < 0.002 || searched > patience - patience / 3;
        if (phases.alarm_duty == Duty::chase) {
            if (now() > phases.chase_until) {
                phases.alarm_duty = Duty::investigate;
                reassign_all();
            }
        } else if (searched > patience || (is_cold && is_exhausted(Duty::comb))) {
            give_up();
        } else if (phases.alarm_duty == Duty::investigate && is_cold) {
            phases.alarm_duty = Duty::comb;
            m_belief.clear();
            reassign_all();
        }
    }

    void clear_nodes(Patches nodes) {
        m_heat.cool(nodes);
        m_belief.rule_out(nodes);
        m_party.ledger.note_seen(nodes);
    }

    /// False if the seeker is off the level.
    bool observe(Seeker& seeker, const Point& feet) {
        const bool trusts_bake = m_heat.settings().trust_baked_sight;
        const std::optional<Footing> before = seeker.gaze.footing();
        const std::optional<NodeId> eye = locate(m_graph, feet, before, !trusts_bake);
        if (!eye) {
            return false;
        }
        const View view{feet, Point{seeker.head.facing.x, seeker.head.facing.y, 0.0},
                        seeker.settings.cone_degrees, seeker.range(m_graph)};
        Ledger& ledger = m_party.ledger;
        const Patches shown = seeker.gaze.look(m_graph, view, *eye, now(), trusts_bake);
        clear_nodes(ledger.marks.clearable(m_graph, *eye, shown, m_party.seen));
        if (!m_party.is_classic() &&
            (!before || before->node != *eye || (seeker.trip && seeker.trip->goal == *eye))) {
            ledger.look_closely(m_graph, *eye, now(), m_party.seen);
            clear_nodes(m_party.seen);
        }
        return true;
    }

    /// Deals with what a pause at the goal itself has left unseen.
    void finish_at_goal(const Situation& party, const Seeker& seeker) {
        const Trip& trip = *seeker.trip;
        Ledger& ledger = m_party.ledger;
        if (ledger.marks.needs_inspection(trip.goal)) {
            const Patch locker{block_of(trip.goal), bit_of(trip.goal)};
            ledger.last_close_look[index_of(trip.goal)] = now();
            clear_nodes({&locker, 1});
        }
        if (!m_party.is_classic()) {
            ledger.for_each_promised(m_graph, trip.goal, seeker.range(m_graph), [&](Patch patch) {
                ledger.obscured[patch.block()] |=
                    party.interest.unchecked(trip.duty, patch, trip.began);
            });
        }
    }

    void decide(Seeker& seeker, const std::optional<Footing>& before, double seconds) {
        const Footing& at = *seeker.gaze.footing();
        const double plausible = 4.0 * m_graph.spacing() + 4.0 * seconds * seeker.settings.speed;
        if (before && length_squared(at.point - before->point) > plausible * plausible) {
            interrupt(seeker);
        }
        std::erase_if(seeker.blocked, [&](const Blocked& entry) { return entry.until <= now(); });
        seeker.is_giving_up = seeker.is_giving_up && now() < m_party.phases.gives_up_until;

        const Situation party = situation();
        Conduct conduct{party, seeker, seconds,
                        before ? std::optional{before->node} : std::nullopt};
        if (seeker.duty == Duty::chase) {
            chase(conduct, seeker);
        }
        const bool had_trip = seeker.trip.has_value();
        if (conduct.carry_on()) {
            if (!seeker.trip->is_cut_short) {
                finish_at_goal(party, seeker);
            }
            seeker.end_trip();
            seeker.rests_until = (std::min)(seeker.rests_until, now());
        } else if (had_trip && !seeker.trip) {
            rethink(seeker);
        }

        if (m_party.is_classic()) {
            if (!seeker.trip && now() >= seeker.rests_until) {
                conduct.go_to_hottest();
            }
            return;
        }
        // A plan made ahead may turn out stale, which leaves time for one made now.
        for (int tries = 0; tries < 2 && !seeker.is_giving_up; ++tries) {
            m_party.thinker.think(party);
            if (!seeker.plan.is_ready || (seeker.trip && !seeker.plan.is_immediate)) {
                return;
            }
            conduct.adopt_plan();
        }
    }

    void chase(Conduct& conduct, Seeker& seeker) {
        const NodeId target = m_party.phases.alarm.node;
        if (seeker.trip && seeker.trip->duty == Duty::chase && seeker.trip->goal == target) {
            return;
        }
        if (conduct.start_trip(target, Duty::chase, true)) {
            seeker.candidates.assign(1, {target, 1.0F, Rejection::none});
        } else {
            seeker.cannot_chase = target;
            reassign(seeker);
        }
    }

    void write_order(Seeker& seeker, double seconds, Order<Point>& order) {
        const Footing& at = *seeker.gaze.footing();
        std::optional<Heading> way;
        order.action = Action::look;
        order.reason = reason_for(seeker.trip ? seeker.trip->duty : seeker.duty);
        order.reason = m_party.is_classic() ? Reason::hottest : order.reason;
        if (seeker.trip) {
            order.goal = seeker.trip->goal;
            if (seeker.is_walking()) {
                order.action = Action::walk;
                order.walk_to = m_graph.point(seeker.walker.ahead().front());
                way = heading_of(ground(order.walk_to - at.point), seeker.head.facing);
            } else if (!seeker.trip->is_cut_short &&
                       m_party.ledger.marks.needs_inspection(*order.goal)) {
                order.action = Action::inspect;
            }
        } else if (seeker.is_giving_up) {
            order.reason = Reason::give_up;
        } else if (seeker.has_nowhere_to_go) {
            order.action = Action::wait;
            order.reason = Reason::nowhere_to_go;
        }
        seeker.head.facing =
            turned_towards(seeker.head.facing, wanted_facing(situation(), seeker, way, seconds),
                           seconds * seeker.settings.turn_degrees_per_second);
    }

    Party& m_party;
    Heat& m_heat;
    Belief& m_belief;
    const Graph& m_graph;
};

} // namespace skulk::detail
