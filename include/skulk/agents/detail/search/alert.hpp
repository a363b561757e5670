#pragma once

#include <skulk/agents/detail/search/search_mode.hpp>
#include <skulk/agents/order.hpp>
#include <skulk/core/clock.hpp>
#include <skulk/level/detail/graph/locate.hpp>

#include <algorithm>
#include <optional>

namespace skulk::detail {

/// How far a party's search has got. A round is one sweep and then a patrol, and an alarm breaks in
/// on either with a chase, an investigation and a sweep of its own. Every search ends in a patrol.
struct Phases {
    static constexpr Time giving_up_time = 3 * one_second / 2;

    /// From `chase` to `comb`; nothing when all is calm.
    std::optional<SearchMode> alarm_duty;
    NodeLocation alarm;
    Time alarm_time = 0;
    Time chase_until = 0;
    /// Seekers who join take part in the alarm.
    bool is_alarm_for_all = false;
    bool is_sweep_over = false;
    Time gives_up_until = 0;

    SearchMode routine() const { return is_sweep_over ? SearchMode::patrol : SearchMode::sweep; }

    Reason phase(Time now) const {
        return !alarm_duty && now < gives_up_until ? Reason::give_up
                                                   : reason_for(alarm_duty.value_or(routine()));
    }

    void raise(SearchMode duty, const NodeLocation& where, Time now) {
        // A chase outlasts the gap between reports, however often the game makes them.
        const Time gap = alarm_duty && now - alarm_time <= one_second ? now - alarm_time : 0;
        chase_until = now + (std::max)(gap + gap / 2, one_second / 4);
        alarm_duty = duty;
        alarm = where;
        alarm_time = now;
        gives_up_until = 0;
    }

    void transfer(auto& archive) {
        archive(alarm_duty, alarm, is_alarm_for_all, is_sweep_over);
        archive.times(alarm_time, chase_until, gives_up_until);
        archive.require(alarm_duty <= SearchMode::comb);
    }
};

} // namespace skulk::detail
