// The 2D pyramid in Box2D 2.4, with the 8 velocity and 3 position iterations that its manual suggests.
#include <box2d/box2d.h>

#include "tests/bench/pyramid2d.h"

static b2Body *add_rect(b2World &world, b2Vec2 center, float width, float height, b2BodyType type) {
    b2BodyDef placement;
    placement.type = type;
    placement.position = center;
    b2Body *body = world.CreateBody(&placement);
    b2PolygonShape rect;
    rect.SetAsBox(width / 2, height / 2);
    body->CreateFixture(&rect, PYRAMID_DENSITY)->SetFriction(PYRAMID_FRICTION);
    return body;
}

const char pyramid_peer_name[] = "Box2D 2.4";

PyramidRun pyramid_in_peer(void) {
    b2World world(b2Vec2(0, -PYRAMID_GRAVITY));
    world.SetAllowSleeping(false);
    b2Body *top = add_rect(world, b2Vec2(0, -1), PYRAMID_FLOOR_WIDTH, 2, b2_staticBody);
    for (int row = 0; row < PYRAMID_BASE; row++)
        for (int n = 0; n < PYRAMID_BASE - row; n++)
            top = add_rect(world, b2Vec2(pyramid_x(row, n), pyramid_y(row)), 1, 1, b2_dynamicBody);
    double start = pyramid_clock();
    for (int step = 0; step < PYRAMID_STEPS; step++)
        world.Step(1.0f / 60, 8, 3);
    return {pyramid_clock() - start, top->GetPosition().x, top->GetPosition().y};
}
