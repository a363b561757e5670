#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

namespace skulk {

inline constexpr std::uint32_t unlimited_ammunition = ~std::uint32_t{0};
inline constexpr std::nullopt_t unknown_ammunition = std::nullopt;

/// All of a group's weapons of one type.
struct Weapon {
    std::uint32_t count = 1;
    /// From 0 to 1.
    float hit_chance = 1.0F;
    /// What one hit does. Give it for the same span of time for every type, such as a turn.
    float least_damage = 1.0F;
    float most_damage = 1.0F;
    /// World units. Above 0.
    float reach = 0.0F;
    /// Shots left for all of them together.
    std::optional<std::uint32_t> ammunition = unlimited_ammunition;
};

/// What to believe of weapons whose ammunition is unknown.
struct AmmunitionGuess {
    /// They count as loaded until they have been seen to fire this many times.
    std::uint32_t volleys = 12;
    /// The share of their strength that they count for after that. From 0 to 1.
    float chance_of_more = 0.5F;
};

/// The probable average damage of one volley, from as many weapons as have a shot left.
inline float strength_of(const Weapon& weapon, const AmmunitionGuess& guess = {},
                         std::uint32_t volleys_seen = 0) {
    const double firing = (std::min)(weapon.count, weapon.ammunition.value_or(weapon.count));
    const double loaded =
        weapon.ammunition || volleys_seen < guess.volleys ? 1.0 : guess.chance_of_more;
    const double damage = (double{weapon.least_damage} + weapon.most_damage) / 2.0;
    return static_cast<float>(firing * loaded * weapon.hit_chance * damage);
}

inline float strength_of(std::span<const Weapon> weapons, const AmmunitionGuess& guess = {}) {
    float sum = 0.0F;
    for (const Weapon& weapon : weapons) {
        sum += strength_of(weapon, guess);
    }
    return sum;
}

} // namespace skulk
