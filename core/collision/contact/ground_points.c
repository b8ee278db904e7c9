#include "core/collision/contact/ground_points.h"

bool prisms_load(Prisms *prisms, const Resting *resting, int32_t first) {
    const ManifoldScratch *scratch = resting->ground->scratch;
    TriangleQuad quad;
    triangle_quad_load(&quad, scratch->near_triangles.items + first, scratch->near_triangles.count - first);
    QuadVector front = triangle_quad_normals(&quad), origin = quad_vector_splat(resting->ground->piece->place.origin);
    prisms->triangles = scratch->near_triangles.items + first;
    prisms->lanes = quad.lanes;
    prisms->normal = quad_vector_negate_where((QuadMask){0} - (resting->ground->sides == GROUND_BACK), front);
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        QuadVector side = quad_vector_sub(quad.corners[(i + 1) % 3], quad.corners[i]);
        prisms->corners[i] = quad_vector_sub(quad.corners[i], origin);
        prisms->outward[i] = quad_vector_cross(side, quad_vector_splat(resting->front));
        // Neighbours overlap by a hair, so that rounding leaves no crack.
        Quad length = quad_abs(side.x) + quad_abs(side.y) + quad_abs(side.z);
        prisms->offsets[i] =
            quad_vector_dot(prisms->outward[i], prisms->corners[i]) + length * (0.02f * resting->tie + 3e-7f * length);
    }
    prisms->level = quad_vector_dot(prisms->normal, prisms->corners[0]);
    return quad_bits(quad_vector_along(front, resting->front) >= GENTLE_COSINE) == 15;
}

static void merge_twin(LoosePoint *kept, const LoosePoint *twin) {
    if (kept->slope < 0 || twin->slope < 0) {
        if (twin->slope < 0 && (kept->slope >= 0 || twin->slope > kept->slope))
            *kept = *twin;
        return;
    }
    // On a ridge, this blend of the two normals is square to the piece's edge.
    float sum = kept->slope + twin->slope, share = sum > 0 ? kept->slope / sum : 0;
    kept->normal = vec3_normalize(vec3_lerp(kept->normal, twin->normal, share));
    kept->point.point = vec3_lerp(kept->point.point, twin->point.point, share);
    kept->point.separation += (twin->point.separation - kept->point.separation) * share;
}

bool merge_twins(ManifoldScratch *scratch, int32_t first) {
    LoosePoint *loose = scratch->loose.items;
    int32_t kept = first;
    int64_t slot_count = 3 * (int64_t)(scratch->loose.count - first);
    if (!ARRAY_RESERVE(&scratch->slots, slot_count))
        return false;
    int32_t *slots = memset(scratch->slots.items, -1, (size_t)slot_count * sizeof *slots);
    for (int32_t i = first; i < scratch->loose.count; i++) {
        uint64_t place = loose[i].place;
        if (place != 0) {
            int64_t slot = (int64_t)((place >> 32) * (uint64_t)slot_count >> 32);
            while (slots[slot] >= 0 && loose[slots[slot]].place != place)
                slot = slot + 1 < slot_count ? slot + 1 : 0;
            if (slots[slot] >= 0) {
                merge_twin(&loose[slots[slot]], &loose[i]);
                continue;
            }
            slots[slot] = kept;
        }
        loose[kept++] = loose[i];
    }
    scratch->loose.count = kept;
    return true;
}
