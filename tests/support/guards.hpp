#pragma once

#include "support/drawn_level.hpp"

#include <skulk/agents/search_party.hpp>
#include <skulk/core/random.hpp>

#include <glm/geometric.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::test {

/// A party and the game that moves its seekers, each straight towards `walk_to`.
template <GameWorld World>
struct Guards {
    using Position = typename World::Position;

    struct Guard {
        SeekerId id{};
        Position position{0};
        float speed = 0.0F;
        Order<Position> order{};
    };

    explicit Guards(const Level<World>& baked, const PartySettings& settings = {})
        : level{baked}, party{baked, settings} {}

    Guard& operator[](std::size_t index) { return all.at(index); }

    SeekerId add(Position position, const SeekerSettings& settings = {.speed = 4.0F}) {
        all.push_back({must(party.add(settings)), position, settings.speed});
        return all.back().id;
    }

    /// One frame in which nobody moves.
    void think() {
        party.advance(frame);
        seconds += frame;
        for (Guard& guard : all) {
            guard.order = party.update(guard.id, {guard.position, guard.order.facing});
        }
    }

    void step() {
        think();
        for (Guard& guard : all) {
            using Real = typename Position::value_type;
            const Position way = guard.order.walk_to - guard.position;
            const auto stride = static_cast<Real>(guard.speed * frame);
            guard.position = glm::length(way) <= stride
                                 ? guard.order.walk_to
                                 : guard.position + way * (stride / glm::length(way));
        }
    }

    /// Steps until `is_done()`, and says whether that came about in time.
    template <std::predicate Done>
    bool run_until(Done is_done, float most_seconds) {
        for (const float end = seconds + most_seconds; seconds < end;) {
            step();
            if (is_done()) {
                return true;
            }
        }
        return false;
    }

    void run(float duration) {
        run_until([] { return false; }, duration);
    }

    bool is_seen(NodeId node) const { return party.heat().at(node) == 0.0F; }

    bool run_until_seen(NodeId node, float most_seconds) {
        return run_until([&] { return is_seen(node); }, most_seconds);
    }

    Level<World> level;
    SearchParty<World> party;
    std::vector<Guard> all;
    float frame = 1.0F / 20.0F;
    float seconds = 0.0F;
};

/// Shuts a door on a cell of floor, or takes it away again.
inline Status swing_door(Level<GridWorld>& level, int x, int y) {
    level.world().set_tile(x, y, level.world().tile(x, y) == Tile::door ? Tile::floor : Tile::door);
    return level.refresh(GridWorld::centre(x, y) - 0.5F, GridWorld::centre(x, y) + 0.5F);
}

/// A grid of square rooms, five cells wide, with a gap at a random place in every inner wall.
inline Level<GridWorld> room_level(int rooms_across, std::uint64_t seed = 1) {
    const int side = 6 * rooms_across - 1;
    const auto is_gap = [&](int wall, int along, std::uint64_t axis) {
        const auto which = static_cast<std::uint32_t>(wall * 100 + along / 6);
        return static_cast<int>(detail::mix(seed * 2 + axis, which) % 5) == along % 6;
    };
    const auto tile_at = [&](int x, int y) {
        const bool is_wall = (x % 6 == 5 && !is_gap(x, y, 0)) || (y % 6 == 5 && !is_gap(y, x, 1));
        return is_wall ? Tile::wall : Tile::floor;
    };
    return must(bake(must(GridWorld::from_tiles(side, side, tile_at)),
                     {.start = GridWorld::centre(0, 0), .spacing = 1.0F, .sight_range = 12.0F}));
}

} // namespace skulk::test
