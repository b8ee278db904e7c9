// Breaking things: shattering, carving, gluing and blasts. Functions take arguments that are already checked. One that
// runs out of memory after it has begun to change the world marks the world.
#pragma once

#include "core/dynamics/limits.h"
#include "core/dynamics/world.h"

enum { SHATTER_MOST_PIECES = 256 };

typedef enum {
    BREAK_OK,
    BREAK_NO_MEMORY,
    BREAK_NO_SOLID,     // it has no shape that could be a piece
    BREAK_ENDLESS,      // it has a plane, a terrain, an edge or a chain, which has no inside
    BREAK_WORLD_FULL,   // the pieces would pass the world's limits
    BREAK_TOO_INTRICATE // what is left cannot be made into shapes, or a moving body would have too many
} BreakError;

// What WorldHost.broke is told, once the pieces are there and before the body goes. Each piece has the body's rotation.
typedef struct Breakage {
    int32_t body;
    const int32_t *pieces;
    int32_t piece_count;
    // A shatter's. Each piece is what of the body lay nearer to its site than to any other. They are in the body's space.
    const Vec3 *sites;
    const int32_t *piece_sites;
    int32_t site_count;
    // A carving's, which leaves the body.
    Vec3 hole_center;
    float hole_radius;
} Breakage;

// A body that a step shattered, with all that it takes to do so again.
typedef struct Shattering {
    int32_t body, piece_count;
    Vec3 local_point;
    uint32_t serial; // that the body had
} Shattering;

BreakError body_can_shatter(const World *world, int32_t body);
// Replaces a body with about so many pieces, which are smaller near a point in its own space.
BreakError body_shatter(World *world, int32_t body, int32_t piece_count, Vec3 local_point);
// Shatters the fragile bodies that the events from this one on have hit hard enough.
void bodies_shatter_fragile(World *world, int32_t first_event);

// Shatters a fragile body that a blast from a point would give this speed, if that is enough.
void body_shatter_in_blast(World *world, int32_t id, Vec3 center, float speed);

// Takes a disc out of a planar body. Parts that come loose become pieces, and the largest part stays.
BreakError body_carve(World *world, int32_t body, Vec3 center, float radius);

// Joins each pair of touching bodies by a weld that breaks, but makes none if there would be more than `room`. Returns
// how many there are or would be, or -1 without memory. `made` gets their ids.
int32_t world_glue(World *world, float force, float torque, uint32_t mask, int32_t room, IntArray *made);

// After a step: glue that has given stays as it now is, and has that much less left to give.
void glue_take_set(World *world, struct Joint *joint, float seconds);

// `impulse` is for each square metre that faces it, or in 2D each metre. It shatters fragile bodies first.
void world_blast(World *world, Vec3 center, float radius, float impulse, uint32_t mask);
// Shatters the fragile bodies that world_explode would throw fast enough.
void bodies_shatter_in_explosion(World *world, Vec3 center, float radius, float speed, uint32_t mask);
// As world_explode, for the particles of softs.
void softs_explode(World *world, Vec3 center, float radius, float speed, uint32_t mask);
