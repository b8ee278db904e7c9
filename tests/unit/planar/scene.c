#include "tests/unit/planar/scene.h"

int32_t scene2d_world(float gravity) {
    PhysicsErrorMode(0);
    return CreatePhysicsWorld2D(METRE, 0, gravity);
}

int32_t scene2d_rect(int32_t world, float x, float y, float width, float height, int32_t type) {
    int32_t body = CreatePhysicsBody2D(world, x, y, type);
    PhysicsBodyRect(body, width, height, 10);
    return body;
}

int32_t scene2d_floor(int32_t world) {
    return scene2d_rect(world, 0, METRE, 1000 * METRE, 2 * METRE, PHYSICS_STATIC);
}

int32_t scene2d_box(int32_t world, float x, float y) {
    return scene2d_rect(world, x, y, METRE, METRE, PHYSICS_DYNAMIC);
}

int32_t scene2d_ball(int32_t world, float x, float y, float diameter) {
    int32_t body = CreatePhysicsBody2D(world, x, y, PHYSICS_DYNAMIC);
    PhysicsBodyCircle(body, diameter, 10);
    return body;
}

int32_t scene2d_geometry(const float *coordinates, int32_t count) {
    int32_t geometry = CreatePhysicsGeometry();
    for (int32_t i = 0; i < count; i++)
        AddPhysicsVertex(geometry, coordinates[2 * i], coordinates[2 * i + 1], 0, 0);
    return geometry;
}

EventTally scene2d_run(int32_t world, int32_t steps) {
    EventTally tally = {0};
    for (int32_t step = 1; step <= steps; step++) {
        StepPhysics(world, 1.0f / 60, 4);
        for (int32_t i = 1; i <= CountPhysicsEvents(world); i++) {
            int32_t type = PhysicsEventType(world, i);
            if (!tally.counts[type]++)
                tally.first_step[type] = step;
        }
    }
    return tally;
}
