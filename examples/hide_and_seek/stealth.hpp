#pragma once

#include "hide_and_seek/arena.hpp"
#include "hide_and_seek/body.hpp"
#include "hide_and_seek/course.hpp"
#include "hide_and_seek/mind.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace hide_and_seek {

/// The rules of stealth. A thief sneaks to the exit past guards, who catch it by touch. They know
/// only what they see and hear, and cannot see into a locker.
class Stealth {
public:
    static constexpr int guard_count = 3;

    enum class Outcome { none, escaped, caught, out_of_time };

    struct Settings {
        Temper temper;
        float seconds_limit = 0.0F;
        /// Otherwise the thief takes the shortest way, and runs while it is chased.
        bool is_thief_human = false;
    };

    struct Guard {
        skulk::SeekerId id;
        Body body;
        Order order;

        Looker view() const {
            return {body.position(), body.facing(), eyes.cone_degrees, eyes.range};
        }
    };

    /// `learner` keeps where the thief was caught. It and `arena` must outlive the game.
    Stealth(Arena& arena, Learner& learner, const Settings& settings)
        : m_arena{arena}, m_learner{learner}, m_settings{settings}, m_paths{arena.level},
          m_party{arena.level, guards_settings(settings.temper, arena.random())} {
        for (int guard = 0; guard < guard_count; ++guard) {
            m_guards.push_back({*m_party.add(eyes), Body{}, {}});
        }
        teach_habits(m_party, arena, learner);
        begin_round();
    }

    void begin_round() {
        m_arena.doors.reset();
        mark_lockers({});
        m_course = lay_out_course(m_arena, guard_count);
        mark_lockers({.needs_inspection = true});
        for (std::size_t index = 0; index < m_guards.size(); ++index) {
            m_guards[index] = {m_guards[index].id, Body{m_course.posts[index]}, {}};
            m_party.keep_to(m_guards[index].id, m_course.low, m_course.high);
        }
        m_party.restart();
        m_thief = Body{m_course.start};
        if (!m_settings.is_thief_human) {
            m_thief.head_for(m_arena, m_paths, m_course.exit);
        }
        m_round = {.number = m_round.number + 1};
    }

    void advance() {
        if (is_over()) {
            return;
        }
        ++m_round.ticks;
        m_arena.doors.advance(tick_seconds, people(), m_arena.random);
        m_party.advance(tick_seconds);
        const glm::vec2 before = thief();
        move_thief();
        look_for_thief((thief() - before) / tick_seconds);
        for (Guard& guard : m_guards) {
            const bool is_hurried = guard.order.reason <= skulk::Reason::investigate;
            guard.order = guard.body.obey(m_arena, m_party, guard.id,
                                          is_hurried ? eyes.speed : strolling_speed);
        }
        judge();
    }

    // What the player can do.

    void step(glm::vec2 direction) { m_thief.step(m_arena, direction); }
    void use_door() { m_arena.doors.use_beside(thief(), people()); }
    void toggle_running() { m_round.is_running = !m_round.is_running; }

    /// The stone flies the way the thief faces, and makes a noise where it lands.
    void throw_stone() {
        if (m_round.stones == 0 || is_over()) {
            return;
        }
        --m_round.stones;
        glm::vec2 stone = thief();
        for (int flown = 0; flown < 8; ++flown) {
            stone = m_arena.world().walk(stone, stone + m_thief.facing()).value_or(stone);
        }
        make_noise(stone, 16.0F);
    }

    // What there is to show.

    const Arena& arena() const { return m_arena; }
    const Settings& settings() const { return m_settings; }
    const Party& party() const { return m_party; }
    const Course& course() const { return m_course; }
    std::span<const Guard> guards() const { return m_guards; }
    glm::vec2 thief() const { return m_thief.position(); }
    int round() const { return m_round.number; }
    float seconds() const { return static_cast<float>(m_round.ticks) / ticks_per_second; }
    Outcome outcome() const { return m_round.outcome; }
    bool is_over() const { return outcome() != Outcome::none; }
    bool is_running() const { return m_round.is_running; }
    int stones() const { return m_round.stones; }
    int chases() const { return m_round.chases; }

    /// Where a noise was made within the last second.
    std::optional<glm::vec2> noise() const {
        return m_round.ticks < m_round.noise_tick + ticks_per_second ? m_round.noise : std::nullopt;
    }

    bool is_in_locker() const {
        return std::ranges::any_of(m_course.lockers, [&](skulk::NodeId locker) {
            return glm::distance(m_arena.level.position(locker), thief()) < 0.5F;
        });
    }

private:
    static constexpr float strolling_speed = 2.0F;
    static constexpr float sneaking_speed = 3.0F;
    static constexpr float running_speed = 5.5F;
    static constexpr skulk::SeekerSettings eyes{
        .speed = 4.0F, .cone_degrees = 90.0F, .range = 7.0F};

    struct Round {
        int number = 0;
        int ticks = 0;
        int stones = 3;
        int chases = 0;
        bool is_running = false;
        std::optional<glm::vec2> noise = std::nullopt;
        int noise_tick = 0;
        Outcome outcome = Outcome::none;
    };

    static skulk::PartySettings guards_settings(Temper temper, std::uint64_t seed) {
        skulk::PartySettings settings = party_settings(temper, seed);
        settings.target_speed = sneaking_speed;
        settings.give_up_seconds = 25.0F;
        return settings;
    }

    void mark_lockers(const skulk::NodeMark& mark) {
        for (const skulk::NodeId locker : m_course.lockers) {
            m_party.mark(locker, mark);
        }
    }

    std::vector<glm::vec2> people() const {
        std::vector<glm::vec2> positions{thief()};
        for (const Guard& guard : m_guards) {
            positions.push_back(guard.body.position());
        }
        return positions;
    }

    bool is_guard_within(float distance, glm::vec2 place) const {
        return std::ranges::any_of(m_guards, [&](const Guard& guard) {
            return glm::distance(guard.body.position(), place) < distance;
        });
    }

    void make_noise(glm::vec2 place, float earshot) {
        m_round.noise = place;
        m_round.noise_tick = m_round.ticks;
        if (is_guard_within(earshot, place)) {
            constexpr std::uint32_t most_guards = 2;
            m_party.report_noise(place, 2.0F, most_guards);
        }
    }

    void move_thief() {
        if (!m_settings.is_thief_human) {
            m_round.is_running = m_party.phase() == skulk::Reason::chase;
        }
        if (is_running() && m_thief.has_steps() && !noise()) {
            make_noise(thief(), 9.0F);
        }
        m_thief.walk(m_arena, is_running() ? running_speed : sneaking_speed);
    }

    void look_for_thief(glm::vec2 velocity) {
        const auto sees_thief = [&](const Guard& guard) {
            return sees(m_arena.world(), guard.view(), thief());
        };
        if (!is_in_locker() && std::ranges::any_of(m_guards, sees_thief)) {
            const bool was_chased = m_party.phase() == skulk::Reason::chase;
            m_party.report_sighting(thief(), velocity);
            m_round.chases += !was_chased && m_party.phase() == skulk::Reason::chase ? 1 : 0;
        }
    }

    void judge() {
        if (glm::distance(thief(), m_course.exit) < 0.5F) {
            m_round.outcome = Outcome::escaped;
        } else if (is_guard_within(0.7F, thief())) {
            m_round.outcome = Outcome::caught;
            m_party.report_found(thief());
            m_learner.record({.position = thief(),
                              .seeker_start = m_course.posts.front(),
                              .seconds = seconds(),
                              .hider = skulk::Hider::opponent});
        } else if (seconds() >= m_settings.seconds_limit) {
            m_round.outcome = Outcome::out_of_time;
        }
    }

    Arena& m_arena;
    Learner& m_learner;
    Settings m_settings;
    skulk::PathFinder<skulk::GridWorld> m_paths;
    Party m_party;
    std::vector<Guard> m_guards;
    Course m_course;
    Body m_thief;
    Round m_round;
};

} // namespace hide_and_seek
