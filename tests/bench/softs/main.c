// Times each scene in each engine in turn, by this thread's processor time, and gives the median of the rounds.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tests/bench/softs/scene.h"

enum { STEPS = 300, ROUNDS = 5, CLOTH_SIDE = 64, BALL_RINGS = 10, BALL_SIDES = 20 };

static void add_triangle(SoftScene *scene, int a, int b, int c) {
    if (a == b || b == c || c == a)
        return;
    int *corners = scene->triangles[scene->triangle_count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

static void add_box(SoftScene *scene, Place center, Place size) {
    scene->box_centers[scene->box_count] = center;
    scene->box_sizes[scene->box_count++] = size;
}

// A cloth 6 m square falls half a metre onto a ball 2 m across, and drapes to the ground.
static void make_cloth(SoftScene *scene) {
    for (int row = 0; row < CLOTH_SIDE; row++) {
        for (int column = 0; column < CLOTH_SIDE; column++) {
            int a = scene->point_count++, b = a + CLOTH_SIDE, flip = (row + column) % 2;
            scene->points[a] =
                (Place){6.0f * (float)column / (CLOTH_SIDE - 1) - 3, 0, 6.0f * (float)row / (CLOTH_SIDE - 1) - 3};
            if (row + 1 < CLOTH_SIDE && column + 1 < CLOTH_SIDE) {
                add_triangle(scene, a, b, flip ? a + 1 : b + 1);
                add_triangle(scene, flip ? b : a, b + 1, a + 1);
            }
        }
    }
    scene->softs[scene->soft_count++] = (Place){0, 3.5f, 0};
    scene->ball_center = (Place){0, 2, 0};
    scene->ball_diameter = 2;
}

static int ball_point(int ring, int side) {
    return ring == 0 ? 0 : 1 + (ring - 1) * BALL_SIDES + (ring == BALL_RINGS ? 0 : side % BALL_SIDES);
}

// Twenty balls of 1 m and 182 particles fall in five layers into a pit 2.4 m across.
static void make_balls(SoftScene *scene) {
    for (int ring = 0; ring <= BALL_RINGS; ring++) {
        for (int side = 0; side < BALL_SIDES; side++) {
            double down = M_PI * ring / BALL_RINGS, round = 2 * M_PI * side / BALL_SIDES;
            scene->points[ball_point(ring, side)] = (Place){(float)(sin(down) * cos(round) / 2), (float)(cos(down) / 2),
                                                            (float)(sin(down) * sin(round) / 2)};
            if (ring < BALL_RINGS) {
                add_triangle(scene, ball_point(ring, side), ball_point(ring, side + 1), ball_point(ring + 1, side));
                add_triangle(scene, ball_point(ring, side + 1), ball_point(ring + 1, side + 1),
                             ball_point(ring + 1, side));
            }
        }
    }
    scene->point_count = ball_point(BALL_RINGS, 0) + 1;
    scene->is_closed = true;
    for (int i = 0; i < MOST_SOFTS; i++) {
        int layer = i / 4;
        scene->softs[scene->soft_count++] =
            (Place){1.1f * (float)(i % 2) - 0.6f + 0.1f * (float)(layer % 2), 0.6f + 1.1f * (float)layer,
                    1.1f * (float)(i / 2 % 2) - 0.6f + 0.05f * (float)(i % 3)};
    }
    for (int side = -1; side <= 1; side += 2) {
        add_box(scene, (Place){1.7f * (float)side, 5, 0}, (Place){1, 10, 4});
        add_box(scene, (Place){0, 5, 1.7f * (float)side}, (Place){4, 10, 1});
    }
}

static void make_heap(SoftScene *scene) {
    make_balls(scene);
    scene->softs_collide = true;
}

typedef struct {
    double milliseconds[ROUNDS];
    double stretch, top; // at the end: the mean error in a side's length, and the highest point
} Result;

static double distance(Place a, Place b) {
    return (double)sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void run(const SoftEngine *engine, const SoftScene *scene, int round, Result *result) {
    engine->open(scene);
    engine->step();
    double start = now();
    for (int i = 0; i < STEPS; i++)
        engine->step();
    result->milliseconds[round] = (now() - start) / STEPS;
    result->stretch = result->top = 0;
    for (int soft = 0; soft < scene->soft_count; soft++) {
        for (int i = 0; i < 3 * scene->triangle_count; i++) {
            int a = scene->triangles[i / 3][i % 3], b = scene->triangles[i / 3][(i + 1) % 3];
            result->stretch += fabs(distance(engine->point(soft, a), engine->point(soft, b)) /
                                        distance(scene->points[a], scene->points[b]) -
                                    1);
            result->top = fmax(result->top, (double)engine->point(soft, a).y);
        }
    }
    result->stretch /= 3.0 * scene->triangle_count * scene->soft_count;
    engine->close();
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void compare(const char *name, void (*make)(SoftScene *)) {
    static SoftScene scene;
    scene = (SoftScene){0};
    add_box(&scene, (Place){0, -1, 0}, (Place){400, 2, 400});
    make(&scene);
    const SoftEngine *engines[] = {&tumble_softs, &peer_softs};
    Result results[2];
    int count = peer_softs.name ? 2 : 1;
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++)
            run(engines[i], &scene, round, &results[i]);
    for (int i = 0; i < count; i++) {
        qsort(results[i].milliseconds, ROUNDS, sizeof(double), compare_doubles);
        printf("%-24s %-7s %6.3f ms a step, stretch %5.2f%%, top at %.2f m\n", name, engines[i]->name,
               results[i].milliseconds[ROUNDS / 2], 100 * results[i].stretch, results[i].top);
    }
}

int main(void) {
    compare("cloth", make_cloth);
    compare("heap", make_heap);
    compare("heap, passing through", make_balls);
    return 0;
}
