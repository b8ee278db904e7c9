// What every call passes through: the checks, the turning of pixels into metres, and the floating-point mode.
#include <fenv.h>

#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"

typedef struct {
    int world, body, hinge;
} Sample;

static Sample make_sample(bool is_2d) {
    PhysicsErrorMode(0);
    int world = is_2d ? CreatePhysicsWorld2D(30, 0, 10) : CreatePhysicsWorld(0, -10, 0);
    int body = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    ASSERT(is_2d ? PhysicsBodyRect(body, 7, 11, 1) : PhysicsBodyBox(body, 1, 2, 3, 1));
    return (Sample){world, body, CreatePhysicsHingeJoint(0, body, 1, 0, 0, 0, 0, 1)};
}

TEST_EACH(neither_recording_nor_the_hosts_rounding_changes_an_answer, 2) {
    Sample samples[] = {make_sample(_i), make_sample(_i)};
    StartPhysicsRecording(samples[1].world, scratch_path("log"));
    for (int i = 0; i < 2; i++) {
        PhysicsBodyPosition(samples[i].body, 0.7f, 0.1f, 0);
        PhysicsBodyVelocity(samples[i].body, 1.3f, -7.7f, 0);
        ApplyPhysicsTorque(samples[i].body, 0, 0, 3.3f, 0);
        PhysicsBodyLayer(samples[i].body, 5);
        run_for(samples[i].world, 0.2f);
    }
    const char *hash = test_format("%s", PhysicsWorldHash(samples[0].world));
    ck_assert_str_eq(PhysicsWorldHash(samples[1].world), hash);

    int body = samples[0].body;
    Vec3 position = position_of(body), velocity = velocity_of(body);
    fesetround(FE_UPWARD);
    ASSERT(vec3_equal(position_of(body), position) && vec3_equal(velocity_of(body), velocity));
    ASSERT(position.x != 0 && velocity.x != 0);
}

TEST_EACH(every_kind_of_check_refuses, 2) {
    Sample sample = make_sample(_i);
    const char *hash = test_format("%s", PhysicsWorldHash(sample.world));
    ASSERT_REFUSED(PhysicsBodyVelocity(sample.body, NAN, 0, 0), "x must be a finite number");
    ASSERT_REFUSED(PhysicsBodyVelocity(sample.body, 0, 1e8f, 0), "y must be between");
    ASSERT_REFUSED(PhysicsBodyVelocity(sample.body, -1e8f, 0, 0), "x must be between");
    ASSERT_REFUSED(PhysicsBodyLayer(sample.body, 32), "between 0 and 31");
    ASSERT_REFUSED(PhysicsBodyLayer(sample.body, -1), "between 0 and 31");
    ASSERT_REFUSED(PhysicsBodyX(sample.hinge), "not a physics body");
    ASSERT_REFUSED(PhysicsWheelJointSpinSpeed(sample.hinge), "not a wheel joint");
    ASSERT_REFUSED(ASSERT(GetPhysicsBody(sample.world, 2) == 0), "must be between 1 and 1");
    if (_i) {
        ASSERT_REFUSED(PhysicsBodyVelocity(sample.body, 0, 0, 1e-45f), "z must be 0 in a 2D world");
        ASSERT_REFUSED(PhysicsBodyBox(sample.body, 9, 9, 9, 1), "only for 3D worlds");
    } else {
        ASSERT_REFUSED(PhysicsBodyRect(sample.body, 9, 9, 1), "only for 2D worlds");
    }
    ck_assert_str_eq(PhysicsWorldHash(sample.world), hash);
}
