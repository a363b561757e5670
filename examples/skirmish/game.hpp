#pragma once

#include "console/frame_loop.hpp"
#include "console/grid_level.hpp"
#include "skirmish/drawing.hpp"
#include "skirmish/picture.hpp"
#include "skirmish/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skirmish {

/// The skirmish on a terminal. A person who plays commands the first side.
class Game {
public:
    Game(const console::GridLevel& level, std::size_t sides, std::uint64_t seed, bool is_played,
         Layer layer)
        : m_seed{seed}, m_fight{start_battle(level, sides, seed, m_round)},
          m_viewport{{level.world().width(), level.world().height()}}, m_layer{layer} {
        begin_battle(is_played);
    }

    void run() {
        while (const auto frame = m_loop.next_frame()) {
            for (const console::Key key : frame->keys) {
                press(key);
            }
            for (int tick = 0; tick < frame->ticks && !m_fight.is_over(); ++tick) {
                play_turn();
            }
            draw();
        }
    }

    std::string picture() const { return picture_of(m_fight, m_viewed, m_layer); }

private:
    static constexpr double seconds_per_turn = 0.5;

    void begin_battle(bool is_played) {
        m_player.reset();
        if (is_played) {
            m_player.emplace(0);
        }
        m_selected.reset();
        m_cursor = console::tile_of(m_fight.squads().front().position);
        m_follows_fight = !is_played;
        m_loop.set_paused(is_played);
    }

    void play_turn() {
        m_fight.play_turn([&](std::size_t index) {
            return m_player ? m_player->plan_for(m_fight, index) : m_fight.advice_for(index);
        });
    }

    void press(console::Key key) {
        switch (key) {
        case console::key::left:
        case console::key::right:
            move_cursor(key == console::key::left ? -1 : 1, 0);
            break;
        case console::key::up:
        case console::key::down:
            move_cursor(0, key == console::key::up ? -1 : 1);
            break;
        case console::key::tab:
            m_layer = static_cast<Layer>((skulk::index_of(m_layer) + 1U) % layer_texts.size());
            break;
        case 'v':
            m_viewed = (m_viewed + 1) % m_fight.side_count();
            break;
        case 'n':
            m_fight = start_battle(m_fight.level(), m_fight.side_count(), m_seed, ++m_round);
            begin_battle(m_player.has_value());
            break;
        case 'e':
            jump_to_next_enemy();
            break;
        default:
            command(key);
            break;
        }
    }

    void command(console::Key key) {
        if (!m_player) {
            return;
        }
        if (key == '0') {
            m_selected.reset();
        } else if (key >= '1' && key < '1' + static_cast<int>(army.size())) {
            m_selected = static_cast<std::size_t>(key - '1');
        } else if (key == 'h' || key == 's') {
            m_player->command(m_selected, {.is_left_to_skulk = key == 's'});
            m_notice = key == 's' ? "left to skulk" : "hold";
        } else if (key == console::key::enter) {
            send_to_cursor();
        }
    }

    void send_to_cursor() {
        for (std::size_t index = army.size(); index < m_fight.squads().size(); ++index) {
            const GridSquad& squad = m_fight.squads()[index];
            if (squad.is_in_fight() && console::tile_of(squad.position) == m_cursor) {
                m_player->command(m_selected, {.attack = index});
                m_notice = fmt::format("attack {}", glyph_of(index));
                return;
            }
        }
        const glm::vec2 goal = skulk::GridWorld::centre(m_cursor.x, m_cursor.y);
        if (m_fight.level().nearest_node(goal)) {
            march_to(goal);
            m_notice = "march";
        } else {
            m_notice = "pick open ground";
        }
    }

    /// Each squad gets a cell of its own, if there is room.
    void march_to(glm::vec2 goal) {
        skulk::SpotPicker picker{m_fight.level()};
        picker.around(goal, 4.0F);
        for (std::size_t place = 0; place < army.size(); ++place) {
            if (m_selected.value_or(place) == place) {
                const std::optional<skulk::NodeId> node = picker.best();
                const glm::vec2 spot = node ? m_fight.level().position(*node) : goal;
                picker.not_taken(spot, 0.5F);
                m_player->command(place, {.march_to = spot});
            }
        }
    }

    void move_cursor(int across, int down) {
        const skulk::GridWorld& world = m_fight.level().world();
        m_cursor = {std::clamp(m_cursor.x + across, 0, world.width() - 1),
                    std::clamp(m_cursor.y + down, 0, world.height() - 1)};
        m_follows_fight = false;
    }

    void jump_to_next_enemy() {
        for (std::size_t tries = 0; tries < m_fight.squads().size(); ++tries) {
            m_last_jump = (m_last_jump + 1) % m_fight.squads().size();
            if (const GridSquad& squad = m_fight.squads()[m_last_jump];
                squad.is_in_fight() && squad.side != m_viewed) {
                m_cursor = console::tile_of(squad.position);
                m_follows_fight = false;
                return;
            }
        }
    }

    console::Point focus() const {
        for (const GridSquad& squad : m_fight.squads()) {
            if (m_follows_fight && squad.side == m_viewed && squad.is_in_fight()) {
                return console::tile_of(squad.position);
            }
        }
        return m_cursor;
    }

    std::string headline() const {
        std::string start = fmt::format("Battle {}, turn {}", m_round, m_fight.turn());
        if (m_fight.is_over()) {
            return fmt::format("{}: {} wins. Press n for another.", start, winner_of(m_fight));
        }
        if (!m_player) {
            return start;
        }
        return fmt::format("{}. You are blue, with {} selected. Order: {}.", start,
                           m_selected ? fmt::format("squad {}", *m_selected + 1) : "all", m_notice);
    }

    std::vector<console::KeyHelp> help() const {
        std::vector<console::KeyHelp> keys{{"arrows", "cursor"}, {"e", "enemy"}};
        if (m_player) {
            keys.insert(
                keys.end(),
                {{"1-8 0", "select"}, {"enter", "go/attack"}, {"h", "hold"}, {"s", "skulk leads"}});
        }
        keys.insert(keys.end(), {{"tab", "layer"}, {"v", "side"}, {"n", "new"}});
        return keys;
    }

    void draw() {
        console::Screen& screen = m_loop.screen();
        const auto [columns, rows] = screen.size();
        const int legend_row = rows - 1 - m_loop.draw_help(help());
        const int map_columns = columns >= 2 * roll_width ? columns - roll_width : columns;
        screen.print({0, 0}, headline(), {.bold = true});

        m_viewport.follow(focus(), {0, 1}, {map_columns, legend_row - 1});
        draw_ground(screen, m_viewport, m_fight, m_viewed, m_layer);
        draw_plans(screen, m_viewport, m_fight, m_viewed);
        if (!m_follows_fight) {
            m_viewport.draw_marker(screen, m_cursor, {'@', {.bold = true, .inverse = true}});
        }
        draw_squads(screen, m_viewport, m_fight);
        draw_roll(screen, {map_columns + 1, 1}, legend_row - 1, m_fight, m_viewed);

        const LayerText& text = layer_texts.at(skulk::index_of(m_layer));
        console::Point end = screen.print(
            {0, legend_row}, fmt::format("{}'s {}: ", side_looks.at(m_viewed).name, text.name));
        end = console::draw_legend(screen, end, console::heat_colour, text.low, text.high);
        screen.print(end, "  ~ path  ' fire  ! flight");
    }

    std::uint64_t m_seed;
    int m_round = 1;
    GridFight m_fight;
    std::optional<Player<skulk::GridWorld>> m_player;

    console::FrameLoop m_loop{seconds_per_turn};
    console::Viewport m_viewport;
    Layer m_layer;
    std::size_t m_viewed = 0;
    console::Point m_cursor;
    bool m_follows_fight = true;
    std::size_t m_last_jump = 0;
    /// A place in the army; with none, all of it.
    std::optional<std::size_t> m_selected;
    std::string m_notice = "hold";
};

} // namespace skirmish
