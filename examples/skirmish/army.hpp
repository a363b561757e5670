#pragma once

#include <skulk/agents/weapon.hpp>

#include <array>
#include <cstdint>
#include <string_view>

namespace skirmish {

/// A kind of squad. Lengths are in spacings, so that it fights alike in any unit.
struct Kind {
    std::string_view name;
    std::uint32_t members = 0;
    int health_each = 0;
    /// For each turn.
    float speed = 0.0F;
    /// What each member carries.
    std::array<skulk::Weapon, 2> weapons;
};

inline constexpr skulk::Weapon rifle{
    .hit_chance = 0.4F, .least_damage = 2, .most_damage = 4, .reach = 8, .ammunition = 12};
inline constexpr skulk::Weapon machine_gun{
    .hit_chance = 0.5F, .least_damage = 6, .most_damage = 10, .reach = 12, .ammunition = 16};
inline constexpr skulk::Weapon pistol{
    .hit_chance = 0.3F, .least_damage = 1, .most_damage = 3, .reach = 4, .ammunition = 6};
inline constexpr skulk::Weapon sabre{
    .hit_chance = 0.7F, .least_damage = 3, .most_damage = 5, .reach = 1.5F};
inline constexpr skulk::Weapon knife{
    .hit_chance = 0.4F, .least_damage = 1, .most_damage = 2, .reach = 1.5F};

inline constexpr Kind riflemen{"rifles", 10, 10, 2.0F, {rifle, knife}};
inline constexpr Kind cavalry{"horse", 8, 14, 3.5F, {sabre, pistol}};
inline constexpr Kind gunners{"guns", 4, 10, 1.5F, {machine_gun, knife}};

/// What every side starts with.
inline constexpr std::array army{&riflemen, &riflemen, &riflemen, &riflemen,
                                 &cavalry,  &cavalry,  &gunners,  &gunners};

/// No weapon reaches further, in spacings.
inline constexpr float sight_range = 13.0F;

} // namespace skirmish
