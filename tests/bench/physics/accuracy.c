// Scenes whose right answers are known from physics, and which engines commonly get wrong. They are not timed.
#include <math.h>

#include "tests/bench/physics/scenes.h"
#include "tests/bench/physics/timing.h"

enum { OFFSETS = 20, STEPS_PER_SECOND = 60 };

static void open_small_world(bool weightless) {
    engine_open((EngineOptions){.threads = 1, .body_limit = 1024, .weightless = weightless});
}

static BodyRecipe ball(float diameter, Triple position) {
    return (BodyRecipe){.form = FORM_SPHERE, .size = {diameter, diameter, diameter}, .position = position};
}

static int add_cube(float size, float y, float mass) {
    return engine_add_body(&(BodyRecipe){.size = {size, size, size}, .position = {0, y, 0}, .mass = mass});
}

// Runs, and gives how far the body has sunk and how far it has drifted at the worst.
static SceneResult watch_settling(int body, int seconds) {
    Triple start = scene_position(body);
    SceneResult result = {0};
    for (int i = 0; i < seconds * STEPS_PER_SECOND; i++) {
        engine_step();
        Triple now = scene_position(body);
        result.figures[0] = (double)(start.y - now.y);
        result.figures[1] = fmax(result.figures[1], hypot((double)now.x, (double)now.z));
    }
    engine_close();
    return result;
}

SceneResult scene_column(int height, float size) {
    open_small_world(false);
    scene_add_ground(false);
    int top = 0;
    for (int i = 0; i < height; i++)
        top = add_cube(size, size * ((float)i + 0.5f), 0);
    return watch_settling(top, 30);
}

SceneResult scene_heavy_on_light(float light, float heavy, float size) {
    open_small_world(false);
    scene_add_ground(false);
    add_cube(size, size / 2, light);
    return watch_settling(add_cube(size, 1.5f * size, heavy), 5);
}

SceneResult scene_chain(int links, float end_mass) {
    open_small_world(false);
    for (int i = 0; i <= links; i++) {
        BodyRecipe link = ball(0.4f, (Triple){0.5f * (float)i, 50, 0});
        link.mass = i == links ? end_mass : 1;
        link.is_static = i == 0;
        link.is_ghost = true;
        engine_add_body(&link);
        if (i > 0)
            engine_add_ball_joint(i - 1, i, (Triple){link.position.x - 0.25f, 50, 0});
    }
    SceneResult result = {0};
    for (int step = 0; step < 10 * STEPS_PER_SECOND; step++) {
        engine_step();
        double gaps = 0, widest = 0;
        for (int i = 1; i <= links; i++) {
            double gap =
                scene_distance(engine_point(i - 1, (Triple){0.25f, 0, 0}), engine_point(i, (Triple){-0.25f, 0, 0}));
            gaps += gap;
            widest = fmax(widest, gap);
        }
        result.figures[0] = fmax(result.figures[0], 100 * gaps / (0.5 * links));
        result.figures[1] = fmax(result.figures[1], 100 * widest / 0.5);
    }
    engine_close();
    return result;
}

// Counts the offsets, as fractions from 0 up to 1, for which a trial in a fresh world comes out true.
static SceneResult count_trials(bool weightless, bool (*trial)(float offset)) {
    SceneResult result = {0};
    for (int i = 0; i < OFFSETS; i++) {
        open_small_world(weightless);
        result.figures[0] += trial((float)i / OFFSETS);
        engine_close();
    }
    return result;
}

static bool wall_stops_ball(float offset) {
    engine_add_body(&(BodyRecipe){.size = {0.05f, 20, 20}, .is_static = true});
    BodyRecipe shot = ball(0.1f, (Triple){-10 - 5 * offset, 0, 0});
    shot.velocity.x = 300;
    int body = engine_add_body(&shot);
    run_steps(10);
    return scene_position(body).x < 0;
}

static bool bullets_collide(float offset) {
    for (int side = -1; side <= 1; side += 2) {
        BodyRecipe shot = ball(0.1f, (Triple){(float)side * (5 + 2.5f * offset), 0, 0});
        shot.velocity.x = (float)side * -150;
        shot.is_bullet = true;
        engine_add_body(&shot);
    }
    run_steps(10);
    return scene_position(0).x < scene_position(1).x;
}

static bool slider_is_bumped(float offset) {
    int cube = engine_add_body(&(BodyRecipe){.size = {1, 1, 1},
                                             .position = {offset - 12, 0.5f, 0.7f * offset},
                                             .velocity = {10, 0, 0},
                                             .is_slippery = true});
    bool is_bumped = false;
    for (int i = 0; i < 2 * STEPS_PER_SECOND; i++) {
        engine_step();
        Triple velocity = engine_velocity(cube);
        is_bumped |= !(fabsf(velocity.y) <= 0.1f && velocity.x >= 9.9f);
    }
    return is_bumped;
}

static bool mesh_bumps(float offset) {
    scene_add_hills((Hills){.cells = 32, .cell_size = 1, .is_slippery = true});
    return slider_is_bumped(offset);
}

static bool tiles_bump(float offset) {
    for (int x = -15; x <= 15; x++)
        for (int z = -2; z <= 2; z++)
            engine_add_body(&(BodyRecipe){
                .size = {1, 1, 1}, .position = {(float)x, -0.5f, (float)z}, .is_static = true, .is_slippery = true});
    return slider_is_bumped(offset);
}

static SceneResult bounce(void) {
    open_small_world(false);
    scene_add_ground(false);
    BodyRecipe recipe = ball(1, (Triple){0, 5.5f, 0});
    recipe.restitution = 1;
    int body = engine_add_body(&recipe), peaks = 0;
    SceneResult result = {0};
    for (int step = 0; step < 30 * STEPS_PER_SECOND && peaks < 10; step++) {
        bool was_rising = engine_velocity(body).y > 0;
        engine_step();
        peaks += was_rising && engine_velocity(body).y <= 0;
    }
    result.figures[0] = (double)scene_position(body).y - 0.5;
    engine_close();
    return result;
}

static SceneResult cradle(void) {
    open_small_world(true);
    for (int i = 0; i < 5; i++) {
        BodyRecipe recipe = ball(1, (Triple){(float)i, 0, 0});
        recipe.velocity.x = i == 0 ? 2 : 0;
        recipe.restitution = 1;
        engine_add_body(&recipe);
    }
    run_steps(STEPS_PER_SECOND);
    SceneResult result = {0, {(double)engine_velocity(4).x, 0}};
    for (int i = 0; i < 4; i++)
        result.figures[1] = fmax(result.figures[1], fabs((double)engine_velocity(i).x));
    engine_close();
    return result;
}

// These scenes are too small for threads to matter.
#define SCENE(name, call)                                                                                              \
    static SceneResult name(int threads) {                                                                             \
        (void)threads;                                                                                                 \
        return call;                                                                                                   \
    }

SCENE(run_column, scene_column(40, 1))
SCENE(run_heavy_cube, scene_heavy_on_light(1, 1000, 1))
SCENE(run_chain_100, scene_chain(20, 100))
SCENE(run_chain_1000, scene_chain(20, 1000))
SCENE(run_thin_wall, count_trials(true, wall_stops_ball))
SCENE(run_head_on, count_trials(true, bullets_collide))
SCENE(run_flat_mesh, count_trials(false, mesh_bumps))
SCENE(run_tiles, count_trials(false, tiles_bump))
SCENE(run_bounce, bounce())
SCENE(run_cradle, cradle())

const BenchScene accuracy_scenes[] = {
    {"column", "sinks; drifts, m", 2, run_column},
    {"heavy-cube", "sinks, m", 1, run_heavy_cube},
    {"chain-100", "stretch of all; of one link, %", 2, run_chain_100},
    {"chain-1000", "stretch of all; of one link, %", 2, run_chain_1000},
    {"thin-wall", "stopped, of 20", 1, run_thin_wall},
    {"head-on", "collide, of 20", 1, run_head_on},
    {"flat-mesh", "bumped, of 20", 1, run_flat_mesh},
    {"tiles", "bumped, of 20", 1, run_tiles},
    {"bounce", "tenth height from 5 m", 1, run_bounce},
    {"cradle", "last ball; the others, m/s", 2, run_cradle},
    {0},
};
