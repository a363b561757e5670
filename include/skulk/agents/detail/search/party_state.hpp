#pragma once

#include <skulk/agents/detail/search/alert.hpp>
#include <skulk/agents/detail/search/coverage.hpp>
#include <skulk/agents/detail/search/party_api.hpp>
#include <skulk/agents/detail/search/router.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/agents/detail/search/smart_strategy.hpp>
#include <skulk/maps/detail/belief/belief.hpp>
#include <skulk/maps/detail/heat/heat.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// What a party keeps, beside its heat and belief.
struct PartyState {
    static constexpr std::size_t most_seekers = 4096;

    explicit PartyState(const PartySettings& given)
        : settings{brought_into_range(given)}, random{given.seed} {
        allow(settings.thinking_steps);
    }

    PartySettings settings;
    Random random;
    /// In rising order of id.
    std::vector<Seeker> seekers;
    std::uint32_t next_id = 0;
    Phases phases;
    Coverage coverage;
    PlanScheduler thinker;
    std::uint64_t revision = 0;

    Router router;
    std::vector<Patch> scratch;

    bool is_classic() const { return settings.strategy == SearchStrategy::classic; }

    HeatSettings heat_settings() const {
        HeatSettings heat = settings.heat;
        heat.seed = mix(heat.seed, settings.seed);
        return heat;
    }

    /// Sets the work that this frame may do.
    void allow(std::uint64_t steps) {
        thinker.allow(steps);
        router.allow(steps);
    }

    /// Has a seeker think afresh while it carries on.
    void rethink(Seeker& seeker) {
        seeker.plan.is_ready = false;
        seeker.rests_until = 0;
        seeker.has_nowhere_to_go = false;
        seeker.settled_for = SearchMode::chase;
        thinker.cancel(seeker.id);
    }

    /// Has a seeker drop what it is doing.
    void interrupt(Seeker& seeker) {
        seeker.end_trip();
        seeker.plan.stops.clear();
        rethink(seeker);
    }

    /// Gives a seeker the duty that the phase calls for.
    void assign(Seeker& seeker) {
        SearchMode duty =
            (seeker.is_alerted ? phases.alarm_duty : std::nullopt).value_or(phases.routine());
        if (duty == SearchMode::chase && seeker.cannot_chase == phases.alarm.node) {
            duty = SearchMode::investigate;
        }
        if (std::exchange(seeker.duty, duty) != duty) {
            const bool runs_on = is_urgent(duty) && seeker.trip && is_urgent(seeker.trip->duty);
            runs_on ? rethink(seeker) : interrupt(seeker);
        }
    }

    void transfer(auto& archive, const Heat& heat) {
        archive(settings, random, seekers, next_id, phases, router);
        archive.revision(revision);
        archive.require_valid(settings);
        const auto is_out_of_order = [](const Seeker& first, const Seeker& second) {
            return first.id >= second.id;
        };
        archive.require(seekers.size() <= most_seekers &&
                        std::adjacent_find(seekers.begin(), seekers.end(), is_out_of_order) ==
                            seekers.end() &&
                        (seekers.empty() || index_of(seekers.back().id) < next_id));
        archive.require(std::all_of(seekers.begin(), seekers.end(), [&](const Seeker& seeker) {
            return seeker.last_update >= 0 && seeker.last_update <= heat.now();
        }));
        coverage.transfer(archive, heat.graph(), heat.round_start());
        thinker.transfer(archive, heat.graph(), seekers, revision == heat.graph().revision());
    }
};

/// A party and its maps, brought up to date with the level, for the length of one call.
struct Search {
    Search(PartyState& its_party, Heat& its_heat, Belief& its_belief)
        : party{its_party}, heat{its_heat}, belief{its_belief}, graph{its_heat.graph()} {
        if (party.revision == graph.revision()) {
            return;
        }
        party.revision = graph.revision();
        heat.catch_up();
        belief.catch_up();
        party.coverage.grow(graph, heat.round_start());
        party.thinker.set_back();
        for (Seeker& seeker : party.seekers) {
            seeker.walker.doubt_route();
            seeker.cannot_chase.reset();
            seeker.wake(now());
        }
    }

    PartyState& party;
    Heat& heat;
    Belief& belief;
    const Graph& graph;

    Time now() const { return heat.now(); }

    Situation situation() const {
        return {{graph, heat, belief, party.coverage, party.phases.alarm},
                party.settings,
                party.seekers,
                party.router,
                party.random,
                party.phases.is_sweep_over};
    }
};

} // namespace skulk::detail
