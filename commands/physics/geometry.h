// Points and triangles that a program collects for a shape. They belong to no world, so they are in the units of
// whichever world uses them.
#pragma once

#include "core/base/array.h"
#include "core/base/vector.h"

enum { GEOMETRY_VERTEX_LIMIT = 1 << 25, GEOMETRY_TRIANGLE_LIMIT = 1 << 25 };

typedef struct Geometry {
    ARRAY(Vec3) vertices;
    ARRAY(float) diameters; // one for each vertex
    IntArray indices;       // three for each triangle, all of vertices that are there
    int32_t handle;
} Geometry;

// A new, empty geometry with a handle, or NULL after command_fail.
Geometry *geometry_create(void);
void geometry_free(Geometry *geometry);
// For one that geometry_create did not make: frees its handle and contents.
void geometry_clear(Geometry *geometry);
// These two are false after command_fail.
bool geometry_add_vertex(Geometry *geometry, Vec3 position, float diameter);
bool geometry_add_triangle(Geometry *geometry, int32_t v0, int32_t v1, int32_t v2);
