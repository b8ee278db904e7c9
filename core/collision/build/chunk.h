// A chunk is what a convex cell holds of a mesh. Its hull is a candidate for one of the mesh's convex parts.
#pragma once

#include "core/collision/build/quickhull.h"
#include "core/collision/build/survey.h"

typedef struct {
    Vec3 corners[3];
    Vec3 normal;
} Facet;

typedef ARRAY(Facet) FacetArray;
typedef ARRAY(Vec3) PointArray;

typedef struct {
    FacetArray facets;
    Hull *cell;      // NULL for a sheet, which has no inside
    Hull *hull;      // NULL if the chunk has no volume
    float concavity; // how far the hull stands off the mesh
} MeshChunk;

// What the chunks of one mesh share: its survey, and room to work in.
typedef struct {
    Survey survey;
    Quickhull quickhull;
    PointArray points, corners;
    FacetArray sample, half;
} Chopper;

// Sheets are made this thick, as a share of the mesh's size.
#define SHEET_THICKNESS 0.012f

// How far a hull may stand off the mesh, as a share of the mesh's size.
#define CHUNK_FIT 0.008f

// How far a hull stands off the mesh, in the open; only roughly if that is more than `enough`.
float chunk_concavity(Chopper *chopper, const Hull *hull, bool is_sheet, float enough);
// Builds the hull, with at most `max_vertices`, and measures the concavity. False without memory.
bool chunk_wrap(Chopper *chopper, MeshChunk *chunk, int32_t max_vertices);
// Fills two zeroed chunks, which are to be freed whatever the result, with the sides of the plane that suits best.
// False without memory.
bool chunk_split(Chopper *chopper, const MeshChunk *chunk, MeshChunk halves[2]);
void chunk_free(MeshChunk *chunk);
void chopper_free(Chopper *chopper);
