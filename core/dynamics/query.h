// Casts and overlaps against a world's shapes. They change nothing, and ties go to the lower shape id, so the layout
// of the trees reaches no result.
#pragma once

#include "core/collision/query/query.h"
#include "core/dynamics/world.h"

typedef struct {
    uint32_t mask;       // must meet a shape's category
    int32_t ignore_body; // or NO_ID
    bool finds_sensors;
    // If not NULL, a shape must also pass this.
    bool (*accepts)(const void *context, const BodyShape *shape);
    const void *context;
    bool finds_any_category; // even none, which no mask meets
} QueryFilter;

typedef struct {
    int32_t shape;
    Vec3 point, normal;
    float fraction; // of a cast's displacement; for an overlap, the distance from its centre to the shape
} QueryHit;

typedef ARRAY(QueryHit) QueryHitArray;

typedef struct {
    const Shape *shape; // NULL for a ray
    Pose start;
    Vec3 displacement;
    CastManner manner;
} Cast;

// Sliding if the shape starts in contact with anything that the filter finds, else free.
CastManner query_manner_of(const World *world, const Cast *cast, const QueryFilter *filter);

// False if nothing is hit.
bool query_cast_nearest(const World *world, const Cast *cast, const QueryFilter *filter, QueryHit *hit);
// These replace `hits`, nearest first and one for each shape. False without memory.
bool query_cast_all(const World *world, const Cast *cast, const QueryFilter *filter, QueryHitArray *hits);
bool query_overlap(const World *world, const Shape *shape, Pose pose, const QueryFilter *filter, QueryHitArray *hits);
