// A body behaves alike however many shapes it is made of, and a floor however many tiles.
#include "tests/unit/laws/measures.h"

// A box that is cut across X into so many shapes.
static int add_sliced_box(Trial *trial, Vec3 position, Vec3 size, int slices, float mass) {
    int body = trial->is_planar ? CreatePhysicsBody2D(trial->world, position.x, position.y, PHYSICS_DYNAMIC)
                                : body_at(trial->world, PHYSICS_DYNAMIC, position);
    float width = size.x / (float)slices;
    for (int i = 0; i < slices; i++) {
        float x = ((float)i + 0.5f) * width - size.x / 2;
        int shape =
            trial->is_planar ? PhysicsBodyRect(body, width, size.y, 1) : PhysicsBodyBox(body, width, size.y, size.z, 1);
        PhysicsShapeOffset(shape, x, 0, 0, 0, 0, 0);
    }
    PhysicsBodyMass(body, mass);
    return trial->bodies[trial->count++] = body;
}

// How far above `rest` a body gets on its way up.
static float hop_of(const Trial *trial, int body, float rest) {
    float hop = 0;
    for (int step = 0; step < 90; step++) {
        run_for(trial->world, STEP);
        hop = PhysicsBodyVelocityY(body) > 0 ? max_float(PhysicsBodyY(body) - rest, hop) : hop;
    }
    return hop;
}

TEST_SEEDS(a_small_box_does_not_slip_through_a_join_whichever_was_made_first, 120) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.05f, 0.5f), speed = trial_magnitude(&trial, 10, 150);
    Vec3 start =
        vec3(size * trial_between(&trial, -0.4f, 0.4f), 5 * size + speed * STEP * trial_between(&trial, 0, 1), 0);
    Vec3 slab_size = vec3(14 * size, trial_between(&trial, 1, 6) * size, 14 * size);
    bool is_slab_first = seed / 2 % 2;
    if (is_slab_first)
        add_sliced_box(&trial, VEC3_ZERO, slab_size, 2, 10);
    int box = trial_add(&trial, box_specimen(vec3(size, size, size), 1), PHYSICS_DYNAMIC, start, QUAT_IDENTITY);
    if (!is_slab_first)
        add_sliced_box(&trial, VEC3_ZERO, slab_size, 2, 10);
    trial_set_motion(&trial, box, vec3(0, -speed, 0), VEC3_ZERO);
    run_for(trial.world, 0.4f);
    ASSERT_LAW(PhysicsBodyVelocityY(box) / speed, -1.0 / 11, 0.03);
}

TEST_SEEDS(bodies_that_are_made_hooked_into_each_other_are_not_thrown_apart, 60) {
    Trial trial = trial_open(seed, 0);
    float size = trial_magnitude(&trial, 0.2f, 2);
    for (int i = 0; i < 2 + seed / 2 % 2; i++)
        add_sliced_box(&trial, vec3_scale(trial_direction(&trial), size * trial_between(&trial, 0, 0.5f)),
                       vec3(size, size, size), 2, 10);
    run_for(trial.world, 2);
    ASSERT_LAW(greatest_speed(&trial), 0, 2);
}

TEST_SEEDS(a_stack_of_sliced_slabs_lands_dead, 30) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.3f, 2), drop = trial_between(&trial, 0.1f, 0.6f);
    int count = test_random_int(&trial.random, 2, 6), slices = test_random_int(&trial.random, 2, 5), top = 0;
    for (int i = 0; i < count; i++)
        top = add_sliced_box(&trial, vec3(0, drop + ((float)i + 0.5f) * size / 2, 0), vec3(size, size / 2, size),
                             slices, 20);
    ASSERT_LAW(hop_of(&trial, top, ((float)count - 0.5f) * size / 2), 0, 0.002);
}

TEST_SEEDS(two_crates_land_dead_on_a_floor_of_tiles, 12) {
    Trial trial = trial_open(2 * seed, 10);
    float tile = trial_between(&trial, 0.3f, 0.8f), drop = trial_between(&trial, 0.3f, 2);
    for (int x = -3; x <= 3; x++)
        for (int z = -3; z <= 3; z++)
            box_at(trial.world, PHYSICS_STATIC, vec3(((float)x + 0.3f) * tile, -0.25f, ((float)z + 0.4f) * tile),
                   vec3(tile, 0.5f, tile));
    add_sliced_box(&trial, vec3(0, drop + 0.35f, 0), vec3(1.4f, 0.7f, 1.4f), 1, 50);
    int top = add_sliced_box(&trial, vec3(0, drop + 1.05f, 0), vec3(1.4f, 0.7f, 1.4f), 1, 50);
    ASSERT_LAW(hop_of(&trial, top, 1.05f), 0, 0.002);
}

// They have too many loops to be slender, so the slab's region has to reach the floor through them.
TEST_SEEDS(two_courses_of_light_boxes_stop_a_heavy_slab, 40) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.1f, 1);
    for (int course = 0; course < 2; course++)
        for (int i = 0; i < 4; i++)
            add_sliced_box(&trial,
                           vec3(((float)i + 0.4f * (float)course) * 1.02f * size, ((float)course + 0.5f) * size, 0),
                           vec3(size, size, size), 1, 1);
    Vec3 start = vec3(1.7f * size, 2.5f * size + trial_magnitude(&trial, 0.05f, 2), 0);
    int slab = add_sliced_box(&trial, start, vec3(4 * size, size, size), 1, trial_magnitude(&trial, 10, 1000));
    ASSERT_LAW(hop_of(&trial, slab, 2.5f * size), 0, 0.002);
    ASSERT_LAW(PhysicsBodyY(slab) / size, 2.5, 0.02);
}

// Each corner takes away the square of its sine, as a share of the ball's energy.
TEST_SEEDS(a_ball_crosses_a_hollow_of_separate_edges, 20) {
    Trial trial = trial_open(2 * seed + 1, 10);
    float radius = trial_magnitude(&trial, 1.5f, 6), size = trial_magnitude(&trial, 0.1f, 1), way = radius - size / 2;
    int count = test_random_int(&trial.random, 40, 90), ramp = CreatePhysicsBody2D(trial.world, 0, 0, PHYSICS_STATIC);
    float corner = PI_FLOAT / (float)count, highest = -radius;
    for (int i = 0; i < count; i++) {
        float from = corner * (float)i, to = corner * (float)(i + 1);
        PhysicsBodyEdge(ramp, -radius * cosf(from), -radius * sinf(from), -radius * cosf(to), -radius * sinf(to));
    }
    int ball = trial_add(&trial, (Specimen){OUTLINE_BALL, {size, size, size}, 1, 0, 0}, PHYSICS_DYNAMIC,
                         vec3_scale(vec3(-0.866f, -0.5f, 0), way - 0.01f), QUAT_IDENTITY);
    for (int step = 0; step < 180; step++) {
        run_for(trial.world, STEP);
        highest = PhysicsBodyX(ball) > 0 ? max_float(PhysicsBodyY(ball), highest) : highest;
    }
    ASSERT_LAW((highest + way) / (way / 2), 1 - 1.4f * corner, 0.05);
}

TEST_SEEDS(a_ball_rolls_smoothly_over_a_loose_deck_whichever_was_made_first, 24) {
    Trial trial = trial_open(2 * seed, 10);
    trial_add_floor(&trial, 0.6f);
    float size = trial_magnitude(&trial, 0.1f, 0.6f), thickness = size * trial_between(&trial, 0.2f, 1.5f);
    float speed = trial_between(&trial, 2, 10);
    Vec3 middle = vec3(0, thickness / 2, 0), deck = vec3(6, thickness, 3);
    if (seed % 2)
        add_sliced_box(&trial, middle, deck, 6, 500);
    int ball = trial_add(&trial, (Specimen){OUTLINE_BALL, {size, size, size}, 5, 0.6f, 0}, PHYSICS_DYNAMIC,
                         vec3(-2.5f, thickness + size / 2, 0), QUAT_IDENTITY);
    if (seed % 2 == 0)
        add_sliced_box(&trial, middle, deck, 6, 500);
    trial_set_motion(&trial, ball, vec3(speed, 0, 0), vec3(0, 0, -2 * speed / size));
    for (int step = 0; step < 28; step++) {
        run_for(trial.world, STEP);
        ASSERT_LAW(max_float(PhysicsBodyVelocityY(ball), 0), 0, 0.01);
    }
}

// A cube with its floor at y = 0, with or without a lid.
static int cube_mesh(float size, bool has_lid) {
    static const int quads[6][4] = {{0, 1, 3, 2}, {0, 4, 5, 1}, {1, 5, 7, 3}, {3, 7, 6, 2}, {2, 6, 4, 0}, {4, 6, 7, 5}};
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 8; i++)
        AddPhysicsVertex(geometry, i & 1 ? size / 2 : -size / 2, i & 4 ? size : 0, i & 2 ? size / 2 : -size / 2, 0);
    for (int i = 0; i < 5 + has_lid; i++) {
        AddPhysicsTriangle(geometry, quads[i][0], quads[i][1], quads[i][2]);
        AddPhysicsTriangle(geometry, quads[i][0], quads[i][2], quads[i][3]);
    }
    return geometry;
}

TEST_SEEDS(an_open_mesh_lands_square_and_bounces_as_a_box_would, 12) {
    Trial trial = trial_open(2 * seed, 10);
    trial_add_floor(&trial, 0.6f);
    int cup = body_at(trial.world, PHYSICS_DYNAMIC, vec3(0, 1, 0));
    PhysicsBodyMesh(cup, cube_mesh(trial_magnitude(&trial, 0.07f, 1), false), 1000);
    PhysicsBodyRestitution(cup, 0.8f);
    run_for(trial.world, 0.5f);
    ASSERT_LAW(hop_of(&trial, cup, 0), 0.64, 0.02);
}

TEST_SEEDS(a_ball_stays_in_a_kinematic_mesh_that_is_shaken, 20) {
    Trial trial = trial_open(2 * seed, 10);
    int box = body_at(trial.world, PHYSICS_KINEMATIC, VEC3_ZERO);
    PhysicsBodyMesh(box, cube_mesh(1, true), 1000);
    float size = trial_between(&trial, 0.05f, 0.15f), rate = trial_between(&trial, 8, 13);
    int ball = ball_at(trial.world, vec3(trial_between(&trial, -0.3f, 0.3f), size / 2, 0), size);
    for (int step = 1; step <= 180; step++) {
        float phase = rate * STEP * (float)step;
        PhysicsBodyMoveTo(box, 0.4f * (1 - cosf(phase)), 0.4f * (1 - cosf(0.7f * phase)), 0);
        PhysicsBodyTurnTo(box, 0, 0, 20 * (1 - cosf(0.4f * phase)));
        run_for(trial.world, STEP);
    }
    ASSERT_LAW(vec3_distance(position_of(ball), position_of(box)), 0, 1.23); // the farthest corner
}

// Its inner radius is 1, about the Z axis.
static int add_drum(Trial *trial, int type, int staves, float mass) {
    int drum = body_at(trial->world, type, VEC3_ZERO);
    for (int i = 0; i < staves; i++) {
        float angle = 2 * PI_FLOAT * (float)i / (float)staves;
        PhysicsShapeOffset(PhysicsBodyBox(drum, 0.1f, 2.2f * tanf(PI_FLOAT / (float)staves), 1, 1), 1.05f * cosf(angle),
                           1.05f * sinf(angle), 0, 0, 0, 360 * (float)i / (float)staves);
    }
    PhysicsBodyMass(drum, mass);
    return drum;
}

static float speed_after_a_lap(int seed, int type) {
    Trial trial = trial_open(2 * seed, 0);
    float size = trial_between(&trial, 0.05f, 0.1f), speed = trial_between(&trial, 9, 18);
    int loop = add_drum(&trial, type, 32, 1000);
    if (type == PHYSICS_DYNAMIC)
        trial_join(&trial, PHYSICS_WELD_JOINT, 0, loop, VEC3_ZERO);
    int ball = trial_add(&trial, (Specimen){OUTLINE_BALL, {size, size, size}, 1, 0, 0}, PHYSICS_DYNAMIC,
                         vec3(0, size / 2 - 1, 0), QUAT_IDENTITY);
    trial_set_motion(&trial, ball, vec3(speed, 0, 0), VEC3_ZERO);
    run_for(trial.world, 2 * PI_FLOAT / speed);
    return PhysicsBodySpeed(ball) / speed;
}

TEST_SEEDS(a_fast_ball_goes_round_a_loop_alike_whatever_the_loops_type, 10) {
    float usual = speed_after_a_lap(seed, PHYSICS_STATIC);
    ASSERT_LAW(speed_after_a_lap(seed, PHYSICS_KINEMATIC), usual, 0.001);
    ASSERT_LAW(speed_after_a_lap(seed, PHYSICS_DYNAMIC), usual, 0.05);
}

// Walls lift its centre of mass above its floor, so that it hangs by its load.
TEST_SEEDS(a_crate_keeps_its_place_on_a_turntable_that_has_walls, 6) {
    Trial trial = trial_open(2 * seed, 10);
    float radius = trial_magnitude(&trial, 0.15f, 1), spin = sqrtf(trial_between(&trial, 1, 2.4f) / radius);
    int table = trial_add(&trial, box_specimen(vec3(4 * radius, 0.1f * radius, 4 * radius), 1), PHYSICS_DYNAMIC,
                          vec3(0, -0.05f * radius, 0), QUAT_IDENTITY);
    for (int side = -1; side <= 1; side += 2)
        PhysicsShapeOffset(PhysicsBodyBox(table, 0.1f * radius, radius, 4 * radius, 1), (float)side * 2 * radius,
                           0.55f * radius, 0, 0, 0, 0);
    PhysicsBodyMass(table, 300);
    int hinge = CreatePhysicsHingeJoint(0, table, 0, 0, 0, 0, 1, 0);
    int crate = trial_add(&trial, box_specimen(vec3_scale(vec3(0.3f, 0.3f, 0.3f), radius), 10), PHYSICS_DYNAMIC,
                          vec3(radius, 0.15f * radius, 0), QUAT_IDENTITY);
    for (int step = 1; step <= 600; step++) {
        PhysicsHingeJointMotor(hinge, true, spin * min_float((float)step * STEP / 3, 1), 1e6f);
        run_for(trial.world, STEP);
    }
    ASSERT_LAW(hypotf(PhysicsBodyX(crate), PhysicsBodyZ(crate)) / radius, 1, 0.003);
}
