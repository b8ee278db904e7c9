// What is linked through something else stays linked, and its swing does not grow.
#include "tests/unit/laws/measures.h"

// An upright frame of four bars, whose middles are so far apart. It faces along Z, or else X.
static int add_ring(Trial *trial, int type, Vec3 position, float width, float height, float wire, bool is_turned) {
    int ring = trial->is_planar ? CreatePhysicsBody2D(trial->world, position.x, position.y, type)
                                : body_at(trial->world, type, position);
    for (int i = 0; i < 4; i++) {
        float way = i % 2 ? -0.5f : 0.5f;
        bool is_side = i < 2;
        int bar = trial->is_planar
                      ? PhysicsBodyRect(ring, is_side ? wire : width + wire, is_side ? height + wire : wire, 1)
                      : PhysicsBodyCapsule(ring, wire, (is_side ? height : width) + wire, 1);
        PhysicsShapeOffset(bar, is_side ? way * width : 0, is_side ? 0 : way * height, 0, 0, 0,
                           is_side || trial->is_planar ? 0 : 90);
    }
    if (is_turned)
        trial_set_rotation(trial, ring, quat_from_euler(0, 90, 0));
    if (type == PHYSICS_DYNAMIC)
        trial->bodies[trial->count++] = ring;
    PhysicsBodyMass(ring, 1);
    return ring;
}

// Returns its last link.
static int add_chain(Trial *trial, int links, float size, float load) {
    int link = 0;
    for (int i = 0; i < links; i++)
        link = add_ring(trial, i ? PHYSICS_DYNAMIC : PHYSICS_STATIC, vec3(0, -0.8f * size * (float)i, 0), 0.4f * size,
                        0.9f * size, 0.1f * size, i % 2);
    PhysicsBodyMass(link, load);
    run_for(trial->world, 0.3f);
    return link;
}

TEST_SEEDS(a_chain_of_rings_holds_a_swinging_load, 24) {
    Trial trial = trial_open(2 * seed, 10);
    int links = test_random_int(&trial.random, 3, 8);
    float size = trial_magnitude(&trial, 0.1f, 1);
    int last = add_chain(&trial, links, size, trial_magnitude(&trial, 1, 100));
    trial_set_motion(&trial, last, vec3(trial_between(&trial, 0, 3) * sqrtf(size), 0, 0), VEC3_ZERO);
    run_for(trial.world, 3);
    ASSERT_LAW(vec3_length(position_of(last)) / size, 0.8f * (float)(links - 1), 0.05);
}

TEST_SEEDS(a_chain_of_rings_gains_no_energy, 12) {
    Trial trial = trial_open(2 * seed, 10);
    float size = trial_magnitude(&trial, 0.1f, 1);
    int last = add_chain(&trial, test_random_int(&trial.random, 3, 8), size, trial_magnitude(&trial, 1, 10));
    run_for(trial.world, 4); // its contacts learn their loads, which lifts it
    float rest = energy_of(&trial);
    trial_set_motion(&trial, last, vec3(trial_between(&trial, 1, 3) * sqrtf(size), 0, 0), VEC3_ZERO);
    float given = energy_of(&trial) - rest;
    for (int i = 0; i < 8; i++) {
        run_for(trial.world, 0.5f);
        ASSERT_LAW(max_float((energy_of(&trial) - rest) / given, 1), 1, 0.001);
    }
}

TEST_SEEDS(a_ring_that_is_flicked_stays_on_its_peg, 90) {
    Trial trial = trial_open(seed, 10);
    float size = trial_magnitude(&trial, 0.1f, 1), wire = size * trial_magnitude(&trial, 0.05f, 0.2f);
    int type = seed / 2 % 3 == 0 ? PHYSICS_STATIC : seed / 2 % 3 == 1 ? PHYSICS_KINEMATIC : PHYSICS_DYNAMIC;
    Specimen rail = {
        trial.is_planar ? OUTLINE_BALL : OUTLINE_CYLINDER, {wire, trial.is_planar ? wire : 60, wire}, 50, 0.5f, 0};
    int peg = trial_add(&trial, rail, type, VEC3_ZERO, trial.is_planar ? QUAT_IDENTITY : quat_from_euler(90, 0, 0));
    if (type == PHYSICS_DYNAMIC)
        CreatePhysicsSliderJoint(0, peg, 0, 0, 0, 1, 0, 0);
    int ring = add_ring(&trial, PHYSICS_DYNAMIC, vec3(0, wire - size / 2, 0), size, size, wire, false);
    run_for(trial.world, 0.2f);
    float speed = trial_between(&trial, 1, 10);
    trial_set_motion(&trial, ring, vec3(speed, speed * trial_between(&trial, -1, 1), 0), VEC3_ZERO);
    run_for(trial.world, 2);
    Vec3 apart = vec3_sub(position_of(ring), position_of(peg));
    ASSERT_LAW(hypotf(apart.x, apart.y) / size, 0, 0.68);
}

// Its patch is made a little ahead of it, and must not be left behind.
TEST_SEEDS(a_puck_slides_off_the_end_of_a_hanging_tray_where_it_ends, 12) {
    Trial trial = trial_open(2 * seed, 10);
    float speed = trial_between(&trial, 2, 10), size = trial_magnitude(&trial, 0.03f, 0.2f);
    int tray = add_ring(&trial, PHYSICS_DYNAMIC, vec3(0, 1, 0), 4, 2, 0.02f, true);
    PhysicsShapeOffset(PhysicsBodyBox(tray, 4, 0.02f, 4, 1), 0, -0.98f, 0, 0, 0, 0);
    PhysicsBodyMass(tray, 100);
    trial_join(&trial, PHYSICS_WELD_JOINT, 0, tray, vec3(0, 1, 0));
    Specimen puck = box_specimen(vec3(size, size, size), 1);
    puck.friction = 0;
    int body = trial_add(&trial, puck, PHYSICS_DYNAMIC, vec3(-1, 0.03f + size / 2, 0), QUAT_IDENTITY);
    trial_set_motion(&trial, body, vec3(speed, 0, 0), VEC3_ZERO);
    run_for(trial.world, 2);
    float falling = (PhysicsBodyX(body) - 2 - size / 2) / speed;
    ASSERT_LAW(PhysicsBodyVelocityY(body), -10 * falling, 0.2);
}

enum { TRACK_LINKS = 24, TRACK_RUN = TRACK_LINKS / 4 };

// Counted anticlockwise from under the first wheel. Each quarter of the track is a straight run or a half turn.
static Vec3 pin_of_track(int pin, float pitch, float radius) {
    int along = pin % (2 * TRACK_RUN);
    float angle = PI_FLOAT * (float)max_int(along - TRACK_RUN, 0) / TRACK_RUN, half = pitch * TRACK_RUN / 2;
    Vec3 place = vec3(pitch * (float)min_int(along, TRACK_RUN) - half + radius * sinf(angle), -radius * cosf(angle), 0);
    return pin % TRACK_LINKS < 2 * TRACK_RUN ? place : vec3_negate(place);
}

static int hinge_at(const Trial *trial, int a, int b, Vec3 place) {
    return trial->is_planar ? CreatePhysicsHingeJoint2D(a, b, place.x, place.y)
                            : CreatePhysicsHingeJoint(a, b, place.x, place.y, 0, 0, 0, 1);
}

TEST_SEEDS(a_tight_track_runs_at_the_speed_of_its_wheels, 6) {
    Trial trial = trial_open(seed, 10);
    trial_add_floor(&trial, 1);
    float radius = 0.35f, pitch = 2 * radius * sinf(PI_FLOAT / (2 * TRACK_RUN)), speed = trial_between(&trial, 0.5f, 2);
    float inner = radius * cosf(PI_FLOAT / (2 * TRACK_RUN)) - 0.02f, mass = trial_magnitude(&trial, 50, 300);
    Vec3 middle = vec3(0, radius + 0.03f, 0);
    int hull = trial_add(&trial, box_specimen(vec3(1, 0.1f, 0.3f), mass), PHYSICS_DYNAMIC, middle, QUAT_IDENTITY),
        axles[2];
    for (int i = 0; i < 2; i++) {
        Specimen wheel = {trial.is_planar ? OUTLINE_BALL : OUTLINE_CYLINDER,
                          {2 * inner, trial.is_planar ? 2 * inner : 0.5f, 2 * inner},
                          5,
                          2,
                          0};
        Vec3 hub = vec3(((float)i - 0.5f) * pitch * TRACK_RUN, middle.y, 0);
        axles[i] = hinge_at(
            &trial, hull,
            trial_add(&trial, wheel, PHYSICS_DYNAMIC, hub, quat_from_euler(trial.is_planar ? 0 : 90, 0, 0)), hub);
    }
    int links[TRACK_LINKS];
    for (int i = 0; i < TRACK_LINKS; i++) {
        Vec3 from = pin_of_track(i, pitch, radius), way = vec3_sub(pin_of_track(i + 1, pitch, radius), from);
        Specimen link = {OUTLINE_BOX, {pitch, 0.04f, 0.8f}, 1, 1, 0};
        links[i] = trial_add(&trial, link, PHYSICS_DYNAMIC, vec3_add(middle, vec3_add_scaled(from, way, 0.5f)),
                             quat_from_axis_angle(vec3(0, 0, 1), atan2f(way.y, way.x)));
    }
    for (int i = 0; i < TRACK_LINKS; i++)
        hinge_at(&trial, links[(i + TRACK_LINKS - 1) % TRACK_LINKS], links[i],
                 vec3_add(middle, pin_of_track(i, pitch, radius)));
    float start = 0;
    for (int step = 1; step <= 150; step++) {
        for (int i = 0; i < 2; i++)
            PhysicsHingeJointMotor(axles[i], true, -speed / radius * min_float((float)step * STEP, 1), mass + 20);
        run_for(trial.world, STEP);
        start = step == 90 ? PhysicsBodyX(hull) : start;
    }
    ASSERT_LAW((PhysicsBodyX(hull) - start) / speed, 1, 0.075);
}
