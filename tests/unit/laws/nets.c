// Nets are left to the iterations, and must neither gain energy nor fly apart.
#include <math.h>

#include "tests/unit/laws/measures.h"

enum { MOST_KNOTS = 46 };

// A level square of 1 kg beads that is pinned all round, with one corner at the origin.
static void add_trampoline(Trial *trial, int side, float spacing, float bead) {
    int knots[MOST_KNOTS][MOST_KNOTS];
    for (int i = 0; i < side; i++) {
        for (int k = 0; k < side; k++) {
            Vec3 place = vec3_scale(vec3((float)i, 0, (float)k), spacing);
            bool is_pinned = i == 0 || k == 0 || i == side - 1 || k == side - 1;
            int knot = knots[i][k] = body_at(trial->world, is_pinned ? PHYSICS_STATIC : PHYSICS_DYNAMIC, place);
            PhysicsBodySphere(knot, bead, 6 / (3.1416f * bead * bead * bead));
            PhysicsBodyFilter(knot, 2, 1, 0);
            if (i > 0 && k > 0 && k < side - 1)
                trial_join(trial, PHYSICS_BALL_JOINT, knots[i - 1][k], knot, vec3(place.x - spacing / 2, 0, place.z));
            if (k > 0 && i > 0 && i < side - 1)
                trial_join(trial, PHYSICS_BALL_JOINT, knots[i][k - 1], knot, vec3(place.x, 0, place.z - spacing / 2));
        }
    }
}

// Drops a ball from 2.5 m, and checks that it is caught and never gets that high again.
static void assert_ball_is_caught(Trial *trial, float middle, float size, float mass) {
    int ball = trial_add(trial, (Specimen){OUTLINE_BALL, {size, size, size}, mass, 0.6f, 0}, PHYSICS_DYNAMIC,
                         vec3(middle, 2.5f, middle), QUAT_IDENTITY);
    run_for(trial->world, 0.5f);
    for (int i = 0; i < 80; i++) {
        run_for(trial->world, STEP);
        ASSERT_LAW(PhysicsBodyY(ball), 0, 2.5);
    }
}

TEST_SEEDS(a_net_throws_a_ball_back_less_high_than_it_fell, 8) {
    Trial trial = trial_open(2 * seed, 10);
    int side = 7 + seed;
    add_trampoline(&trial, side, 0.3f, 0.18f);
    assert_ball_is_caught(&trial, 0.15f * (float)(side - 1), 1, trial_magnitude(&trial, 50, 1000));
}

// It is too large for the substeps that its tension would need.
TEST_SEEDS(a_large_net_of_small_beads_holds_a_tonne, 1) {
    Trial trial = trial_open(2 * seed, 10);
    add_trampoline(&trial, MOST_KNOTS, 0.3f, 0.045f);
    assert_ball_is_caught(&trial, 7, 2, 1000);
}
