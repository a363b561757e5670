#pragma once

#include <skulk/world/concepts.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace skulk {

template <WorldPosition Position>
struct BakeSettings {
    /// Open floor. Nodes spread from here, on a lattice through it, as far as a character can walk.
    Position start = Position{0};
    /// World units between nodes; about a character's width. Above 0.
    float spacing = 0.0F;
    /// World units that the longest-sighted character sees. Above 0.
    float sight_range = 0.0F;
    /// Needed in 3D.
    Axis up = Axis::none;
    /// Lets a 3D world do without `walk`: all its floor is at the height of `start`.
    bool flat_floor = false;
    /// Open floor that cannot be walked to from `start`.
    std::vector<Position> more_starts = {};
    /// A bake or refresh that would pass either limit is refused. At most 100,000,000 nodes.
    std::uint32_t max_nodes = 2'000'000;
    std::uint64_t max_sight_bytes = std::uint64_t{1} << 30U;
    /// Guesses most of sight from about a tenth of the rays, for levels made at run time. About
    /// one pair of nodes in 250 may be wrong, but looks, hides and spots are confirmed by real
    /// rays.
    bool estimate_sight = false;
};

struct WaypointLink {
    /// Places in the list of waypoints.
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    /// What walking it counts as, in world units. Above 0. Left out, it is the link's length.
    std::optional<float> cost = std::nullopt;
    bool one_way = false;
};

/// A game's own navigation graph. Waypoint `i` becomes `NodeId{i}`; keep neighbours close together
/// in the list, and sight will take less memory and time.
template <WorldPosition Position>
struct Waypoints {
    std::vector<Position> positions = {};
    /// They are trusted, so one may be a ladder or a jump. A link is shut while `collides` says
    /// that something stands on either end, so a door needs a waypoint in its doorway.
    std::vector<WaypointLink> links = {};
    /// World units between neighbouring waypoints, roughly. Above 0.
    float spacing = 0.0F;
    /// As in `BakeSettings`.
    float sight_range = 0.0F;
    Axis up = Axis::none;
    std::uint64_t max_sight_bytes = BakeSettings<Position>{}.max_sight_bytes;
};

} // namespace skulk
