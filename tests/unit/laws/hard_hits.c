// Fast, spinning and thin bodies against joins, thin walls and each other.
#include "tests/unit/laws/trial.h"
#include "tests/unit/planar/scene.h"

// Without friction nothing can push it along the floor.
static void assert_tiles_do_not_turn(int seed) {
    Trial trial = trial_open(seed, 10);
    float width = trial_magnitude(&trial, 0.5f, 2);
    Specimen tile = box_specimen(vec3(width, trial_magnitude(&trial, 0.2f, 1), width), 0);
    tile.friction = 0;
    int count = (int)(2.5f / width) + 1, across = trial.is_planar ? 0 : count / 2 + 1;
    for (int x = -count; x <= 2 * count; x++)
        for (int z = -across; z <= across; z++)
            trial_add(&trial, tile, PHYSICS_STATIC, vec3((float)x * width, -tile.size.y / 2, (float)z * width),
                      QUAT_IDENTITY);
    Specimen specimen = trial_specimen(&trial, trial_magnitude(&trial, 0.3f, 1), 10);
    specimen.friction = 0;
    specimen.restitution = seed / 2 % 2 ? 0.5f : 0;
    Vec3 start = vec3_add_scaled(vec3(0, 1.3f, 0), trial_direction(&trial), 0.5f);
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, start, trial_rotation(&trial));
    float along = trial_between(&trial, 0, 8), down = trial_between(&trial, 3, 30), spin = trial_between(&trial, 0, 30);
    trial_set_motion(&trial, body, vec3(along, -down, 0), vec3_scale(trial_axis(&trial), spin));
    run_for(trial.world, 20 * STEP);
    ASSERT_LAW(hypotf(PhysicsBodyVelocityX(body) - along, PhysicsBodyVelocityZ(body)), 0, 0.05);
    ASSERT(PhysicsBodyY(body) > 0);
    FreePhysicsWorld(trial.world);
}

TEST_SEEDS(a_tumbling_body_is_not_turned_aside_by_a_join, 1000) {
    assert_tiles_do_not_turn(seed);
}

// Rarer ways to meet a join: beside a skimmed face, after a first hit, and with a corner already sunk.
TEST(nor_is_one_that_meets_it_in_a_rare_way) {
    static const int seeds[] = {1593, 3451, 2293, 2342, 7712, 10168, 10184, 11396};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        assert_tiles_do_not_turn(trial_seed = seeds[i]);
}

// In the plane x = 0, and with no thickness.
static void add_sheet(const Trial *trial) {
    if (trial->is_planar) {
        PhysicsBodyEdge(CreatePhysicsBody2D(trial->world, 0, 0, PHYSICS_STATIC), 0, -100, 0, 100);
        return;
    }
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 4; i++)
        AddPhysicsVertex(geometry, 0, i & 1 ? 100 : -100, i & 2 ? 100 : -100, 0);
    AddPhysicsTriangle(geometry, 0, 1, 3);
    AddPhysicsTriangle(geometry, 0, 3, 2);
    PhysicsBodyMesh(body_at(trial->world, PHYSICS_STATIC, VEC3_ZERO), geometry, 1000);
    FreePhysicsGeometry(geometry);
}

TEST_SEEDS(a_thin_spinning_body_neither_passes_through_a_thin_wall_nor_sticks_in_it, 3000) {
    Trial trial = trial_open(seed, 0);
    Specimen wall = box_specimen(vec3(trial_magnitude(&trial, 0.005f, 0.05f), 200, 200), 0);
    if (seed / 2 % 2)
        add_sheet(&trial);
    else
        trial_add(&trial, wall, PHYSICS_STATIC, VEC3_ZERO, QUAT_IDENTITY);
    float size = trial_magnitude(&trial, 0.2f, 2);
    Specimen specimen = trial_specimen(&trial, size, 1);
    specimen.restitution = seed / 4 % 2 ? 0.5f : 0;
    specimen.outline = specimen.outline == OUTLINE_BALL ? OUTLINE_BOX : specimen.outline;
    float thickness = size * trial_magnitude(&trial, 0.01f, 0.1f);
    if (seed / 8 % 2 && specimen.outline != OUTLINE_CAPSULE)
        specimen.size.y = thickness;
    else
        specimen.size.x = specimen.size.z = thickness;
    float speed = trial_magnitude(&trial, 2, 100), spin = trial_magnitude(&trial, 30, 600);
    Vec3 start = vec3(-0.8f * size - speed * STEP * trial_between(&trial, 0, 1), 0, 0);
    int body = trial_add(&trial, specimen, PHYSICS_DYNAMIC, start, trial_rotation(&trial));
    trial_set_motion(&trial, body, vec3(speed, 0, 0), vec3_scale(trial_axis(&trial), spin));
    int pierced_steps = 0;
    for (int step = 0; step < 40 && hypotf(PhysicsBodyY(body), PhysicsBodyZ(body)) < 90; step++) {
        StepPhysics(trial.world, STEP, 4);
        ASSERT_THAT(PhysicsBodyMinX(body) < 0, "seed %d", seed);
        pierced_steps += PhysicsBodyMaxX(body) > wall.size.x / 2 + 0.1f * size;
    }
    // A slender cone that twirls may work its tip in. About one in 1000 does, and which one turns on rounding.
    ASSERT_LAW(pierced_steps, 0, specimen.outline == OUTLINE_CONE ? 12 : 1);
    FreePhysicsWorld(trial.world);
}

typedef struct {
    int body, count;
    Vec3 corners[8];
} Letter;

// An L, a U or a T.
static Letter add_letter(Trial *trial, float size, float stroke, Vec3 position) {
    float h = size / 2, low = stroke - h, stem = stroke / 2;
    const float outlines[3][16] = {{-h, -h, h, -h, h, low, low, low, low, h, -h, h},
                                   {-h, -h, h, -h, h, h, -low, h, -low, low, low, low, low, h, -h, h},
                                   {-h, -h, h, -h, h, low, stem, low, stem, h, -stem, h, -stem, low, -h, low}};
    int kind = test_random_int(&trial->random, 0, 2);
    Letter letter = {.body = CreatePhysicsBody2D(trial->world, position.x, position.y, PHYSICS_DYNAMIC),
                     .count = kind == 0 ? 6 : 8};
    for (int i = 0; i < letter.count; i++)
        letter.corners[i] = vec3(outlines[kind][2 * i], outlines[kind][2 * i + 1], 0);
    PhysicsBodyPolygon(letter.body, scene2d_geometry(outlines[kind], letter.count), 100);
    trial_set_rotation(trial, letter.body, trial_rotation(trial));
    return letter;
}

static Letter placed(Letter letter) {
    for (Vec3 *corner = letter.corners; corner < letter.corners + letter.count; corner++)
        *corner = vec3(PhysicsBodyPointX(letter.body, corner->x, corner->y, 0),
                       PhysicsBodyPointY(letter.body, corner->x, corner->y, 0), 0);
    return letter;
}

// How far the nearer end of one side is past the line of another; 0 if they are on one hand of it.
static float overhang(Vec3 from, Vec3 to, Vec3 line_from, Vec3 line_to) {
    Vec3 along = vec3_normalize(vec3_sub(line_to, line_from));
    float first = vec3_cross(along, vec3_sub(from, line_from)).z, second = vec3_cross(along, vec3_sub(to, line_from)).z;
    return first * second < 0 ? fminf(fabsf(first), fabsf(second)) : 0;
}

static float deepest_crossing(Letter a, Letter b) {
    float deepest = 0;
    for (int i = 0; i < a.count; i++)
        for (int k = 0; k < b.count; k++) {
            Vec3 p = a.corners[i], q = a.corners[(i + 1) % a.count], r = b.corners[k], s = b.corners[(k + 1) % b.count];
            deepest = fmaxf(deepest, fminf(overhang(p, q, r, s), overhang(r, s, p, q)));
        }
    return deepest;
}

// In how many steps one is in the other by more than a stroke.
static int count_crossed_steps(int seed) {
    Trial trial = trial_open(2 * seed + 1, 0);
    float size = trial_magnitude(&trial, 0.5f, 2), stroke = size * trial_magnitude(&trial, 0.03f, 0.15f);
    float speed = trial_magnitude(&trial, 3, 40);
    Letter letters[2];
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1, y = size * trial_between(&trial, -0.3f, 0.3f);
        letters[i] =
            add_letter(&trial, size, stroke, vec3(side * (size + speed * STEP * trial_between(&trial, 0, 1)), y, 0));
        trial_set_motion(&trial, letters[i].body, vec3(-side * speed / 2, 0, 0),
                         vec3(0, 0, trial_between(&trial, -5, 5)));
    }
    int count = 0;
    for (int step = 0; step < 40; step++) {
        StepPhysics(trial.world, STEP, 4);
        count += deepest_crossing(placed(letters[0]), placed(letters[1])) > stroke;
    }
    FreePhysicsWorld(trial.world);
    return count;
}

// About one pair in 20,000 does, and which one turns on rounding.
TEST(thin_concave_bodies_that_meet_fast_do_not_cross) {
    int pairs = 0;
    for (int seed = 0; seed < 1700; seed++)
        pairs += count_crossed_steps(seed) > 0;
    ASSERT_THAT(pairs <= 1, "%d pairs crossed", pairs);
}

// In each of these the centre of one, which is in the open, passes the plane of an arm that it touches.
TEST(nor_do_ones_that_hook_into_each_other) {
    static const int seeds[] = {16218, 27854, 31391, 33193};
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        ASSERT_THAT(count_crossed_steps(seeds[i]) == 0, "seed %d", seeds[i]);
}
