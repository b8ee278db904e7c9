// A landing rebounds by its restitution and no more, and leaves what it lands on standing.
#include <math.h>

#include "tests/unit/laws/measures.h"

// The greatest height of a body above `rest`, once it has stopped falling.
static float rebound_of(const Trial *trial, int body, float rest, int steps) {
    float top = 0;
    for (int i = 0; i < steps; i++) {
        StepPhysics(trial->world, STEP, 4);
        if (PhysicsBodyVelocityY(body) > 0)
            top = fmaxf(top, PhysicsBodyY(body) - rest);
    }
    return top;
}

TEST_SEEDS(a_crate_dropped_on_a_stack_stays_on_it, 30) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.3f, 2), rest = size * (1.5f + (float)(seed / 2 % 3));
    Specimen crate = box_specimen(vec3(size, size, size), 20);
    for (int i = 0; i <= seed / 2 % 3; i++)
        trial_add(&trial, crate, PHYSICS_DYNAMIC, vec3(0, size * ((float)i + 0.5f), 0), QUAT_IDENTITY);
    crate.mass *= trial_magnitude(&trial, 0.1f, 100);
    int top = trial_add(&trial, crate, PHYSICS_DYNAMIC, vec3(0.05f * size, rest + trial_between(&trial, 1, 5), 0),
                        QUAT_IDENTITY);
    ASSERT_LAW(rebound_of(&trial, top, rest, 120), 0, 0.001);
    ASSERT_LAW(PhysicsBodyY(top) - rest, 0, 0.005);
}

TEST_SEEDS(crates_that_fall_together_stay_down_on_a_thin_floor, 24) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.2f, 2), thickness = trial_magnitude(&trial, 0.01f, 0.2f);
    trial_add(&trial, box_specimen(vec3(8, thickness, 8), 0), PHYSICS_STATIC, vec3(0, -thickness / 2, 0),
              QUAT_IDENTITY);
    float fall = trial_between(&trial, 0.1f, 1);
    int count = 2 + seed / 2 % 3, top = 0;
    for (int i = 0; i < count; i++) {
        Specimen crate = box_specimen(vec3(size, size, size), trial_magnitude(&trial, 1, 30));
        top = trial_add(&trial, crate, PHYSICS_DYNAMIC, vec3(0, fall + size * ((float)i + 0.5f), 0), QUAT_IDENTITY);
    }
    ASSERT_LAW(rebound_of(&trial, top, size * ((float)count - 0.5f), 60), 0, 0.001);
}

TEST_SEEDS(a_marble_bounces_from_a_small_height, 20) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.01f, 0.2f), fall = trial_magnitude(&trial, 0.03f, 0.3f);
    float restitution = trial_between(&trial, 0.6f, 0.95f);
    Specimen marble = {OUTLINE_BALL, {size, size, size}, trial_magnitude(&trial, 0.001f, 1), 0.6f, restitution};
    int body = trial_add(&trial, marble, PHYSICS_DYNAMIC, vec3(0, size / 2 + fall, 0), QUAT_IDENTITY);
    ASSERT_LAW(rebound_of(&trial, body, size / 2, 40) / fall, restitution * restitution, 0.025);
}

TEST_SEEDS(one_long_step_does_not_shake_a_stack, 12) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.2f, 2), long_step = trial_between(&trial, 0.04f, 0.1f), fastest = 0;
    for (int i = 0; i < 3 + seed / 2 % 6; i++) {
        Specimen crate = box_specimen(vec3(size, size, size), trial_magnitude(&trial, 1, 10));
        trial_add(&trial, crate, PHYSICS_DYNAMIC, vec3(0, size * ((float)i + 0.5f), 0), QUAT_IDENTITY);
    }
    run_for(trial.world, 3);
    int events = 0;
    for (int i = 0; i < 60; i++) {
        StepPhysics(trial.world, i % 30 ? STEP : long_step, 4);
        events += CountPhysicsEvents(trial.world);
        fastest = fmaxf(fastest, greatest_speed(&trial));
    }
    ASSERT_LAW(fastest, 0, 0.0003);
    ASSERT_LAW(events, 0, 0);
}

// They turn as one, so the crate keeps the manifold that it was given at first.
TEST_SEEDS(a_crate_stays_where_it_is_on_a_deck_that_tilts_and_turns, 12) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.1f, 2);
    int deck = trial_add(&trial, box_specimen(vec3_scale(vec3(10, 1, 10), size), 0), PHYSICS_KINEMATIC,
                         vec3(0, -size / 2, 0), QUAT_IDENTITY);
    int crate = trial_add(&trial, box_specimen(vec3(size, size / 2, size), 5), PHYSICS_DYNAMIC, vec3(size, size / 4, 0),
                          QUAT_IDENTITY);
    for (int i = 0; i < 600; i++) {
        float time = (float)i * STEP;
        trial_set_motion(&trial, deck, VEC3_ZERO, vec3(0, 0.4f * fminf(time, 1), 0.1f * sinf(time)));
        run_for(trial.world, STEP);
    }
    Vec3 at = position_of(crate);
    Vec3 local = {PhysicsBodyLocalX(deck, at.x, at.y, at.z), PhysicsBodyLocalY(deck, at.x, at.y, at.z),
                  PhysicsBodyLocalZ(deck, at.x, at.y, at.z)};
    ASSERT_LAW(vec3_distance(local, vec3(size, 0.75f * size, 0)) / size, 0, 0.002);
}

// Its bottom crate slides as it lands, which must not make the stack count as a heap on the move.
TEST_SEEDS(a_stack_that_lands_while_moving_sideways_does_not_hop, 20) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.1f);
    float drop = trial_between(&trial, 0.1f, 0.6f), speed = trial_between(&trial, 1, 5), hop = 0;
    int count = test_random_int(&trial.random, 2, 6), top = 0;
    for (int i = 0; i < count; i++) {
        top = trial_add(&trial, box_specimen(vec3(2, 0.4f, 2), 20), PHYSICS_DYNAMIC,
                        vec3(0, drop + 0.4f * ((float)i + 0.5f), 0), QUAT_IDENTITY);
        trial_set_motion(&trial, top, vec3(speed, 0, 0), VEC3_ZERO);
    }
    for (int step = 0; step < 60; step++) {
        run_for(trial.world, STEP);
        hop = PhysicsBodyVelocityY(top) > 0 ? max_float(PhysicsBodyY(top) - 0.4f * ((float)count - 0.5f), hop) : hop;
    }
    ASSERT_LAW(hop, 0, 0.002);
}

// The bricks are flush, or else a hair apart with each course set off from the one below.
TEST_SEEDS(a_heavy_slab_lands_dead_on_a_solid_block_of_bricks, 12) {
    Trial trial = trial_open(2 * seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.1f, 1), drop = trial_magnitude(&trial, 0.05f, 1);
    int across = test_random_int(&trial.random, 3, 6), deep = test_random_int(&trial.random, 2, 4),
        courses = test_random_int(&trial.random, 2, 5);
    float pitch = seed % 2 ? 1 : 1.02f, offset = seed % 2 ? 0 : 0.3f;
    for (int y = 0; y < courses; y++) {
        for (int x = 0; x < across; x++) {
            for (int z = 0; z < deep; z++) {
                Vec3 place = vec3(pitch * (float)x + offset * (float)(y % 2), (float)y + 0.5f, pitch * (float)z);
                int brick = body_at(trial.world, PHYSICS_DYNAMIC, vec3_scale(place, size));
                PhysicsBodyBox(brick, size, size, size, 1);
                PhysicsBodyMass(brick, 1);
            }
        }
    }
    float rest = ((float)courses + 0.5f) * size, sunk = 0, hop = 0;
    Vec3 middle =
        vec3(pitch * size * ((float)across - 1 + offset) / 2, rest + drop, pitch * size * (float)(deep - 1) / 2);
    Specimen slab =
        box_specimen(vec3_scale(vec3((float)across, 1, (float)deep), size), trial_magnitude(&trial, 50, 1000));
    int body = trial_add(&trial, slab, PHYSICS_DYNAMIC, middle, QUAT_IDENTITY);
    for (int step = 0; step < 75; step++) {
        run_for(trial.world, STEP);
        sunk = max_float(rest - PhysicsBodyY(body), sunk);
        hop = PhysicsBodyVelocityY(body) > 0 ? max_float(PhysicsBodyY(body) - rest, hop) : hop;
    }
    ASSERT_LAW(sunk / size, 0, 0.15);
    ASSERT_LAW(hop, 0, 1e-4);
}

TEST_SEEDS(a_crate_lands_dead_on_a_wall_of_its_like, 16) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.2f, 1), drop = trial_between(&trial, 1.5f, 4);
    int across = test_random_int(&trial.random, 4, 6), courses = test_random_int(&trial.random, 4, 8);
    for (int y = 0; y < courses; y++)
        for (int x = 0; x < across - y % 2; x++)
            trial_add(&trial, box_specimen(vec3(size, size, size), 1), PHYSICS_DYNAMIC,
                      vec3_scale(vec3(1.02f * ((float)x + 0.5f * (float)(y % 2)), (float)y + 0.5f, 0), size),
                      QUAT_IDENTITY);
    run_for(trial.world, 0.5f);
    float rest = ((float)courses + 0.5f) * size, sunk = 0, hop = 0;
    int crate = trial_add(&trial, box_specimen(vec3(size, size, size), trial_magnitude(&trial, 1, 7)), PHYSICS_DYNAMIC,
                          vec3(trial_between(&trial, 1, 2) * size, rest + drop, 0), QUAT_IDENTITY);
    for (int step = 0; step < 90; step++) {
        run_for(trial.world, STEP);
        for (int i = trial.count - across + 1; i < trial.count - 2; i++) // the top course, but for its ends
            sunk = max_float(rest - size - PhysicsBodyY(trial.bodies[i]), sunk);
        hop = PhysicsBodyVelocityY(crate) > 0 ? max_float(PhysicsBodyY(crate) - rest, hop) : hop;
    }
    ASSERT_LAW(sunk, 0, 0.025);
    ASSERT_LAW(hop, 0, 0.008);
}
