// The timed scenes. Only stepping is timed, and each also gives figures that show whether speed was bought with error.
#include <math.h>
#include <time.h>

#include "tests/bench/physics/scenes.h"

enum { NET_SIDE = 60 };

#define HILL_HEIGHT 1.5f

static double clock_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

// The mean time of a step.
static double time_steps(int count) {
    double start = clock_milliseconds();
    for (int i = 0; i < count; i++)
        engine_step();
    return (clock_milliseconds() - start) / count;
}

static int add_cube(float x, float y, float z) {
    return engine_add_body(&(BodyRecipe){.size = {1, 1, 1}, .position = {x, y, z}});
}

static void add_mixed(int n, Triple position) {
    static const BodyRecipe kinds[] = {{.form = FORM_BOX, .size = {1, 1, 1}},
                                       {.form = FORM_SPHERE, .size = {1, 1, 1}},
                                       {.form = FORM_CAPSULE, .size = {0.6f, 1.2f, 0.6f}}};
    BodyRecipe recipe = kinds[n % 3];
    recipe.position = position;
    engine_add_body(&recipe);
}

static SceneResult pyramid(int threads) {
    engine_open((EngineOptions){.threads = threads, .body_limit = 1276});
    scene_add_ground(false);
    int top = 0;
    for (int row = 0; row < 50; row++)
        for (int i = 0; i < 50 - row; i++)
            top = add_cube((float)i + (float)row / 2 - 24.5f, 0.5f + (float)row, 0);
    Triple start = scene_position(top);
    SceneResult result = {time_steps(300), {0}};
    result.figures[0] = scene_distance(start, scene_position(top));
    engine_close();
    return result;
}

typedef struct {
    int first, count;
    float half_width;
} Pile;

// Layers of `row` by `row` bodies, in a pit that is 1.5 m wide for each of a row.
static Pile open_pile(int threads, int row, int count) {
    engine_open((EngineOptions){.threads = threads, .body_limit = count + 5});
    scene_add_ground(false);
    Pile pile = {5, count, 0.75f * (float)row};
    for (int side = -1; side <= 1; side += 2) {
        float offset = (float)side * (pile.half_width + 0.5f), length = 2 * pile.half_width + 2;
        engine_add_body(&(BodyRecipe){.size = {1, 40, length}, .position = {offset, 20, 0}, .is_static = true});
        engine_add_body(&(BodyRecipe){.size = {length, 40, 1}, .position = {0, 20, offset}, .is_static = true});
    }
    for (int n = 0; n < count; n++) {
        int x = n % row, z = n / row % row, y = n / (row * row);
        float middle = (float)(row - 1) / 2, shift = 0.2f * (float)(y % 2);
        add_mixed(
            n, (Triple){((float)x - middle) * 1.4f + shift, 1 + 1.4f * (float)y, ((float)z - middle) * 1.4f + shift});
    }
    return pile;
}

static SceneResult run_pile(int threads, int row, int count) {
    Pile pile = open_pile(threads, row, count);
    SceneResult result = {time_steps(400), {0}};
    for (int i = 0; i < count; i++) {
        Triple at = scene_position(pile.first + i);
        result.figures[0] += !(fabsf(at.x) < pile.half_width && fabsf(at.z) < pile.half_width && at.y > 0);
        result.figures[1] += (double)at.y / count;
    }
    engine_close();
    return result;
}

static SceneResult pile(int threads) {
    return run_pile(threads, 16, 4000);
}

// Ten times the bodies at nearly the same depth.
static SceneResult wide_pile(int threads) {
    return run_pile(threads, 50, 40000);
}

static double net_gap(int body, int neighbour, Triple half_way) {
    Triple back = {-half_way.x, -half_way.y, -half_way.z};
    return scene_distance(engine_point(body, half_way), engine_point(neighbour, back));
}

static SceneResult net(int threads) {
    engine_open((EngineOptions){.threads = threads, .body_limit = NET_SIDE * NET_SIDE});
    for (int n = 0; n < NET_SIDE * NET_SIDE; n++) {
        int i = n % NET_SIDE, k = n / NET_SIDE;
        Triple at = {(float)i, 70, (float)k};
        engine_add_body(&(BodyRecipe){FORM_SPHERE, {0.8f, 0.8f, 0.8f}, at, .is_static = k == 0, .is_ghost = true});
        if (i > 0 && k > 0)
            engine_add_ball_joint(n - 1, n, (Triple){at.x - 0.5f, at.y, at.z});
        if (k > 0)
            engine_add_ball_joint(n - NET_SIDE, n, (Triple){at.x, at.y, at.z - 0.5f});
    }
    SceneResult result = {time_steps(300), {0}};
    for (int n = NET_SIDE; n < NET_SIDE * NET_SIDE; n++) {
        result.figures[0] = fmax(result.figures[0], net_gap(n - NET_SIDE, n, (Triple){0, 0, 0.5f}));
        if (n % NET_SIDE > 0)
            result.figures[0] = fmax(result.figures[0], net_gap(n - 1, n, (Triple){0.5f, 0, 0}));
    }
    engine_close();
    return result;
}

static SceneResult terrain(int threads) {
    engine_open((EngineOptions){.threads = threads, .body_limit = 1025});
    scene_add_terrain(128, HILL_HEIGHT, false);
    for (int n = 0; n < 1024; n++) {
        int x = n % 32, z = n / 32;
        add_mixed(n, (Triple){((float)x - 15.5f) * 3, 4, ((float)z - 15.5f) * 3});
    }
    SceneResult result = {time_steps(400), {0}};
    for (int n = 0; n < 1024; n++) {
        Triple at = scene_position(n);
        bool is_over_mesh = fabsf(at.x) < 64 && fabsf(at.z) < 64;
        result.figures[is_over_mesh ? 0 : 1] += !is_over_mesh || at.y < scene_terrain_height(at.x, at.z, HILL_HEIGHT);
    }
    engine_close();
    return result;
}

static SceneResult asleep(int threads) {
    engine_open((EngineOptions){.threads = threads, .body_limit = 10001, .sleeps = true});
    scene_add_ground(false);
    for (int n = 0; n < 10000; n++) {
        int x = n % 100, z = n / 100;
        add_cube(2 * (float)x - 99, 0.5f, 2 * (float)z - 99);
    }
    time_steps(300);
    SceneResult result = {time_steps(300), {0}};
    for (int n = 1; n <= 10000; n++)
        result.figures[0] = fmax(result.figures[0], fabs((double)scene_position(n).y - 0.5));
    engine_close();
    return result;
}

static SceneResult rays(int threads) {
    enum { ACROSS = 500, ALONG = 400 };
    open_pile(threads, 16, 4000);
    time_steps(400);
    SceneResult result = {0};
    double start = clock_milliseconds();
    for (int n = 0; n < ACROSS * ALONG; n++) {
        int column = n % ACROSS, row = n / ACROSS;
        Triple way = {24 * ((float)column + 0.5f) / ACROSS - 12, -30, 24 * ((float)row + 0.5f) / ALONG - 12};
        float scale = 60 / sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
        float distance = engine_cast_ray((Triple){0, 30, 0}, (Triple){way.x * scale, way.y * scale, way.z * scale});
        result.figures[0] += distance < 0;
        result.figures[1] += (double)distance / (ACROSS * ALONG);
    }
    result.milliseconds = (clock_milliseconds() - start) * 1e6 / (ACROSS * ALONG);
    engine_close();
    return result;
}

const BenchScene speed_scenes[] = {
    {"pyramid", "top moves, m", 1, pyramid},
    {"pile", "escape; mean height, m", 2, pile},
    {"net", "worst joint gap, m", 1, net},
    {"terrain", "fall through; roll off", 2, terrain},
    {"asleep", "worst sinking, m", 1, asleep},
    {"rays", "misses; mean distance, m", 2, rays},
    {"wide-pile", "escape; mean height, m", 2, wide_pile},
    {0},
};
