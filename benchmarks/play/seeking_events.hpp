#pragma once

#include "play/chase.hpp"
#include "play/party.hpp"
#include "play/rival_seekers.hpp"
#include "play/scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

namespace skulk::bench::games {

/// An event plays some games on one level from one seed.
using Pairs = std::vector<Pair>;

/// The mean time to find a still hider, over all the nodes that are not in view from the start.
inline double mean_search(const Field& field, Seekers&& seekers, NodeId start) {
    const std::vector<float> seconds = search(field, seekers, start);
    double total = 0.0;
    double count = 0.0;
    field.graph().walkable().for_each([&](NodeId node) {
        if (!field.level.sees(start, node)) {
            total += seconds[index_of(node)];
            count += 1.0;
        }
    });
    return count > 0.0 ? total / count : frame_seconds;
}

inline PartySettings classic_party(std::uint64_t seed) {
    return {.strategy = SearchStrategy::classic, .seed = seed};
}

inline NodeId start_for(const Field& field, std::uint64_t seed) {
    Random random{seed};
    return field.any_node(random);
}

inline Pair against_classic(const Field& field, std::uint64_t seed, const Kit& kit, Row row) {
    const NodeId start = start_for(field, seed);
    return {std::move(row), mean_search(field, Party{field, {.seed = seed}, kit}, start),
            mean_search(field, Party{field, classic_party(seed), kit}, start)};
}

inline Pairs find_still_hider(const Field& field, std::uint64_t seed) {
    const Pair pair =
        against_classic(field, seed, {}, {"Time to find a still hider", "classic", at_most(0.6)});
    return {pair,
            {{"The same, level by level", "classic", at_most(0.8).on_every_level()},
             pair.ours,
             pair.theirs}};
}

inline Pairs find_with_cone(const Field& field, std::uint64_t seed) {
    return {against_classic(field, seed, {.cone_degrees = 120.0F},
                            {"Time to find, with a 120-degree cone", "classic", at_most(0.6)})};
}

inline Pairs find_without_pauses(const Field& field, std::uint64_t seed) {
    const NodeId start = start_for(field, seed);
    return {{{"Time to find, with no pauses", "nearest unseen node", at_most(0.75)},
             mean_search(field, Party{field, {.seed = seed}, {.pause_seconds = 0.0F}}, start),
             mean_search(field, NearestUnseen{field}, start)}};
}

/// Both patrol for three times as long as classic takes to see everything, and 5 minutes at least.
inline Pairs patrol_for_long(const Field& field, std::uint64_t seed) {
    const NodeId start = start_for(field, seed);
    Party classic{field, classic_party(seed)};
    const std::vector<float> lap = search(field, classic, start);
    const float seconds = std::max(300.0F, 3.0F * *std::max_element(lap.begin(), lap.end()));
    Party party{field, {.seed = seed}};
    const Staleness ours = patrol(field, party, start, seconds);
    const Staleness theirs = patrol(field, classic, start, seconds);
    return {{{"Long patrol: mean staleness", "classic", at_most(0.72)}, ours.mean, theirs.mean},
            {{"Long patrol: longest gap", "classic", at_most(1.05)},
             ours.longest_gap,
             theirs.longest_gap}};
}

inline Pairs catch_runners(const Field& field, std::uint64_t seed) {
    Random random{seed};
    Party party{field, {.seed = seed}};
    Party classic{field, classic_party(seed)};
    OccupancyMap occupancy{field};
    Pairs pairs;
    for (const Chase& chase : draw_chases(field, 1, random)) {
        const float ours = chase.seconds_for(party);
        pairs.push_back({{"Time to catch a runner", "classic", at_most(0.5)},
                         ours,
                         chase.seconds_for(classic)});
        pairs.push_back({{"Time to catch a runner", "an occupancy map", at_most(0.9)},
                         ours,
                         chase.seconds_for(occupancy)});
        pairs.push_back({{"Runners caught within 60 s", "all runners", at_least(0.8)},
                         ours < Chase::longest_seconds ? 1.0 : 0.0,
                         1.0});
    }
    return pairs;
}

inline Pairs chase_as_team(const Field& field, std::uint64_t seed) {
    Random random{seed};
    PartySettings apart{.seed = seed};
    apart.share_goals = false;
    Party team{field, {.seed = seed}, {.seekers = 4}};
    Party crowd{field, apart, {.seekers = 4}};
    Pairs pairs;
    for (const Chase& chase : draw_chases(field, 4, random)) {
        pairs.push_back({{"Four seekers, chasing", "not sharing out goals", at_most(0.87)},
                         chase.seconds_for(team),
                         chase.seconds_for(crowd)});
    }
    return pairs;
}

/// A party that has been told where ten rounds ended. The rounds themselves are not played.
inline Party after_ten_rounds(const Field& field, std::uint64_t seed,
                              std::span<const NodeId> haunts, Random& random) {
    Party party{field, {.seed = seed}};
    for (int round = 0; round < 10; ++round) {
        party.begin_round(NodeId{}, nullptr);
        party.report_found(haunts.empty() ? field.any_node(random) : any_of(haunts, random));
    }
    return party;
}

inline Pairs learn_habits(const Field& field, std::uint64_t seed) {
    Random random{seed};
    const NodeId start = field.any_node(random);
    std::array<NodeId, 3> haunts{};
    for (NodeId& haunt : haunts) {
        haunt = start;
        for (int tries = 0; tries < 100 && field.level.sees(start, haunt); ++tries) {
            haunt = field.any_node(random);
        }
    }
    const auto total_for_haunts = [&](Party party) {
        const std::vector<float> seconds = search(field, party, start, haunts);
        return std::accumulate(haunts.begin(), haunts.end(), 0.0, [&](double sum, NodeId node) {
            return sum + seconds[index_of(node)];
        });
    };
    return {{{"Finding a hider with three favourite spots", "no memory", at_most(0.55)},
             total_for_haunts(after_ten_rounds(field, seed, haunts, random)),
             total_for_haunts(Party{field, {.seed = seed}})},
            {{"Finding a hider with no habit", "no memory", at_most(1.05)},
             mean_search(field, after_ten_rounds(field, seed, {}, random), start),
             mean_search(field, Party{field, {.seed = seed}}, start)}};
}

inline constexpr std::array skills{0.0F, 0.35F, 0.7F, 1.0F};

inline Pairs seek_by_skill(const Field& field, std::uint64_t seed) {
    std::vector<double> seconds;
    Pairs pairs;
    for (std::size_t step = 0; step < skills.size(); ++step) {
        PartySettings settings{.seed = seed};
        settings.skill = skills.at(step);
        seconds.push_back(mean_search(field, Party{field, settings}, start_for(field, seed)));
        if (step > 0) {
            pairs.push_back({{fmt::format("Time to find at skill {}", skills.at(step)),
                              fmt::format("skill {}", skills.at(step - 1)), at_most(1.0)},
                             seconds[step],
                             seconds[step - 1]});
        }
    }
    return pairs;
}

} // namespace skulk::bench::games
