#pragma once

// A search party. `update` is one seeker's frame, and its steps follow it in order.

#include <skulk/agents/detail/search/glance.hpp>
#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/party_api.hpp>
#include <skulk/agents/detail/search/party_record.hpp>
#include <skulk/agents/detail/search/responders.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/agents/detail/search/strategy/classic_strategy.hpp>
#include <skulk/agents/detail/search/strategy/smart_strategy.hpp>
#include <skulk/agents/detail/search/trip_rules.hpp>
#include <skulk/level/detail/path/path_service.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace skulk::detail {

class Party {
public:
    using Record = PartyRecord;

    Party(const SharedGraph& graph, const PartySettings& settings)
        : Party{graph, brought_into_range(settings), Random{settings.seed}} {}

    const Graph& graph() const { return m_known.graph(); }
    Heat& heat() { return m_known.heat; }
    Belief& belief() { return m_known.belief; }
    const Seekers& seekers() const { return m_seekers; }
    Reason phase() const { return m_known.phases.phase(now()); }

    // A frame.

    Status advance(float seconds) {
        catch_up();
        if (Status moved = m_known.heat.advance(seconds); !moved) {
            return moved;
        }
        m_known.belief.advance(seconds);
        const double frames = std::clamp(60.0 * seconds, 1.0, 60.0);
        allow(static_cast<std::uint64_t>(frames * m_settings.thinking_steps));
        review_phase();
        return {};
    }

    Order<Point> update(SeekerId id, const Pose<Point>& pose) {
        catch_up();
        Order<Point> order{.walk_to =
                               is_sound(pose.position) ? pose.position : graph().frame().origin,
                           .facing = Point{1.0, 0.0, 0.0},
                           .reason = Reason::unknown_seeker};
        if (!m_seekers.contains(id)) {
            return order;
        }
        Seeker& seeker = m_seekers[id];
        order.reason = Reason::off_level;
        const std::optional<Step> step = perceive(seeker, pose);
        if (seeker.passage && seeker.passage->follow(graph(), pose.position)) {
            // Nothing stops it halfway up a ladder, where there may be no floor.
            order.action = Action::walk;
            order.reason = reason_for(seeker.mode());
            order.walk_to = graph().point(seeker.passage->to);
            order.goal =
                seeker.activity.has_trip() ? seeker.activity.trip().goal.node : seeker.passage->to;
            order.link = seeker.passage->link;
        } else if (step) {
            review_state(seeker, *step);
            chase(seeker);
            follow_path(seeker, *step);
            choose_goal(seeker);
            write_order(seeker, order);
            turn_head(seeker, step->seconds);
            seeker.passage = LinkPassage::along(seeker.activity.gate(graph()));
        }
        order.facing = seeker.head.direction();
        return order;
    }

    // What the game reports.

    Status report_sighting(const Point& feet, const Point& velocity) {
        catch_up();
        if (!heeds_reports()) {
            return {};
        }
        return raise_alert(SearchMode::chase,
                           m_known.belief.report_sighting(feet, velocity, target_speed()),
                           most_seekers);
    }

    Status report_noise(const Point& position, float radius, std::uint32_t count) {
        catch_up();
        if (!heeds_reports() || phase() == Reason::chase || count == 0) {
            return {};
        }
        return raise_alert(SearchMode::investigate,
                           m_known.belief.report_noise(position, radius, target_speed()), count);
    }

    Status report_found(const Point& feet) {
        catch_up();
        const Result<NodeId> node = node_under(graph(), feet, "the find at");
        if (!node) {
            return node.error();
        }
        if (heeds_reports()) {
            m_known.habits.note_find(graph(), *node);
            m_known.phases.end_search();
            enter_phase();
        }
        return {};
    }

    void call_off() {
        catch_up();
        if (m_known.phases.is_searching()) {
            give_up();
        }
    }

    void restart() {
        catch_up();
        m_known.heat.restart();
        m_known.coverage.restart(now());
        m_known.phases = {first_routine(m_settings)};
        allow(m_settings.thinking_steps);
        for (Seeker& seeker : m_seekers) {
            seeker.sight.forget();
            seeker.passage.reset();
            seeker.filter.unblock_all();
            seeker.activity.leave(SeekerState::giving_up);
            interrupt(seeker);
        }
        enter_phase();
    }

    // Who searches, and where.

    Result<SeekerId> add(const SeekerSettings& settings) {
        catch_up();
        if (const Status sound = inspect(graph(), settings); !sound) {
            return sound.error();
        }
        if (const Status room = m_seekers.has_room(); !room) {
            return room.error();
        }
        m_responders.make_room(m_seekers.count() + 1);
        return m_seekers.add([&](Seeker& seeker) {
            seeker = Seeker{};
            seeker.id = m_seekers.next_id();
            seeker.settings = settings;
            seeker.last_update = now();
            seeker.assignment.answers_alert =
                m_known.phases.alert && m_known.phases.alert->is_for_all;
            seeker.make_room(graph());
            assign(seeker);
        });
    }

    Status remove(SeekerId id) {
        return change(id, [&](Seeker& /*seeker*/) { m_seekers.remove(id); });
    }

    Status keep_to(SeekerId id, const Point& low, const Point& high) {
        if (!is_sound(low) || !is_sound(high)) {
            return Error{ErrorCode::bad_value,
                         "a zone's corners must be numbers from -1e+15 to 1e+15"};
        }
        const Zone zone{Box::around(low).joined(Box::around(high))};
        return change(id, [&](Seeker& seeker) { seeker.filter.keep_to(zone); });
    }

    Status release(SeekerId id) {
        return change(id, [](Seeker& seeker) { seeker.filter.keep_to(std::nullopt); });
    }

    Status report_blocked(SeekerId id) {
        return change(id, [&](Seeker& seeker) {
            if (seeker.activity.has_trip()) {
                seeker.filter.block(seeker.activity.trip().goal.node, now() + 30 * one_second);
            }
        });
    }

    Status mark(NodeId node, const NodeMark& mark) {
        catch_up();
        return m_known.marks.set(graph(), node, mark);
    }

    // Saving.

    bool is_behind() const { return m_noted != graph().revision(); }

    /// Drops what the level's changes have made void.
    void note_changes() {
        const auto is_void = [&](NodeId node) { return graph().was_reused(node, m_noted); };
        m_known.note_changes(m_noted);
        m_smart.note_changes(graph(), m_noted);
        for (Seeker& seeker : m_seekers) {
            seeker.sight.follow_level(graph());
            seeker.filter.unblock_reused(graph(), m_noted);
            std::erase_if(seeker.agenda.plan.stops, is_void);
            std::erase_if(seeker.agenda.past_goals, is_void);
            const bool is_adrift = seeker.is_on_level() && is_void(seeker.at().node);
            if (is_adrift ||
                (seeker.activity.has_trip() && is_void(seeker.activity.trip().goal.node))) {
                interrupt(seeker);
            }
            if (is_adrift) {
                seeker.sight.forget();
            }
        }
        m_noted = graph().revision();
    }

    Record record() const { return record_of(m_settings, m_smart.random(), m_known, m_seekers); }

    Party restored(const Record& record, const NodeMatch& match) const {
        Party party{record.settings, knowledge_from(record, match, m_known), record.random};
        party.m_seekers = seekers_from(record, graph());
        for (Seeker& seeker : party.m_seekers) {
            party.assign(seeker);
        }
        return party;
    }

    /// For want of a snapshot, each seeker finds its way to its goal anew.
    void resume(const Record& record) {
        catch_up();
        m_known.habits.rebuild(graph());
        for (const SeekerRecord& saved : record.seekers) {
            Seeker& seeker = m_seekers[saved.id];
            if (!saved.trip || !seeker.is_on_level()) {
                continue;
            }
            const auto& [place, mode, arrived, is_dogged, has_stopped_short] = *saved.trip;
            const std::optional<NodeId> goal = find_node(graph(), place);
            if (goal &&
                set_off(seeker, {*goal, heeds_reports() ? mode : SearchMode::hottest, is_dogged})) {
                seeker.agenda.candidates.assign(1, {.node = *goal});
                if (arrived) {
                    has_stopped_short ? seeker.activity.stop_short(*arrived)
                                      : seeker.activity.arrive(*arrived);
                }
            }
        }
    }

    void transfer_snapshot(auto& archive) {
        m_known.heat.transfer_snapshot(archive);
        m_known.belief.transfer_snapshot(archive);
        m_known.habits.transfer_snapshot(archive, graph());
        m_paths.transfer(archive, graph());
        archive.revision(m_revision);
        std::optional<Alert>& alert = m_known.phases.alert;
        if (alert) {
            archive(alert->place.node);
        }
        for (Seeker& seeker : m_seekers) {
            seeker.transfer_snapshot(archive);
            archive.require(seeker.mode() == mode_for(seeker) ||
                            (alert && seeker.mode() == SearchMode::investigate));
        }
        std::uint64_t noted = m_noted;
        archive.revision(noted);
        m_smart.transfer(archive, graph(), m_seekers, noted == graph().revision());
    }

private:
    /// The smart strategy needs room for a wide flat search only to find who is nearest to a noise.
    static constexpr std::uint32_t widest_flood = 65'536;

    /// How a seeker has moved since its last frame.
    struct Step {
        double seconds = 0.0;
        double distance_squared = 0.0;
        bool is_at_new_node = true;
    };

    Party(const SharedGraph& graph, const PartySettings& settings, Random random)
        : Party{settings,
                Knowledge{Heat{graph,
                               {settings.heat.seconds_to_max, settings.heat.trust_baked_sight,
                                mix(settings.heat.seed, settings.seed)}},
                          Belief{graph,
                                 {.target_speed = 1.0F,
                                  .seed = random.next(),
                                  .target_abilities = settings.target_abilities}},
                          first_routine(settings)},
                random} {}

    Party(const PartySettings& settings, Knowledge known, Random random)
        : m_settings{settings}, m_known{std::move(known)}, m_smart{settings, random},
          m_paths{graph(), heeds_reports() ? widest_flood : graph().config().max_nodes} {
        allow(settings.thinking_steps);
    }

    Time now() const { return m_known.now(); }
    bool heeds_reports() const { return m_settings.strategy == SearchStrategy::smart; }

    // The steps of `update`.

    /// Takes in what the seeker sees. Nothing if it is off the level, or sealed off from it.
    std::optional<Step> perceive(Seeker& seeker, const Pose<Point>& pose) {
        seeker.head.adopt(pose.facing);
        Step step{to_seconds(now() - std::exchange(seeker.last_update, now()))};
        const std::optional<NodeLocation> before = seeker.sight.location();
        const bool trusts_bake = m_settings.heat.trust_baked_sight;
        const auto place = m_snapper.snap(graph(), pose.position, before, !trusts_bake);
        if (!place || place->is_sealed) {
            return std::nullopt;
        }
        const NodeId eye = place->node;
        if (before) {
            step.distance_squared = length_squared(pose.position - before->point);
            step.is_at_new_node = before->node != eye;
        }
        const View view{pose.position, seeker.head.direction(), seeker.settings.cone_degrees,
                        seeker.range(graph())};
        m_known.look(eye, seeker.sight.look(graph(), view, eye, now(), trusts_bake));
        m_known.note_cover(seeker.sight);
        const Activity& activity = seeker.activity;
        if (step.is_at_new_node || (activity.has_trip() && activity.trip().goal.node == eye)) {
            m_known.look_closely(eye);
        }
        return step;
    }

    /// Ends whatever time, a teleport or a shut door has put an end to.
    void review_state(Seeker& seeker, const Step& step) {
        const double plausible = 4.0 * (graph().spacing() + step.seconds * seeker.settings.speed);
        const bool is_goal_covered =
            seeker.activity.has_trip() && !graph().is_walkable(seeker.activity.trip().goal.node);
        if (step.distance_squared > plausible * plausible || is_goal_covered) {
            interrupt(seeker);
        }
        seeker.filter.unblock_expired(now());
        Activity& activity = seeker.activity;
        // The classic seeker sits out its pause even at a goal that has been covered.
        if (heeds_reports() && activity.has_trip() && activity.state() != SeekerState::walking &&
            !graph().is_walkable(activity.trip().goal.node)) {
            activity.end_trip();
        }
        if (now() >= m_known.phases.gives_up_until) {
            activity.leave(SeekerState::giving_up);
        }
    }

    /// A chaser needs no strategy: its goal is the sighting. One who cannot get there investigates.
    void chase(Seeker& seeker) {
        if (seeker.mode() != SearchMode::chase) {
            return;
        }
        const NodeId target = m_known.phases.alert->place.node;
        const Activity& activity = seeker.activity;
        const bool is_chasing = activity.has_trip_for(SearchMode::chase);
        if (is_chasing && activity.trip().goal.node == target) {
            return;
        }
        seeker.agenda.candidates.assign(1, {target, 1.0F, Rejection::none});
        if (is_chasing && divert(seeker, target)) {
            return;
        }
        // Seekers who are far off find their ways over several frames.
        const std::optional<NodeId> goal =
            m_paths.prepare(graph(), seeker.path_filter(), seeker.at().node, target);
        if (goal && !set_off(seeker, {*goal, SearchMode::chase, true}) && *goal == target) {
            seeker.assignment.cannot_chase = target;
            assign(seeker);
        }
    }

    /// Gives a long route a new end, if its goal has moved only a little.
    bool divert(Seeker& seeker, NodeId goal) {
        constexpr std::size_t bend = 32;
        constexpr double little = 4.0;
        const std::span<const NodeId> ahead = seeker.activity.corridor().ahead();
        const Nodes& nodes = graph().nodes();
        if (seeker.filter.is_blocked(goal) || seeker.filter.zone() || ahead.size() <= 2 * bend ||
            glm::distance(nodes.local(ahead.back()), nodes.local(goal)) > little ||
            !graph().sees(ahead.back(), goal)) {
            return false;
        }
        const auto ending =
            m_paths.route(graph(), seeker.path_filter(), ahead[ahead.size() - bend], {goal});
        if (!ending.empty()) {
            seeker.activity.divert(bend, ending);
        }
        return !ending.empty();
    }

    /// Walks on or pauses on, and ends a trip that is over.
    void follow_path(Seeker& seeker, const Step& step) {
        Activity& activity = seeker.activity;
        const Trip& trip = activity.trip();
        if (activity.state() == SeekerState::walking &&
            !activity.walk(graph(), seeker.at(), seeker.settings.speed, step.seconds, now())) {
            const auto route = route_to(seeker, trip.goal);
            if (route.empty()) {
                activity.end_trip();
                rethink(seeker);
                return;
            }
            activity.reroute(graph(), route, seeker.at(), seeker.settings.abilities);
        }
        if (activity.state() == SeekerState::walking && step.is_at_new_node &&
            is_trip_spent(m_known, seeker)) {
            is_urgent(trip.goal.mode) ? seeker.agenda.wake(now()) : activity.stop_short(now());
        }
        if (activity.has_trip() && activity.state() != SeekerState::walking &&
            is_pause_over(m_known, seeker)) {
            if (activity.state() == SeekerState::pausing) {
                m_known.finish_visit(trip.goal.mode, trip.goal.node, seeker.range(graph()),
                                     trip.began);
                seeker.agenda.remember_goal(trip.goal.node);
            }
            activity.end_trip();
            seeker.agenda.wake(now());
        }
    }

    void choose_goal(Seeker& seeker) {
        if (m_settings.strategy == SearchStrategy::classic) {
            take_up(seeker, ClassicStrategy::decide(m_known, m_paths, seeker));
        } else {
            take_up(seeker, SmartStrategy::decide(m_known, seeker));
            m_smart.think(m_known, m_paths, m_seekers);
            take_up(seeker, SmartStrategy::decide(m_known, seeker));
        }
    }

    void write_order(const Seeker& seeker, Order<Point>& order) const {
        const Activity& activity = seeker.activity;
        order.action = Action::look;
        // Not its goal's mode, which falls back for a moment whenever its own has nothing to show.
        order.reason = reason_for(seeker.mode());
        if (activity.has_trip()) {
            order.goal = activity.trip().goal.node;
        }
        switch (activity.state()) {
        case SeekerState::walking:
            if (const Gate* const gate = activity.gate(graph())) {
                order.door = gate->door;
                order.link = gate->link;
            }
            order.action = order.door ? Action::open : Action::walk;
            order.walk_to = order.door ? order.walk_to : next_point(seeker);
            break;
        case SeekerState::pausing:
            order.action = is_at_locker(m_known, seeker) ? Action::inspect : Action::look;
            break;
        case SeekerState::stranded:
            order.action = Action::wait;
            order.reason = Reason::nowhere_to_go;
            break;
        case SeekerState::giving_up:
            order.reason = Reason::give_up;
            break;
        case SeekerState::stopped_short:
        case SeekerState::deciding:
            break;
        }
    }

    const Point& next_point(const Seeker& seeker) const {
        return graph().point(seeker.activity.corridor().ahead().front());
    }

    void turn_head(Seeker& seeker, double seconds) const {
        Heading& facing = seeker.head.facing;
        std::optional<Heading> way;
        if (seeker.activity.state() == SeekerState::walking) {
            way = heading_of(ground(next_point(seeker) - seeker.at().point), facing);
        }
        facing = turned_towards(facing, wanted_facing(m_known, seeker, way, seconds),
                                seconds * seeker.settings.turn_degrees_per_second);
    }

    // Trips.

    void take_up(Seeker& seeker, const std::optional<Decision>& decision) {
        if (!decision) {
            return;
        }
        Activity& activity = seeker.activity;
        const auto& [goal, is_immediate] = *decision;
        if (!goal) {
            if (is_immediate && !activity.has_trip()) {
                activity.strand();
                seeker.agenda.rests_until = now() + rethinking_time;
            }
        } else if (!activity.has_trip_for(goal->mode) || activity.trip().goal.node != goal->node) {
            if (!set_off(seeker, *goal)) {
                activity.end_trip();
                seeker.agenda.rests_until = is_immediate ? now() + rethinking_time : 0;
            } else if (!is_immediate && is_trip_spent(m_known, seeker)) {
                activity.end_trip();
                seeker.agenda.wake(now());
            }
        }
        review_phase();
    }

    std::span<const NodeId> route_to(const Seeker& seeker, const Goal& goal) {
        const PathFilter filter = seeker.path_filter();
        if (m_settings.strategy == SearchStrategy::classic) {
            return m_paths.exact_route(graph(), filter, seeker.at().node, goal.node);
        }
        // A plan counts on the shortest walks between its stops.
        return m_paths.route(graph(), filter, seeker.at().node, {goal.node},
                             goal.mode == SearchMode::chase ? Nearness{}
                                                            : Nearness{128.0, most_planned_nodes});
    }

    /// False if it may not or cannot go there.
    bool set_off(Seeker& seeker, const Goal& goal) {
        if (!seeker.filter.allows(graph(), goal.node)) {
            return false;
        }
        const auto route = route_to(seeker, goal);
        if (!route.empty()) {
            seeker.activity.set_off(graph(), goal, route, seeker.at(), seeker.settings.abilities,
                                    now());
        }
        return !route.empty();
    }

    /// Has a seeker think afresh while it carries on.
    void rethink(Seeker& seeker) {
        seeker.agenda.start_afresh();
        seeker.activity.leave(SeekerState::stranded);
        m_smart.scheduler().cancel(seeker.id);
    }

    /// Has a seeker drop what it is doing.
    void interrupt(Seeker& seeker) {
        seeker.activity.end_trip();
        seeker.agenda.plan.stops.clear();
        rethink(seeker);
    }

    /// Calls `apply(seeker)`, and has the seeker start afresh.
    template <std::invocable<Seeker&> Change>
    Status change(SeekerId id, Change apply) {
        catch_up();
        Status known = m_seekers.knows(id);
        if (known) {
            Seeker& seeker = m_seekers[id];
            seeker.passage.reset();
            apply(seeker);
            interrupt(seeker);
        }
        return known;
    }

    // Phases.

    float target_speed() const {
        float fastest = least_measure;
        for (const Seeker& seeker : m_seekers) {
            fastest = (std::max)(fastest, seeker.settings.speed);
        }
        return m_settings.target_speed.value_or(fastest);
    }

    Status raise_alert(SearchMode mode, const Result<NodeLocation>& place, std::uint32_t count) {
        if (!place) {
            return place.error();
        }
        m_responders.choose(graph(), m_paths.flat_search(), m_seekers, place->node, count);
        m_known.phases.raise(mode, *place, now(), count >= most_seekers);
        m_known.coverage.combed.clear();
        for (Seeker& seeker : m_seekers) {
            if (seeker.assignment.answers_alert) {
                seeker.activity.leave(SeekerState::giving_up);
                seeker.agenda.settled_for = SearchMode::chase;
            }
            assign(seeker);
        }
        return {};
    }

    /// Moves on to the next phase if this one has run its course.
    void review_phase() {
        std::optional<Alert>& alert = m_known.phases.alert;
        if (!alert) {
            if (m_known.phases.routine == SearchMode::sweep && is_exhausted(SearchMode::sweep)) {
                give_up();
            }
            return;
        }
        constexpr float least_certainty = 1e-5F;
        const Time patience = to_time(m_settings.give_up_seconds);
        const Time searched = now() - alert->reported_at;
        const bool is_cold =
            m_known.belief.certainty() < least_certainty || searched > patience - patience / 3;
        if (alert->mode == SearchMode::chase) {
            if (now() > alert->chase_until) {
                alert->mode = SearchMode::investigate;
                enter_phase();
            }
        } else if (searched > patience || (is_cold && is_exhausted(SearchMode::comb))) {
            give_up();
        } else if (alert->mode == SearchMode::investigate && is_cold) {
            alert->mode = SearchMode::comb;
            enter_phase();
        }
    }

    /// Whether everyone in a mode, or a more urgent one, has found nothing left of it.
    bool is_exhausted(SearchMode mode) const {
        bool is_anyone_on_it = false;
        for (const Seeker& seeker : m_seekers) {
            if (seeker.mode() <= mode && seeker.is_on_level()) {
                is_anyone_on_it = true;
                if (seeker.agenda.settled_for <= mode) {
                    return false;
                }
            }
        }
        return is_anyone_on_it;
    }

    void give_up() {
        m_known.phases.end_search();
        m_known.phases.gives_up_until = now() + Phases::giving_up_time;
        for (Seeker& seeker : m_seekers) {
            seeker.mode() == SearchMode::patrol ? seeker.activity.leave(SeekerState::giving_up)
                                                : seeker.activity.give_up();
        }
        enter_phase();
    }

    void enter_phase() {
        if (!m_known.phases.alert || !is_urgent(m_known.phases.alert->mode)) {
            m_known.belief.clear();
        }
        for (Seeker& seeker : m_seekers) {
            seeker.assignment.cannot_chase.reset();
            assign(seeker);
        }
    }

    SearchMode mode_for(const Seeker& seeker) const {
        const std::optional<Alert>& alert = m_known.phases.alert;
        if (!alert || !seeker.assignment.answers_alert) {
            return m_known.phases.routine;
        }
        const bool is_cut_off =
            alert->mode == SearchMode::chase && seeker.assignment.cannot_chase == alert->place.node;
        return is_cut_off ? SearchMode::investigate : alert->mode;
    }

    /// Gives a seeker the mode that the phase calls for.
    void assign(Seeker& seeker) {
        const SearchMode mode = mode_for(seeker);
        if (std::exchange(seeker.assignment.mode, mode) != mode) {
            is_urgent(mode) && seeker.activity.has_urgent_trip() ? rethink(seeker)
                                                                 : interrupt(seeker);
        }
    }

    // Upkeep.

    /// Sets the work that this frame may do.
    void allow(std::uint64_t steps) {
        m_smart.scheduler().allow(steps);
        m_paths.allow(graph(), steps);
    }

    void catch_up() {
        if (m_revision == graph().revision()) {
            return;
        }
        note_changes();
        m_known.catch_up();
        for (Seeker& seeker : m_seekers) {
            seeker.activity.doubt_route();
            seeker.assignment.cannot_chase.reset();
            seeker.agenda.wake(now());
        }
        m_revision = graph().revision();
    }

    PartySettings m_settings;
    Knowledge m_known;
    Seekers m_seekers = no_seekers();
    SmartStrategy m_smart;
    PathService m_paths;
    Responders m_responders;
    Snapper m_snapper;
    std::uint64_t m_revision = 0;
    std::uint64_t m_noted = graph().revision();
};

} // namespace skulk::detail
