#pragma once

#include "support/drawn_level.hpp"
#include "support/storey_world.hpp"

#include <skulk/core/random.hpp>
#include <skulk/skulk.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace skulk::test {

/// With asserts off, a game may also get settings and node ids wrong.
#ifdef NDEBUG
inline constexpr bool breaks_preconditions = true;
#else
inline constexpr bool breaks_preconditions = false;
#endif

/// A careless game: a seeded source of arguments, a few of them absurd, and a record of the answers
/// that it got. A copy goes on to make the same calls.
template <GameWorld World>
class Play {
public:
    using Position = typename World::Position;

    Play(const Level<World>& baked, std::uint64_t seed) : level{baked}, m_random{seed} {
        for (Position& at : feet) {
            at = place();
        }
    }

    std::uint32_t below(std::uint32_t count) { return m_random.below(count); }
    bool one_in(std::uint32_t count) { return below(count) == 0; }

    float up_to(float most) { return static_cast<float>(m_random.fraction()) * most; }

    /// Usually from 0 to `usual_most`.
    float number(float usual_most) { return one_in(16) ? absurd() : up_to(usual_most); }

    std::optional<float> maybe(float usual_most) {
        return one_in(2) ? std::optional{number(usual_most)} : std::nullopt;
    }

    std::uint32_t count(std::uint32_t usual_most) {
        return one_in(16) ? ~below(2) : below(usual_most + 1);
    }

    template <class Enum>
    Enum up_to(Enum last) {
        return static_cast<Enum>(one_in(32) ? below(256) : below(index_of(last) + 1U));
    }

    NodeId node() {
        return NodeId{breaks_preconditions && one_in(8) ? level.node_count() + count(64)
                                                        : below(level.node_count())};
    }

    Position place() { return level.position(NodeId{below(level.node_count())}); }

    Position direction() {
        Position way{0};
        way.x = number(2.0F) - 1.0F;
        way.y = number(2.0F) - 1.0F;
        return way;
    }

    Position position() {
        const Position at = place();
        return one_in(2) ? at : at + direction();
    }

    Looker<Position> looker() { return {position(), direction(), number(400.0F), maybe(8.0F)}; }

    /// One that was given out, which may have been removed since, or an invented one.
    template <class Id>
    Id id() {
        const bool is_invented = m_ids.empty() || one_in(10);
        return static_cast<Id>(is_invented ? m_random.next() >> below(64)
                                           : m_ids[m_random.next() % m_ids.size()]);
    }

    template <class Id>
    Status keep(const Result<Id>& added) {
        if (added) {
            m_ids.push_back(index_of(*added));
            note(*added);
        }
        return added.status();
    }

    /// Draws settings until a constructor may be given them.
    template <std::invocable Draw>
    auto settings(Draw draw) {
        auto drawn = draw();
        while (!breaks_preconditions && !validate(drawn)) {
            drawn = draw();
        }
        return drawn;
    }

    void note(double answer) {
        expect(detail::is_finite(answer), "every answer is finite");
        answers.push_back(answer);
    }

    void note(Position at) {
        for (int axis = 0; axis < Position::length(); ++axis) {
            note(at[axis]);
        }
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void note(Enum answer) {
        note(static_cast<double>(index_of(answer)));
    }

    template <class Value>
    void note(const std::optional<Value>& answer) {
        answer ? note(*answer) : note(-1.0);
    }

    void note_share(float share) {
        expect(share >= 0.0F && share <= 1.0F, "a share is from 0 to 1");
        note(share);
    }

    void expect(bool holds, const char* promise) {
        if (!holds && broken_promise.empty()) {
            broken_promise = promise;
        }
    }

    Level<World> level;
    /// Where its characters are.
    std::array<Position, 6> feet{};
    /// The middle of each door that it has declared.
    std::vector<Position> doors;
    std::vector<double> answers;
    std::string broken_promise;

private:
    float absurd() {
        using Limits = std::numeric_limits<float>;
        constexpr std::array values{0.0F,
                                    -0.0F,
                                    -1.0F,
                                    1e-6F,
                                    1e-30F,
                                    Limits::denorm_min(),
                                    1e4F,
                                    1e6F,
                                    1e9F,
                                    -1e9F,
                                    1e14F,
                                    Limits::max(),
                                    Limits::lowest(),
                                    Limits::infinity(),
                                    -Limits::infinity(),
                                    Limits::quiet_NaN()};
        return values.at(below(values.size()));
    }

    detail::Random m_random;
    std::vector<std::uint64_t> m_ids;
};

/// Its right-hand rooms get their nodes only when a door opens.
inline Drawing cottage() {
    return {"S...#....#..", //
            "....#.#..+..", //
            ".#.......#..", //
            "....=....###", //
            "##.##....+..", //
            "....#.#..#.."};
}

inline Level<GridWorld> cottage_level() {
    return cottage().bake(cottage().world(), "S", 8.0F);
}

/// The same with a waypoint on every cell but the walls, and some links that lead only one way.
inline Level<GridWorld> cottage_of_waypoints() {
    const GridWorld world = cottage().world();
    Waypoints<glm::vec2> plan{.spacing = 1.0F, .sight_range = 8.0F};
    for (int cell = 0; cell < world.width() * world.height(); ++cell) {
        const int x = cell % world.width();
        const int y = cell / world.width();
        if (world.tile(x, y) == Tile::wall) {
            continue;
        }
        const auto added = static_cast<std::uint32_t>(plan.positions.size());
        plan.positions.push_back(GridWorld::centre(x, y));
        for (std::uint32_t other = 0; other < added; ++other) {
            if (glm::distance(plan.positions[other], plan.positions[added]) < 1.1F) {
                plan.links.push_back({.from = other, .to = added, .one_way = cell % 7 == 0});
            }
        }
    }
    return must(bake_waypoints(world, plan));
}

/// Adds, moves or removes a door, a link or a cost. The world itself is not told.
template <class World>
Status change_a_passage(Play<World>& play) {
    Level<World>& level = play.level;
    const auto here = play.position();
    const auto beside = here + play.direction();
    switch (play.below(8)) {
    case 0:
    case 1: {
        const Result<DoorId> door = level.add_door(
            here, beside, {play.below(4), play.maybe(6.0F), play.maybe(6.0F), !play.one_in(4)});
        if (!door) {
            return door.status();
        }
        play.doors.push_back((here + beside) / 2.0F);
        return level.set_open(*door, play.one_in(4));
    }
    case 2: {
        const DoorId door{play.count(6)};
        return level.set_open(door, play.one_in(2));
    }
    case 3:
        return level.remove_door(DoorId{play.count(6)});
    case 4: {
        const auto there = play.position();
        return level.add_link(here, there, {play.below(4), play.maybe(6.0F), play.one_in(2)})
            .status();
    }
    case 5:
        return level.remove_link(LinkId{play.count(4)});
    default:
        return level.set_cost(here, beside, 1.0F + play.number(4.0F));
    }
}

template <class World>
void change_passages(Play<World>& play) {
    for (std::uint32_t left = play.below(4); left > 0; --left) {
        change_a_passage(play);
    }
}

/// Opens or shuts a door, or builds or breaks a wall, and starts the refresh.
inline Job<Status> change_world(Play<GridWorld>& play) {
    change_passages(play);
    GridWorld& world = play.level.world();
    const bool is_door = play.one_in(2);
    const auto below = [&](int side) {
        return static_cast<int>(play.below(static_cast<std::uint32_t>(side)));
    };
    const int x = is_door ? 9 : below(world.width());
    const int y = is_door ? 1 + 3 * below(2) : below(world.height());
    // A refresh would take a wall that touches a shut door for that door.
    if (std::ranges::none_of(play.doors, [&](glm::vec2 door) {
            return glm::distance(door, GridWorld::centre(x, y)) < 1.5F;
        })) {
        world.set_tile(x, y, world.tile(x, y) == Tile::floor ? Tile::door : Tile::floor);
    }
    return play.level.start_refreshing(GridWorld::centre(x, y) - 0.5F,
                                       GridWorld::centre(x, y) + 0.5F);
}

using Storeys = StoreyWorld<>;

/// Puts a crate in the hall, or takes it away.
inline Job<Status> change_world(Play<Storeys>& play) {
    change_passages(play);
    Storeys& world = play.level.world();
    if (world.solids.size() > Storeys{}.solids.size()) {
        world.solids.pop_back();
    } else {
        world.solids.push_back({{5.0, 3.0, 0.0}, {7.0, 6.0, 2.5}});
    }
    return play.level.start_refreshing(world.at(5.0, 6.0, 0.0), world.at(7.0, 3.0, 2.5));
}

} // namespace skulk::test
