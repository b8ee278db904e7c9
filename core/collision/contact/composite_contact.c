// Collides the pieces of two shapes, then merges the contacts whose normals nearly agree, deepest first.
#include "core/collision/contact/composite_contact.h"

#include "core/collision/contact/clip.h"
#include "core/collision/shapes/pieces.h"

// Normals within three degrees share a manifold.
#define MERGE_COSINE 0.9986f

typedef struct {
    ConvexPair pair;
    ManifoldScratch *scratch;
    bool failed;
} SolidContact;

static bool touch_piece(void *context, const Convex *piece, int32_t index) {
    SolidContact *solid = context;
    const Convex *other = solid->pair.b;
    bool is_swapped = other->kind < piece->kind;
    ConvexPair pair = is_swapped ? (ConvexPair){other, piece, solid->pair.margin, vec3_negate(solid->pair.motion)}
                                 : (ConvexPair){piece, other, solid->pair.margin, solid->pair.motion};
    PieceContact contact = {.key = (uint32_t)index};
    if (!convex_collide(&pair, &(PairCache){0}, &contact.manifold))
        return true;
    if (is_swapped)
        contact.manifold.normal = vec3_negate(contact.manifold.normal);
    solid->failed = !ARRAY_PUSH(&solid->scratch->pieces, contact);
    return !solid->failed;
}

static bool collide_piece(const Shape *a, const Convex *piece, float margin, Vec3 motion, ManifoldScratch *scratch) {
    if (shape_has_mesh(a->kind))
        return mesh_collide(a, piece, margin, motion, scratch);
    SolidContact solid = {{NULL, piece, margin, motion}, scratch, false};
    pieces_visit_box(a, bounds_inflate(convex_bounds(piece), margin), touch_piece, &solid);
    return !solid.failed;
}

// Moves the points of every contact whose normal is near this one to scratch->points, which has room.
static void gather_points(ManifoldScratch *scratch, Vec3 normal) {
    scratch->points.count = 0;
    for (int32_t i = 0; i < scratch->pieces.count; i++) {
        PieceContact *contact = &scratch->pieces.items[i];
        if (contact->manifold.count == 0 || vec3_dot(contact->manifold.normal, normal) < MERGE_COSINE)
            continue;
        for (int32_t k = 0; k < contact->manifold.count; k++) {
            ManifoldPoint point = contact->manifold.points[k];
            point.id += (contact->key + 1) * 0x9e3779b1u;
            ARRAY_PUSH_RESERVED(&scratch->points, point);
        }
        contact->manifold.count = 0;
    }
}

static bool merge_contacts(ManifoldScratch *scratch, float tie) {
    if (!ARRAY_RESERVE(&scratch->points, (int64_t)scratch->pieces.count * MANIFOLD_MAX_POINTS))
        return false;
    for (;;) {
        PieceContact *deepest = NULL;
        for (int32_t i = 0; i < scratch->pieces.count; i++) {
            PieceContact *contact = &scratch->pieces.items[i];
            if (contact->manifold.count > 0 && (!deepest || contact->separation < deepest->separation))
                deepest = contact;
        }
        if (!deepest)
            return true;
        Manifold merged = {.normal = deepest->manifold.normal};
        gather_points(scratch, merged.normal);
        deepest->manifold.count = 0; // even if its normal is not a number
        if (scratch->points.count == 0)
            continue;
        manifold_reduce(&merged, scratch->points.items, scratch->points.count, tie);
        if (!ARRAY_PUSH(&scratch->manifolds, merged))
            return false;
    }
}

bool composite_collide(const Shape *a, const Shape *b, MatrixPose place, float margin, Vec3 motion,
                       ManifoldScratch *scratch) {
    scratch->pieces.count = 0;
    float size = FLT_MAX;
    for (int32_t part = 0; part < solid_piece_count(b); part++) {
        Convex piece = solid_piece(b, part, place);
        size = min_float(size, piece.inner_radius);
        int32_t first = scratch->pieces.count;
        if (!collide_piece(a, &piece, margin, motion, scratch))
            return false;
        for (int32_t i = first; i < scratch->pieces.count; i++) {
            PieceContact *contact = &scratch->pieces.items[i];
            contact->key = contact->key * PARTS_MAX_COUNT + (uint32_t)part;
            contact->separation = manifold_least_separation(&contact->manifold);
        }
    }
    return merge_contacts(scratch, tie_depth(size));
}
