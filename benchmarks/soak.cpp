// A day of game time with seekers, doors, noises and a battle, to show that nothing grows.

#include "support/levels.hpp"
#include "support/timing.hpp"

#include <skulk/skulk.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <span>
#include <vector>

namespace {

using namespace skulk;
using namespace skulk::bench;

constexpr std::uint32_t seeker_count = 64;
constexpr std::uint32_t group_count = 200;
constexpr std::uint32_t door_count = 16;
/// Ticks are as long as turns, so that a day takes minutes.
constexpr float tick_seconds = 3.0F;
constexpr std::uint32_t ticks_per_order = 20;
constexpr float speed = 1.5F;

std::size_t live_heap_bytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

class Day {
public:
    explicit Day(const Level<GridWorld>& level) : m_level{level}, m_party{level}, m_side{level} {
        m_side.exit_at_border();
        std::generate(m_doors.begin(), m_doors.end(), [&] { return anywhere(); });
        std::generate(m_seekers.begin(), m_seekers.end(), [&] { return new_seeker(); });
        std::generate(m_groups.begin(), m_groups.end(), [&] { return new_group(); });
    }

    void tick() {
        ++m_ticks;
        stir();
        m_party.advance(tick_seconds);
        for (Guard& guard : m_seekers) {
            const auto order = m_party.update(guard.id, {guard.position});
            guard.position = towards(guard.position, order.walk_to);
            m_walks += order.action == Action::walk ? 1 : 0;
        }
        for (auto index = m_ticks % ticks_per_order; index < group_count;
             index += ticks_per_order) {
            command(m_groups.at(index));
        }
    }

    std::uint64_t walks() const { return m_walks; }

private:
    struct Guard {
        SeekerId id{};
        glm::vec2 position{0.0F};
    };

    struct Squad {
        GroupId id{};
        bool is_ally = false;
    };

    static glm::vec2 towards(glm::vec2 from, glm::vec2 to) {
        const float distance = glm::distance(from, to);
        constexpr float stride = speed * tick_seconds;
        return distance <= stride ? to : from + (to - from) * (stride / distance);
    }

    bool one_in(std::uint32_t count) { return m_random.below(count) == 0; }

    glm::vec2 anywhere() {
        NodeId node{};
        do {
            node = NodeId{m_random.below(m_level.node_count())};
        } while (!m_level.is_walkable(node));
        return m_level.position(node);
    }

    Guard new_seeker() {
        return {*m_party.add({.speed = speed, .cone_degrees = 120.0F}), anywhere()};
    }

    Squad new_group() {
        const bool is_ally = one_in(2);
        const Weapon rifles{.count = 1 + m_random.below(9), .reach = 6.0F};
        return {*m_side.add({.position = anywhere(),
                             .allegiance = is_ally ? Allegiance::ally : Allegiance::enemy,
                             .speed = 1.0F,
                             .weapons = {&rifles, 1}}),
                is_ally};
    }

    /// Groups die and are replaced, allies follow orders, and enemies turn up anywhere.
    void command(Squad& squad) {
        if (one_in(20)) {
            m_side.remove(squad.id);
            squad = new_group();
        } else if (!squad.is_ally) {
            m_side.move(squad.id, anywhere());
        } else if (const auto order = m_side.decide(squad.id)) {
            m_side.move(squad.id, order->walk_to);
        }
    }

    void stir() {
        if (one_in(20)) {
            const glm::vec2 door = m_doors.at(m_random.below(door_count));
            m_level.world().set_tile(static_cast<int>(door.x), static_cast<int>(door.y),
                                     m_level.world().collides(door) ? Tile::floor : Tile::door);
            m_level.refresh(door - 0.5F, door + 0.5F);
        }
        if (one_in(20)) {
            m_party.report_noise(anywhere(), 8.0F, 4);
        }
        if (one_in(300)) {
            m_party.report_sighting(anywhere(), {speed, 0.0F});
        }
        if (one_in(600)) {
            m_party.report_found(anywhere());
        }
        if (one_in(1200)) {
            m_party.restart();
        }
        if (one_in(60)) {
            Guard& guard = m_seekers.at(m_random.below(seeker_count));
            m_party.remove(guard.id);
            guard = new_seeker();
        }
    }

    Level<GridWorld> m_level;
    SearchParty<GridWorld> m_party;
    Tactics<GridWorld> m_side;
    detail::Random m_random;
    std::array<glm::vec2, door_count> m_doors{};
    std::array<Guard, seeker_count> m_seekers{};
    std::array<Squad, group_count> m_groups{};
    std::uint32_t m_ticks = 0;
    std::uint64_t m_walks = 0;
};

/// Buffers and caches fill early on. After half the run, the heap may gain no more than 2%.
bool stays_level(double hours) {
    constexpr int parts = 8;
    const auto level = generated_arena(Layout::rooms, 2'000).bake();
    fmt::print("{} nodes, {} seekers, {} groups, {} doors, ticks of {} s\n", level.node_count(),
               seeker_count, group_count, door_count, tick_seconds);
    fmt::print("{:>6} {:>12} {:>10} {:>8}\n", "hour", "heap bytes", "tick, us", "walking");
    Day day{level};
    const auto ticks = static_cast<int>(hours * 3600.0 / tick_seconds / parts);
    std::size_t at_half_time = 0;
    for (int part = 1; part <= parts; ++part) {
        const std::uint64_t walks_before = day.walks();
        const double seconds = seconds_for([&] {
            for (int tick = 0; tick < ticks; ++tick) {
                day.tick();
            }
        });
        const auto walks = static_cast<double>(day.walks() - walks_before);
        fmt::print("{:6.2f} {:12} {:10.0f} {:7.0f}%\n", hours * part / parts, live_heap_bytes(),
                   1e6 * seconds / ticks, 100.0 * walks / ticks / seeker_count);
        std::fflush(stdout);
        at_half_time = part == parts / 2 ? live_heap_bytes() : at_half_time;
    }
    return live_heap_bytes() <= at_half_time + at_half_time / 50;
}

} // namespace

int main(int argc, char** argv) {
    double hours = 24.0;
    CLI::App app{"Plays for a day, and fails if memory grows."};
    app.add_option("--hours", hours, "Of game time")->check(CLI::Range(0.01, 10'000.0));
    CLI11_PARSE(app, argc, argv);
    if (!stays_level(hours)) {
        fmt::print(stderr, "The heap grew by more than 2% in the second half of the run.\n");
        return 1;
    }
}
