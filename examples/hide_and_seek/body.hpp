#pragma once

#include "hide_and_seek/arena.hpp"

#include <skulk/agents/search_party.hpp>
#include <skulk/level/path_finder.hpp>
#include <skulk/maps/looker.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

#include <cmath>
#include <deque>

namespace hide_and_seek {

using Looker = skulk::Looker<glm::vec2>;
using Order = skulk::Order<glm::vec2>;
using Party = skulk::SearchParty<skulk::GridWorld>;

/// The game's own rule of who sees whom. skulk is never told where a hider is until this holds.
inline bool sees(const skulk::GridWorld& world, const Looker& looker, glm::vec2 target) {
    const glm::vec2 way = target - looker.position;
    const float distance = glm::length(way);
    if (distance > looker.range.value_or(sight_range)) {
        return false;
    }
    const float least_cosine = std::cos(glm::radians(looker.cone_degrees / 2.0F));
    return (distance < 0.75F || glm::dot(way, looker.facing) >= least_cosine * distance) &&
           world.line_of_sight(looker.position, target);
}

/// A character, moved by a party's orders or along steps of its own.
class Body {
public:
    explicit Body(glm::vec2 position = glm::vec2{0.0F}) : m_position{position} {}

    glm::vec2 position() const { return m_position; }
    glm::vec2 facing() const { return m_facing; }
    bool has_steps() const { return !m_steps.empty(); }

    /// One tick as a seeker of `party`.
    Order obey(Arena& arena, Party& party, skulk::SeekerId id, float speed) {
        arena.doors.open_beside(m_position);
        const Order order = party.update(id, {.position = m_position, .facing = m_facing});
        m_facing = order.facing;
        if (!move(arena.world(), order.walk_to, speed * tick_seconds)) {
            party.report_blocked(id);
        }
        return order;
    }

    /// Turns, and plans a step of one cell that way. A held key cannot run far ahead.
    void step(const Arena& arena, glm::vec2 direction) {
        const glm::vec2 next = (has_steps() ? m_steps.back() : m_position) + direction;
        const glm::ivec2 cell{glm::floor(next)};
        const skulk::Tile tile = arena.world().tile(cell.x, cell.y);
        m_facing = direction;
        if (m_steps.size() < 2 && (tile == skulk::Tile::door || !skulk::blocks_walking(tile))) {
            m_steps.push_back(next);
        }
    }

    /// Plans the shortest walk to `goal`.
    void head_for(const Arena& arena, skulk::PathFinder<skulk::GridWorld>& paths, glm::vec2 goal) {
        m_steps.clear();
        const auto from = arena.level.nearest_node(m_position);
        const auto to = arena.level.nearest_node(goal);
        if (from && to) {
            for (const skulk::NodeId node : paths.route(*from, *to)) {
                m_steps.push_back(arena.level.position(node));
            }
        }
    }

    /// One tick along the planned steps, through any door in the way.
    void walk(Arena& arena, float speed) {
        for (float left = speed * tick_seconds; left > 0.0F && has_steps(); m_steps.pop_front()) {
            const glm::vec2 next = m_steps.front();
            if (!arena.world().walk(m_position, next) && !arena.doors.open_beside(m_position)) {
                m_steps.clear();
                return;
            }
            const float distance = glm::distance(m_position, next);
            move(arena.world(), next, left);
            if (m_position != next) {
                return;
            }
            left -= distance;
        }
    }

private:
    /// False if something is in the way.
    bool move(const skulk::GridWorld& world, glm::vec2 toward, float most) {
        const float distance = glm::distance(m_position, toward);
        const glm::vec2 next =
            distance <= most ? toward : m_position + (toward - m_position) * (most / distance);
        const bool is_clear = world.walk(m_position, next).has_value();
        m_position = is_clear ? next : m_position;
        return is_clear;
    }

    glm::vec2 m_position;
    glm::vec2 m_facing{1.0F, 0.0F};
    std::deque<glm::vec2> m_steps;
};

} // namespace hide_and_seek
