// The scene that both programs draw: 5000 lit cubes, each with its own colour and each turned anew every frame, in a
// multisampled window. Both wait for every frame to be finished, and report how many pixels the last one lit.
#pragma once

#include <stdio.h>
#include <time.h>

enum { WIDTH = 640, HEIGHT = 480, COLUMNS = 100, CUBE_COUNT = 5000, WARM_UP_FRAMES = 5, TIMED_FRAMES = 30 };

#define CUBE_Z 180.0f

static inline float cube_x(int cube) {
    return 3.4f * ((float)(cube % COLUMNS) - 49.5f);
}

static inline float cube_y(int cube) {
    int row = cube / COLUMNS;
    return 5 * ((float)row - 24.5f);
}

static inline float cube_yaw(int cube, int frame) {
    return (float)(cube + 3 * frame);
}

// Green and blue are full.
static inline float cube_red(int cube) {
    return (float)(cube % 256);
}

static inline double milliseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// The milliseconds that a frame takes.
static inline double time_frames(void (*draw)(int frame)) {
    for (int frame = 0; frame < WARM_UP_FRAMES; frame++)
        draw(frame);
    double start = milliseconds_now();
    for (int frame = 0; frame < TIMED_FRAMES; frame++)
        draw(frame);
    return (milliseconds_now() - start) / TIMED_FRAMES;
}
