#pragma once

#include <skulk/level/passages.hpp>
#include <skulk/maps/heat_settings.hpp>

#include <cstdint>
#include <optional>

namespace skulk {

/// Never given out twice by one party.
enum class SeekerId : std::uint32_t {};

enum class SearchStrategy : std::uint8_t {
    /// Plans where to stand by what it will see, follows sightings and noises, and learns habits.
    smart,
    /// Walks link by link to the hottest node, looks around, and takes the next.
    classic,
};

struct PartySettings {
    SearchStrategy strategy = SearchStrategy::smart;
    std::uint64_t seed = 0;
    /// From 0, which mostly wanders, to 1.
    float skill = 1.0F;
    /// The target's top speed in world units a second. Left out, it is the fastest seeker's.
    std::optional<float> target_speed = std::nullopt;
    /// Seconds from the last sighting or noise until the party gives up. Above 0.
    float give_up_seconds = 90.0F;
    /// False lets each seeker plan as if the others were going nowhere.
    bool share_goals = true;
    /// The whole party's thinking in a frame of 1/60 s, in steps of some tens of nanoseconds. A
    /// longer frame gets more in proportion. Less makes seekers slower to decide. From 1,000.
    std::uint32_t thinking_steps = 10'000;
    /// The party mixes its own seed into the heat map's.
    HeatSettings heat = {};
    /// The party believes that the target passes the shut doors and links that these allow.
    Abilities target_abilities = 0;
};

struct SeekerSettings {
    /// World units a second. Above 0.
    float speed = 0.0F;
    /// How long it stands and looks at each goal, unless it is on a fresh trail.
    float pause_seconds = 1.5F;
    /// The whole width of its view, from 1 to 360.
    float cone_degrees = 360.0F;
    /// Above 0.
    float turn_degrees_per_second = 360.0F;
    /// World units, up to the level's sight range, which it is when left out.
    std::optional<float> range = std::nullopt;
    /// The shut doors that it opens, and the game's links that it takes.
    Abilities abilities = 0;
};

/// What a designer says about a node.
struct NodeMark {
    /// How likely a hiding place it is, next to an unmarked node. From 0, never worth a visit, to
    /// 1,000,000.
    float weight = 1.0F;
    /// Darkness: it is seen only from nodes within this many world units.
    std::optional<float> seen_within = std::nullopt;
    /// A locker: looking never clears it, only a visit and an `inspect` order.
    bool needs_inspection = false;
};

} // namespace skulk
