#pragma once

// A seeker's finite state machine.
//
//     stranded <-> deciding -> walking -> pausing or stopped_short -> deciding
//                     ^
//                 giving_up <- any state, when a search ends without a find

#include <skulk/agents/detail/search/search_mode.hpp>
#include <skulk/core/clock.hpp>
#include <skulk/level/detail/path/path_corridor.hpp>

#include <cstdint>
#include <span>

namespace skulk::detail {

enum class SeekerState : std::uint8_t {
    walking,
    pausing,       ///< At its goal.
    stopped_short, ///< Pausing on the way, as nothing is left to see further on.
    deciding,      ///< It waits for a goal.
    stranded,      ///< The same, and its strategy last had none.
    giving_up,
};

/// What a strategy supplies.
struct Goal {
    NodeId node{};
    /// What it is for. It may be less urgent than the seeker's own mode, if that had nothing.
    SearchMode mode = SearchMode::patrol;
    /// The seeker goes on to it even when there is nothing left to see there.
    bool is_dogged = false;
};

/// A walk to a goal and the pause at its end.
struct Trip {
    Goal goal;
    Time began = 0;
    /// When the walk ended.
    Time arrived = 0;
};

class Activity {
public:
    void make_room(const Graph& graph) { m_corridor.make_room(graph); }

    SeekerState state() const { return m_state; }
    bool has_trip() const { return m_state <= SeekerState::stopped_short; }
    /// These two are for a seeker that has a trip.
    const Trip& trip() const { return m_trip; }
    const PathCorridor& corridor() const { return m_corridor; }

    /// The shut door or the game's link that it is to pass now, or null.
    const Gate* gate(const Graph& graph) const {
        return m_state == SeekerState::walking ? m_corridor.gate(graph) : nullptr;
    }

    bool has_trip_for(SearchMode mode) const { return has_trip() && m_trip.goal.mode == mode; }
    bool has_urgent_trip() const { return has_trip() && is_urgent(m_trip.goal.mode); }

    void set_off(const Graph& graph, const Goal& goal, std::span<const NodeId> route,
                 const NodeLocation& at, Abilities abilities, Time now) {
        m_corridor.set_off(graph, route, at, abilities, goal.mode != SearchMode::hottest);
        m_trip = {goal, now};
        m_headway_time = now;
        m_state = SeekerState::walking;
    }

    /// Takes another way to the same goal.
    void reroute(const Graph& graph, std::span<const NodeId> route, const NodeLocation& at,
                 Abilities abilities) {
        m_corridor.set_off(graph, route, at, abilities, m_trip.goal.mode != SearchMode::hottest);
    }

    /// Follows a goal that has moved, from a node of the route on.
    void divert(std::size_t dropped, std::span<const NodeId> ending) {
        m_corridor.replace_end(dropped, ending);
        m_trip.goal.node = ending.back();
    }

    /// The level has changed.
    void doubt_route() { m_corridor.doubt_route(); }

    /// Keeps up with a body that has had `seconds` to walk. False if it has lost the route.
    bool walk(const Graph& graph, const NodeLocation& at, double speed, double seconds, Time now) {
        if (const double trifle = speed / 100.0;
            length_squared(at.point - m_headway) > trifle * trifle) {
            m_headway = at.point;
            m_headway_time = now;
        }
        const bool has_stalled = now - m_headway_time >= one_second / 8;
        const PathCorridor::Progress progress =
            m_corridor.follow(graph, at, seconds * speed, has_stalled);
        if (progress == PathCorridor::Progress::arrived) {
            arrive(now);
        }
        return progress != PathCorridor::Progress::lost;
    }

    void arrive(Time now) {
        m_trip.arrived = now;
        m_state = SeekerState::pausing;
    }

    void stop_short(Time now) {
        m_trip.arrived = now;
        m_state = SeekerState::stopped_short;
    }

    void end_trip() { m_state = has_trip() ? SeekerState::deciding : m_state; }
    void strand() { m_state = SeekerState::stranded; }
    void give_up() { m_state = SeekerState::giving_up; }

    /// Goes back to deciding, if it is in one state.
    void leave(SeekerState state) { m_state = m_state == state ? SeekerState::deciding : m_state; }

    void transfer(auto& archive) {
        archive(m_state, m_trip.goal.node, m_trip.goal.mode, m_trip.goal.is_dogged, m_corridor,
                m_headway);
        archive.times(m_trip.began, m_trip.arrived, m_headway_time);
        archive.require(m_state <= SeekerState::giving_up &&
                        m_trip.goal.mode <= SearchMode::hottest &&
                        !(has_trip() && m_corridor.ahead().empty()));
    }

private:
    SeekerState m_state = SeekerState::deciding;
    Trip m_trip;
    PathCorridor m_corridor;
    /// Where the body last made headway, and when.
    Point m_headway{0.0};
    Time m_headway_time = 0;
};

} // namespace skulk::detail
