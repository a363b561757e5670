// Plays one match on tiles and one on several storeys, and prints a hash of every order and save.
// It must be the same on every toolchain. The hashes on stderr show where two of them first differ.

#include "support/storey_world.hpp"

#include <skulk/skulk.hpp>

#include <array>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

namespace {

/// A match that went wrong early would agree everywhere and show nothing.
void require(bool is_true, const char* what) {
    if (!is_true) {
        std::fprintf(stderr, "The replay needs %s\n", what);
        std::exit(1);
    }
}

template <class Value>
Value must(skulk::Result<Value> result) {
    require(result.has_value(), result ? "" : result.error().message.c_str());
    return *std::move(result);
}

class Hash {
public:
    std::uint64_t value() const { return m_value; }
    void add(std::uint64_t number) { m_value = skulk::detail::mix(m_value, number); }

    template <skulk::WorldPosition Position>
    void add(Position position) {
        for (int axis = 0; axis < Position::length(); ++axis) {
            add(skulk::detail::bits_of(position[axis]));
        }
    }

    /// The match goes on from what was loaded.
    void save_and_load(auto& object) {
        const std::vector<std::byte> bytes = skulk::save(object);
        for (const std::byte byte : bytes) {
            add(std::to_integer<std::uint64_t>(byte));
        }
        require(static_cast<bool>(skulk::load(object, bytes)), "each save to load");
    }

    void report(const char* stage) const {
        std::fprintf(stderr, "%016" PRIx64 " after %s\n", m_value, stage);
    }

private:
    std::uint64_t m_value = 0;
};

template <class World>
class Match {
public:
    using Position = typename World::Position;

    Match(Hash& hash, skulk::Level<World> level, Position home, Position away)
        : m_hash{hash}, m_level{std::move(level)}, m_home{home}, m_away{away} {}

    /// `move_door(level, is_open)` changes the world and refreshes the level.
    void play(auto move_door) {
        m_hash.save_and_load(m_level);
        m_hash.report("baking");

        skulk::VisibilityClassifier classifier{m_level};
        skulk::HideSpotLearner learner{m_level, classifier, {.seed = 3}};
        skulk::SearchParty party{m_level, {.seed = 5}};
        const std::array seekers{must(party.add({.speed = speed, .cone_degrees = 110.0F})),
                                 must(party.add({.speed = speed, .cone_degrees = 75.0F}))};
        for (int round = 0; round < 4; ++round) {
            const auto spot =
                learner.choose({.from = m_away, .seeker_start = m_home, .seeker_speed = speed});
            require(spot.has_value(), "a place to hide");
            m_hash.add(*spot);
            m_hash.report("hiding");

            const float seconds =
                seek(party, seekers, *spot, [&] { move_door(m_level, round % 2 == 0); });
            learner.record({.position = *spot, .seeker_start = m_home, .seconds = seconds});
            classifier.start_catching_up().finish();
            m_hash.save_and_load(m_level);
            m_hash.save_and_load(classifier);
            m_hash.save_and_load(learner);
            m_hash.report("seeking");
        }
        fight();
        m_hash.report("fighting");
    }

private:
    static constexpr float speed = 3.0F;
    static constexpr float frame_seconds = 1.0F / 30.0F;

    Position stepped(Position feet, Position toward, typename Position::value_type step) const {
        const auto length = glm::distance(feet, toward);
        const Position next = length > step ? feet + (toward - feet) * (step / length) : toward;
        return m_level.world().walk(feet, next).value_or(feet);
    }

    /// Gives the seconds until the hider was first in line of sight.
    float seek(skulk::SearchParty<World>& party, const std::array<skulk::SeekerId, 2>& seekers,
               Position hider, auto move_door) {
        constexpr int frames = 900;
        std::array feet{m_home, m_home};
        int frames_hidden = frames;
        int steps = 0;
        party.restart();
        for (int frame = 0; frame < frames; ++frame) {
            party.advance(frame_seconds);
            for (std::size_t index = 0; index < seekers.size(); ++index) {
                const auto order = party.update(seekers[index], {.position = feet[index]});
                m_hash.add(order.walk_to);
                m_hash.add(order.facing);
                const Position next = stepped(feet[index], order.walk_to, speed * frame_seconds);
                steps += std::exchange(feet[index], next) != next ? 1 : 0;
                if (frame < frames_hidden && m_level.world().line_of_sight(feet[index], hider)) {
                    frames_hidden = frame;
                }
            }
            if (frame == 100) {
                move_door();
            } else if (frame == 300) {
                party.report_sighting(m_away, m_home - m_away);
                require(party.phase() == skulk::Reason::chase, "a chase");
            } else if (frame == 400) {
                m_hash.save_and_load(party);
            } else if (frame == 600) {
                party.report_noise(hider, 4.0F);
            }
        }
        require(steps > frames / 10, "the seekers to walk");
        party.report_found(hider);
        return static_cast<float>(frames_hidden) * frame_seconds;
    }

    /// Three groups go for one, which is reinforced until they run.
    void fight() {
        const std::array rifles{skulk::Weapon{.count = 5, .hit_chance = 0.3F, .reach = 5.0F}};
        const skulk::Group<Position> enemy{m_away, skulk::Allegiance::enemy, 1.0F, rifles};
        skulk::Tactics tactics{m_level};
        tactics.add_exit(m_home);
        must(tactics.add(enemy));
        std::vector<std::pair<skulk::GroupId, Position>> allies;
        for (const float pace : {1.0F, 1.5F, 2.0F}) {
            allies.emplace_back(
                must(tactics.add({.position = m_home, .speed = pace, .weapons = rifles})), m_home);
        }

        bool has_attacked = false;
        bool has_panicked = false;
        for (int turn = 0; turn < 90; ++turn) {
            for (auto& [id, feet] : allies) {
                const auto order = must(tactics.decide(id));
                m_hash.add(order.walk_to);
                m_hash.add(skulk::detail::bits_of(order.odds.threat));
                has_attacked = has_attacked || order.action == skulk::Manoeuvre::attack;
                has_panicked = has_panicked || skulk::is_panicked(order.morale);
                feet = stepped(feet, order.walk_to, 1.5F);
                tactics.move(id, feet);
            }
            if (turn >= 60) {
                must(tactics.add(enemy));
                m_hash.save_and_load(tactics);
            }
        }
        require(has_attacked && has_panicked, "an attack and a panic");
    }

    Hash& m_hash;
    skulk::Level<World> m_level;
    Position m_home;
    Position m_away;
};

void play_on_tiles(Hash& hash) {
    const auto world = must(skulk::GridWorld::from_text(R"(
        ......#.......#.....#.......
        ......#..##...#.....#..#.#..
        ..#......##.........=.......
        ......#.......#.....#..#.#..
        ###.###.......###.###.......
        ......####.####.....####.###
        ..##........................
        ..##..#.......#..#..###+####
        ......#..#.#..#.....#.......
        ......#.......#.....#..##...
    )"));
    const glm::vec2 home{1.5F, 1.5F};
    Match match{hash, must(skulk::bake(world, {.start = home, .spacing = 1, .sight_range = 12})),
                home, glm::vec2{25.3F, 4.6F}};
    match.play([](skulk::Level<skulk::GridWorld>& level, bool is_open) {
        level.world().set_tile(23, 7, is_open ? skulk::Tile::open_door : skulk::Tile::door);
        level.refresh({23, 7}, {24, 8});
    });
}

void play_on_storeys(Hash& hash) {
    using World = skulk::test::StoreyWorld<glm::dvec3, skulk::Axis::y>;
    const World world{1.0, {1000.1, -77.7, 0.3}};
    auto settings = world.bake_settings();
    settings.spacing = 0.93F;
    Match match{hash, must(skulk::bake(world, settings)), settings.start, world.at(2.2, 2.1, 3)};
    match.play([&](skulk::Level<World>& level, bool is_open) {
        level.world().solids = world.solids;
        if (!is_open) {
            level.world().solids.push_back({{5.9, 3, 0}, {6.1, 5, 2.8}});
        }
        level.refresh(world.at(5.9, 3, 0), world.at(6.1, 5, 2.8));
    });
}

} // namespace

int main() {
    Hash hash;
    play_on_tiles(hash);
    play_on_storeys(hash);
    std::printf("%016" PRIx64 "\n", hash.value());
}
