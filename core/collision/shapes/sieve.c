#include "core/collision/shapes/sieve.h"

enum { ROUND_SIDES = 16 };

// The cosines of a turn in ROUND_SIDES parts.
static const float COSINES[ROUND_SIDES] = {1,           0.9238795f,  0.7071068f, 0.3826834f,  0,           -0.3826834f,
                                           -0.7071068f, -0.9238795f, -1,         -0.9238795f, -0.7071068f, -0.3826834f,
                                           0,           0.3826834f,  0.7071068f, 0.9238795f};

// A side of the prism or pyramid around a cylinder or cone, in its own space.
static HalfSpace round_side(const Convex *piece, int32_t side) {
    Vec3 outward = {COSINES[side], 0, COSINES[(side + ROUND_SIDES / 4) % ROUND_SIDES]}, normal = outward;
    if (piece->kind == CONVEX_CONE)
        normal = vec3_normalize(vec3_add_scaled(vec3(0, piece->radius, 0), outward, 2 * piece->half_height));
    return (HalfSpace){normal,
                       vec3_dot(normal, vec3_add_scaled(vec3(0, -piece->half_height, 0), outward, piece->radius))};
}

typedef struct {
    Vec3 origin, travel;
    float margin, swing;
} Widening;

IN_REGISTERS void add_plane(Sieve *sieve, const Widening *widening, Vec3 normal, float offset) {
    offset += vec3_dot(normal, widening->origin) + widening->margin;
    sieve->planes[sieve->count++] = (SievePlane){quad_vector_splat(normal), quad_splat(offset), offset,
                                                 max_float(vec3_dot(normal, widening->travel), 0) + widening->swing};
}

void sieve_around(Sieve *sieve, const Convex *piece, Bounds bounds, float margin, Vec3 travel, float swing) {
    sieve->count = 0;
    sieve->width = 0;
    if (piece->kind >= CONVEX_SPHERES)
        return;
    sieve->width = vec3_greatest(bounds_size(bounds));
    const Mat3 *axes = &piece->place.axes;
    // Rounding error grows with the distance from the mesh's origin.
    Widening widening = {piece->place.origin, travel, margin + 1e-6f * vec3_length(piece->place.origin), swing};
    if (piece->kind == CONVEX_BOX) {
        for (int32_t i = 0; i < 2; i++) {
            add_plane(sieve, &widening, vec3_scale(axes->x, i ? -1 : 1), piece->half_size.x);
            add_plane(sieve, &widening, vec3_scale(axes->y, i ? -1 : 1), piece->half_size.y);
            add_plane(sieve, &widening, vec3_scale(axes->z, i ? -1 : 1), piece->half_size.z);
        }
        return;
    }
    bool is_hull = piece->kind == CONVEX_HULL;
    int32_t face_count = convex_face_count(piece), count = is_hull ? face_count : face_count + ROUND_SIDES;
    for (int32_t i = 0; i < min_int(count, SIEVE_MAX_PLANES); i++) {
        HalfSpace plane = is_hull ? piece->hull->planes[count > SIEVE_MAX_PLANES ? i * count / SIEVE_MAX_PLANES : i]
                          : i < face_count ? convex_local_face(piece, i)
                                           : round_side(piece, i - face_count);
        add_plane(sieve, &widening, mat3_apply(*axes, plane.normal), plane.offset);
    }
}

void sieve_stretch(Sieve *sieve, float fraction) {
    for (int32_t i = 0; i < sieve->count; i++)
        sieve->planes[i].offset = quad_splat(sieve->planes[i].start + sieve->planes[i].rate * fraction);
}
