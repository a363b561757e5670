#pragma once

#include <skulk/agents/detail/search/search_mode.hpp>
#include <skulk/agents/order.hpp>
#include <skulk/core/clock.hpp>
#include <skulk/level/detail/graph/locate.hpp>

#include <algorithm>
#include <optional>

namespace skulk::detail {

/// A sighting or a noise, and how far the search for it has got.
struct Alert {
    /// From `chase` to `comb`.
    SearchMode mode = SearchMode::chase;
    NodeLocation place;
    Time reported_at = 0;
    Time chase_until = 0;
    /// Seekers who join answer it too.
    bool is_for_all = false;
};

/// How far a party's search has got. Its routine is one sweep a round and then a patrol. An alert
/// breaks in on either with a chase, an investigation and a sweep of its own, and ends in a patrol.
struct Phases {
    static constexpr Time giving_up_time = 3 * one_second / 2;

    /// What a seeker does who answers no alert.
    SearchMode routine = SearchMode::sweep;
    std::optional<Alert> alert = std::nullopt;
    Time gives_up_until = 0;

    Reason phase(Time now) const {
        if (alert) {
            return reason_for(alert->mode);
        }
        return now < gives_up_until ? Reason::give_up : reason_for(routine);
    }

    bool is_searching() const { return alert || routine == SearchMode::sweep; }

    void raise(SearchMode mode, const NodeLocation& place, Time now, bool is_for_all) {
        // A chase outlasts the gap between reports, however often the game makes them.
        const Time gap =
            alert && now - alert->reported_at <= one_second ? now - alert->reported_at : 0;
        alert =
            Alert{mode, place, now, now + (std::max)(gap + gap / 2, one_second / 4), is_for_all};
        gives_up_until = 0;
    }

    void end_search() {
        alert.reset();
        routine = routine == SearchMode::sweep ? SearchMode::patrol : routine;
    }
};

} // namespace skulk::detail
