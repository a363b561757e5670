// Plays matches on tiles and on several storeys, and prints a hash of every order and one of every
// save. Both must be the same on every toolchain, and CMakeLists.txt records the first. The hashes
// on stderr show where two runs first differ.

#include "support/storey_world.hpp"
#include "support/town.hpp"

#include <skulk/skulk.hpp>

#include <algorithm>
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
    void add(std::uint64_t number) { m_orders = skulk::detail::mix(m_orders, number); }

    template <skulk::WorldPosition Position>
    void add(Position position) {
        for (int axis = 0; axis < Position::length(); ++axis) {
            add(skulk::detail::bits_of(position[axis]));
        }
    }

    template <skulk::WorldPosition Position>
    void add(const skulk::Order<Position>& order) {
        add(order.walk_to);
        add(order.facing);
        add(index_of(order.action));
        add(index_of(order.reason));
        add(order.goal ? index_of(*order.goal) + 1 : 0);
    }

    /// The match goes on from what was loaded.
    void save_and_load(auto& object) {
        const std::vector<std::byte> bytes = skulk::save(object);
        for (const std::byte byte : bytes) {
            m_saves = skulk::detail::mix(m_saves, std::to_integer<std::uint64_t>(byte));
        }
        require(static_cast<bool>(skulk::load(object, bytes)), "each save to load");
    }

    void report(const char* stage, std::FILE* stream = stderr) const {
        std::fprintf(stream, "orders %016" PRIx64 ", saves %016" PRIx64 " after %s\n", m_orders,
                     m_saves, stage);
    }

private:
    std::uint64_t m_orders = 0;
    std::uint64_t m_saves = 0;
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
                m_hash.add(order);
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
                m_hash.add(index_of(order.action));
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

/// Each of a game's calls to a party, at its time.
void direct(skulk::SearchParty<skulk::GridWorld>& party, skulk::Level<skulk::GridWorld>& level,
            const std::array<skulk::SeekerId, 5>& seekers, int frame) {
    const glm::vec2 thief = skulk::GridWorld::centre(20 + frame % 4, 14);
    if (frame % 250 == 40) {
        skulk::test::town::set_door(level,
                                    frame % 500 == 40 ? skulk::Tile::open_door : skulk::Tile::door);
    } else if (frame % 170 == 60) {
        party.report_blocked(seekers[1]);
    } else if (frame == 90) {
        party.keep_to(seekers[0], {0, 0}, {17, 11});
    } else if (frame >= 200 && frame < 230) {
        party.report_sighting(thief, {2.0F, 0.0F});
    } else if (frame == 700) {
        party.report_noise(skulk::GridWorld::centre(8, 8), 5.0F, 2);
    } else if (frame == 800) {
        party.call_off();
    } else if (frame == 900) {
        party.release(seekers[0]);
    } else if (frame == 1100 || frame == 1101) {
        party.report_found(thief);
    } else if (frame == 1200) {
        party.restart();
    } else if (frame == 1300) {
        party.remove(seekers[2]);
    }
}

/// Five guards in a level too large for one plan, with zones, lockers and darkness.
void drill(Hash& hash, const skulk::PartySettings& settings) {
    skulk::Level level = skulk::test::town::bake_shut();
    skulk::SearchParty party{level, settings};
    for (std::uint32_t node = 0; node < level.node_count(); node += 97) {
        party.mark(skulk::NodeId{node}, {.needs_inspection = true});
        party.mark(skulk::NodeId{node + 1}, {.weight = 3.0F, .seen_within = 2.0F});
    }
    std::array<skulk::SeekerId, 5> seekers{};
    std::array<glm::vec2, 5> feet{};
    for (std::size_t index = 0; index < seekers.size(); ++index) {
        seekers[index] = must(party.add(
            {.speed = 4.0F, .pause_seconds = 0.5F, .cone_degrees = index < 2 ? 360.0F : 100.0F}));
        feet[index] = skulk::GridWorld::centre(2 + 6 * static_cast<int>(index), 2);
    }
    for (int frame = 0; frame < 1500; ++frame) {
        direct(party, level, seekers, frame);
        party.advance(0.1F);
        hash.add(index_of(party.phase()));
        for (std::size_t index = 0; index < seekers.size(); ++index) {
            const auto order = party.update(seekers[index], {.position = feet[index]});
            hash.add(order);
            const glm::vec2 way = order.walk_to - feet[index];
            feet[index] += way * (0.4F / (std::max)(glm::length(way), 0.4F));
        }
        if (frame % 143 == 0) {
            hash.save_and_load(party);
        }
    }
    hash.report("a drill");
}

/// Two guards, one with a key and one who climbs, among doors, a ladder and mud.
void unlock(Hash& hash) {
    const auto world = must(skulk::GridWorld::from_text(R"(
        ......#.......#......
        ..............#......
        ......#.......#..#...
        ###.######.####......
        ......#.......#......
        ..............#......
    )"));
    const glm::vec2 home{1.5F, 1.5F};
    const glm::vec2 yard{19.5F, 4.5F};
    auto level = must(skulk::bake(
        world, {.start = home, .spacing = 1, .sight_range = 12, .more_starts = {yard}}));
    const std::array doors{must(level.add_door({6, 1}, {7, 2}, {.needs = 1})),
                           must(level.add_door({3, 2.9F}, {4, 3.1F}, {.cost = 3.3F})),
                           must(level.add_door({10, 3}, {11, 4}, {.blocks_sight = false}))};
    must(level.add_link({13.5F, 5.5F}, {15.5F, 5.5F}, {.needs = 2, .cost = 4.7F}));
    level.set_cost({7, 4}, {10, 5}, 2.7F);
    skulk::SearchParty party{level, {.seed = 7, .target_abilities = 3}};
    const std::array seekers{must(party.add({.speed = 4.0F, .abilities = 1})),
                             must(party.add({.speed = 4.0F, .abilities = 2}))};
    std::array feet{home, home};
    bool has_opened = false;
    bool has_climbed = false;
    for (int frame = 0; frame < 1200; ++frame) {
        if (frame % 150 == 0) {
            for (const skulk::DoorId door : doors) {
                level.set_open(door, false);
            }
            hash.save_and_load(level);
            hash.save_and_load(party);
        } else if (frame == 500) {
            party.report_sighting({12.5F, 5.5F}, {3.0F, 0.0F});
        }
        party.advance(0.1F);
        for (std::size_t index = 0; index < seekers.size(); ++index) {
            const auto order = party.update(seekers[index], {.position = feet[index]});
            hash.add(order);
            has_opened = (order.door && level.set_open(*order.door, true)) || has_opened;
            has_climbed = has_climbed || order.link;
            const glm::vec2 way = order.walk_to - feet[index];
            feet[index] += way * (0.4F / (std::max)(glm::length(way), 0.4F));
        }
    }
    require(has_opened && has_climbed, "a door to be opened and a ladder to be climbed");
    hash.report("doors");
}

} // namespace

int main() {
    Hash hash;
    play_on_tiles(hash);
    play_on_storeys(hash);
    drill(hash, {.seed = 1, .give_up_seconds = 30.0F, .thinking_steps = 2000});
    drill(hash, {.seed = 2, .skill = 0.5F, .share_goals = false});
    drill(hash, {.strategy = skulk::SearchStrategy::classic});
    unlock(hash);
    hash.report("all", stdout);
}
