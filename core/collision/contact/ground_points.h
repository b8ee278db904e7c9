// What the quick ways on gentle ground share: triangles as upright prisms, and the list of points found in them.
#pragma once

#include "core/collision/contact/ground.h"

// Triangles within 14 degrees of their mean count as gentle.
#define GENTLE_COSINE 0.97f

typedef struct {
    Ground *ground;
    Vec3 front, up; // the mean normal by winding, and on the piece's side
    float tie, least_separation;
    bool has_twins; // some point lies on a border
} Resting;

// Four triangles, from the piece's origin, and the upright walls through their sides. Side i starts at corner i.
typedef struct {
    const ListedTriangle *triangles;
    uint32_t lanes;
    QuadVector corners[3], outward[3], normal;
    Quad offsets[3], level;
} Prisms;

// The four near triangles from `first` on. False if they are not gentle.
bool prisms_load(Prisms *prisms, const Resting *resting, int32_t first);

// Where a point lies: how far past each side, in no particular unit, and how high above the triangle's plane.
typedef struct {
    Quad past[3], height;
} Position;

IN_REGISTERS void locate(const Prisms *prisms, QuadVector point, Position *position) {
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++)
        position->past[i] = quad_vector_dot(prisms->outward[i], point) - prisms->offsets[i];
    position->height = quad_vector_dot(prisms->normal, point) - prisms->level;
}

// The stretch of a segment that is over each triangle. It is empty if its ends are in the wrong order.
typedef struct {
    Quad ends[2];      // as fractions
    QuadMask sides[2]; // which cuts it there, from 1; 0 at its own end
} Stretch;

IN_REGISTERS Stretch stretch_over(const Position *from, const Position *to) {
    Stretch stretch = {{quad_splat(0), quad_splat(1)}, {{0}, {0}}};
    QuadMask misses = {0};
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        Quad start = from->past[i], end = to->past[i];
        QuadMask starts_out = start > 0, ends_out = end > 0, side = (QuadMask){1, 1, 1, 1} + i;
        Quad crossing = start / quad_select(starts_out ^ ends_out, start - end, quad_splat(1));
        QuadMask enters = starts_out & (crossing >= stretch.ends[0]), leaves = ends_out & (crossing <= stretch.ends[1]);
        stretch.ends[0] = quad_select(enters, crossing, stretch.ends[0]);
        stretch.ends[1] = quad_select(leaves, crossing, stretch.ends[1]);
        stretch.sides[0] = quad_choose(enters, side, stretch.sides[0]);
        stretch.sides[1] = quad_choose(leaves, side, stretch.sides[1]);
        misses |= starts_out & ends_out;
    }
    stretch.ends[0] = quad_select(misses, quad_splat(2), stretch.ends[0]);
    stretch.ends[1] = quad_select(misses, quad_splat(-1), stretch.ends[1]);
    return stretch;
}

static inline bool has_room(Resting *resting, int32_t count) {
    ManifoldScratch *scratch = resting->ground->scratch;
    resting->ground->failed = !ARRAY_RESERVE(&scratch->loose, (int64_t)scratch->loose.count + count);
    return !resting->ground->failed;
}

// `point` is on the piece, from its origin.
IN_REGISTERS LoosePoint *add_point(Resting *resting, Vec3 point, Vec3 normal, float separation, uint32_t id) {
    ManifoldScratch *scratch = resting->ground->scratch;
    LoosePoint *loose = &scratch->loose.items[scratch->loose.count++];
    point = vec3_add(vec3_add_scaled(point, normal, -0.5f * separation), resting->ground->piece->place.origin);
    *loose = (LoosePoint){{point, separation, id}, normal, 0, 0};
    resting->least_separation = min_float(separation, resting->least_separation);
    return loose;
}

IN_REGISTERS void put_on_border(Resting *resting, LoosePoint *loose, uint64_t place, float slope) {
    loose->place = place | 1;
    loose->point.id = (uint32_t)(place >> 32);
    loose->slope = slope;
    resting->has_twins = true;
}

static inline uint64_t crossing_place(const ListedTriangle *triangle, int32_t side, int32_t edge) {
    Vec3 ends = vec3_add(triangle->corners[side - 1].at, triangle->corners[side == 3 ? 0 : side].at);
    return corner_hash(ends) + (uint64_t)(edge + 1) * 0x9e3779b97f4a7c15u;
}

// Leaves one point for each place, from `first` on. False without memory.
bool merge_twins(ManifoldScratch *scratch, int32_t first);

// Each adds a piece's points, and is false if the ground is too curved for it.
bool rest_polyhedron(Resting *resting);
bool rest_round(Resting *resting);
