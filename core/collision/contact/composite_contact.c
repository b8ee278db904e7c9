// Collides the pieces of two shapes, then merges the points whose normals nearly agree, deepest first.
#include "core/collision/contact/composite_contact.h"

#include "core/collision/contact/clip.h"
#include "core/collision/shapes/pieces.h"

// Normals within three degrees share a manifold.
#define MERGE_COSINE 0.9986f
// Multiples of this keep the ids of different pieces apart.
#define ID_SPREAD 0x9e3779b1u

bool composite_add_points(ManifoldScratch *scratch, const Manifold *manifold, uint32_t key) {
    if (!ARRAY_RESERVE(&scratch->loose, (int64_t)scratch->loose.count + manifold->count))
        return false;
    for (int32_t i = 0; i < manifold->count; i++) {
        LoosePoint *loose = &scratch->loose.items[scratch->loose.count++];
        loose->point = manifold->points[i];
        loose->point.id += key * PARTS_MAX_COUNT * ID_SPREAD;
        loose->normal = manifold->normal;
    }
    return true;
}

typedef struct {
    ConvexPair pair;
    ManifoldScratch *scratch;
    float *size; // of the thinnest piece that has points
    bool failed;
} SolidContact;

static bool touch_piece(void *context, const Convex *piece, int32_t index) {
    SolidContact *solid = context;
    const Convex *other = solid->pair.b;
    bool is_swapped = other->kind < piece->kind;
    ConvexPair pair = is_swapped ? (ConvexPair){other, piece, solid->pair.margin, vec3_negate(solid->pair.motion)}
                                 : (ConvexPair){piece, other, solid->pair.margin, solid->pair.motion};
    Manifold manifold;
    if (!convex_collide(&pair, &(PairCache){0}, &manifold))
        return true;
    *solid->size = min_float(convex_pair_size(piece, other), *solid->size);
    if (is_swapped)
        manifold.normal = vec3_negate(manifold.normal);
    solid->failed = !composite_add_points(solid->scratch, &manifold, (uint32_t)index);
    return !solid->failed;
}

static bool collide_piece(const Shape *a, const Convex *piece, float margin, Vec3 motion, ManifoldScratch *scratch,
                          float *size) {
    if (shape_has_mesh(a->kind))
        return mesh_collide(a, piece, margin, motion, scratch);
    SolidContact solid = {{NULL, piece, margin, motion}, scratch, size, false};
    pieces_visit_box(a, bounds_inflate(convex_bounds(piece), margin), touch_piece, &solid);
    return !solid.failed;
}

// Moves the deepest loose point, and all whose normal is near its own, to scratch->points, which has room.
static Vec3 gather_points(ManifoldScratch *scratch) {
    LoosePoint *loose = scratch->loose.items;
    int32_t deepest = 0, kept = 0, taken = 0;
    for (int32_t i = 1; i < scratch->loose.count; i++)
        deepest = loose[i].point.separation < loose[deepest].point.separation ? i : deepest;
    Vec3 normal = loose[deepest].normal;
    for (int32_t i = 0; i < scratch->loose.count; i++)
        if (vec3_dot(loose[i].normal, normal) >= MERGE_COSINE)
            scratch->points.items[taken++] = loose[i].point;
        else if (i != deepest) // if its normal is not a number, it is dropped
            loose[kept++] = loose[i];
    scratch->loose.count = kept;
    scratch->points.count = taken;
    return normal;
}

static bool merge_points(ManifoldScratch *scratch, float tie) {
    if (!ARRAY_RESERVE(&scratch->points, scratch->loose.count))
        return false;
    while (scratch->loose.count > 0) {
        Vec3 normal = gather_points(scratch);
        if (scratch->points.count == 0)
            continue;
        if (!ARRAY_RESERVE(&scratch->manifolds, (int64_t)scratch->manifolds.count + 1))
            return false;
        Manifold *merged = &scratch->manifolds.items[scratch->manifolds.count++];
        merged->normal = normal;
        manifold_reduce(merged, scratch->points.items, scratch->points.count, tie);
    }
    return true;
}

bool composite_collide(const Shape *a, const Shape *b, MatrixPose place, float margin, Vec3 motion,
                       ManifoldScratch *scratch) {
    scratch->loose.count = 0;
    float size = FLT_MAX;
    for (int32_t part = 0; part < solid_piece_count(b); part++) {
        Convex piece = solid_piece(b, part, place);
        size = min_float(size, piece.inner_radius);
        int32_t first = scratch->loose.count;
        if (!collide_piece(a, &piece, margin, motion, scratch, &size))
            return false;
        for (int32_t i = first; i < scratch->loose.count; i++)
            scratch->loose.items[i].point.id += (uint32_t)(part + 1) * ID_SPREAD;
    }
    return merge_points(scratch, tie_depth(size));
}
