#include "core/collision/shapes/sieve.h"

enum { MAX_PLANES = 4 * SIEVE_MAX_QUADS, ROUND_SIDES = 16 };

// The cosines of a turn in ROUND_SIDES parts.
static const float COSINES[ROUND_SIDES] = {1,           0.9238795f,  0.7071068f, 0.3826834f,  0,           -0.3826834f,
                                           -0.7071068f, -0.9238795f, -1,         -0.9238795f, -0.7071068f, -0.3826834f,
                                           0,           0.3826834f,  0.7071068f, 0.9238795f};

// A side of the prism or pyramid around a cylinder or cone.
static HalfSpace round_side(const Convex *piece, int32_t side) {
    Vec3 outward = {COSINES[side], 0, COSINES[(side + ROUND_SIDES / 4) % ROUND_SIDES]}, normal = outward;
    if (piece->kind == CONVEX_CONE)
        normal = vec3_normalize(vec3_add_scaled(vec3(0, piece->radius, 0), outward, 2 * piece->half_height));
    float offset = vec3_dot(normal, vec3_add_scaled(vec3(0, -piece->half_height, 0), outward, piece->radius));
    normal = mat3_apply(piece->place.axes, normal);
    return (HalfSpace){normal, offset + vec3_dot(normal, piece->place.origin)};
}

void sieve_around(Sieve *sieve, const Convex *piece, Bounds bounds, float margin, Vec3 travel, float swing) {
    bool is_round = piece->kind == CONVEX_CYLINDER || piece->kind == CONVEX_CONE;
    int32_t face_count = convex_face_count(piece),
            count = min_int(face_count + (is_round ? ROUND_SIDES : 0), MAX_PLANES);
    // For rounding, which grows with the distance from the mesh's origin.
    margin += 1e-6f * vec3_length(piece->place.origin);
    sieve->quad_count = (count + 3) / 4;
    sieve->width = count > 0 ? vec3_greatest(bounds_size(bounds)) : 0;
    for (int32_t i = 0; i < 4 * sieve->quad_count; i++) {
        HalfSpace plane = {VEC3_ZERO, 0};
        if (i < count)
            plane = i >= face_count ? round_side(piece, i - face_count)
                                    : convex_face(piece, face_count > count ? i * face_count / count : i);
        quad_set(&sieve->normals[i / 4], i % 4, plane.normal);
        sieve->offsets[i / 4][i % 4] = plane.offset + margin;
    }
    for (int32_t i = 0; i < sieve->quad_count; i++)
        sieve->rates[i] = quad_max(quad_dot(&sieve->normals[i], travel), quad_splat(0)) + swing;
}
