#pragma once

#include <box2d/box2d.h>
#include <glm/vec2.hpp>

/// A top-down Box2D 2.4 world. With no `walk`, skulk probes `collides` and casts a ray along each
/// step. Sight is not declared symmetric: edges may be one-sided, and a ray misses a shape that it
/// starts in.
struct Box2dWorld {
    using Position = glm::vec2;

    const b2World* physics = nullptr;
    float body_radius = 0.3F;

    /// Characters and triggers block neither feet nor rays.
    static bool is_wall(const b2Fixture& fixture) {
        return !fixture.IsSensor() && fixture.GetBody()->GetType() != b2_dynamicBody;
    }

    bool collides(Position feet) const {
        Overlap overlap;
        overlap.body.m_p = {feet.x, feet.y};
        overlap.body.m_radius = body_radius;
        const b2Vec2 reach{body_radius, body_radius};
        physics->QueryAABB(&overlap, {overlap.body.m_p - reach, overlap.body.m_p + reach});
        return overlap.is_found;
    }

    bool line_of_sight(Position from, Position to) const {
        Ray ray;
        physics->RayCast(&ray, {from.x, from.y}, {to.x, to.y});
        return !ray.is_blocked;
    }

    struct Overlap : b2QueryCallback {
        b2CircleShape body;
        bool is_found = false;

        bool ReportFixture(b2Fixture* fixture) override {
            const b2Shape* const shape = fixture->GetShape();
            for (int child = 0; is_wall(*fixture) && child < shape->GetChildCount(); ++child) {
                is_found |=
                    b2TestOverlap(shape, child, &body, 0, fixture->GetBody()->GetTransform(),
                                  b2Transform{b2Vec2_zero, b2Rot{0.0F}});
            }
            return !is_found;
        }
    };

    struct Ray : b2RayCastCallback {
        bool is_blocked = false;

        float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                            float /*fraction*/) override {
            is_blocked = is_wall(*fixture);
            return is_blocked ? 0.0F : -1.0F; // Stop, or ignore it and go on.
        }
    };
};
