#pragma once

#include "console/grid_cells.hpp"
#include "console/screen.hpp"
#include "console/shading.hpp"
#include "console/viewport.hpp"
#include "hide_and_seek/layer.hpp"
#include "hide_and_seek/scene.hpp"

#include <skulk/debug/draw_maps.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>

namespace hide_and_seek {

/// Draws scenes on the terminal. Its work follows the size of the screen, not of the level.
class Display {
public:
    Display(console::Screen& screen, const skulk::GridWorld& world)
        : m_screen{screen}, m_viewport{{world.width(), world.height()}} {}

    /// Leaves the last `help_rows` rows alone.
    void draw(const Scene& scene, Layer layer, int help_rows) {
        const auto [columns, rows] = m_screen.size();
        const int map_rows = rows - 4 - help_rows;
        m_viewport.follow(console::tile_of(scene.focus), {0, 1}, {columns, map_rows});
        draw_tiles(scene, layer);
        if (scene.has_plans) {
            draw_plans(scene);
        }
        for (const Token& token : scene.tokens) {
            draw_token(token);
        }

        const int below = 1 + std::min(map_rows, scene.arena.world().height());
        m_screen.print({0, 0}, scene.heading, {.bold = true});
        m_screen.print({0, below}, scene.news.empty() ? scene.activity : scene.news,
                       {.bold = true});
        m_screen.print({0, below + 1}, scene.figures);
        draw_legend({0, below + 2}, text_of(layer), scene.key);
    }

private:
    static console::Colour colour(skulk::Colour given) {
        return {given.red, given.green, given.blue};
    }

    console::Cell in_view() const {
        return {m_screen.has_colour() ? ' ' : '\'', {.paper = colour(skulk::ink::view)}};
    }

    static std::optional<float> shade_at(const Scene& scene, Layer layer, skulk::NodeId node,
                                         float peak_belief) {
        switch (layer) {
        case Layer::heat:
            return scene.party.heat().at(node);
        case Layer::belief:
            return skulk::shade_of(scene.party.belief().at(node), peak_belief);
        case Layer::kinds:
            return skulk::shade_of(scene.arena.classifier.kind(node));
        case Layer::nodes:
            break;
        }
        return std::nullopt;
    }

    void draw_tiles(const Scene& scene, Layer layer) {
        const skulk::GridWorld& world = scene.arena.world();
        const auto likeliest = scene.party.belief().likeliest();
        const float peak_belief = likeliest ? scene.party.belief().at(*likeliest) : 0.0F;
        const console::ColourScale scale = console::heat_colour;

        m_viewport.draw_tiles(m_screen, [&](console::Point tile) {
            if (const auto obstacle = console::obstacle_cell(world.tile(tile.x, tile.y))) {
                return *obstacle;
            }
            const glm::vec2 centre = skulk::GridWorld::centre(tile.x, tile.y);
            console::Cell cell{.style = {.paper = console::Colour{58, 58, 58}}};
            if (std::ranges::any_of(
                    scene.views, [&](const Looker& view) { return sees(world, view, centre); })) {
                cell = in_view();
            } else if (const auto node = scene.arena.level.nearest_node(centre)) {
                const std::optional<float> shade = shade_at(scene, layer, *node, peak_belief);
                cell = shade ? console::shade(m_screen, scale, *shade) : cell;
            }
            if (world.tile(tile.x, tile.y) == skulk::Tile::open_door) {
                cell.glyph = '/';
                cell.style.ink = console::Colour{215, 95, 0};
            }
            return cell;
        });
    }

    void draw_plans(const Scene& scene) {
        const console::Style style{.ink = colour(skulk::ink::accent), .bold = true};
        scene.party.for_each_seeker([&](skulk::SeekerId seeker, const Looker& looker) {
            glm::vec2 from = looker.position;
            for (const skulk::NodeId node : scene.party.route(seeker)) {
                const glm::vec2 to = scene.arena.level.position(node);
                const glm::vec2 span = glm::abs(to - from);
                const float steps = std::ceil(std::max(span.x, span.y));
                for (int step = 0; step < static_cast<int>(steps); ++step) {
                    const glm::vec2 at = glm::mix(to, from, static_cast<float>(step) / steps);
                    m_viewport.draw_marker(m_screen, console::tile_of(at), {'o', style});
                }
                from = to;
            }
            if (from != looker.position) {
                draw_token({from, 'X', skulk::ink::accent});
            }
        });
    }

    void draw_token(const Token& token) {
        const console::Style style{.ink = console::Colour{0, 0, 0},
                                   .paper = colour(token.colour),
                                   .bold = true,
                                   .inverse = !m_screen.has_colour()};
        m_viewport.draw_marker(m_screen, console::tile_of(token.position), {token.letter, style});
    }

    void draw_legend(console::Point start, const LayerText& text, std::string_view key) {
        console::Point cursor =
            m_screen.print(start, fmt::format("{:<8}", text.name), {.bold = true});
        if (!text.low.empty()) {
            cursor =
                console::draw_legend(m_screen, cursor, console::heat_colour, text.low, text.high);
            cursor.x += 2;
        }
        m_screen.put(cursor, in_view());
        m_screen.print({cursor.x + 1, cursor.y}, fmt::format(" in view  {}", key));
    }

    console::Screen& m_screen;
    console::Viewport m_viewport;
};

} // namespace hide_and_seek
