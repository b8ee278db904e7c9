// Contact points from the features with which two pieces meet.
#pragma once

#include "core/collision/contact/feature.h"
#include "core/collision/contact/manifold.h"

enum {
    CLIP_MAX_POINTS = 2 * HULL_MAX_VERTICES + 8,
    // Point ids. A corner of a feature is named by its id, plus ID_OF_A if it is A's. A crossing is named by the two
    // sides that cross, each by the corner at which it starts.
    ID_OF_A = 0x100,
    ID_CROSSING = 0x200,
    ID_DEEPEST = 0x400, // the point that a Gap gives
};

typedef struct {
    Vec3 position;
    uint32_t id;
    uint32_t side; // the name of the side that leaves this point
} ClipPoint;

static inline ManifoldPoint gap_point(Gap gap) {
    return (ManifoldPoint){vec3_add_scaled(gap.point, gap.normal, 0.5f * gap.separation), gap.separation, ID_DEEPEST};
}

static inline uint32_t crossing_id(uint32_t side, uint32_t other_side) {
    return side < other_side ? side << 16 | ID_CROSSING | other_side : other_side << 16 | ID_CROSSING | side;
}

// One pass of Sutherland and Hodgman's method: keeps what has a height of at most 0. `out` needs room for `count` + 1
// points; any more, which only rounding could make, are left out.
static inline int32_t clip_polygon(const ClipPoint *in, int32_t count, HalfSpace plane, uint32_t side, ClipPoint *out) {
    int32_t kept = 0;
    float height = count > 0 ? half_space_height(plane, in[0].position) : 0;
    for (int32_t i = 0; i < count && kept <= count; i++) {
        const ClipPoint *next = &in[i + 1 < count ? i + 1 : 0];
        float next_height = half_space_height(plane, next->position);
        if (height <= 0)
            out[kept++] = in[i];
        if ((height <= 0) != (next_height <= 0) && kept <= count)
            out[kept++] = (ClipPoint){vec3_lerp(in[i].position, next->position, height / (height - next_height)),
                                      crossing_id(side, in[i].side), height <= 0 ? side : in[i].side};
        height = next_height;
    }
    return kept;
}

typedef struct {
    Vec3 normal;    // from A to B
    float margin;   // points farther apart are dropped
    float overhang; // how far past a side a point may be and still count as inside
    int32_t count;
    ManifoldPoint points[CLIP_MAX_POINTS];
} ClippedPoints;

// Leaves the room for points alone, which an initialiser would spend time clearing.
static inline void clipped_points_begin(ClippedPoints *clipped, Vec3 normal, float margin, float overhang) {
    clipped->normal = normal;
    clipped->margin = margin;
    clipped->overhang = overhang;
    clipped->count = 0;
}

// Adds the points where the features overlap, seen along the normal. Features that meet at an angle may give none.
void clip_features(ClippedPoints *clipped, const Feature *a, const Feature *b);
// Adds the points of B's feature, against the plane with the points' normal and this offset.
void clip_to_plane(ClippedPoints *clipped, const Feature *b, float offset);

// Whether two sides lie along each other, to within six degrees.
static inline bool sides_are_parallel(Vec3 a, Vec3 b) {
    return vec3_length_squared(vec3_cross(a, b)) < 0.01f * vec3_length_squared(a) * vec3_length_squared(b);
}

// Keeps the few points that hold the most area, the deepest among them. Points within `tie` of each other count as one.
void manifold_reduce(Manifold *manifold, const ManifoldPoint *points, int32_t count, float tie);

// Takes the points as they are if they fit.
static inline void manifold_fill(Manifold *manifold, const ManifoldPoint *points, int32_t count, float tie) {
    if (count > MANIFOLD_MAX_POINTS) {
        manifold_reduce(manifold, points, count, tie);
        return;
    }
    manifold->count = count;
    for (int32_t i = 0; i < count; i++)
        manifold->points[i] = points[i];
}
