// A sphere, or a point, moving in a line at one-sided triangles and at other spheres, by the rules of Blitz3D's picking
// and Collisions: it passes through the back of a triangle, and through anything that it starts well inside.
// Worked in double, because a level's triangles may be a million times larger than the gap that a slide leaves.
#pragma once

#include "core/base/vector.h"

typedef struct {
    Vec3 origin, displacement;
    float radius;
} SphereCast;

typedef struct {
    float fraction; // of the displacement
    float overlap;  // how far it is already sunk in, if the fraction is 0
    Vec3 normal;    // towards the moving sphere
} SphereCastHit;

// What `nearest` starts as. Every hit comes before it, even one exactly at the end.
#define SPHERE_CAST_NO_HIT ((SphereCastHit){.fraction = 1, .overlap = -1})

// Each replaces `nearest`, and returns true, only for a hit that comes before it.
// The front is the side that cross(b - a, c - a) points out of.
bool sphere_cast_triangle(const SphereCast *cast, const Vec3 corners[3], SphereCastHit *nearest);
bool sphere_cast_sphere(const SphereCast *cast, Vec3 center, float radius, SphereCastHit *nearest);
bool sphere_cast_plane(const SphereCast *cast, Vec3 point, Vec3 unit_normal, SphereCastHit *nearest);
