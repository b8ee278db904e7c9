// A scene of softs, run the same way in each engine: one thread, gravity 9.81, steps of 1/60 s, friction 0.6, no sleep,
// links as stiff as the engine makes them, and its default number of iterations.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_POINTS = 4096, MOST_TRIANGLES = 8192, MOST_SOFTS = 20, MOST_BOXES = 5 };

typedef struct {
    float x, y, z;
} Place;

// Copies of one mesh of 1 kg, among static boxes and a static ball.
typedef struct {
    Place points[MOST_POINTS];
    int triangles[MOST_TRIANGLES][3]; // anticlockwise from outside
    int point_count, triangle_count;
    bool is_closed;
    bool softs_collide; // with each other, in an engine that can
    Place softs[MOST_SOFTS];
    int soft_count;
    Place box_centers[MOST_BOXES], box_sizes[MOST_BOXES];
    int box_count;
    Place ball_center;
    float ball_diameter; // or 0
} SoftScene;

typedef struct {
    const char *name; // NULL if there is no such engine
    void (*open)(const SoftScene *scene);
    void (*step)(void);
    Place (*point)(int soft, int point);
    void (*close)(void);
} SoftEngine;

extern const SoftEngine tumble_softs, peer_softs;

#ifdef __cplusplus
}
#endif
