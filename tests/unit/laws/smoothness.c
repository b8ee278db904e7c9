// Error has no cliff: it stays in proportion along sweeps of count, size, mass ratio and step length.
#include <math.h>

#include "tests/unit/laws/measures.h"

typedef struct {
    int count;
    float size, mass_ratio, step;
} Settings;

// Moves one of the settings along its range, and leaves the others usual. There are 4 * 8 seeds for each kind of world.
enum { SWEEP_SEEDS = 2 * 4 * 8 };
static Settings swept_settings(int seed) {
    Settings settings = {5, 0.5f, 1, STEP};
    int notch = seed / 8 % 8;
    float along = (float)notch / 7;
    if (seed / 2 % 4 == 0)
        settings.count = 2 + 3 * notch;
    else if (seed / 2 % 4 == 1)
        settings.size = 0.05f * powf(100, along);
    else if (seed / 2 % 4 == 2)
        settings.mass_ratio = powf(1000, along);
    else
        settings.step = powf(12, along) / 240;
    return settings;
}

static float mass_of_part(Settings settings, int i) {
    return i == settings.count - 1 ? settings.mass_ratio : 1;
}

TEST_SEEDS(a_stack_sinks_in_proportion_to_its_contacts, SWEEP_SEEDS) {
    Trial trial = trial_open(seed, 10);
    Settings settings = swept_settings(seed);
    trial_add_floor(&trial, 0.6f);
    int top = 0;
    for (int i = 0; i < settings.count; i++) {
        Specimen cube = box_specimen(vec3_scale(vec3(1, 1, 1), settings.size), mass_of_part(settings, i));
        top = trial_add(&trial, cube, PHYSICS_DYNAMIC, vec3(0, settings.size * ((float)i + 0.5f), 0), QUAT_IDENTITY);
    }
    Vec3 start = position_of(top);
    for (int i = 0; (float)i * settings.step < 2; i++)
        StepPhysics(trial.world, settings.step, 4);
    ASSERT_LAW(vec3_distance(position_of(top), start) / (float)settings.count, 0, 0.0005);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.0005);
}

// A level row of cubes from the origin. Gives the last one's greatest drop, and the widest gap of any joint.
static void run_row(int seed, int type, float *drop, float *gap) {
    Trial trial = trial_open(seed, 10);
    Settings settings = swept_settings(seed);
    int body = 0;
    for (int i = 0; i < settings.count; i++) {
        Specimen cube = box_specimen(vec3_scale(vec3(1, 1, 1), settings.size), mass_of_part(settings, i));
        int last = body;
        body = trial_add(&trial, cube, PHYSICS_DYNAMIC, vec3(settings.size * ((float)i + 0.5f), 0, 0), QUAT_IDENTITY);
        PhysicsBodyFilter(body, 1, 0, 0);
        trial_join(&trial, type, last, body, vec3(settings.size * (float)i, 0, 0));
    }
    *drop = *gap = 0;
    for (int i = 0; (float)i * settings.step < 2; i++) {
        StepPhysics(trial.world, settings.step, 4);
        *drop = fmaxf(*drop, -PhysicsBodyY(body) / (settings.size * (float)settings.count));
        for (int n = 1; n <= settings.count; n++)
            *gap = fmaxf(*gap, joint_gap(GetPhysicsJoint(trial.world, n)) / settings.size);
    }
}

TEST_SEEDS(a_welded_beam_droops_in_proportion_to_its_length, SWEEP_SEEDS) {
    float drop, gap;
    run_row(seed, PHYSICS_WELD_JOINT, &drop, &gap);
    ASSERT_LAW(drop, 0, 1e-5);
}

TEST_SEEDS(a_swinging_chain_opens_in_proportion_to_its_links, SWEEP_SEEDS) {
    float drop, gap;
    run_row(seed, PHYSICS_BALL_JOINT, &drop, &gap);
    ASSERT_THAT(drop > 0.3f, "seed %d", trial_seed);
    ASSERT_LAW(gap, 0, 0.0006);
}
