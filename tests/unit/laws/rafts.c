// A raft floats as deep as its load says, however light it is, whatever the load is and however the steps are cut.
#include "tests/unit/laws/measures.h"

typedef enum { LOOSE, WELDED, STACKED, APART, HUNG, PRESSED, ON_PONTOONS, WELDED_TO_PONTOONS, LOAD_COUNT } LoadKind;

static int add_box(Trial *trial, Vec3 position, Vec3 size, float mass) {
    return trial_add(trial, box_specimen(size, mass), PHYSICS_DYNAMIC, position, QUAT_IDENTITY);
}

static Trial open_water(int seed) {
    Trial trial = trial_open(2 * seed, 10);
    PhysicsShapeWater(first_shape(box_at(trial.world, PHYSICS_STATIC, vec3(0, -10, 0), vec3(100, 20, 100))), 1000, 1);
    return trial;
}

// The raft is 0.3 m thick with 6 square metres of deck, which is at this height.
static int add_loaded_raft(Trial *trial, LoadKind kind, float deck, float own, float load) {
    float width = trial_magnitude(trial, 0.4f, 1.5f), aside = trial_between(trial, 0, 0.15f);
    Vec3 size = {width, 0.2f, width}, place = {aside, deck + 0.1f, 0};
    if (kind >= ON_PONTOONS) {
        int plank = add_box(trial, vec3(0, place.y, 0), vec3(3.5f, 0.2f, width), load), pontoon = 0;
        for (int side = -1; side <= 1; side += 2) {
            pontoon = add_box(trial, vec3((float)side, deck - 0.15f, 0), vec3(1.5f, 0.3f, 2), own / 2);
            if (kind == WELDED_TO_PONTOONS)
                trial_join(trial, PHYSICS_WELD_JOINT, pontoon, plank, vec3((float)side * (1 + aside), deck, 0));
        }
        return pontoon;
    }
    int raft = add_box(trial, vec3(0, deck - 0.15f, 0), vec3(3, 0.3f, 2), own);
    if (kind == LOOSE)
        add_box(trial, place, size, load);
    if (kind == WELDED)
        trial_join(trial, PHYSICS_WELD_JOINT, raft, add_box(trial, place, size, load), vec3(aside, deck, 0));
    for (int i = 0; kind == STACKED && i < 3; i++)
        add_box(trial, vec3(aside * (float)i / 2, place.y + 0.2f * (float)i, 0), size, load / 3);
    for (int side = -1; kind == APART && side <= 1; side += 2)
        add_box(trial, vec3((float)side * (0.8f + aside), place.y, 0), size, load / 2);
    if (kind == HUNG) // it displaces a kilogram
        CreatePhysicsDistanceJoint(raft, add_box(trial, vec3(aside, -2, 0), vec3(0.1f, 0.1f, 0.1f), load + 1), aside,
                                   deck - 0.15f, 0, aside, -2, 0);
    return raft;
}

// It starts 3 cm too high, which is in the air if it is light.
TEST_SEEDS(a_raft_of_any_mass_settles_under_any_load_with_any_steps, LOAD_COUNT * 4 * 6) {
    Trial trial = open_water(seed);
    LoadKind kind = (LoadKind)(seed % LOAD_COUNT);
    int rate = seed / LOAD_COUNT % 2 ? 30 : 60, substeps = seed / LOAD_COUNT % 4 < 2 ? 4 : 1;
    float own = trial_magnitude(&trial, 0.2f, 20), load = trial_magnitude(&trial, 1, 200);
    float y = 0.15f - (own + load) / 6000, highest = 0;
    int raft = add_loaded_raft(&trial, kind, y + 0.18f, own, load);
    for (int step = 0; step < 8 * rate; step++) {
        if (kind == PRESSED)
            ApplyPhysicsForce(raft, 0, -10 * load, 0, 0);
        StepPhysics(trial.world, 1 / (float)rate, substeps);
        highest = max_float(highest, PhysicsBodyY(raft) - y);
    }
    ASSERT_LAW(highest, 0, 0.035);
    ASSERT_LAW(PhysicsBodyY(raft), y, 0.0003);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.003);
}

TEST_SEEDS(a_light_raft_bears_a_car_at_its_true_depth, 8) {
    Trial trial = open_water(seed);
    float own = trial_magnitude(&trial, 20, 400), load = trial_between(&trial, 500, 2000),
          y = 0.25f - (own + load) / 24000;
    int raft = add_box(&trial, vec3(0, y, 0), vec3(4, 0.5f, 6), own);
    int car = CreatePhysicsVehicle(add_box(&trial, vec3(0, y + 1, 0), vec3(1.8f, 0.5f, 4), load), PHYSICS_CAR);
    for (int i = 0; i < 4; i++)
        AddPhysicsWheel(car, 0, i & 1 ? 0.9f : -0.9f, -0.4f, i & 2 ? 1.4f : -1.4f, 0.7f, 0.2f, 0);
    run_for(trial.world, 10);
    ASSERT_LAW(PhysicsBodyY(raft), y, 0.0003);
    ASSERT_LAW(greatest_speed(&trial), 0, 0.003);
}

// The lift would give the raft alone far more than its greatest speed.
TEST_SEEDS(a_raft_bears_a_hundred_thousand_times_its_mass, 6) {
    Trial trial = open_water(seed);
    float load = trial_between(&trial, 300, 900), y = 0.15f - load / 6000;
    int raft = add_box(&trial, vec3(0, y, 0), vec3(3, 0.3f, 2), load / trial_magnitude(&trial, 2e4f, 1e5f));
    add_box(&trial, vec3(0, y + 0.4f, 0), vec3(0.5f, 0.5f, 0.5f), load);
    run_for(trial.world, 8);
    ASSERT_LAW(PhysicsBodyY(raft), y, 0.001);
}
