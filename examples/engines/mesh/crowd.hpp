#pragma once

#include "../round.hpp"
#include "scene.hpp"

#include <DetourCrowd.h>

#include <optional>

namespace engines {

/// Characters that Detour moves by paths of its own, with momentum.
class Crowd {
public:
    Crowd(const Scene& scene, int most_characters) : m_world{scene.world()} {
        require_step(m_crowd->init(most_characters, body_radius, &scene.navmesh()));
    }

    int add(glm::vec3 feet, float speed) {
        dtCrowdAgentParams settings{};
        settings.radius = body_radius;
        settings.height = body_height;
        settings.maxSpeed = speed;
        settings.maxAcceleration = 5.0F * speed;
        settings.collisionQueryRange = 8.0F * body_radius;
        settings.pathOptimizationRange = 30.0F * body_radius;
        settings.updateFlags =
            DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        return m_crowd->addAgent(glm::value_ptr(feet), &settings);
    }

    void remove(int character) { m_crowd->removeAgent(character); }

    glm::vec3 position(int character) const {
        return glm::make_vec3(m_crowd->getAgent(character)->npos);
    }

    void send(int character, glm::vec3 target) {
        m_crowd->requestMoveTarget(character, m_world.polygon_under(target),
                                   glm::value_ptr(target));
    }

    void halt(int character) { m_crowd->resetMoveTarget(character); }
    void advance(float seconds) { m_crowd->update(seconds, nullptr); }

private:
    BulletDetourWorld m_world;
    Owned<dtCrowd> m_crowd{dtAllocCrowd(), dtFreeCrowd};
};

/// A seeker that takes only the goal from each order, and leaves the way there to Detour.
class DetourSeeker {
public:
    DetourSeeker(const Scene& scene, MeshLevel level, glm::vec3 feet)
        : m_level{std::move(level)}, m_crowd{scene, 1},
          m_character{m_crowd.add(feet, seeker_speed)} {}

    glm::vec3 position() const { return m_crowd.position(m_character); }

    void obey(const skulk::Order<glm::vec3>& order) {
        const auto goal = order.action == skulk::Action::walk ? order.goal : std::nullopt;
        if (!goal) {
            m_crowd.halt(m_character);
        } else if (goal != m_goal) {
            m_crowd.send(m_character, m_level.position(*goal));
        }
        m_goal = goal;
        m_crowd.advance(frame_seconds);

        if (glm::distance(position(), m_last_place) > m_level.spacing()) {
            m_last_place = position();
            m_seconds_there = 0.0F;
        }
        m_seconds_there += frame_seconds;
        m_longest_stay = std::max(m_longest_stay, m_seconds_there);
    }

    /// The most seconds that it has spent within a spacing of one place.
    float longest_stay() const { return m_longest_stay; }

private:
    MeshLevel m_level;
    Crowd m_crowd;
    int m_character;
    std::optional<skulk::NodeId> m_goal;
    glm::vec3 m_last_place{0.0F};
    float m_seconds_there = 0.0F;
    float m_longest_stay = 0.0F;
};

} // namespace engines
