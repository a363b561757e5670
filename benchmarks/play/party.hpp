#pragma once

#include "play/referee.hpp"

#include <skulk/agents/search_party.hpp>

#include <cstddef>
#include <vector>

namespace skulk::bench::games {

struct Kit {
    float pause_seconds = 1.5F;
    float cone_degrees = 360.0F;
    std::size_t seekers = 1;
};

/// skulk's own seekers, through the calls that any game makes.
class Party final : public Seekers {
public:
    Party(const Field& field, const PartySettings& settings, const Kit& kit = {})
        : m_field{&field}, m_party{field.level, settings}, m_cone_degrees{kit.cone_degrees} {
        while (m_ids.size() < kit.seekers) {
            m_ids.push_back(*m_party.add({.speed = seeker_speed,
                                          .pause_seconds = kit.pause_seconds,
                                          .cone_degrees = kit.cone_degrees}));
        }
    }

    float cone_degrees() const override { return m_cone_degrees; }
    void begin_round(NodeId /*start*/, const Watch* /*watch*/) override { m_party.restart(); }
    void advance(float seconds) override { m_party.advance(seconds); }

    Move update(std::size_t seeker, const Body& body) override {
        const auto order =
            m_party.update(m_ids[seeker], {.position = body.position, .facing = body.facing});
        return {order.action == Action::walk ? std::optional{order.walk_to} : std::nullopt,
                order.facing};
    }

    void report_sighting(glm::vec2 position, glm::vec2 velocity) override {
        m_party.report_sighting(position, velocity);
    }

    void report_blocked(std::size_t seeker) override { m_party.report_blocked(m_ids[seeker]); }
    void report_found(NodeId node) override { m_party.report_found(m_field->position(node)); }

private:
    const Field* m_field;
    SearchParty<GridWorld> m_party;
    std::vector<SeekerId> m_ids;
    float m_cone_degrees;
};

} // namespace skulk::bench::games
