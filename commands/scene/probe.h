// Moving an upright ellipsoid, or a point, at one entity: what picking and Collisions are both made of. It is here
// because it joins core/scene to core/collision, which do not know each other.
#pragma once

#include "core/collision/query/sphere_cast.h"
#include "core/scene/entity.h"

typedef struct {
    Vec3 origin, displacement;
    float x_radius, y_radius; // both 0 for a point

    // The nearest hit so far.
    Entity *entity;   // or NULL
    Surface *surface; // NULL unless it was on a mesh's triangle
    int32_t triangle;
    SphereCastHit hit;
    Vec3 point; // on the surface that was hit
} Probe;

Probe probe_make(Vec3 origin, Vec3 displacement, float x_radius, float y_radius);
// Tests the entity as if its world matrix were `matrix`. True if it is now the nearest hit.
bool probe_entity(Probe *probe, Entity *entity, TargetShape shape, const Affine *matrix);
// A box in the world around whichever shape the entity shows.
Bounds probe_target_bounds(Entity *entity, const Affine *matrix);
// The hit with handles in it. They are 0 only after refusing the running command.
SceneHit probe_result(const Probe *probe);
