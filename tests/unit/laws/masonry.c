// Large islands: a pyramid of any height, a mortared wall under a blow, and a chain that strikes a heap.
#include <math.h>

#include "tests/unit/laws/measures.h"

// Bricks are too many for a trial's list.
static int add_brick(Trial *trial, Vec3 size, float mass, Vec3 position) {
    int brick = trial_add(trial, box_specimen(size, mass), PHYSICS_DYNAMIC, position, QUAT_IDENTITY);
    trial->count--;
    return brick;
}

// The tallest has more than 4096 contacts.
TEST_SEEDS(a_pyramid_sinks_in_proportion_to_its_rows, 4) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    int rows = (int[]){8, 16, 24, 54}[seed % 4], top = 0;
    float size = trial_magnitude(&trial, 0.3f, 2), mass = trial_magnitude(&trial, 1, 1000);
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < rows - row; i++)
            top = add_brick(&trial, vec3(size, size, size), mass,
                            vec3_scale(vec3((float)i + (float)(row - rows) / 2, (float)row + 0.5f, 0), size));
    run_for(trial.world, 1.5f);
    ASSERT_LAW((size * ((float)rows - 0.5f) - PhysicsBodyY(top)) / (float)rows, 0, 0.0013);
}

// Gives how far its top brick ever moves, in bricks. Each is laid a little out of line.
static float sway_of_wall(Trial *trial, int rows, int columns, float size, float seconds) {
    trial_add_floor(trial, 0.6f);
    int top = 0;
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < columns - row % 2; i++) {
            Vec3 place = {2.02f * ((float)i + 0.5f * (float)(row % 2)), (float)row + 0.5f,
                          trial_between(trial, -0.02f, 0.02f)};
            top = add_brick(trial, vec3(2 * size, size, size), 10, vec3_scale(place, size));
        }
    Vec3 start = position_of(top);
    float farthest = 0;
    for (int i = 0; (float)i * STEP < seconds; i++) {
        run_for(trial->world, STEP);
        farthest = fmaxf(vec3_distance(position_of(top), start), farthest);
    }
    return farthest / size;
}

// On both sides of the height at which it starts to take extra substeps.
TEST_SEEDS(a_wall_one_brick_thick_stands, 9) {
    Trial trial = trial_open(2 * seed, 10);
    int rows = 8 + 2 * seed;
    ASSERT_LAW(sway_of_wall(&trial, rows, 4, trial_magnitude(&trial, 0.1f, 1), 5) / (float)rows, 0, 0.006);
}

// With about 400, 1600 and 6000 contacts.
TEST_SEEDS(a_long_wall_stands_as_well_as_a_short_one, 3) {
    Trial trial = trial_open(2 * seed, 10);
    ASSERT_LAW(sway_of_wall(&trial, 24, (int[]){7, 24, 88}[seed % 3], 0.2f, 2), 0, 0.07);
}

TEST_SEEDS(a_new_deck_of_cards_does_not_sag, 12) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float thickness = trial_magnitude(&trial, 0.002f, 0.02f), lowest = INFINITY;
    int count = 10 + 2 * seed, top = 0;
    for (int i = 0; i < count; i++)
        top = add_brick(&trial, vec3(30 * thickness, thickness, 20 * thickness), 0.1f,
                        vec3(0, thickness * ((float)i + 0.5f), 0));
    for (int i = 0; i < 30; i++) {
        run_for(trial.world, STEP);
        lowest = fminf(PhysicsBodyY(top), lowest);
    }
    ASSERT_LAW(lowest / thickness, (float)count - 0.5f, 0.0005);
}

TEST_SEEDS(a_wall_built_in_the_air_falls_freely, 4) {
    Trial trial = trial_open(seed, 10);
    int top = 0;
    for (int row = 0; row < 10; row++)
        for (int i = 0; i < 6; i++)
            top = add_brick(&trial, vec3(1, 0.5f, 0.5f), 10,
                            vec3((float)i + 0.5f * (float)(row % 2), 0.5f * (float)row, 0));
    run_for(trial.world, 0.5f);
    ASSERT_LAW(PhysicsBodyVelocityY(top), -5, 1e-5);
}

TEST_SEEDS(a_ball_punches_through_a_mortared_wall, 4) {
    enum { COLUMNS = 10, ROWS = 12 };
    Trial trial = trial_open(2 * seed, 10);
    trial_add_floor(&trial, 0.6f);
    float mass = trial_magnitude(&trial, 5, 100);
    int bricks[ROWS][COLUMNS];
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < COLUMNS; i++) {
            float x = 0.5f * (float)i + 0.25f * (float)(row % 2), y = 0.2f * (float)row;
            int brick = bricks[row][i] = add_brick(&trial, vec3(0.495f, 0.2f, 0.245f), mass, vec3(x, y + 0.1f, 0));
            PhysicsJointOverload(CreatePhysicsWeldJoint(row ? bricks[row - 1][i] : 0, brick, x, y, 0), 670 * mass,
                                 180 * mass, true);
            if (i > 0)
                PhysicsJointOverload(CreatePhysicsWeldJoint(bricks[row][i - 1], brick, x - 0.25f, y + 0.1f, 0),
                                     670 * mass, 180 * mass, true);
        }
    int welds = CountPhysicsJoints(trial.world);
    run_for(trial.world, 0.3f);
    ASSERT_LAW(CountPhysicsJoints(trial.world), welds, 0);
    Specimen shot = {OUTLINE_BALL, {1, 1, 1}, 33 * mass, 0.6f, 0};
    int ball = trial_add(&trial, shot, PHYSICS_DYNAMIC, vec3(trial_between(&trial, 2, 3), 1.5f, -1), QUAT_IDENTITY);
    PhysicsBodyVelocity(ball, 0, 0, 12);
    run_for(trial.world, 0.2f);
    // At 960 steps a second the ball keeps about 8.2 m/s. A longer substep lets more through each weld before it breaks.
    ASSERT_LAW(PhysicsBodyVelocityZ(ball), 6.6, 0.8);
    ASSERT_LAW((float)CountPhysicsJoints(trial.world) / (float)welds, 0.17, 0.12);
}

TEST_SEEDS(a_wrecking_ball_gains_no_energy_from_a_wall, 4) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    for (int row = 0; row < 12; row++)
        for (int i = 0; i < 6; i++)
            add_brick(&trial, vec3(0.495f, 0.3f, 0.5f), 45,
                      vec3(0.5f * (float)i + 0.25f * (float)(row % 2), 0.3f * (float)row + 0.15f, 0));
    int link = 0;
    for (int i = 0; i <= 10; i++) {
        Specimen bob = {OUTLINE_BALL, {1, 1, 1}, trial_magnitude(&trial, 500, 4000), 0.6f, 0};
        Vec3 anchor = vec3(-1 - 0.5f * (float)i, 7.5f, 0), centre = vec3(anchor.x - (i < 10 ? 0.25f : 0.5f), 7.5f, 0);
        int last = link;
        link = trial_add(&trial, i < 10 ? box_specimen(vec3(0.5f, 0.1f, 0.1f), 8) : bob, PHYSICS_DYNAMIC, centre,
                         QUAT_IDENTITY);
        trial_join(&trial, PHYSICS_BALL_JOINT, last, link, anchor);
    }
    float start = energy_of(&trial), gain = 0, gap = 0;
    for (int i = 0; i < 150; i++) {
        StepPhysics(trial.world, STEP, 4);
        gain = fmaxf(gain, energy_of(&trial) - start);
        for (int n = 1; n <= 11; n++)
            gap = fmaxf(gap, joint_gap(GetPhysicsJoint(trial.world, n)));
    }
    ASSERT_LAW(gain / start, 0, 0.0003);
    ASSERT_LAW(gap, 0, 0.0005);
}
