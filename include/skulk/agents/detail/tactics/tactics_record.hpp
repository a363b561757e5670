#pragma once

#include <skulk/agents/detail/tactics/group_state.hpp>
#include <skulk/agents/detail/tactics/tactics_api.hpp>
#include <skulk/core/archive.hpp>
#include <skulk/maps/detail/influence/influence_record.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

inline void transfer(Archive& archive, Weapon& weapon) {
    archive(weapon.count, weapon.hit_chance, weapon.least_damage, weapon.most_damage, weapon.reach,
            weapon.ammunition);
}

struct GroupRecord {
    static constexpr std::uint8_t version = 2;

    GroupId id{};
    Point position{0.0};
    /// That of the node that it belongs to.
    Point node_position{0.0};
    Allegiance allegiance = Allegiance::neutral;
    float speed = 0.0F;
    std::vector<Weapon> weapons;
    std::optional<float> health;
    std::array<std::uint32_t, most_weapon_types> volleys_seen{};
    Morale morale = Morale::steady;
    std::optional<GroupId> target;
    /// World units that it had left to go to its target.
    double march = 0.0;
    Abilities abilities = 0;

    Group<Point> as_told() const {
        return {position, allegiance, speed, weapons, health, abilities};
    }

    void transfer(Archive& archive) {
        archive(id, position, node_position, allegiance, speed, weapons, health, volleys_seen,
                morale, target, march);
        if (archive.version() >= 2) {
            archive(abilities);
        }
        archive.require(inspect(as_told()) && morale <= Morale::fled);
    }
};

struct TacticsRecord {
    static constexpr std::uint32_t kind = save_tag("TACT");
    static constexpr std::uint8_t version = 1;
    static constexpr bool has_node_values = false;

    TacticsSettings settings;
    std::vector<GroupRecord> groups;
    GroupId next_id{};
    std::vector<Point> exits;
    bool exits_at_border = false;

    void transfer(Archive& archive) {
        MoraleSettings& morale = settings.morale;
        archive(settings.attack_ratio, settings.caution, settings.lookahead_seconds);
        archive(morale.panic_ratio, morale.margin, morale.rally_ratio, morale.overwhelming_ratio);
        archive(settings.ammunition_guess.volleys, settings.ammunition_guess.chance_of_more,
                settings.maps);
        archive.require_valid(settings);
        archive.by_id(groups, next_id, most_groups);
        archive(exits, exits_at_border);
    }
};

} // namespace skulk::detail
