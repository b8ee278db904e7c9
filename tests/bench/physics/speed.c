// The timed scenes. Only stepping is timed, and each also gives figures that show whether speed was bought with error.
#include <math.h>
#include <stddef.h>

#include "tests/bench/physics/scenes.h"
#include "tests/bench/physics/timing.h"

enum { NET_SIDE = 60 };

static int add_cube(float x, float y, float z) {
    return engine_add_body(&(BodyRecipe){.size = {1, 1, 1}, .position = {x, y, z}});
}

static void add_mixed(int n, Triple position) {
    BodyRecipe recipe = scene_mixed_body(n);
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
    SceneResult result = {time_steps(300, NULL), {0}};
    result.figures[0] = scene_distance(start, scene_position(top));
    engine_close();
    return result;
}

// Layers of `row` by `row` bodies, in a pit that is 1.5 m wide for each of a row. Returns that width.
static float open_pile(int threads, int row, int count) {
    engine_open((EngineOptions){.threads = threads, .body_limit = count + PIT_BODIES});
    float width = 1.5f * (float)row;
    scene_add_pit(width);
    for (int n = 0; n < count; n++)
        add_mixed(n, scene_layered_place(n, row, 1.4f, 1));
    return width;
}

static SceneResult run_pile(int threads, int row, int count) {
    float width = open_pile(threads, row, count);
    SceneResult result = {time_steps(400, NULL), {0}};
    scene_judge_pit(width, count, result.figures);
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
    SceneResult result = {time_steps(300, NULL), {0}};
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
    Hills hills = {.cells = 128, .cell_size = 1, .height = 1.5f, .x_rate = 0.2f, .z_rate = 0.2f};
    scene_add_hills(hills);
    for (int n = 0; n < 1024; n++) {
        int x = n % 32, z = n / 32;
        add_mixed(n, (Triple){((float)x - 15.5f) * 3, 4, ((float)z - 15.5f) * 3});
    }
    SceneResult result = {time_steps(400, NULL), {0}};
    scene_judge_hills(hills, 1024, result.figures);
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
    run_steps(300);
    SceneResult result = {time_steps(300, NULL), {0}};
    for (int n = 1; n <= 10000; n++)
        result.figures[0] = fmax(result.figures[0], fabs((double)scene_position(n).y - 0.5));
    engine_close();
    return result;
}

static SceneResult rays(int threads) {
    enum { ACROSS = 500, ALONG = 400 };
    open_pile(threads, 16, 4000);
    run_steps(400);
    SceneResult result = {0};
    double start = timer_milliseconds();
    for (int n = 0; n < ACROSS * ALONG; n++) {
        int column = n % ACROSS, row = n / ACROSS;
        Triple way = {24 * ((float)column + 0.5f) / ACROSS - 12, -30, 24 * ((float)row + 0.5f) / ALONG - 12};
        float scale = 60 / sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
        float distance = engine_cast_ray((Triple){0, 30, 0}, (Triple){way.x * scale, way.y * scale, way.z * scale});
        result.figures[0] += distance < 0;
        result.figures[1] += (double)distance / (ACROSS * ALONG);
    }
    result.milliseconds = (timer_milliseconds() - start) * 1e6 / (ACROSS * ALONG);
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
