// Shapes: geometry in its own space, with no pose, material or body. A Shape is a small plain value. Kinds that need
// more share immutable, reference-counted data: whoever keeps a copy of a Shape retains it, and releases it later.
// Functions here, in manifold.h and in query.h take any kind unless they say otherwise. Planar kinds lie in z = 0 and
// meet only each other.
#pragma once

#include <stdatomic.h>

#include "core/base/array.h"
#include "core/base/bounds.h"
#include "core/collision/shapes/tolerance.h"

// The numbers are stored in files.
typedef enum {
    SHAPE_BOX = 1,          // half_size
    SHAPE_SPHERE = 2,       // radius
    SHAPE_CAPSULE = 3,      // radius, half_height
    SHAPE_CYLINDER = 4,     // radius, half_height
    SHAPE_CONE = 5,         // radius, half_height; the tip is at +half_height and the base at -half_height
    SHAPE_HULL = 6,         // hull
    SHAPE_MESH = 7,         // mesh; two-sided, without mass
    SHAPE_HEIGHTFIELD = 8,  // mesh; solid from above, without mass
    SHAPE_PLANE = 9,        // all of y <= 0, without mass
    SHAPE_SPHERE_HULL = 10, // sphere_hull
    SHAPE_PARTS = 11,       // parts: a concave solid as convex hulls
    SHAPE_RECT = 12,        // half_size, whose z is 0; the first planar kind
    SHAPE_CIRCLE = 13,      // radius
    SHAPE_CAPSULE_2D = 14,  // radius, half_height
    SHAPE_EDGE = 15,        // edge; two-sided, without mass
    SHAPE_POLYGON = 16,     // outline; convex, or concave as parts
    SHAPE_CHAIN = 17,       // outline; one-sided, without mass
} ShapeKind;

// The first member of every kind of shared data.
typedef struct ShapeData {
    atomic_int references;
    void (*destroy)(struct ShapeData *data); // frees what the block points to; NULL if it points only into itself
} ShapeData;

typedef struct Hull Hull;
typedef struct SphereHull SphereHull;
typedef struct TriangleMesh TriangleMesh;
typedef struct ConvexParts ConvexParts;
typedef struct Outline Outline;

typedef struct {
    ShapeKind kind;
    union {
        Vec3 half_size;
        struct {
            float radius;
            float half_height; // along Y; a capsule's leaves out its round ends, and may be 0
        };
        struct {
            float x1, y1, x2, y2;
        } edge;
        ShapeData *data;
        Hull *hull;
        SphereHull *sphere_hull;
        TriangleMesh *mesh;
        ConvexParts *parts;
        Outline *outline;
    };
} Shape;

typedef enum {
    SHAPE_OK,
    SHAPE_NO_MEMORY,
    SHAPE_OUT_OF_RANGE,   // a number is not finite or is beyond SHAPE_MAX_COORDINATE, or a radius is negative
    SHAPE_TOO_FEW_POINTS, // too few different points: a hull needs 4, a heightfield 2 rows of 2
    SHAPE_COLLINEAR,      // all the points lie on a line
    SHAPE_COPLANAR,       // all the points lie in a plane
    SHAPE_NO_TRIANGLES,   // no triangle has any area
    SHAPE_BAD_INDEX,      // a triangle names a vertex that is not there
    SHAPE_BAD_GRID,       // the vertices do not fill whole rows, or fold over when seen from above
    SHAPE_MALFORMED,      // shape_decode: not something that shape_encode writes
} ShapeError;

// Triangles that belong to the caller. Either winding will do.
typedef struct {
    const Vec3 *vertices;
    const int32_t *indices; // three a triangle
    int32_t vertex_count, triangle_count;
} TriangleList;

// These copy their input, and on success give a shape that holds one reference.
// A hull of more than HULL_MAX_VERTICES corners keeps those that matter most.
enum { HULL_MAX_VERTICES = 256 };
ShapeError shape_make_hull(Shape *shape, const Vec3 *points, int32_t count);
// The hull of spheres, some of which may be points. If all are, the result is a SHAPE_HULL.
ShapeError shape_make_sphere_hull(Shape *shape, const Vec3 *centers, const float *radii, int32_t count);
// Triangles without area are ignored.
ShapeError shape_make_mesh(Shape *shape, TriangleList triangles);
// Vertices row by row. A cell is cut from its first vertex, (column, row), to (column + 1, row + 1).
ShapeError shape_make_heightfield(Shape *shape, const Vec3 *vertices, int32_t count, int32_t columns);
// Splits a mesh into convex parts. Sheets that enclose nothing become thin solids.
ShapeError shape_make_parts(Shape *shape, TriangleList triangles);
// The same for the triangles of a SHAPE_MESH, for a body that becomes dynamic.
ShapeError shape_make_parts_of_mesh(Shape *shape, const Shape *mesh);

// A zeroed block of `size` bytes that starts with a ShapeData holding one reference, or NULL.
void *shape_data_allocate(size_t size);
// NULL for kinds that share nothing. Equal pointers mean equal shapes, so a file need store those only once.
const ShapeData *shape_data(const Shape *shape);
void shape_retain(const Shape *shape);
void shape_release(const Shape *shape);

// Appends so many 32-bit words of any type. False without memory.
bool shape_words_append(IntArray *words, const void *from, int64_t count);
// Appends the finished shape as 32-bit words (ints, and the bits of floats), its kind first. False without memory.
bool shape_encode(const Shape *shape, IntArray *words);
// Checks untrusted words, all of which must be used, and gives a shape that behaves the same bit for bit.
ShapeError shape_decode(Shape *shape, const int32_t *words, int32_t count);

static inline bool shape_is_planar(ShapeKind kind) {
    return kind >= SHAPE_RECT;
}

// Such kinds keep their triangles in `mesh`.
static inline bool shape_has_mesh(ShapeKind kind) {
    return kind == SHAPE_MESH || kind == SHAPE_HEIGHTFIELD;
}

// Such kinds have no mass, and do not collide with each other.
static inline bool shape_is_static_only(ShapeKind kind) {
    return shape_has_mesh(kind) || kind == SHAPE_PLANE || kind == SHAPE_EDGE || kind == SHAPE_CHAIN;
}

// Whether it is a solid of more than one convex piece.
bool shape_is_concave(const Shape *shape);

typedef struct {
    float mass;
    Vec3 center;
    Mat3 inertia; // about the centre, in the shape's axes
} ShapeMass;

// For planar kinds the density is per area.
ShapeMass shape_mass(const Shape *shape, float density);
Bounds shape_bounds(const Shape *shape, Pose pose);

typedef struct {
    float inner; // about half the thickness at the thinnest: moving less than this in a step cannot tunnel
    float outer; // from `center` to the farthest point
} ShapeExtents;

// `center` is in the shape's space.
ShapeExtents shape_extents(const Shape *shape, Vec3 center);

// The points where dot(normal, point) == offset. The unit normal points out of the solid side.
typedef struct {
    Vec3 normal;
    float offset;
} HalfSpace;

typedef struct {
    float volume; // area, for planar kinds
    Vec3 center;  // in the world
} Submerged;

// The part of a shape that is inside `water`.
Submerged shape_submerged(const Shape *shape, Pose pose, HalfSpace water);

// Returns false to stop. The corners are in the shape's space, and cross(b - a, c - a) points outward.
typedef bool TriangleVisitor(void *context, const Vec3 corners[3], int32_t index);

// Visits the triangles of a mesh or heightfield whose bounds meet `box`, which is in the shape's space. A box, a hull
// and parts give their faces as fans, with the face's index. Other kinds have none.
void shape_visit_triangles(const Shape *shape, Bounds box, TriangleVisitor *visit, void *context);

// Visits lines that draw any 3D shape, in its own space: edges, and rings around round kinds. Only meshes,
// heightfields and planes heed `box`.
typedef void LineVisitor(void *context, Vec3 from, Vec3 to);
void shape_visit_lines(const Shape *shape, Bounds box, LineVisitor *visit, void *context);
