// A soft's structure as the kernels want it. It follows from the particles' rest places, the links, the faces and the pins,
// and is made again only when those change.
//
// Everything comes in groups of eight, whatever the width of the lanes, so that order and sums never depend on it. No two
// members of a group share a particle. Spare places name the soft's spare point, which lies after its particles and has
// no inverse mass.
#pragma once

#include "core/dynamics/soft/soft.h"

enum { SOFT_GROUP = 8, MOST_TETHERS = 8, MOST_BOX_LEVELS = 6 };

typedef ARRAY(float) FloatArray;

typedef struct {
    Vec3 at;
    float weight; // of a point being solved, its inverse mass
} SoftPoint;

typedef struct {
    float x[SOFT_GROUP], y[SOFT_GROUP], z[SOFT_GROUP];
} Vec3Group;

// Where a point lies in its array, in bytes. The kernels that do little but gather take these, and save a shift for each.
static inline int32_t point_offset(int32_t point) {
    return point * (int32_t)sizeof(SoftPoint);
}

// `give` is a compliance, for a unit of the strain or softness that the soft's settings come to.
typedef struct {
    int32_t ends[2][SOFT_GROUP]; // offsets
    float length[SOFT_GROUP], give[SOFT_GROUP];
} LinkGroup;

typedef ARRAY(LinkGroup) LinkGroupArray;

// Holds a middle point `depth` away from the place that is `share` of the way between two others on its thread.
typedef struct {
    int32_t points[3][SOFT_GROUP]; // before, middle and after
    float share[SOFT_GROUP], depth[SOFT_GROUP], give[SOFT_GROUP];
} BendGroup;

// What other things collide with: faces, or where there are none, links, whose last corner repeats.
typedef struct {
    int32_t corners[3][SOFT_GROUP];
} ElementGroup;

typedef struct {
    Vec3Group low, high;
} BoxGroup;

// The rest shape about its centre of mass.
typedef struct {
    Vec3Group rest;
    float mass[SOFT_GROUP];
} RestGroup;

typedef struct {
    uint64_t key, pin_key; // the soft's, when this was made
    int32_t group_count;   // of points, with at least one spare
    float mass;
    float size;             // a rope's length, the root of a surface's area, or half the way round an outline
    float spacing, longest; // its mean link, and its longest
    float volume;           // at rest, or 0 unless it is closed; an outline's area is negative if it runs clockwise
    bool keeps_shape;       // it is a soft body that has not been cut

    LinkGroupArray links;
    LinkGroupArray long_links; // over several links of a thread, and slack unless it is stretched
    ARRAY(BendGroup) bends;
    ARRAY(RestGroup) shape;

    // For each group of points, rows of eight neighbours' offsets. A surface's go round each point, in an odd number of rows,
    // with the point itself between one fan and the next. A line's are the point before and the point after.
    IntArray rings, ring_starts;

    // Near elements share a group, and each level of boxes has one box for each group of the level below.
    ARRAY(ElementGroup) elements;
    int32_t element_count;
    int32_t level_count, level_starts[MOST_BOX_LEVELS + 1];
    ARRAY(BoxGroup) boxes; // no part of the structure: fitted in each step that needs them

    // Long-range attachments (Kim, Chentanez and Müller, 2012): no point strays farther from a pin than the way to it
    // through the soft. Each of a few well-spread pins has a length for every point.
    IntArray pins;
    int32_t tether_count, tether_pins[MOST_TETHERS];
    FloatArray tether_lengths;
} SoftLayout;

// Brings it up to date with its soft. False without memory.
bool soft_layout_update(SoftLayout *layout, const World *world, Soft *soft);
void soft_layout_free(SoftLayout *layout);

// For layout.c.
bool soft_lay_out_threads(SoftLayout *layout, const World *world, const Soft *soft);
bool soft_lay_out_tethers(SoftLayout *layout, const World *world, const Soft *soft);

static inline int32_t layout_spare_point(const SoftLayout *layout) {
    return layout->group_count * SOFT_GROUP - 1;
}

static inline Vec3 group_vector(const Vec3Group *group, int32_t place) {
    return vec3(group->x[place], group->y[place], group->z[place]);
}

static inline void group_set_vector(Vec3Group *group, int32_t place, Vec3 value) {
    group->x[place] = value.x;
    group->y[place] = value.y;
    group->z[place] = value.z;
}

// Sorts constraints into groups (colouring.c). Colours are dealt greedily, in order.
typedef struct {
    IntArray order; // the constraints' numbers in whole groups, with NO_ID in the spare places
    KeyArray taken;
    IntArray overflow, colours, starts;
} Colouring;

// Each constraint is `stride` bytes after the last, and starts with `arity` points below `point_count`, or NO_ID.
// False without memory.
bool colouring_run(Colouring *colouring, const void *constraints, size_t stride, int32_t count, int32_t arity,
                   int32_t point_count);
void colouring_free(Colouring *colouring);

typedef struct {
    int32_t ends[2];
    float length, give;
} LinkDraft;

// Replaces `groups` (link_groups.c). No group shares a particle with the next. False without memory.
bool layout_group_links(const SoftLayout *layout, const LinkDraft *links, int32_t count, LinkGroupArray *groups);
