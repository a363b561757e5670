#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/level/passages.hpp>
#include <skulk/world/concepts.hpp>

#include <cstdint>
#include <optional>

namespace skulk {

enum class Action : std::uint8_t {
    walk,
    look,    ///< Stand and look around.
    wait,    ///< There is nothing to do; the reason says why.
    inspect, ///< Open the locker, or whatever was marked, at the goal.
    open,    ///< Open the order's door. The seeker stands before it until the level is told so.
};

/// Why a seeker does what it does. The first five are the phases of a search, in order.
enum class Reason : std::uint8_t {
    chase,       ///< The target is in sight, or was a moment ago.
    investigate, ///< It goes where the target is likely to be.
    sweep,       ///< It checks whatever has not been checked.
    give_up,     ///< The search has just ended without a find.
    patrol,      ///< It keeps the whole level fresh.
    hottest,     ///< The classic strategy's only reason.
    nowhere_to_go,
    off_level,
    unknown_seeker,
};

constexpr const char* name(Action action) {
    switch (action) {
    case Action::walk:
        return "walk";
    case Action::look:
        return "look";
    case Action::wait:
        return "wait";
    case Action::inspect:
        return "inspect";
    case Action::open:
        return "open";
    }
    return "unknown";
}

constexpr const char* name(Reason reason) {
    switch (reason) {
    case Reason::chase:
        return "chase";
    case Reason::investigate:
        return "investigate";
    case Reason::sweep:
        return "sweep";
    case Reason::give_up:
        return "give up";
    case Reason::patrol:
        return "patrol";
    case Reason::hottest:
        return "hottest node";
    case Reason::nowhere_to_go:
        return "nowhere to go";
    case Reason::off_level:
        return "off the level";
    case Reason::unknown_seeker:
        return "unknown seeker";
    }
    return "unknown";
}

/// What one seeker should do this frame.
template <WorldPosition Position>
struct Order {
    Action action = Action::wait;
    /// The next point; a straight walk gets there. It is advice: a game may steer to `goal` by its
    /// own navmesh. Unless the action is `walk`, it is where the seeker stands.
    Position walk_to = Position{0};
    /// A direction along the ground, of length 1. It turns no faster than the seeker can.
    Position facing = Position{0};
    /// Nothing while the seeker waits, gives up or takes a few frames to make up its mind.
    std::optional<NodeId> goal = std::nullopt;
    Reason reason = Reason::nowhere_to_go;
    /// The door to open, when that is the action.
    std::optional<DoorId> door = std::nullopt;
    /// The game's link that this `walk` is along. `walk_to` is then its far end.
    std::optional<LinkId> link = std::nullopt;

    bool operator==(const Order&) const = default;
};

/// Where the game has a character, this frame.
template <WorldPosition Position>
struct Pose {
    /// Where the feet are.
    Position position = Position{0};
    /// A direction of any length. Left out, it is the last order's.
    Position facing = Position{0};
};

} // namespace skulk
