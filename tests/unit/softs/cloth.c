#include "tests/unit/softs/samples.h"

TEST_EACH(a_sheet_catches_a_ball_and_both_sleep, 9) {
    static const int sides[] = {8, 20, 40};
    static const float masses[] = {0.5f, 10, 200}, diameters[] = {0.3f, 0.7f, 1};
    int world = world_without_ground(), sheet = hammock_at(world, VEC3_ZERO, 4, sides[_i % 3]);
    int ball = ball_at(world, vec3(0.3f, 2, 0.1f), diameters[_i / 3]);
    PhysicsBodyMass(ball, masses[_i / 3]);
    run_for(world, 1);
    for (int i = 0; i < 1200 && PhysicsSoftAwake(sheet); i++) {
        StepPhysics(world, STEP, 4);
        ASSERT_NEAR(PhysicsBodyY(ball) - diameters[_i / 3] / 2, -0.5, 0.45);
    }
    ASSERT(!PhysicsSoftAwake(sheet) && CountAwakePhysicsBodies(world) == 0);
    FreePhysicsSoft(sheet);
    run_for(world, 1);
    ASSERT(PhysicsBodyY(ball) < -4);
}

TEST(a_falling_body_wakes_a_sleeping_sheet) {
    int world = world_without_ground(), sheet = hammock_at(world, VEC3_ZERO, 3, 12);
    ASSERT(falls_asleep(world, sheet, 10));
    int crate = box_at(world, PHYSICS_DYNAMIC, vec3(0, 4, 0), vec3(0.4f, 0.4f, 0.4f));
    run_for(world, 3);
    ASSERT_NEAR(PhysicsBodyY(crate), -0.35, 0.2);
}

TEST_EACH(a_curtain_stretches_alike_however_finely_it_is_divided, 6) {
    static const int sides[] = {8, 20, 40};
    int world = world_without_ground(), side = sides[_i % 3],
        sheet = CreatePhysicsSheet(world, 0, 0, 0, 2, 2, side, side, 1);
    PhysicsWorldGravity(world, 0, 0, 9.81f);
    PhysicsSoftStiffness(sheet, _i < 3 ? 1 : 0.5f, 0);
    for (int i = 1; i <= side; i++)
        PinPhysicsSoft(sheet, i, 0);
    ASSERT(falls_asleep(world, sheet, 10));
    ASSERT_NEAR((PhysicsParticleZ(sheet, side * side - side / 2) - 1) / 2, _i < 3 ? 0.002 : 0.09,
                _i < 3 ? 0.003 : 0.02);
}

TEST_EACH(a_flag_flies_in_the_wind_and_hangs_without_it, 2) {
    int world = world_without_ground(), columns = _i ? 25 : 9, rows = _i ? 17 : 6;
    int flag = CreatePhysicsSheet(world, 0.75f, 0, 0, 1.5f, 1, columns, rows, 0.3f), tip = columns * (rows / 2);
    PhysicsWorldGravity(world, 0, 0, -9.81f);
    for (int row = 0; row < rows; row++)
        PinPhysicsSoft(flag, row * columns + 1, 0);
    PhysicsWorldWind(world, 12, 0, 0);
    run_for(world, 2);
    float reach = 0, least = INFINITY, most = -INFINITY;
    for (int i = 0; i < 120; i++) {
        StepPhysics(world, STEP, 4);
        reach += PhysicsParticleX(flag, tip) / 120;
        least = min_float(least, PhysicsParticleY(flag, tip));
        most = max_float(most, PhysicsParticleY(flag, tip));
    }
    ASSERT_THAT(reach > 1.15f && most - least > 0.05f, "it reaches %g and flutters by %g", (double)reach,
                (double)(most - least));
    PhysicsWorldWind(world, 0, 0, 0);
    ASSERT(falls_asleep(world, flag, 25));
    ASSERT(PhysicsParticleZ(flag, tip) < -0.7f);
}

TEST_EACH(thrown_cloth_does_not_pass_through_cloth, 6) {
    static const float speeds[] = {3, 20, 80};
    int world = world_without_ground(), side = _i < 3 ? 10 : 24, net = hammock_at(world, VEC3_ZERO, 4, side);
    int thrown = CreatePhysicsSheet(world, 0.1f, 1, 0.05f, 1.5f, 1.5f, side, side, 0.3f);
    PhysicsSoftVelocity(thrown, 0, -speeds[_i % 3], 0);
    run_for(world, 3);
    for (int i = 1; i <= side * side; i++) {
        Vec3 at = particle_at(thrown, i);
        ASSERT(at.y > PhysicsParticleY(net, FindPhysicsParticle(net, at.x, at.y, at.z)) - 0.1f);
    }
}

TEST_EACH(a_sheet_folded_on_itself_has_two_layers_if_it_collides_with_itself, 2) {
    int world = world_with_ground(), sheet = CreatePhysicsSheet(world, 0, 0.015f, 0, 2, 0.5f, 21, 6, 1);
    int hand = body_at(world, PHYSICS_KINEMATIC, VEC3_ZERO);
    PhysicsSoftSelfCollide(sheet, _i);
    for (int row = 0; row < 6; row++) {
        PinPhysicsSoft(sheet, row * 21 + 1, hand);
        PinPhysicsSoft(sheet, row * 21 + 21, 0);
    }
    PhysicsBodyVelocity(hand, 1.5f, 0.2f, 0);
    run_for(world, 1.2f);
    FreePhysicsBody(hand);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsParticleY(sheet, 2 * 21 + 3), _i ? 0.045 : 0.015, 0.008);
}

TEST_EACH(a_soft_ball_squashes_keeps_its_volume_and_sleeps, 6) {
    static const int divisions[] = {4, 9, 18};
    int world = world_with_ground(), rings = divisions[_i % 3], ball = soft_ball_at(world, vec3(0, 2, 0), 1, rings);
    float volume = soft_ball_volume(ball, rings), least_height = 1, rate = _i < 3 ? 60 : 200;
    for (int i = 0; (float)i < 10 * rate && PhysicsSoftAwake(ball); i++) {
        StepPhysics(world, 1 / rate, 4);
        if (i % 4 == 0 && (float)i < rate) {
            ASSERT_NEAR(soft_ball_volume(ball, rings) / volume, 1, 0.01);
            least_height = min_float(least_height, highest_particle(ball) - lowest_particle(ball));
        }
    }
    ASSERT(!PhysicsSoftAwake(ball) && least_height < 0.75f);
    ASSERT_NEAR(highest_particle(ball) - lowest_particle(ball), 0.86, 0.03);
    PhysicsSoftPressure(ball, 1.5f);
    run_for(world, 0.5f);
    ASSERT_NEAR(soft_ball_volume(ball, rings) / volume, 1.5, 0.02);
}

TEST(soft_balls_stack_bear_a_crate_and_sleep) {
    int world = world_with_ground(), balls[3];
    for (int i = 0; i < 4; i++)
        box_at(world, PHYSICS_STATIC, vec3((float)(i == 0) - (float)(i == 1), 3, (float)(i == 2) - (float)(i == 3)),
               vec3(0.9f, 6, 0.9f));
    for (int i = 0; i < 3; i++)
        balls[i] = soft_ball_at(world, vec3(0.01f * (float)i, 0.6f + 1.1f * (float)i, 0), 1, 8);
    int crate = box_at(world, PHYSICS_DYNAMIC, vec3(0, 3.6f, 0), vec3(1, 0.2f, 1));
    PhysicsBodyMass(crate, 2);
    ASSERT(falls_asleep(world, balls[0], 15));
    ASSERT_NEAR(PhysicsBodyY(crate), 2.1, 0.4);
    ASSERT(highest_particle(balls[2]) > highest_particle(balls[1]) + 0.4f &&
           highest_particle(balls[1]) > highest_particle(balls[0]) + 0.4f);
}

TEST(a_cut_parts_a_sheet_and_casts_pass_through_the_gap) {
    int world = world_without_ground(), sheet = hammock_at(world, VEC3_ZERO, 2, 11);
    ASSERT(!PhysicsRayCast(world, 0.1f, 1, 0.03f, 0, -2, 0, -1, 0, 0));
    ASSERT(PhysicsSphereCast(world, 0.1f, 1, 0.03f, 0, -2, 0, 0.1f, -1, 0, PHYSICS_SOFTS) == 1);
    ASSERT(PhysicsHitSoft(world, 1) == sheet && PhysicsHitBody(world, 1) == 0);
    ASSERT_NEAR(PhysicsHitDistance(world, 1), 0.95, 0.016);
    ASSERT_NEAR(PhysicsHitNY(world, 1), 1, 0.2);
    ck_assert_int_eq(CutPhysicsSofts(world, 0.1f, 0, -2, 0.1f, 0, 2, 0), 21);
    ASSERT(!PhysicsRayCast(world, 0.1f, 1, 0.03f, 0, -2, 0, -1, 0, PHYSICS_SOFTS));
    run_for(world, 3);
    ASSERT(PhysicsParticleY(sheet, 61) < -0.6f && PhysicsParticleY(sheet, 62) < -0.5f);
}

TEST(filters_let_a_body_through) {
    int world = world_without_ground(), sheet = hammock_at(world, VEC3_ZERO, 2, 8),
        ball = ball_at(world, vec3(0, 0.3f, 0), 0.5f);
    run_for(world, 1);
    ASSERT(PhysicsBodyY(ball) > -0.5f);
    PhysicsSoftFilter(sheet, 1, 2);
    run_for(world, 1);
    ASSERT(PhysicsBodyY(ball) < -3);
}

TEST(what_is_too_large_or_has_no_shape_is_refused) {
    int world = world_without_ground(), empty = CreatePhysicsGeometry();
    ASSERT_REFUSED(CreatePhysicsSheet(world, 0, 0, 0, 1, 1, 65536, 65536, 1), "more than the 65536 particles");
    ASSERT_REFUSED(CreatePhysicsCloth(world, empty, 1), "no triangle with any area");
    ASSERT_REFUSED(rope_between(world, VEC3_ZERO, vec3(2, 0, 0), 1, 0.05f),
                   "at least the distance between the ends, 2");
    ASSERT_REFUSED(rope_between(world, VEC3_ZERO, VEC3_ZERO, 0, 0.05f), "ends are in one place");
    ASSERT_REFUSED(PinPhysicsSoft(rope_between(world, VEC3_ZERO, vec3(1, 0, 0), 0, 0.05f), 12, 0), "between 1 and 11");
    while (CountPhysicsSofts(world) < 4096)
        rope_between(world, VEC3_ZERO, vec3(1, 0, 0), 0, 1);
    ASSERT_REFUSED(rope_between(world, VEC3_ZERO, vec3(1, 0, 0), 0, 1), "at most 4096 softs");
    world = world_without_ground();
    for (int i = 0; i < 8; i++)
        CreatePhysicsSheet(world, 0, 0, 0, 9, 9, 256, 256, 1);
    ASSERT_REFUSED(rope_between(world, VEC3_ZERO, vec3(1, 0, 0), 0, 1), "at most 524288 particles");
    FreePhysicsSoft(GetPhysicsSoft(world, 3));
    ASSERT(rope_between(world, VEC3_ZERO, vec3(1, 0, 0), 0, 1));
}
