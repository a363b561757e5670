#pragma once

#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/search/activity.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace skulk::detail {

/// How soon a seeker on a fresh trail, or one with nowhere to go, thinks again.
inline constexpr Time rethinking_time = 3 * one_second / 4;

/// What a strategy has made up its mind to.
struct Decision {
    /// Nothing if it found none.
    std::optional<Goal> goal;
    /// It was made from where the seeker is, and not in advance from the goal before.
    bool is_immediate = true;
};

/// What a strategy keeps for one seeker.
struct Agenda {
    /// How a plan that has not been begun was made.
    struct Readiness {
        SearchMode mode = SearchMode::patrol;
        bool is_immediate = false;
        bool is_aimless = false;

        void transfer(auto& archive) {
            archive(mode, is_immediate, is_aimless);
            archive.require(mode <= SearchMode::patrol);
        }
    };

    /// Unless it is `ready`, this is what is left of the plan before.
    Plan plan;
    std::optional<Readiness> ready;
    /// The mode that it last had to settle for; as urgent as can be until it has tried.
    SearchMode settled_for = SearchMode::chase;
    /// It does not think again before then.
    Time rests_until = 0;
    /// Newest first.
    std::vector<NodeId> past_goals;
    /// What the choice of the present goal weighed.
    std::vector<Candidate> candidates;

    void make_room() {
        plan.make_room();
        candidates.reserve(most_candidates);
        past_goals.reserve(most_stops + 1);
    }

    /// Lets it think again now, in its turn.
    void wake(Time now) { rests_until = (std::min)(rests_until, now); }

    /// Puts it at the front of the line.
    void start_afresh() {
        ready.reset();
        rests_until = 0;
        settled_for = SearchMode::chase;
    }

    void remember_goal(NodeId goal) {
        past_goals.insert(past_goals.begin(), goal);
        past_goals.resize((std::min)(past_goals.size(), most_stops));
    }

    void transfer(auto& archive) {
        archive(plan, ready, settled_for, past_goals, candidates);
        archive.times(rests_until);
    }
};

} // namespace skulk::detail
