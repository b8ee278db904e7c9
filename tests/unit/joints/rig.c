#include "tests/unit/joints/rig.h"

#include "core/base/rotation.h"
#include "tests/unit/support/program.h"

int32_t rig_world(float gravity) {
    PhysicsErrorMode(0);
    int32_t world = CreatePhysicsWorld(0, -gravity, 0);
    PhysicsWorldSleep(world, false);
    return world;
}

int32_t rig_world_2d(float gravity) {
    PhysicsErrorMode(0);
    int32_t world = CreatePhysicsWorld2D(RIG_PIXELS, 0, gravity);
    PhysicsWorldSleep(world, false);
    return world;
}

int32_t rig_ground(int32_t world, float friction) {
    int32_t body = body_at(world, PHYSICS_STATIC, vec3(0, -1, 0));
    PhysicsShapeFriction(PhysicsBodyBox(body, 2000, 2, 2000, 20), friction);
    return body;
}

int32_t rig_sphere(int32_t world, Vec3 center, float diameter, float mass) {
    int32_t body = ball_at(world, center, diameter);
    PhysicsBodyMass(body, mass);
    return body;
}

int32_t rig_box(int32_t world, Vec3 center, Vec3 size, float mass) {
    int32_t body = box_at(world, PHYSICS_DYNAMIC, center, size);
    PhysicsBodyMass(body, mass);
    return body;
}

int32_t rig_disc(int32_t world, float x, float y, float diameter, float mass) {
    int32_t body = CreatePhysicsBody2D(world, x, y, PHYSICS_DYNAMIC);
    PhysicsBodyCircle(body, diameter, 10);
    PhysicsBodyMass(body, mass);
    return body;
}

void rig_step(int32_t world) {
    StepPhysics(world, STEP, 4);
}

float rig_period(int32_t world, float (*read)(int32_t handle), int32_t handle, float level, float seconds) {
    float first = 0, last = 0, before = read(handle) - level;
    int32_t crossings = 0;
    for (int32_t step = 1; (float)step * STEP <= seconds; step++) {
        rig_step(world);
        float now = read(handle) - level;
        if (before < 0 && now >= 0) {
            last = ((float)step - now / (now - before)) * STEP;
            first = crossings++ ? first : last;
        }
        before = now;
    }
    ASSERT_THAT(crossings >= 2, "it crossed %g only %d times", (double)level, crossings);
    return (last - first) / (float)(crossings - 1);
}

Vec3 rig_direction(int32_t body, Vec3 local) {
    return quat_rotate(
        (Quat){PhysicsBodyQuatX(body), PhysicsBodyQuatY(body), PhysicsBodyQuatZ(body), PhysicsBodyQuatW(body)}, local);
}

float rig_energy(int32_t body, float gravity) {
    Vec3 spin = spin_of(body),
         inertia = {PhysicsBodyInertiaX(body), PhysicsBodyInertiaY(body), PhysicsBodyInertiaZ(body)};
    Vec3 local = {vec3_dot(spin, rig_direction(body, vec3(1, 0, 0))),
                  vec3_dot(spin, rig_direction(body, vec3(0, 1, 0))),
                  vec3_dot(spin, rig_direction(body, vec3(0, 0, 1)))};
    return GetPhysicsBodyMass(body) * (gravity * PhysicsBodyY(body) + vec3_length_squared(velocity_of(body)) / 2) +
           vec3_dot(local, vec3_mul(inertia, local)) / 2;
}

Vec3 rig_force(int32_t joint) {
    return vec3(PhysicsJointForceX(joint), PhysicsJointForceY(joint), PhysicsJointForceZ(joint));
}

Vec3 rig_torque(int32_t joint) {
    return vec3(PhysicsJointTorqueX(joint), PhysicsJointTorqueY(joint), PhysicsJointTorqueZ(joint));
}

static Vec3 anchor(int32_t joint, int32_t side) {
    return vec3(PhysicsJointAnchorX(joint, side), PhysicsJointAnchorY(joint, side), PhysicsJointAnchorZ(joint, side));
}

float rig_gap(int32_t joint) {
    return vec3_distance(anchor(joint, 0), anchor(joint, 1));
}

const char *rig_hash(int32_t world) {
    return test_format("%s", PhysicsWorldHash(world));
}
