#pragma once

// What every release reads of a party, and the way from the party's parts to that and back.

#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/party_api.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/core/archive.hpp>
#include <skulk/level/detail/save/node_match.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

struct SeekerRecord {
    static constexpr std::uint8_t version = 2;

    struct BlockedGoal {
        Point place{0.0};
        Time until = 0;

        void transfer(Archive& archive) {
            archive(place);
            archive.times(until);
        }
    };

    struct TripRecord {
        Point goal{0.0};
        SearchMode mode = SearchMode::patrol;
        /// When its pause began.
        std::optional<Time> arrived;
        bool is_dogged = false;
        bool has_stopped_short = false;

        void transfer(Archive& archive) {
            archive(goal, mode, arrived, is_dogged, has_stopped_short);
            archive.require(mode <= SearchMode::hottest && arrived.value_or(0) >= 0 &&
                            arrived.value_or(0) <= end_of_time);
        }
    };

    SeekerId id{};
    SeekerSettings settings;
    std::optional<Zone> zone;
    std::vector<BlockedGoal> blocked;
    bool answers_alert = false;
    bool is_giving_up = false;
    /// Nothing until it has been on the level.
    std::optional<Point> feet;
    Heading facing{1.0, 0.0};
    std::optional<TripRecord> trip;
    Time last_update = 0;

    void transfer(Archive& archive) {
        archive(id, settings.speed, settings.pause_seconds, settings.cone_degrees,
                settings.turn_degrees_per_second, settings.range);
        archive(zone, blocked, answers_alert, is_giving_up, feet, facing, trip, last_update);
        if (archive.version() >= 2) {
            archive(settings.abilities);
        }
        archive.require_valid(settings);
        archive.require(blocked.size() <= GoalFilter::most_blocked && is_unit(facing));
    }
};

struct AlertRecord {
    SearchMode mode = SearchMode::chase;
    Point place{0.0};
    Time reported_at = 0;
    Time chase_until = 0;
    bool is_for_all = false;

    void transfer(Archive& archive) {
        archive(mode, place);
        archive.times(reported_at, chase_until);
        archive(is_for_all);
        archive.require(mode <= SearchMode::comb);
    }
};

struct PartyRecord {
    static constexpr std::uint32_t kind = save_tag("PRTY");
    static constexpr std::uint8_t version = 1;
    static constexpr bool has_node_values = true;

    HeatRecord heat;
    BeliefRecord belief;
    PartySettings settings;
    Random random;
    std::vector<SeekerRecord> seekers;
    SeekerId next_id{};
    std::optional<AlertRecord> alert;
    bool is_sweep_over = false;
    Time gives_up_until = 0;
    std::vector<PlacedMark> marks;
    HabitsRecord habits;
    Coverage coverage;

    void transfer(Archive& archive) {
        archive(heat, belief, settings.strategy, settings.seed, settings.skill,
                settings.target_speed, settings.give_up_seconds, settings.share_goals,
                settings.thinking_steps, settings.heat, random);
        settings.target_abilities = belief.settings.target_abilities;
        archive.require_valid(settings);
        archive.by_id(seekers, next_id, most_seekers);
        archive(alert, is_sweep_over);
        archive.times(gives_up_until);
        archive(marks, habits, coverage.swept, coverage.combed, coverage.obscured,
                coverage.last_close_look);
        archive.require(all_between(coverage.last_close_look, Time{0}, end_of_time) &&
                        (!alert || settings.strategy == SearchStrategy::smart));
        for (const SeekerRecord& seeker : seekers) {
            archive.require(seeker.last_update >= 0 && seeker.last_update <= heat.now);
        }
    }
};

inline SeekerRecord record_of(const Graph& graph, const Seeker& seeker) {
    const Activity& activity = seeker.activity;
    SeekerRecord record{.id = seeker.id,
                        .settings = seeker.settings,
                        .zone = seeker.filter.zone(),
                        .blocked = {},
                        .answers_alert = seeker.assignment.answers_alert,
                        .is_giving_up = activity.state() == SeekerState::giving_up,
                        .feet =
                            seeker.is_on_level() ? std::optional{seeker.at().point} : std::nullopt,
                        .facing = seeker.head.facing,
                        .trip = std::nullopt,
                        .last_update = seeker.last_update};
    for (const GoalFilter::Blocked& entry : seeker.filter.blocked()) {
        record.blocked.push_back({graph.point(entry.goal), entry.until});
    }
    if (activity.has_trip()) {
        const auto& [goal, began, arrived] = activity.trip();
        const bool is_walking = activity.state() == SeekerState::walking;
        record.trip = SeekerRecord::TripRecord{
            graph.point(goal.node), goal.mode, is_walking ? std::nullopt : std::optional{arrived},
            goal.is_dogged, activity.state() == SeekerState::stopped_short};
    }
    return record;
}

inline PartyRecord record_of(const PartySettings& settings, const Random& random,
                             const Knowledge& known, const Seekers& seekers) {
    const Phases& phases = known.phases;
    PartyRecord record{.heat = known.heat.record(),
                       .belief = known.belief.record(),
                       .settings = settings,
                       .random = random,
                       .seekers = {},
                       .next_id = seekers.next_id(),
                       .alert = std::nullopt,
                       .is_sweep_over = phases.routine == SearchMode::patrol,
                       .gives_up_until = phases.gives_up_until,
                       .marks = known.marks.record(known.graph()),
                       .habits = known.habits.record(),
                       .coverage = known.coverage};
    for (const Seeker& seeker : seekers) {
        record.seekers.push_back(record_of(known.graph(), seeker));
    }
    if (const std::optional<Alert>& alert = phases.alert) {
        record.alert = AlertRecord{alert->mode, alert->place.point, alert->reported_at,
                                   alert->chase_until, alert->is_for_all};
    }
    return record;
}

/// `like` is any knowledge of the level in hand.
inline Knowledge knowledge_from(const PartyRecord& record, const NodeMatch& match,
                                const Knowledge& like) {
    const Graph& graph = like.graph();
    Knowledge known{like.heat.restored(record.heat, match),
                    like.belief.restored(record.belief, match), first_routine(record.settings)};
    if (record.is_sweep_over) {
        known.phases.end_search();
    }
    if (const std::optional<AlertRecord>& alert = record.alert) {
        known.phases.alert = Alert{alert->mode,
                                   {alert->place, stand_in_for(graph, alert->place)},
                                   alert->reported_at,
                                   alert->chase_until,
                                   alert->is_for_all};
    }
    known.phases.gives_up_until = record.gives_up_until;
    known.marks = Marks{graph, record.marks, match};
    known.habits = Habits{record.habits};
    known.coverage.grow(graph, record.heat.round_start);
    match.copy(record.coverage.swept, known.coverage.swept);
    match.copy(record.coverage.combed, known.coverage.combed);
    match.copy(record.coverage.obscured, known.coverage.obscured);
    match.copy(record.coverage.last_close_look, known.coverage.last_close_look);
    return known;
}

/// They have no trips yet.
inline Seekers seekers_from(const PartyRecord& record, const Graph& graph) {
    Seekers seekers = no_seekers();
    for (const SeekerRecord& saved : record.seekers) {
        seekers.skip_to(saved.id);
        seekers.add([&](Seeker& seeker) {
            seeker.id = saved.id;
            seeker.settings = saved.settings;
            seeker.make_room(graph);
            seeker.filter.keep_to(saved.zone);
            for (const auto& [place, until] : saved.blocked) {
                if (const std::optional<NodeId> goal = find_node(graph, place)) {
                    seeker.filter.block(*goal, until);
                }
            }
            seeker.last_update = saved.last_update;
            if (const auto node = saved.feet ? find_node(graph, *saved.feet) : std::nullopt) {
                seeker.sight.place({*saved.feet, *node});
            }
            seeker.assignment.answers_alert = saved.answers_alert;
            if (saved.is_giving_up) {
                seeker.activity.give_up();
            }
            seeker.head.facing = saved.facing;
        });
    }
    seekers.skip_to(record.next_id);
    return seekers;
}

} // namespace skulk::detail
