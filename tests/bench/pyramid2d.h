// The 2D pyramid: unit squares on a static floor, in metres with +Y up, run the same way in each engine.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum { PYRAMID_BASE = 100, PYRAMID_STEPS = 300 };

#define PYRAMID_GRAVITY 9.81f
#define PYRAMID_DENSITY 1000.0f
#define PYRAMID_FRICTION 0.6f
#define PYRAMID_FLOOR_WIDTH 400.0f

typedef struct {
    double seconds;     // of the steps alone
    float top_x, top_y; // where the top square ends
} PyramidRun;

// The centre of a row's nth square, counting both from 0.
float pyramid_x(int row, int n);
float pyramid_y(int row);
double pyramid_clock(void);

// Each version of Box2D has an adapter, and a program of its own.
extern const char pyramid_peer_name[];
PyramidRun pyramid_in_peer(void);

#ifdef __cplusplus
}
#endif
