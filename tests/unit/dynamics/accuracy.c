// The benchmark's accuracy scenes against their targets, and the same kinds of scene at other sizes and masses.
#include "tests/bench/physics/scenes.h"
#include "tests/unit/support/test.h"

static SceneResult run(const char *name) {
    return scene_named(name)->run(1);
}

#define ASSERT_BELOW(value, limit) ASSERT_THAT((value) < (limit), "%s is %g, not below %g", #value, value, limit)

TEST(a_column_of_forty_cubes_stands) {
    SceneResult column = run("column");
    ASSERT_BELOW(column.figures[0], 0.003);
    ASSERT_BELOW(column.figures[1], 0.014);
}

TEST_EACH(columns_of_other_sizes_stand, 3) {
    int heights[] = {10, 25, 20};
    float sizes[] = {0.05f, 0.3f, 4};
    double sinks[] = {0.0001, 0.0015, 0.0025}, drifts[] = {1e-5, 0.015, 0.0025};
    SceneResult column = scene_column(heights[_i], sizes[_i]);
    ASSERT_BELOW(column.figures[0], sinks[_i]);
    ASSERT_BELOW(column.figures[1], drifts[_i]);
}

TEST_EACH(a_light_cube_holds_up_a_heavy_one, 4) {
    float lights[] = {1, 0.01f, 50, 1}, heavies[] = {1000, 3, 100000, 30}, sizes[] = {1, 0.2f, 3, 0.5f};
    SceneResult stack = scene_heavy_on_light(lights[_i], heavies[_i], sizes[_i]);
    ASSERT_BELOW(stack.figures[0], 0.00025);
    ASSERT_BELOW(stack.figures[1], 1e-6);
}

TEST_EACH(a_chain_holds_a_swinging_weight, 4) {
    int links[] = {20, 20, 8, 45};
    float masses[] = {100, 1000, 300, 200};
    // In per cent: the gaps of all the links together, and the widest of them.
    double stretches[] = {0.04, 0.009, 0.018, 0.025}, widest[] = {0.1, 0.012, 0.03, 0.075};
    SceneResult chain = scene_chain(links[_i], masses[_i]);
    ASSERT_BELOW(chain.figures[0], stretches[_i]);
    ASSERT_BELOW(chain.figures[1], widest[_i]);
}

TEST(a_thin_wall_stops_a_fast_ball) {
    ASSERT_NEAR(run("thin-wall").figures[0], 20, 0);
}

TEST(bullets_meet_head_on) {
    ASSERT_NEAR(run("head-on").figures[0], 20, 0);
}

TEST(a_cube_slides_over_seams_without_a_bump) {
    ASSERT_NEAR(run("flat-mesh").figures[0], 0, 0);
    ASSERT_NEAR(run("tiles").figures[0], 0, 0);
}

TEST(a_perfect_bounce_keeps_its_height) {
    ASSERT_NEAR(run("bounce").figures[0], 5, 0.0005);
}

TEST(newtons_cradle_passes_the_speed_to_the_last_ball) {
    SceneResult cradle = run("cradle");
    ASSERT_NEAR(cradle.figures[0], 2, 1e-4);
    ASSERT_BELOW(cradle.figures[1], 1e-4);
}
