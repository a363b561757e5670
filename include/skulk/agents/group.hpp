#pragma once

#include <skulk/agents/morale.hpp>
#include <skulk/agents/weapon.hpp>
#include <skulk/core/ids.hpp>
#include <skulk/level/passages.hpp>
#include <skulk/world/concepts.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace skulk {

/// Names a group to the one side that was told of it. An id that was removed is never given again.
enum class GroupId : std::uint64_t {};

enum class Allegiance : std::uint8_t {
    ally,    ///< The side's own groups and its allies': they add to support.
    enemy,   ///< Adds to threat.
    neutral, ///< Adds to neither, and is neither attacked nor fled from.
};

/// What a side knows of one fighter, or of several that move as one.
template <WorldPosition Position>
struct Group {
    Position position = Position{0};
    Allegiance allegiance = Allegiance::ally;
    /// World units a second, or a turn. 0 for a turret.
    float speed = 0.0F;
    /// Up to 16 types, each of strength up to 1,000,000. They are copied.
    std::span<const Weapon> weapons = {};
    /// The damage that would destroy it. Give it for all enemies or for none: those that deal the
    /// most for their health are then attacked first. Above 0.
    std::optional<float> health = std::nullopt;
    /// The shut doors that it opens, and the game's links that it takes.
    Abilities abilities = 0;
};

enum class Manoeuvre : std::uint8_t {
    idle,     ///< It is unarmed, or knows of no enemy.
    hold,     ///< No enemy is worth attacking, and this is a good place to wait.
    regroup,  ///< No enemy is worth attacking: walk to where friends are stronger.
    wait,     ///< It has a target, and lets the friends who share that fight catch up.
    advance,  ///< Walk to where the target can be hit.
    attack,   ///< The target is in sight and in reach.
    flee,     ///< Run to an exit or to safe ground.
    shelter,  ///< It is on safe ground, with no exit to go to.
    cornered, ///< It cannot get away. It is given a target if one is in reach, and the best ground.
    fled,     ///< It has reached an exit and counts for nothing. Remove it when you like.
};

constexpr const char* name(Manoeuvre manoeuvre) {
    switch (manoeuvre) {
    case Manoeuvre::idle:
        return "idle";
    case Manoeuvre::hold:
        return "hold";
    case Manoeuvre::regroup:
        return "regroup";
    case Manoeuvre::wait:
        return "wait";
    case Manoeuvre::advance:
        return "advance";
    case Manoeuvre::attack:
        return "attack";
    case Manoeuvre::flee:
        return "flee";
    case Manoeuvre::shelter:
        return "shelter";
    case Manoeuvre::cornered:
        return "cornered";
    case Manoeuvre::fled:
        return "fled";
    }
    return "unknown";
}

template <WorldPosition Position>
struct GroupOrder {
    Manoeuvre action = Manoeuvre::idle;
    /// The next point, which a straight walk gets to; the group's own position if it is to stay.
    Position walk_to = Position{0};
    /// From the group's node to its goal, both included; empty if it is to stay. It lasts until the
    /// side's next order.
    std::span<const NodeId> path = {};
    std::optional<GroupId> target = std::nullopt;
    Morale morale = Morale::steady;
    Odds odds = {};
    /// The furthest point of the path that a straight walk gets to, over no worse ground. A group
    /// that moves in real time steers at it in place of `walk_to`.
    Position corner = Position{0};
    /// How many steps of `path` come before its first shut door or game's link.
    std::uint32_t free_steps = 0;
    /// The next step is through this door. The group stays before it until the game opens it.
    std::optional<DoorId> door = std::nullopt;
    /// The next step is along this link of the game's, whose far end is `walk_to`.
    std::optional<LinkId> link = std::nullopt;
};

} // namespace skulk
