#pragma once

#include <skulk/world/concepts.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace skulk {

enum class WorldFault : std::uint8_t {
    one_way_sight,   ///< Sight is declared symmetric, yet `from` sees `to` and is not seen back.
    batch_disagrees, ///< `lines_of_sight` and `line_of_sight` differ about `from` and `to`.
    hits_floor,      ///< The ray from `from` to `to`, over open floor, is clear only when lifted.
    hits_character,  ///< The queries run into whoever stands at `from`.
    cut_off,         ///< A character can squeeze from `from` to `to`, which has no node.
    crouched_sight,  ///< `sees_crouched` is plainly wrong about `from` and `to`.
};

template <WorldPosition Position>
struct WorldFinding {
    WorldFault fault = WorldFault::one_way_sight;
    Position from = Position{0};
    Position to = Position{0};
    /// Names the positions, the cause and the way out.
    std::string message = {};
};

template <WorldPosition Position>
struct WorldReport {
    /// At most four of each fault.
    std::vector<WorldFinding<Position>> findings = {};
    /// How many the world was asked.
    std::uint64_t queries = 0;
    /// False if the queries ran out before every wall was followed in search of narrow gaps.
    bool followed_every_wall = true;
};

} // namespace skulk
