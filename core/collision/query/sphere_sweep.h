// A sphere, or a point, moving in a line at one-sided triangles and at other spheres, by the rules of Blitz3D's picking
// and Collisions: it passes through the back of a triangle, and through anything that it starts well inside.
// Worked in double, because a level's triangles may be a million times larger than the gap that a slide leaves.
#pragma once

#include "core/base/vector.h"

typedef struct {
    Vec3 origin, displacement;
    float radius;
} SphereSweep;

typedef struct {
    float fraction; // of the displacement
    float overlap;  // how far it is already sunk in, if the fraction is 0
    Vec3 normal;    // towards the moving sphere
} SweepHit;

// What `nearest` starts as. Every hit comes before it, even one exactly at the end.
#define SWEEP_NO_HIT ((SweepHit){.fraction = 1, .overlap = -1})

// Each replaces `nearest`, and returns true, only for a hit that comes before it.
// The front is the side that cross(b - a, c - a) points out of.
bool sphere_sweep_triangle(const SphereSweep *sweep, const Vec3 corners[3], SweepHit *nearest);
bool sphere_sweep_sphere(const SphereSweep *sweep, Vec3 center, float radius, SweepHit *nearest);
bool sphere_sweep_plane(const SphereSweep *sweep, Vec3 point, Vec3 unit_normal, SweepHit *nearest);
