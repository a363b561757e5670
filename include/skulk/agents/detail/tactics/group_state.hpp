#pragma once

#include <skulk/agents/detail/tactics/tactics_api.hpp>
#include <skulk/maps/detail/influence/footprint.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skulk::detail {

inline constexpr std::uint32_t most_groups = 10'000;
inline constexpr std::uint32_t most_weapon_types = 16;

/// A group as its side has it.
struct GroupState {
    Point position{0.0};
    NodeId node{};
    /// The revision at which it was given `node`.
    std::uint64_t placed_at = 0;
    /// It is in a sealed room or was loaded off the floor, and `node` is only the nearest.
    bool is_off_level = false;
    Allegiance allegiance = Allegiance::neutral;
    float speed = 0.0F;
    std::vector<Weapon> weapons;
    std::optional<float> health;
    Abilities abilities = 0;
    std::array<std::uint32_t, most_weapon_types> volleys_seen{};
    Morale morale = Morale::steady;
    std::optional<GroupId> target;
    /// How far it had to go to its target at its last order: 0 if it was attacking.
    Cost march = 0;

    // These follow from the above.
    Amount strength = 0;
    /// That of its strongest weapon type, which is what it closes to.
    float reach = 0.0F;
    std::vector<SourceId> sources;

    bool fights_as(Allegiance role) const {
        return allegiance == role && morale != Morale::fled && !is_off_level;
    }
};

inline Status inspect(Group<Point> group) {
    if (group.weapons.size() > most_weapon_types) {
        return Error{ErrorCode::over_limit, "the group has " +
                                                std::to_string(group.weapons.size()) +
                                                " weapon types; give at most 16"};
    }
    Ranges ranges;
    ranges.one_of("allegiance", group.allegiance, Allegiance::neutral);
    ranges.not_negative("speed", group.speed);
    if (group.health) {
        ranges.positive("health", *group.health);
    }
    for (Weapon weapon : group.weapons) {
        limit(ranges, weapon);
        float strength = strength_of(weapon);
        ranges.within("the strength of a weapon type", strength, 0.0F, greatest_strength);
    }
    return ranges.status();
}

} // namespace skulk::detail
