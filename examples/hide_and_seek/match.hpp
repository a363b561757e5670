#pragma once

#include "hide_and_seek/arena.hpp"
#include "hide_and_seek/body.hpp"
#include "hide_and_seek/mind.hpp"

#include <array>
#include <cstddef>
#include <optional>

namespace hide_and_seek {

/// The rules of hide and seek. The AI and its rival, who is the player or a second AI, take turns
/// to hide. Both start at one random spot, and the hider is found on being seen.
class Match {
public:
    static constexpr float speed = 4.0F;
    static constexpr float cone_degrees = 120.0F;
    /// How long an AI has to hide. The player takes as long as they like.
    static constexpr float hiding_seconds = 30.0F;

    enum class Stage { choosing, hiding, seeking, over };

    struct Settings {
        Temper temper;
        float seconds_limit = 0.0F;
        bool is_rival_human = false;
        bool rival_hides_first = true;
    };

    /// `learner` is the AI's. It and `arena` must outlive the match.
    Match(Arena& arena, Learner& learner, const Settings& settings)
        : m_arena{arena}, m_learner{learner}, m_settings{settings}, m_paths{arena.level},
          m_rival_learner{make_learner(arena, settings.temper)},
          m_seekers{Seeker{arena, settings.temper}, Seeker{arena, settings.temper}},
          m_rival_hides{!settings.rival_hides_first} {
        teach_habits(m_seekers[0].party, arena, learner);
        begin_round();
    }

    void begin_round() {
        ++m_round;
        m_rival_hides = !m_rival_hides;
        m_ticks = 0;
        m_is_found = false;
        m_order = {};
        m_arena.doors.reset();
        m_start = m_arena.level.position(m_arena.random_node());
        m_hider = m_seeker = Body{m_start};
        seeker().party.restart();
        m_stage = is_player_hiding() ? Stage::hiding : Stage::choosing;
        if (m_stage == Stage::choosing) {
            m_choice = (m_rival_hides ? m_rival_learner : m_learner)
                           .start_choosing({.from = m_start,
                                            .seeker_start = m_start,
                                            .seeker_speed = speed,
                                            .seconds_allowed = hiding_seconds});
        }
    }

    void advance() {
        if (m_stage == Stage::choosing) {
            choose();
        } else if (m_stage == Stage::hiding) {
            hide();
        } else if (m_stage == Stage::seeking) {
            seek();
        }
    }

    // What the player can do.

    void step(glm::vec2 direction) {
        if (Body* const body = player()) {
            body->step(m_arena, direction);
        }
    }

    void use_door() {
        if (const Body* const body = player()) {
            m_arena.doors.use_beside(body->position(), people());
        }
    }

    void declare_ready() { m_is_ready = m_stage == Stage::hiding && is_player_hiding(); }

    // What there is to show.

    const Arena& arena() const { return m_arena; }
    const Settings& settings() const { return m_settings; }
    const Learner& learner() const { return m_learner; }
    const Party& party() const { return m_seekers[m_rival_hides ? 0 : 1].party; }
    Stage stage() const { return m_stage; }
    bool is_over() const { return m_stage == Stage::over; }
    int round() const { return m_round; }
    bool rival_hides() const { return m_rival_hides; }
    bool is_player_hiding() const { return m_settings.is_rival_human && m_rival_hides; }
    bool is_player_seeking() const { return m_settings.is_rival_human && !m_rival_hides; }
    bool is_found() const { return m_is_found; }
    /// Since the search began.
    float seconds() const { return static_cast<float>(m_ticks) / ticks_per_second; }
    glm::vec2 hider() const { return m_hider.position(); }
    Looker view() const { return {m_seeker.position(), m_seeker.facing(), cone_degrees}; }
    const Order& order() const { return m_order; }

    skulk::NodeKind kind_of_hide() const {
        const std::optional<skulk::NodeId> node = m_arena.level.nearest_node(hider());
        return node ? m_arena.classifier.kind(*node) : skulk::NodeKind::closed;
    }

private:
    /// Each side has a party of one, which learns the other side's habits.
    struct Seeker {
        Seeker(Arena& arena, Temper temper)
            : party{arena.level, party_settings(temper, arena.random())},
              id{*party.add({.speed = speed, .cone_degrees = cone_degrees})} {}

        Party party;
        skulk::SeekerId id;
    };

    Seeker& seeker() { return m_seekers[m_rival_hides ? 0 : 1]; }
    std::array<glm::vec2, 2> people() const { return {m_hider.position(), m_seeker.position()}; }

    /// The body that the keys move, if there is one just now.
    Body* player() {
        if (is_player_hiding() && m_stage == Stage::hiding) {
            return &m_hider;
        }
        return is_player_seeking() && m_stage == Stage::seeking ? &m_seeker : nullptr;
    }

    void choose() {
        constexpr std::size_t steps_a_tick = 200'000;
        if (m_choice->run(steps_a_tick)) {
            m_hider.head_for(m_arena, m_paths, m_choice->finish().value_or(m_start));
            m_choice.reset();
            m_stage = Stage::hiding;
        }
    }

    void hide() {
        // A player who may not watch is not kept waiting.
        do {
            m_hider.walk(m_arena, speed);
        } while (is_player_seeking() && m_hider.has_steps());
        if (!m_hider.has_steps() && (m_is_ready || !is_player_hiding())) {
            m_is_ready = false;
            m_stage = Stage::seeking;
        }
    }

    void seek() {
        auto& [party, id] = seeker();
        ++m_ticks;
        m_arena.doors.advance(tick_seconds, people(), m_arena.random);
        party.advance(tick_seconds);
        if (is_player_seeking()) {
            // The party only keeps the player's heat map.
            m_seeker.walk(m_arena, speed);
            party.update(id, {.position = m_seeker.position(), .facing = m_seeker.facing()});
        } else {
            m_order = m_seeker.obey(m_arena, party, id, speed);
        }
        m_is_found = sees(m_arena.world(), view(), hider());
        if (m_is_found || seconds() >= m_settings.seconds_limit) {
            end_round();
        }
    }

    void end_round() {
        m_stage = Stage::over;
        if (m_is_found) {
            seeker().party.report_found(hider());
        }
        const auto record = [&](Learner& learner, bool hid) {
            learner.record({.position = hider(),
                            .seeker_start = m_start,
                            .seconds = seconds(),
                            .found = m_is_found,
                            .hider = hid ? skulk::Hider::self : skulk::Hider::opponent});
        };
        record(m_learner, !m_rival_hides);
        record(m_rival_learner, m_rival_hides);
    }

    Arena& m_arena;
    Learner& m_learner;
    Settings m_settings;
    skulk::PathFinder<skulk::GridWorld> m_paths;
    Learner m_rival_learner;
    /// The AI's, then its rival's.
    std::array<Seeker, 2> m_seekers;

    int m_round = 0;
    bool m_rival_hides;
    Stage m_stage = Stage::over;
    std::optional<skulk::Job<std::optional<glm::vec2>>> m_choice;
    glm::vec2 m_start{0.0F};
    Body m_hider;
    Body m_seeker;
    Order m_order;
    int m_ticks = 0;
    bool m_is_ready = false;
    bool m_is_found = false;
};

} // namespace hide_and_seek
