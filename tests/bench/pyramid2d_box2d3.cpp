// The 2D pyramid in Box2D 3, with 4 substeps.
#include <box2d/box2d.h>

#include "tests/bench/pyramid2d.h"

static b2BodyId add_rect(b2WorldId world, float x, float y, float width, float height, b2BodyType type) {
    b2BodyDef placement = b2DefaultBodyDef();
    placement.type = type;
    placement.position = {x, y};
    b2BodyId body = b2CreateBody(world, &placement);
    b2ShapeDef surface = b2DefaultShapeDef();
    surface.density = PYRAMID_DENSITY;
    surface.material.friction = PYRAMID_FRICTION;
    b2Polygon rect = b2MakeBox(width / 2, height / 2);
    b2CreatePolygonShape(body, &surface, &rect);
    return body;
}

const char pyramid_peer_name[] = "Box2D 3";

PyramidRun pyramid_in_peer(void) {
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = {0, -PYRAMID_GRAVITY};
    settings.enableSleep = false;
    b2WorldId world = b2CreateWorld(&settings);
    b2BodyId top = add_rect(world, 0, -1, PYRAMID_FLOOR_WIDTH, 2, b2_staticBody);
    for (int row = 0; row < PYRAMID_BASE; row++)
        for (int n = 0; n < PYRAMID_BASE - row; n++)
            top = add_rect(world, pyramid_x(row, n), pyramid_y(row), 1, 1, b2_dynamicBody);
    double start = pyramid_clock();
    for (int step = 0; step < PYRAMID_STEPS; step++)
        b2World_Step(world, 1.0f / 60, 4);
    PyramidRun run = {pyramid_clock() - start, (float)b2Body_GetPosition(top).x, (float)b2Body_GetPosition(top).y};
    b2DestroyWorld(world);
    return run;
}
