// Timed scenes of the kinds that games have: small, mixed, jointed, on fine meshes, or with many hits in one step.
#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

#include "tests/bench/physics/scenes.h"
#include "tests/bench/physics/timing.h"

#define FULL_TURN 6.2831853f

enum { STEPS = 400 };

// The same numbers for every engine and C library.
static float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525u + 1013904223u;
    return low + (high - low) * (float)(*seed >> 8) / (float)(1 << 24);
}

static Triple random_on_sphere(uint32_t *seed, float radius) {
    float y = random_between(seed, -1, 1), angle = random_between(seed, 0, FULL_TURN), across = sqrtf(1 - y * y);
    return (Triple){radius * across * cosf(angle), radius * y, radius * across * sinf(angle)};
}

static Triple grid_place(int n, int columns, int rows, float spacing, float y) {
    int column = n % columns, row = n / columns;
    return (Triple){((float)column - (float)(columns - 1) / 2) * spacing, y,
                    ((float)row - (float)(rows - 1) / 2) * spacing};
}

static Hills add_hills(int cells, float cell_size, float height) {
    Hills hills = {.cells = cells, .cell_size = cell_size, .height = height, .x_rate = 0.5f, .z_rate = 0.4f};
    scene_add_hills(hills);
    return hills;
}

static SceneResult run_in_pit(int steps, float width, int count) {
    SceneResult result = {time_steps(steps, NULL), {0}};
    scene_judge_pit(width, count, result.figures);
    engine_close();
    return result;
}

static SceneResult run_on_hills(Hills hills, int count) {
    SceneResult result = {time_steps(STEPS, NULL), {0}};
    scene_judge_hills(hills, count, result.figures);
    engine_close();
    return result;
}

// How far joints open

enum { MOST_JOINTS = 1000 };

typedef struct {
    int bodies[2];
    Triple anchors[2];
} WatchedJoint;

static struct {
    WatchedJoint joints[MOST_JOINTS];
    int count;
    double widest_gap;
} watched;

static Triple local_point(int body, Triple point) {
    Triple origin = scene_position(body), x_end = engine_point(body, (Triple){1, 0, 0});
    // A recipe can only turn a body about Z.
    float cosine = x_end.x - origin.x, sine = x_end.y - origin.y, x = point.x - origin.x, y = point.y - origin.y;
    return (Triple){cosine * x + sine * y, cosine * y - sine * x, point.z - origin.z};
}

static void watch_joint(int body_a, int body_b, Triple pivot) {
    assert(watched.count < MOST_JOINTS);
    watched.joints[watched.count++] =
        (WatchedJoint){{body_a, body_b}, {local_point(body_a, pivot), local_point(body_b, pivot)}};
}

static void measure_joints(void) {
    for (const WatchedJoint *joint = watched.joints; joint < watched.joints + watched.count; joint++) {
        Triple on_a = engine_point(joint->bodies[0], joint->anchors[0]);
        Triple on_b = engine_point(joint->bodies[1], joint->anchors[1]);
        watched.widest_gap = fmax(watched.widest_gap, scene_distance(on_a, on_b));
    }
}

// The first figure is the widest that a joint opened after any step.
static SceneResult run_jointed(int steps) {
    watched.widest_gap = 0;
    double milliseconds = time_steps(steps, measure_joints);
    watched.count = 0;
    return (SceneResult){milliseconds, {watched.widest_gap}};
}

// The scenes

static SceneResult toybox(int threads) {
    enum { TOYS = 150 };
    engine_open((EngineOptions){.threads = threads, .body_limit = PIT_BODIES + TOYS, .sleeps = true});
    scene_add_pit(8);
    uint32_t seed = 1;
    for (int n = 0; n < TOYS; n++) {
        BodyRecipe toy = scene_mixed_body(n);
        float scale = random_between(&seed, 0.3f, 1.1f);
        toy.size = (Triple){scale * toy.size.x, scale * toy.size.y, scale * toy.size.z};
        toy.density = random_between(&seed, 200, 2000);
        toy.position = scene_layered_place(n, 5, 1.5f, 1);
        engine_add_body(&toy);
    }
    return run_in_pit(600, 8, TOYS);
}

static SceneResult wrecking(int threads) {
    enum { COURSES = 20, BRICKS = 390, LINKS = 13 };
    engine_open((EngineOptions){.threads = threads, .body_limit = BRICKS + LINKS + 3, .sleeps = true});
    scene_add_ground(false);
    for (int course = 0; course < COURSES; course++)
        for (int i = 0; i < 20 - course % 2; i++) {
            Triple at = {0, 0.125f + 0.25f * (float)course, 0.5f * (float)i + 0.25f * (float)(course % 2) - 4.75f};
            engine_add_body(&(BodyRecipe){.size = {0.25f, 0.25f, 0.5f}, .position = at, .density = 1800});
        }
    // The pivot, the links and the ball.
    for (int i = 0; i <= LINKS + 1; i++) {
        Triple joint = {-0.75f - 0.5f * (float)i, 10, 0};
        BodyRecipe link = {.form = FORM_SPHERE, .size = {0.25f, 0.25f, 0.25f}, .position = {joint.x - 0.25f, 10, 0}};
        BodyRecipe ball = {
            .form = FORM_SPHERE, .size = {1, 1, 1}, .position = {joint.x - 0.5f, 10, 0}, .density = 2000};
        link.is_static = i == 0;
        int body = engine_add_body(i > LINKS ? &ball : &link);
        if (i > 0) {
            engine_add_ball_joint(body - 1, body, joint);
            watch_joint(body - 1, body, joint);
        }
    }
    SceneResult result = run_jointed(STEPS);
    for (int brick = 1; brick <= BRICKS; brick++)
        result.figures[1] += !(scene_position(brick).y > 0);
    engine_close();
    return result;
}

// A capsule that starts at its joint, in a figure that stands at the origin with its arms out.
typedef struct {
    int parent;
    float joint_x, joint_y, way_x, way_y;
    float length, diameter, cone;
} Limb;

static const Limb limbs[] = {
    {-1, 0, 0.9f, 0, 1, 0.3f, 0.26f, 0},         // pelvis
    {0, 0, 1.2f, 0, 1, 0.36f, 0.28f, 0.5f},      // chest
    {1, 0, 1.56f, 0, 1, 0.28f, 0.2f, 0.6f},      // head
    {1, 0.16f, 1.45f, 1, 0, 0.32f, 0.1f, 1.3f},  // upper arm
    {3, 0.48f, 1.45f, 1, 0, 0.32f, 0.09f, 1.2f}, // forearm
    {1, -0.16f, 1.45f, -1, 0, 0.32f, 0.1f, 1.3f}, {5, -0.48f, 1.45f, -1, 0, 0.32f, 0.09f, 1.2f},
    {0, 0.1f, 0.9f, 0, -1, 0.45f, 0.15f, 0.9f}, // thigh
    {7, 0.1f, 0.45f, 0, -1, 0.45f, 0.12f, 1},   // shin
    {0, -0.1f, 0.9f, 0, -1, 0.45f, 0.15f, 0.9f},  {9, -0.1f, 0.45f, 0, -1, 0.45f, 0.12f, 1},
};

enum { LIMBS = sizeof limbs / sizeof *limbs };

static void add_figure(Triple feet) {
    int bodies[LIMBS];
    for (int i = 0; i < LIMBS; i++) {
        const Limb *limb = &limbs[i];
        Triple joint = {feet.x + limb->joint_x, feet.y + limb->joint_y, feet.z};
        Triple middle = {joint.x + limb->way_x * limb->length / 2, joint.y + limb->way_y * limb->length / 2, feet.z};
        bodies[i] = engine_add_body(&(BodyRecipe){.form = FORM_CAPSULE,
                                                  .size = {limb->diameter, limb->length, limb->diameter},
                                                  .position = middle,
                                                  .roll = limb->way_x * FULL_TURN / 4});
        if (limb->parent < 0)
            continue;
        LimbLimits limits = {{limb->way_x, limb->way_y, 0}, limb->cone, 0.4f};
        engine_add_limb_joint(bodies[limb->parent], bodies[i], joint, limits);
        watch_joint(bodies[limb->parent], bodies[i], joint);
    }
}

static SceneResult ragdolls(int threads) {
    enum { FIGURES = 100 };
    engine_open((EngineOptions){.threads = threads, .body_limit = FIGURES * LIMBS + 1});
    Hills hills = add_hills(64, 1, 0.5f);
    uint32_t seed = 2;
    for (int n = 0; n < FIGURES; n++) {
        Triple feet = grid_place(n / 4, 5, 5, 6, 5 + 2.2f * (float)(n % 4));
        feet.x += random_between(&seed, -0.1f, 0.1f);
        feet.z += random_between(&seed, -0.1f, 0.1f);
        add_figure(feet);
    }
    SceneResult result = run_jointed(300);
    double lost[2] = {0};
    scene_judge_hills(hills, FIGURES * LIMBS, lost);
    result.figures[1] = lost[0] + lost[1];
    engine_close();
    return result;
}

static SceneResult trees(int threads) {
    enum { TRUNKS = 30, LOGS = 10, SIDES = 6 };
    engine_open((EngineOptions){.threads = threads, .body_limit = TRUNKS + 1});
    Hills hills = add_hills(240, 0.3f, 0.3f);
    Triple points[LOGS * 2 * SIDES];
    for (int i = 0; i < LOGS * 2 * SIDES; i++) {
        int log = i / (2 * SIDES), end = i / SIDES % 2;
        float radius = 0.5f - 0.03f * (float)log, angle = FULL_TURN * (float)(i % SIDES) / SIDES;
        points[i] = (Triple){radius * cosf(angle), 1.2f * (float)(log + end) - 6, radius * sinf(angle)};
    }
    uint32_t seed = 3;
    for (int n = 0; n < TRUNKS; n++) {
        float heading = random_between(&seed, 0, FULL_TURN);
        engine_add_body(&(BodyRecipe){.form = FORM_HULLS,
                                      .hulls = {points, LOGS, 2 * SIDES},
                                      .position = grid_place(n, 6, 5, 8, 6.35f),
                                      .spin = {0.5f * cosf(heading), 0, 0.5f * sinf(heading)}});
    }
    return run_on_hills(hills, TRUNKS);
}

static SceneResult rocks(int threads) {
    enum { ROCKS = 1500, POINTS = 24 };
    engine_open((EngineOptions){.threads = threads, .body_limit = PIT_BODIES + ROCKS});
    scene_add_pit(16);
    uint32_t seed = 4;
    for (int n = 0; n < ROCKS; n++) {
        Triple points[POINTS];
        for (int i = 0; i < POINTS; i++)
            points[i] = random_on_sphere(&seed, 0.6f);
        engine_add_body(&(BodyRecipe){
            .form = FORM_HULLS, .hulls = {points, 1, POINTS}, .position = scene_layered_place(n, 10, 1.4f, 1)});
    }
    return run_in_pit(STEPS, 16, ROCKS);
}

// The corners of a part of a ring about Z, 8 m long.
static void fill_ring_part(Triple corners[8], float inner, float outer, float first_angle, float last_angle) {
    for (int i = 0; i < 8; i++) {
        float radius = i & 1 ? outer : inner, angle = i & 2 ? last_angle : first_angle;
        corners[i] = (Triple){radius * cosf(angle), radius * sinf(angle), i & 4 ? 4 : -4};
    }
}

// It turns about Z at the origin, between two walls that close its ends.
static SceneResult drum(int threads) {
    enum { STAVES = 24, PADDLES = 4, ROW = 12, CUBES = ROW * ROW * ROW, FIRST_CUBE = 3 };
    engine_open((EngineOptions){.threads = threads, .body_limit = FIRST_CUBE + CUBES});
    Triple corners[(STAVES + PADDLES) * 8];
    for (int i = 0; i < STAVES; i++)
        fill_ring_part(corners + 8 * i, 6, 6.5f, FULL_TURN * (float)i / STAVES, FULL_TURN * (float)(i + 1) / STAVES);
    for (int i = 0; i < PADDLES; i++) {
        float angle = FULL_TURN * (float)i / PADDLES;
        fill_ring_part(corners + 8 * (STAVES + i), 4.5f, 6, angle - 0.025f, angle + 0.025f);
    }
    engine_add_body(&(BodyRecipe){
        .form = FORM_HULLS, .hulls = {corners, STAVES + PADDLES, 8}, .spin = {0, 0, 0.5f}, .is_kinematic = true});
    for (int side = -1; side <= 1; side += 2)
        engine_add_body(&(BodyRecipe){.size = {14, 14, 1}, .position = {0, 0, 4.5f * (float)side}, .is_static = true});
    for (int n = 0; n < CUBES; n++)
        engine_add_body(
            &(BodyRecipe){.size = {0.4f, 0.4f, 0.4f}, .position = scene_layered_place(n, ROW, 0.5f, -2.75f)});
    SceneResult result = {time_steps(STEPS, NULL), {0}};
    for (int n = 0; n < CUBES; n++) {
        Triple at = scene_position(FIRST_CUBE + n);
        result.figures[0] += !(hypotf(at.x, at.y) < 6 && fabsf(at.z) < 4);
        result.figures[1] += ((double)at.y + 6) / CUBES;
    }
    engine_close();
    return result;
}

static SceneResult bouncy(int threads) {
    enum { BALLS = 800 };
    engine_open((EngineOptions){.threads = threads, .body_limit = PIT_BODIES + BALLS});
    scene_add_pit(12);
    for (int n = 0; n < BALLS; n++)
        engine_add_body(&(BodyRecipe){.form = FORM_SPHERE,
                                      .size = {0.5f, 0.5f, 0.5f},
                                      .position = scene_layered_place(n, 10, 1, 2),
                                      .restitution = 0.8f});
    return run_in_pit(STEPS, 12, BALLS);
}

// The heavy crates fall 5 m.
static SceneResult ambush(int threads) {
    enum { STACKS = 500 };
    engine_open((EngineOptions){.threads = threads, .body_limit = 4 * STACKS + 1});
    scene_add_ground(false);
    for (int n = 0; n < STACKS; n++) {
        for (int level = 0; level < 3; level++)
            engine_add_body(
                &(BodyRecipe){.size = {1, 1, 1}, .position = grid_place(n, 25, 20, 3, 0.5f + (float)level)});
        engine_add_body(&(BodyRecipe){
            .size = {1, 1, 1}, .position = grid_place(n, 25, 20, 3, 8.5f), .density = 10 * ENGINE_DENSITY});
    }
    SceneResult result = {time_steps(STEPS, NULL), {0}};
    for (int n = 0; n < STACKS; n++) {
        double error = scene_distance(scene_position(4 * n + 4), grid_place(n, 25, 20, 3, 3.5f));
        result.figures[0] += !(error < 0.5);
        result.figures[1] += error / STACKS;
    }
    engine_close();
    return result;
}

static SceneResult barrels(int threads) {
    enum { BARRELS = 16 };
    engine_open((EngineOptions){.threads = threads, .body_limit = BARRELS + 1});
    Hills hills = add_hills(320, 0.1f, 0.3f);
    uint32_t seed = 5;
    for (int n = 0; n < BARRELS; n++)
        engine_add_body(&(BodyRecipe){.form = FORM_CYLINDER,
                                      .size = {1, 1.5f, 1},
                                      .position = grid_place(n, 4, 4, 3, 20),
                                      .spin = random_on_sphere(&seed, 5)});
    return run_on_hills(hills, BARRELS);
}

// Cars

enum { CARS = 200 };

// Each circles at about 8 m/s, and they go round in step, so few meet.
static void drive_cars(void) {
    for (int n = 0; n < CARS; n++) {
        double speed = scene_distance(engine_velocity(n), (Triple){0, 0, 0});
        engine_drive_car(n, (float)fmax(0.05, fmin((9 - speed) / 2, 1)), 0.33f);
    }
}

static SceneResult run_cars(int threads, bool has_ray_wheels) {
    engine_open((EngineOptions){.threads = threads, .body_limit = CARS + 1});
    const Hills hills = {.cells = 320, .cell_size = 1, .height = 1.5f, .x_rate = 0.15f, .z_rate = 0.12f};
    scene_add_hills(hills);
    for (int n = 0; n < CARS; n++) {
        Triple place = grid_place(n, 16, 13, 16, 1.2f);
        place.y += hills.height * sinf(hills.x_rate * place.x) * cosf(hills.z_rate * place.z);
        engine_add_car(&(CarRecipe){place, {1.8f, 0.6f, 4}, 1200, {0.8f, -0.3f, 1.3f}, 0.64f, 0.2f, has_ray_wheels});
    }
    drive_cars();
    SceneResult result = {time_steps(MOST_TIMED_STEPS, drive_cars), {0}};
    for (int n = 0; n < CARS; n++) {
        result.figures[0] += !(engine_point(n, (Triple){0, 1, 0}).y - scene_position(n).y > 0.7f);
        result.figures[1] += scene_distance(engine_velocity(n), (Triple){0, 0, 0}) / CARS;
    }
    engine_close();
    return result;
}

static SceneResult cars(int threads) {
    return run_cars(threads, false);
}

static SceneResult ray_cars(int threads) {
    return run_cars(threads, true);
}

const BenchScene game_scenes[] = {
    {"toybox", "escape; mean height, m", 2, toybox},        {"wrecking", "widest joint, m; fall through", 2, wrecking},
    {"ragdolls", "widest joint, m; lost", 2, ragdolls},     {"trees", "fall through; roll off", 2, trees},
    {"rocks", "escape; mean height, m", 2, rocks},          {"drum", "escape; mean height, m", 2, drum},
    {"bouncy", "escape; mean height, m", 2, bouncy},        {"ambush", "topple; mean error at the top, m", 2, ambush},
    {"barrels", "fall through; roll off", 2, barrels},      {"cars", "overturn; mean speed, m/s", 2, cars},
    {"ray-cars", "overturn; mean speed, m/s", 2, ray_cars}, {0},
};
