#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/core/random.hpp>
#include <skulk/maps/detail/belief/belief_api.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

namespace skulk::detail {

struct BeliefRecord {
    static constexpr std::uint32_t kind = save_tag("BELF");
    static constexpr std::uint8_t version = 2;
    static constexpr bool has_node_values = true;
    static constexpr std::uint64_t greatest_total = std::uint64_t{1} << 56U;

    /// Some of a node's weight that is moving with a heading of its own.
    struct Roamer {
        Point place{0.0};
        float heading_x = 0.0F;
        float heading_y = 0.0F;
        std::uint64_t weight = 0;

        void transfer(Archive& archive) {
            archive(place, heading_x, heading_y, weight);
            archive.require(std::abs(heading_x) < 2.0F && std::abs(heading_y) < 2.0F);
        }
    };

    BeliefSettings settings;
    Random random;
    /// For each node. A chance is a weight over the sum of them all.
    std::vector<std::uint64_t> weights;
    /// The furthest that the target can have got, and the weight that moves on from each place.
    std::vector<Point> front;
    std::uint64_t front_weight = 0;
    /// The nodes that the front has passed.
    NodeSet passed;
    std::vector<Roamer> roamers;
    /// The sum of the weights when certainty was 1.
    std::uint64_t total_when_lost = 0;
    /// No look has counted since the report.
    bool is_just_lost = false;
    Time now = 0;
    Time reported_at = 0;
    /// Of the spreading, in world units a second.
    double speed = 1.0;

    void transfer(Archive& archive) {
        archive(settings.target_speed, settings.seed, random, weights, front, front_weight, passed,
                roamers, total_when_lost, is_just_lost, now, reported_at, speed);
        if (archive.version() >= 2) {
            archive(settings.target_abilities);
        }
        archive.require_valid(settings);
        archive.require(0 <= reported_at && reported_at <= now && now <= end_of_time &&
                        speed >= 1e-20);
        std::uint64_t room = greatest_total;
        for (const std::uint64_t weight : weights) {
            room -= archive.require(weight <= room) ? weight : 0;
        }
    }
};

} // namespace skulk::detail
