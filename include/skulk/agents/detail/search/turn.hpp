#pragma once

#include <skulk/agents/detail/search/conduct.hpp>
#include <skulk/agents/detail/search/dispatcher.hpp>
#include <skulk/agents/detail/search/glance.hpp>
#include <skulk/agents/detail/search/party_state.hpp>
#include <skulk/agents/order.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

/// One seeker's frame: it looks, decides and is given its order.
class Turn : Search {
public:
    static Order<Point> take(const Search& search, SeekerId id, const Point& feet,
                             const Point& facing) {
        Seeker* const seeker = find_seeker(search.party.seekers, id);
        Order<Point> order{.walk_to = is_sound(feet) ? feet : search.graph.frame().origin,
                           .facing = Point{1.0, 0.0, 0.0},
                           .reason = Reason::unknown_seeker};
        if (seeker != nullptr) {
            Head& head = seeker->head;
            head.facing = is_sound(facing) ? heading_of(ground(facing), head.facing) : head.facing;
            order.reason = Reason::off_level;
            if (Turn turn{search, *seeker}; turn.observe(feet)) {
                turn.decide();
                turn.write(order);
            }
            order.facing = head.direction();
        }
        return order;
    }

private:
    Turn(const Search& search, Seeker& seeker)
        : Search{search}, m_seeker{seeker}, m_before{seeker.gaze.location()},
          m_seconds{to_seconds(now() - std::exchange(seeker.last_update, now()))} {}

    void clear_nodes(Patches nodes) {
        heat.cool(nodes);
        belief.rule_out(nodes);
        party.coverage.note_seen(nodes);
    }

    /// False if the seeker is off the level.
    bool observe(const Point& feet) {
        const bool trusts_bake = heat.settings().trust_baked_sight;
        const std::optional<NodeId> eye = locate(graph, feet, m_before, !trusts_bake);
        if (!eye) {
            return false;
        }
        const View view{feet, m_seeker.head.direction(), m_seeker.settings.cone_degrees,
                        m_seeker.range(graph)};
        const Patches shown = m_seeker.gaze.look(graph, view, *eye, now(), trusts_bake);
        clear_nodes(party.coverage.marks.clearable(graph, *eye, shown, party.scratch));

        const bool has_arrived = m_seeker.trip && m_seeker.trip->goal == *eye;
        if (!party.is_classic() && (!m_before || m_before->node != *eye || has_arrived)) {
            party.coverage.look_closely(graph, *eye, now(), party.scratch);
            clear_nodes(party.scratch);
        }
        return true;
    }

    bool was_teleported() const {
        const double plausible = 4.0 * (graph.spacing() + m_seconds * m_seeker.settings.speed);
        return m_before && length_squared(m_seeker.gaze.location()->point - m_before->point) >
                               plausible * plausible;
    }

    void decide() {
        Seeker& seeker = m_seeker;
        if (was_teleported()) {
            party.interrupt(seeker);
        }
        std::erase_if(seeker.blocked, [&](const Blocked& entry) { return entry.until <= now(); });
        seeker.is_giving_up = seeker.is_giving_up && now() < party.phases.gives_up_until;

        const Situation state = situation();
        Conduct conduct{state, seeker, m_seconds,
                        !m_before || m_before->node != seeker.gaze.location()->node};
        if (seeker.duty == SearchMode::chase && !conduct.chase()) {
            seeker.cannot_chase = party.phases.alarm.node;
            party.assign(seeker);
        }
        switch (conduct.carry_on()) {
        case Conduct::Outcome::finished:
            finish_trip(state.interest);
            break;
        case Conduct::Outcome::cut_off:
            seeker.end_trip();
            party.rethink(seeker);
            break;
        case Conduct::Outcome::unchanged:
            break;
        }
        party.is_classic() ? conduct.go_to_hottest() : think_and_adopt(state, conduct);
    }

    /// Deals with what a pause at the goal itself has left unseen.
    void finish_trip(const Interest& interest) {
        const Trip trip = *m_seeker.trip;
        m_seeker.end_trip();
        m_seeker.wake(now());
        Coverage& coverage = party.coverage;
        if (!trip.is_cut_short && coverage.marks.needs_inspection(trip.goal)) {
            const Patch locker{block_of(trip.goal), bit_of(trip.goal)};
            coverage.last_close_look[index_of(trip.goal)] = now();
            clear_nodes({&locker, 1});
        }
        if (!trip.is_cut_short && !party.is_classic()) {
            m_seeker.remember_goal(trip.goal);
            coverage.for_each_promised(graph, trip.goal, m_seeker.range(graph), [&](Patch patch) {
                coverage.obscured[patch.block()] |=
                    interest.unchecked(trip.duty, patch, trip.began);
            });
        }
    }

    void think_and_adopt(const Situation& state, Conduct& conduct) {
        const auto adopt_if_due = [&] {
            if (m_seeker.plan.is_ready && (!m_seeker.trip || m_seeker.plan.is_immediate)) {
                conduct.adopt_plan();
                Dispatcher{*this}.review_phase();
            }
        };
        adopt_if_due();
        party.thinker.think(state);
        adopt_if_due();
    }

    void write(Order<Point>& order) {
        Seeker& seeker = m_seeker;
        std::optional<Heading> way;
        order.action = Action::look;
        // Not its trip's duty, which falls back for a moment whenever its own has nothing to show.
        order.reason = party.is_classic() ? Reason::hottest : reason_for(seeker.duty);
        if (seeker.trip) {
            order.goal = seeker.trip->goal;
            if (seeker.is_walking()) {
                order.action = Action::walk;
                order.walk_to = graph.point(seeker.walker.ahead().front());
                way = heading_of(ground(order.walk_to - seeker.gaze.location()->point),
                                 seeker.head.facing);
            } else if (!seeker.trip->is_cut_short &&
                       party.coverage.marks.needs_inspection(*order.goal)) {
                order.action = Action::inspect;
            }
        } else if (seeker.is_giving_up) {
            order.reason = Reason::give_up;
        } else if (seeker.has_nowhere_to_go) {
            order.action = Action::wait;
            order.reason = Reason::nowhere_to_go;
        }
        seeker.head.facing =
            turned_towards(seeker.head.facing, wanted_facing(situation(), seeker, way, m_seconds),
                           m_seconds * seeker.settings.turn_degrees_per_second);
    }

    Seeker& m_seeker;
    std::optional<NodeLocation> m_before;
    double m_seconds;
};

} // namespace skulk::detail
