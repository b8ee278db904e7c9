#include "tests/unit/support/physics.h"

int world_without_ground(void) {
    PhysicsErrorMode(0);
    return CreatePhysicsWorld(0, -10, 0);
}

int world_with_ground(void) {
    int world = world_without_ground();
    box_at(world, PHYSICS_STATIC, vec3(0, -1, 0), vec3(200, 2, 200));
    return world;
}

int body_at(int world, int type, Vec3 position) {
    int body = CreatePhysicsBody(world, 0, type);
    PhysicsBodyPosition(body, position.x, position.y, position.z);
    return body;
}

int box_at(int world, int type, Vec3 position, Vec3 size) {
    int body = body_at(world, type, position);
    PhysicsBodyBox(body, size.x, size.y, size.z, 1000);
    return body;
}

int cube_at(int world, Vec3 position) {
    return box_at(world, PHYSICS_DYNAMIC, position, vec3(1, 1, 1));
}

int ball_at(int world, Vec3 position, float diameter) {
    int body = body_at(world, PHYSICS_DYNAMIC, position);
    PhysicsBodySphere(body, diameter, 1000);
    return body;
}

int first_shape(int body) {
    return GetPhysicsShape(body, 1);
}

void run_for(int world, float seconds) {
    for (int steps = (int)(seconds * 60 + 0.5f); steps > 0; steps--)
        StepPhysics(world, STEP, 4);
}

Vec3 position_of(int body) {
    return vec3(PhysicsBodyX(body), PhysicsBodyY(body), PhysicsBodyZ(body));
}

Vec3 velocity_of(int body) {
    return vec3(PhysicsBodyVelocityX(body), PhysicsBodyVelocityY(body), PhysicsBodyVelocityZ(body));
}

Vec3 spin_of(int body) {
    return vec3(PhysicsBodyAngularVelocityX(body), PhysicsBodyAngularVelocityY(body),
                PhysicsBodyAngularVelocityZ(body));
}

int count_events(int world, int type) {
    int count = 0;
    for (int i = 1; i <= CountPhysicsEvents(world); i++)
        count += PhysicsEventType(world, i) == type;
    return count;
}
