#include "tests/unit/laws/trial.h"

#include <math.h>

#include "tests/unit/planar/scene.h"

int trial_seed;

void trial_assert_law(const char *file, int line, const char *what, double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance))
        test_fail(file, line, "seed %d: %s is %g, not within %g of %g", trial_seed, what, actual, tolerance, expected);
}

Trial trial_open(int seed, float gravity) {
    Trial trial = {.random = {(uint64_t)seed * 7919 + 1}, .is_planar = seed % 2};
    PhysicsErrorMode(0);
    trial.world = trial.is_planar ? CreatePhysicsWorld2D(1, 0, -gravity) : CreatePhysicsWorld(0, -gravity, 0);
    PhysicsWorldSleep(trial.world, false);
    return trial;
}

float trial_between(Trial *trial, float low, float high) {
    return test_random_float(&trial->random, low, high);
}

float trial_magnitude(Trial *trial, float low, float high) {
    return low * powf(high / low, trial_between(trial, 0, 1));
}

Vec3 trial_direction(Trial *trial) {
    Vec3 direction = test_random_vec3(&trial->random, 1);
    if (trial->is_planar)
        direction.z = 0;
    return vec3_normalize(direction);
}

Vec3 trial_axis(Trial *trial) {
    Vec3 direction = trial_direction(trial);
    return trial->is_planar ? vec3(0, 0, copysignf(1, direction.x)) : direction;
}

Quat trial_rotation(Trial *trial) {
    Vec3 axis = trial_axis(trial);
    return quat_from_axis_angle(axis, trial_between(trial, 0, 3.14f));
}

Specimen trial_specimen(Trial *trial, float size, float mass) {
    Specimen specimen = box_specimen(vec3(size, size, size), mass);
    specimen.outline = (Outline)test_random_int(&trial->random, 0, OUTLINE_COUNT - 1);
    if (specimen.outline != OUTLINE_BALL)
        specimen.size.x = specimen.size.z = size * trial_between(trial, 0.3f, 0.9f);
    if (specimen.outline == OUTLINE_BOX)
        specimen.size.z = size * trial_between(trial, 0.3f, 1);
    return specimen;
}

Specimen box_specimen(Vec3 size, float mass) {
    return (Specimen){.outline = OUTLINE_BOX, .size = size, .mass = mass, .friction = 0.6f};
}

static int add_solid_shape(int body, Outline outline, Vec3 size) {
    switch (outline) {
    case OUTLINE_BALL: return PhysicsBodySphere(body, size.x, 1000);
    case OUTLINE_BOX: return PhysicsBodyBox(body, size.x, size.y, size.z, 1000);
    case OUTLINE_CAPSULE: return PhysicsBodyCapsule(body, size.x, size.y, 1000);
    case OUTLINE_CYLINDER: return PhysicsBodyCylinder(body, size.x, size.y, 1000);
    default: return PhysicsBodyCone(body, size.x, size.y, 1000);
    }
}

static int add_planar_shape(int body, Outline outline, Vec3 size) {
    float x = size.x / 2, y = size.y / 2;
    switch (outline) {
    case OUTLINE_BALL: return PhysicsBodyCircle(body, size.x, 1000);
    case OUTLINE_BOX: return PhysicsBodyRect(body, size.x, size.y, 1000);
    case OUTLINE_CAPSULE: return PhysicsBodyCapsule2D(body, size.x, size.y, 1000);
    case OUTLINE_CYLINDER:
        return PhysicsBodyPolygon(body, GEOMETRY(-x / 2, -y, x / 2, -y, x, 0, x / 2, y, -x / 2, y, -x, 0), 1000);
    default: return PhysicsBodyPolygon(body, GEOMETRY(-x, -y, x, -y, 0, y), 1000);
    }
}

int trial_add(Trial *trial, Specimen specimen, int type, Vec3 position, Quat rotation) {
    int body = trial->is_planar ? CreatePhysicsBody2D(trial->world, position.x, position.y, type)
                                : body_at(trial->world, type, position);
    int shape = (trial->is_planar ? add_planar_shape : add_solid_shape)(body, specimen.outline, specimen.size);
    PhysicsShapeFriction(shape, specimen.friction);
    PhysicsShapeRestitution(shape, specimen.restitution);
    trial_set_rotation(trial, body, rotation);
    if (type == PHYSICS_DYNAMIC) {
        ASSERT(trial->count < TRIAL_MOST_BODIES);
        PhysicsBodyMass(body, specimen.mass);
        trial->bodies[trial->count++] = body;
    }
    return body;
}

int trial_add_floor(Trial *trial, float friction) {
    Specimen floor = box_specimen(vec3(200, 2, 200), 0);
    floor.friction = friction;
    return trial_add(trial, floor, PHYSICS_STATIC, vec3(0, -1, 0), QUAT_IDENTITY);
}

int trial_join(Trial *trial, int type, int a, int b, Vec3 anchor) {
    if (type == PHYSICS_WELD_JOINT)
        return CreatePhysicsWeldJoint(a, b, anchor.x, anchor.y, anchor.z);
    if (trial->is_planar)
        return CreatePhysicsHingeJoint2D(a, b, anchor.x, anchor.y);
    if (type == PHYSICS_BALL_JOINT)
        return CreatePhysicsBallJoint(a, b, anchor.x, anchor.y, anchor.z, 0, 1, 0);
    Vec3 axis = trial_axis(trial);
    return CreatePhysicsHingeJoint(a, b, anchor.x, anchor.y, anchor.z, axis.x, axis.y, axis.z);
}

void trial_set_rotation(const Trial *trial, int body, Quat rotation) {
    if (trial->is_planar)
        PhysicsBodyAngle(body, 2 * atan2f(rotation.z, rotation.w));
    else
        PhysicsBodyQuat(body, rotation.x, rotation.y, rotation.z, rotation.w);
}

void trial_set_motion(const Trial *trial, int body, Vec3 velocity, Vec3 spin) {
    PhysicsBodyVelocity(body, velocity.x, velocity.y, velocity.z);
    if (trial->is_planar)
        PhysicsBodySpin(body, spin.z);
    else
        PhysicsBodyAngularVelocity(body, spin.x, spin.y, spin.z);
}
