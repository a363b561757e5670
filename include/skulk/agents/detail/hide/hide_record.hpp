#pragma once

#include <skulk/agents/detail/hide/hide_api.hpp>
#include <skulk/core/archive.hpp>
#include <skulk/core/random.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// All rounds that were hidden at one kind of node.
struct HideTally {
    double seconds = 0.0;
    std::uint64_t rounds = 0;
    /// By the learner itself.
    bool has_tried = false;

    void transfer(Archive& archive) { archive(seconds, rounds, has_tried); }
};

struct LearnerRecord {
    static constexpr std::uint32_t kind = save_tag("HIDE");
    static constexpr std::uint8_t version = 1;
    static constexpr bool has_node_values = false;
    static constexpr std::size_t most_rounds = 256;
    static constexpr std::size_t most_answers = 48;

    struct Round {
        Point position{0.0};
        Point seeker_start{0.0};
        /// All but its nodes.
        HideSpot spot;

        void transfer(Archive& archive) {
            archive(position, spot.kind, seeker_start, spot.seconds, spot.found, spot.hider);
            archive.require_valid(spot);
        }
    };

    /// A spot that it chose, and how late it expected that to be seen: 1 is an average time.
    struct Answer {
        Point position{0.0};
        Point seeker_start{0.0};
        float lateness = 0.0F;

        void transfer(Archive& archive) {
            archive(position, seeker_start, lateness);
            archive.require(lateness >= 0.0F);
        }
    };

    HideSettings settings;
    Random random;
    /// Open, then closed.
    std::array<HideTally, 2> tallies;
    /// Both are oldest first.
    std::vector<Round> rounds;
    std::vector<Answer> answers;

    void transfer(Archive& archive) {
        archive(settings.strategy, settings.seed, settings.skill, random, tallies, rounds, answers);
        archive.require_valid(settings);
        archive.require(rounds.size() <= most_rounds && answers.size() <= most_answers);
    }
};

} // namespace skulk::detail
