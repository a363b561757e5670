#pragma once

#include "play/hiders.hpp"
#include "play/seeking_events.hpp"

#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace skulk::bench::games {

enum class Opponent : std::uint8_t { classic, nearest, smart, fixed_route, old_spots, habits };

inline constexpr std::array opponent_names{"a classic seeker",   "nearest unseen",
                                           "the default seeker", "a fixed route",
                                           "old spots first",    "a seeker that learns habits"};
inline constexpr std::size_t hiding_rounds = 40;

inline std::unique_ptr<Seekers> make_seeker(const Field& field, Opponent opponent,
                                            std::uint64_t seed) {
    if (opponent == Opponent::nearest || opponent == Opponent::old_spots) {
        return std::make_unique<NearestUnseen>(field, opponent == Opponent::old_spots ? 8 : 0);
    }
    return std::make_unique<Party>(
        field, opponent == Opponent::classic ? classic_party(seed) : PartySettings{.seed = seed});
}

/// How long each hider lasts in each round, when one search can serve them all. The seeker starts
/// somewhere new every round, except on a fixed route, which is one search by the default seeker.
inline std::vector<std::vector<float>> play_series(const Field& field, Opponent opponent,
                                                   std::uint64_t seed,
                                                   std::span<Hiding* const> hiders) {
    const bool is_fixed = opponent == Opponent::fixed_route;
    const std::unique_ptr<Seekers> seeker = make_seeker(field, opponent, seed);
    Random random{seed};
    NodeId start = field.any_node(random);
    std::vector<float> seconds = is_fixed ? search(field, *seeker, start) : std::vector<float>{};
    std::vector<std::vector<float>> survivals(hiders.size());
    for (std::size_t round = 0; round < hiding_rounds; ++round) {
        start = is_fixed ? start : field.any_node(random);
        std::vector<NodeId> spots;
        for (Hiding* hider : hiders) {
            spots.push_back(hider->choose(start));
        }
        if (!is_fixed) {
            seconds = search(field, *seeker, start, spots);
        }
        for (std::size_t hider = 0; hider < hiders.size(); ++hider) {
            survivals[hider].push_back(seconds[index_of(spots[hider])]);
            hiders[hider]->record(spots[hider], start, survivals[hider].back());
        }
        if (opponent >= Opponent::old_spots) {
            seeker->report_found(spots.front());
        }
    }
    return survivals;
}

/// The same for any seeker: one that adapts plays each hider apart.
inline std::vector<std::vector<float>> survivals_of(const Field& field, Opponent opponent,
                                                    std::uint64_t seed,
                                                    std::span<Hiding* const> hiders) {
    if (opponent < Opponent::old_spots) {
        return play_series(field, opponent, seed, hiders);
    }
    std::vector<std::vector<float>> survivals;
    survivals.reserve(hiders.size());
    for (std::size_t hider = 0; hider < hiders.size(); ++hider) {
        survivals.push_back(play_series(field, opponent, seed, hiders.subspan(hider, 1)).front());
    }
    return survivals;
}

/// Each round counts as a game of its own for the interval.
template <Opponent Seeker>
Pairs hide_from(const Field& field, std::uint64_t seed) {
    Learner smart{field, {.seed = seed}};
    Learner classic{field, {.strategy = HideStrategy::classic, .seed = seed}};
    FarAndUnseen rule_of_thumb{field};
    const auto survivals = survivals_of(field, Seeker, detail::mix(seed, index_of(Seeker)),
                                        std::array<Hiding*, 3>{&smart, &classic, &rule_of_thumb});
    const std::string detail = fmt::format("  against {}", opponent_names[index_of(Seeker)]);
    const std::array<Row, 4> rows{
        Row{"Hider's survival over 40 rounds", "classic learner", at_least(2.3)},
        Row{"Hider's survival over 40 rounds", "far, little seen, no repeats", at_least(1.25)},
        Row{detail, "classic learner"}, Row{detail, "far, little seen, no repeats"}};
    Pairs pairs;
    for (std::size_t round = 0; round < hiding_rounds; ++round) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            pairs.push_back({rows.at(row), survivals[0][round], survivals[1 + row % 2][round],
                             index_of(Seeker)});
        }
    }
    return pairs;
}

inline Pairs hide_by_skill(const Field& field, std::uint64_t seed) {
    std::vector<std::unique_ptr<Hiding>> learners;
    std::vector<Hiding*> hiders;
    for (const float skill : skills) {
        learners.push_back(
            std::make_unique<Learner>(field, HideSettings{.seed = seed, .skill = skill}));
        hiders.push_back(learners.back().get());
    }
    const auto survivals = survivals_of(field, Opponent::smart, seed, hiders);
    Pairs pairs;
    for (std::size_t round = 0; round < hiding_rounds; ++round) {
        for (std::size_t step = 1; step < skills.size(); ++step) {
            pairs.push_back({{fmt::format("Hider's survival at skill {}", skills.at(step)),
                              fmt::format("skill {}", skills.at(step - 1)), at_least(1.0)},
                             survivals[step][round],
                             survivals[step - 1][round]});
        }
    }
    return pairs;
}

} // namespace skulk::bench::games
