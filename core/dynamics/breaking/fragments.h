// What shattering and carving share: the shapes that a body breaks into, and making bodies of them.
#pragma once

#include "core/collision/planar/region.h"
#include "core/collision/query/query.h"
#include "core/dynamics/breaking/breaking.h"

// In metres: parts of a body that are this close hold together.
#define HOLDING_GAP 0.004f

typedef struct {
    Shape geometry; // it holds a reference
    Pose offset;    // in the body's space
    int32_t source; // the shape that it came from, whose material it has
    int32_t part;   // which site it belongs to, and then which piece
    float density;
} Fragment;

typedef ARRAY(Fragment) Fragments;

void fragments_free(Fragments *fragments);
// Takes over its reference, also without memory.
bool fragments_add(Fragments *fragments, Fragment fragment);
// Adds a polygon like `model` for each ring. Slivers are left out.
BreakError fragments_add_region(Fragments *fragments, const Region *region, Fragment model);
// How far cuts through a shape keep from its corners.
float cutting_nudge(const BodyShape *shape);
// What a shape of a body weighs once it is loose.
float loose_density(const World *world, const BodyShape *shape);

// Whether the world has room for so many more.
bool world_has_room_for_pieces(const World *world, int32_t bodies, int32_t shapes);
// Adds it to a body whose origin is at `origin` in the space of the one that broke. False without memory.
bool fragment_attach(World *world, const Fragment *fragment, int32_t body, Vec3 origin);
// Makes a dynamic body of the fragments of one part, with its origin at their centre of mass. It moves as that place does
// when the parent turns about `local_center`. NO_ID without memory.
int32_t piece_create(World *world, int32_t parent, const Fragments *fragments, int32_t part, Vec3 local_center);
// Gives the parent's joints and pins to whichever of the pieces is nearest to each, or of them and the parent if it `stays`.
void pieces_take_over(World *world, int32_t parent, const IntArray *pieces, bool stays);

// A cell's walls, the nearest first, since those cut most away.
typedef struct {
    HalfSpace planes[SHATTER_MOST_PIECES];
    int32_t count;
} CellWalls;

void cell_find_walls(CellWalls *walls, const Vec3 *sites, int32_t site_count, int32_t site);
// A body's solid shapes as convex hulls or, in 2D, as polygons (cells.c).
BreakError fragments_of_body(const World *world, int32_t body, Fragments *whole);
// Adds what of them is nearer to one site than to any other.
BreakError fragments_of_cell(const World *world, const Fragments *whole, const Vec3 *sites, int32_t site_count,
                             int32_t site, Fragments *cell);
