// Hide and seek in Box2D, in three rooms that lie askew to the lattice. Their walls are 5 cm thick,
// a doorway is narrower than the spacing, and a wall slides aside. The seeker is a dynamic body.
//
//      +--------+--------+--------+
//      |        |   \    |        |
//      | start       \   : vault  |       : slides
//      |        |        |        |
//      +--------+--------+--------+

#include "box2d_world.hpp"
#include "claims.hpp"
#include "round.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/level/bake.hpp>
#include <skulk/level/path_finder.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace {

using Level = skulk::Level<Box2dWorld>;

class Rooms {
public:
    explicit Rooms(float radians) : m_turn{radians} {
        add_wall({0, 0}, {24, 0});
        add_wall({0, 8}, {24, 8});
        add_wall({0, 0}, {0, 8});
        add_wall({24, 0}, {24, 8});
        add_wall({8, 0}, {8, 3.5F});
        add_wall({8, 4.4F}, {8, 8});
        add_wall({11, 2}, {13, 6});
        add_wall({16, 0}, {16, 3});
        add_wall({16, 5}, {16, 8});
        m_slider = add_wall({16, 3}, {16, 5});
        m_slider->SetType(b2_kinematicBody);
    }

    /// Turns a place on the plan into a position.
    glm::vec2 at(float x, float y) const {
        const b2Vec2 turned = b2Mul(m_turn, b2Vec2{x, y});
        return {turned.x, turned.y};
    }

    Level bake(glm::vec2 start) const {
        return engines::must(skulk::bake(Box2dWorld{&physics},
                                         {.start = start, .spacing = 1.0F, .sight_range = 20.0F}));
    }

    /// Slides the wall for a second, and refreshes what it swept in each frame.
    void slide(Level& level, float metres) {
        m_slider->SetLinearVelocity(b2Mul(m_turn, b2Vec2{0.0F, metres}));
        for (int frame = 0; frame < 30; ++frame) {
            step();
            // A moving fixture's box covers its last step.
            const b2AABB swept = m_slider->GetFixtureList()->GetAABB(0);
            level.refresh({swept.lowerBound.x, swept.lowerBound.y},
                          {swept.upperBound.x, swept.upperBound.y});
        }
        m_slider->SetLinearVelocity(b2Vec2_zero);
    }

    void step() { physics.Step(engines::frame_seconds, 8, 3); }

    b2World physics{b2Vec2_zero};

private:
    b2Body* add_wall(b2Vec2 from, b2Vec2 to) {
        const b2Vec2 along = b2Mul(m_turn, to - from);
        b2BodyDef placing;
        placing.position = b2Mul(m_turn, 0.5F * (from + to));
        placing.angle = std::atan2(along.y, along.x);
        b2PolygonShape box;
        box.SetAsBox(along.Length() / 2.0F, 0.025F);
        b2Body* const wall = physics.CreateBody(&placing);
        wall->CreateFixture(&box, 0.0F);
        return wall;
    }

    b2Rot m_turn;
    b2Body* m_slider = nullptr;
};

class Runner {
public:
    Runner(Rooms& rooms, glm::vec2 feet) : m_rooms{rooms} {
        b2BodyDef placing;
        placing.type = b2_dynamicBody;
        placing.position = {feet.x, feet.y};
        b2CircleShape disc;
        disc.m_radius = Box2dWorld{}.body_radius;
        m_body = rooms.physics.CreateBody(&placing);
        m_body->CreateFixture(&disc, 1.0F)->SetFriction(0.0F);
    }

    Runner(const Runner&) = delete;
    Runner& operator=(const Runner&) = delete;
    ~Runner() { m_rooms.physics.DestroyBody(m_body); }

    glm::vec2 position() const { return {m_body->GetPosition().x, m_body->GetPosition().y}; }

    void obey(const skulk::Order<glm::vec2>& order) {
        b2Vec2 way = b2Vec2{order.walk_to.x, order.walk_to.y} - m_body->GetPosition();
        const float distance = way.Normalize();
        m_body->SetLinearVelocity(
            std::min(engines::seeker_speed, distance / engines::frame_seconds) * way);
        m_rooms.step();
    }

private:
    Rooms& m_rooms;
    b2Body* m_body = nullptr;
};

bool can_walk(const Level& level, glm::vec2 from, glm::vec2 to) {
    const auto first = level.nearest_node(from);
    const auto last = level.nearest_node(to);
    return first && last && skulk::PathFinder{level}.distance(*first, *last);
}

void bake_at_many_angles(engines::Claims& claims) {
    constexpr int bakes = 40;
    int joined = 0;
    int leaked = 0;
    for (int bake = 0; bake < bakes; ++bake) {
        const float share = static_cast<float>(bake) / bakes;
        const Rooms rooms{1.6F * share};
        const glm::vec2 start = rooms.at(2.0F + share, 6.0F - 3.0F * share);
        const Level level = rooms.bake(start);
        joined += can_walk(level, start, rooms.at(15, 1)) ? 1 : 0;
        leaked += level.nearest_node(rooms.at(16.4F, 1)) ? 1 : 0;
    }
    claims.state(joined == bakes,
                 fmt::format("{} of {} bakes get through the 0.9 m doorway", joined, bakes));
    claims.state(leaked == 0, fmt::format("{} get through a wall", leaked));
}

void play_rounds(engines::Claims& claims, Rooms& rooms, const Level& level, glm::vec2 start) {
    constexpr std::uint64_t rounds = 10;
    skulk::HideSpotLearner learner{level, skulk::VisibilityClassifier{level}};
    std::uint64_t found = 0;
    float seconds = 0.0F;
    for (std::uint64_t round = 0; round < rounds; ++round) {
        const glm::vec2 spot =
            learner
                .choose(
                    {.from = start, .seeker_start = start, .seeker_speed = engines::seeker_speed})
                .value();
        Runner seeker{rooms, start};
        const engines::Outcome outcome =
            engines::play_round(level, {.seed = round}, seeker, spot, 120.0F);
        learner.record({spot, start, outcome.seconds, outcome.found});
        found += outcome.found ? 1 : 0;
        seconds += outcome.seconds;
    }
    claims.state(found == rounds, fmt::format("the hider is found in {} of {} rounds of {:.1f} s",
                                              found, rounds, seconds / rounds));
}

} // namespace

int main() {
    engines::Claims claims;
    bake_at_many_angles(claims);

    Rooms rooms{0.4F};
    const glm::vec2 start = rooms.at(2, 2);
    const glm::vec2 vault = rooms.at(22, 7);
    Level level = rooms.bake(start);
    {
        const Runner bystander{rooms, start};
        claims.state_adapter_is_sound(level);
    }

    rooms.slide(level, 2.0F);
    claims.state(can_walk(level, start, vault), "the vault gets nodes as the wall slides open");
    play_rounds(claims, rooms, level, start);
    rooms.slide(level, -2.0F);
    claims.state(!can_walk(level, start, vault), "the vault is cut off as it slides shut");
    return claims.exit_code();
}
