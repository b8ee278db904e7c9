// Triangle meshes for drawing: a list of surfaces, each with its own vertices and brush. Copies of an entity share
// one counted mesh. Front faces wind clockwise, so cross(b - a, c - a) points out of the front.
//
// Whoever changes a surface's arrays calls surface_moved or surface_restyled, so that what was derived is made again.
#pragma once

#include "core/base/array.h"
#include "core/scene/affine.h"
#include "core/scene/brush.h"

enum { MESH_SIZE_LIMIT = 1 << 23 }; // the most vertices, and the most triangles, in a surface

typedef struct {
    int32_t vertices, triangles;
} MeshSize;

typedef struct {
    Vec3 position, normal;
    float uv[2][3];   // two sets of texture coordinates; the third of each is kept for programs, and not drawn with
    uint8_t color[4]; // red, green, blue, alpha
} MeshVertex;

// A program may name vertices that it has yet to add, or has cleared: ask surface_triangle_is_whole before use.
typedef struct {
    int32_t corners[3];
} MeshTriangle;

enum { SKIN_VERTEX_BONES = 4 };

// A vertex as it was bound to its bones. The weights add up to 1.
typedef struct {
    Vec3 position, normal;
    int32_t bones[SKIN_VERTEX_BONES]; // among the mesh's
    float weights[SKIN_VERTEX_BONES];
} SkinVertex;

// The maps and the bounds start from the space that the skin was bound in.
typedef struct {
    Affine to_bone, to_mesh; // the second is for the bone at rest
    Bounds bounds;           // of the vertices that it moves
} SkinBone;

typedef struct MorphVertex {
    Vec3 position, normal;
} MorphVertex;

typedef struct Surface {
    struct Mesh *mesh;
    int32_t handle; // 0 until a program asks for it; freed with the surface
    Brush brush;
    ARRAY(MeshVertex) vertices;
    ARRAY(MeshTriangle) triangles;
    ARRAY(SkinVertex) skin; // empty, or one for each vertex; see skin.h
    uint64_t fingerprint;   // of the three arrays, kept by the renderer; 0 after any change
} Surface;

// Something that another module derives from a mesh's or a terrain's shape, and that goes when the shape changes.
typedef struct {
    void *data;
    void (*release)(void *data);
} ShapeCache;

typedef struct Mesh {
    int32_t references;
    ARRAY(Surface *) surfaces;
    Bounds bounds; // read it with mesh_bounds
    bool bounds_are_known;
    bool has_cull_box;
    Bounds cull_box;
    ShapeCache collider;
    ARRAY(SkinBone) bones;
    int32_t shape_count;       // see morph.h
    ARRAY(MorphVertex) shapes; // the vertices of each in turn
} Mesh;

static inline MeshVertex mesh_vertex(Vec3 position, Vec3 normal, float u, float v) {
    return (MeshVertex){position, normal, {{u, v, 1}, {u, v, 1}}, {255, 255, 255, 255}};
}

static inline bool surface_triangle_is_whole(const Surface *surface, MeshTriangle triangle) {
    int32_t count = surface->vertices.count;
    return triangle.corners[0] < count && triangle.corners[1] < count && triangle.corners[2] < count;
}

// Into room that has been reserved.
static inline void surface_push_triangle(Surface *surface, int32_t a, int32_t b, int32_t c) {
    ARRAY_PUSH_RESERVED(&surface->triangles, (MeshTriangle){{a, b, c}});
}

void shape_cache_clear(ShapeCache *cache);

// Empty, with one reference, or NULL.
Mesh *mesh_create(void);
// Both take NULL.
Mesh *mesh_retain(Mesh *mesh);
void mesh_release(Mesh *mesh);
// A new, empty last surface, or NULL. The brush may be NULL.
Surface *mesh_add_surface(Mesh *mesh, const Brush *brush);
// Frees the surfaces from this index on.
void mesh_truncate(Mesh *mesh, int32_t surface_count);
// The first surface with an equal brush, or NULL.
Surface *mesh_find_surface(const Mesh *mesh, const Brush *brush);
// Of all its surfaces together, up to INT32_MAX.
MeshSize mesh_size(const Mesh *mesh);
// Around all the vertices; a point at the origin if there are none.
Bounds mesh_bounds(Mesh *mesh);

// Makes it a square of cells. The caller sets the vertices, row by row; with rows along +X that advance along +Z, the
// faces look up. False if there is no memory.
bool surface_make_grid(Surface *surface, int32_t cells);
// After a change to positions or triangles.
void surface_moved(Surface *surface);
// After a change to nothing but normals, colours or texture coordinates.
void surface_restyled(Surface *surface);
