// Casts and overlaps, and the lists that they fill.
#include "commands/physics/queries.h"

#include "commands/physics/link.h"
#include "commands/physics/shapes.h"
#include "core/dynamics/soft/soft.h"
#include "core/scene/transform.h"
#include "generated/physics/queries.h"
#include "tumble/physics.h"

/*: const PHYSICS_ALL = 1           A flag of casts: keep every hit, not only the nearest. */
/*: const PHYSICS_SENSORS = 2       A flag of casts and overlaps: find sensors too. */
/*: const PHYSICS_PARENT_SPACE = 4  A flag of rays: the ray and its hits are in the space of the ignored body's entity's parent. */
/*: const PHYSICS_SOFTS = 8         A flag of casts: find ropes, cloth and soft bodies too. */

enum { CAST_TRACE_LIMIT = 256 };

static QueryFilter filter_for(QueryOptions options) {
    return (QueryFilter){.mask = (uint32_t)options.mask,
                         .ignore_body = options.ignore_body.world ? options.ignore_body.id : NO_ID,
                         .finds_sensors = options.flags & PHYSICS_SENSORS};
}

// `reach` turns the engine's fractions into distances.
static inline int32_t keep_found(const PhysicsWorld *world, const QueryHit *found, int32_t count, float reach,
                                 PhysicsHitArray *list) {
    if (!ARRAY_RESIZE(list, count))
        return command_fail_memory();
    for (int32_t i = 0; i < count; i++) {
        const BodyShape *shape = world_shape(world->core, found[i].shape);
        list->items[i] = (PhysicsHit){body_handle(world, shape->body),
                                      shape->handle,
                                      found[i].point,
                                      found[i].normal,
                                      found[i].fraction * reach,
                                      0};
    }
    return count;
}

static void trace_cast(PhysicsWorld *world, const Cast *cast, const QueryHit *nearest) {
    if (world->cast_step != world->core->step_count)
        world->casts.count = 0;
    world->cast_step = world->core->step_count;
    if (world->casts.count == CAST_TRACE_LIMIT)
        return;
    Vec3 end = vec3_add_scaled(cast->start.position, cast->displacement, nearest ? nearest->fraction : 1);
    // A trace is only ever drawn, so one that there is no memory for can go.
    (void)ARRAY_PUSH(&world->casts, (CastTrace){cast->start.position, end, nearest != NULL});
}

// Of hits that are equally far, shapes come first, and then softs by age.
static bool comes_after(const World *world, const PhysicsHit *hit, float distance, const Soft *soft) {
    if (hit->distance != distance)
        return hit->distance > distance;
    return hit->soft && soft_is_older(soft, world_soft(world, handle_find(hit->soft).index));
}

// Puts each soft's hit in its place among the shapes'. `nearest` is the first hit of all, if there is one.
static int32_t add_soft_hits(PhysicsWorld *world, const Cast *cast, QueryOptions options, QueryHit *nearest) {
    PhysicsHitArray *hits = &world->hits;
    TreeCast walk;
    softs_begin_cast(world->core, cast, &walk);
    for (;;) {
        bool wants_farther = options.flags & PHYSICS_ALL || hits->count == 0;
        int32_t id = tree_cast_next(&walk, wants_farther ? 1 : nearest->fraction);
        if (id == TREE_NONE)
            return hits->count;
        const Soft *soft = world_soft(world->core, id);
        QueryHit hit;
        if (!(soft->filter.category & (uint32_t)options.mask) || !soft_cast(world->core, soft, cast, &hit))
            continue;
        if (!ARRAY_RESERVE(hits, hits->count + 1))
            return command_fail_memory();
        float distance = hit.fraction * vec3_length(cast->displacement);
        int32_t place = hits->count++;
        for (; place > 0 && comes_after(world->core, &hits->items[place - 1], distance, soft); place--)
            hits->items[place] = hits->items[place - 1];
        hits->items[place] = (PhysicsHit){0, 0, hit.point, hit.normal, distance, soft->handle};
        hits->count = options.flags & PHYSICS_ALL ? hits->count : 1;
        *nearest = place == 0 ? hit : *nearest;
    }
}

// In line, because passing a pose and the options on through memory would add a tenth to the cost of a ray.
static inline __attribute__((always_inline)) int32_t run_cast(PhysicsWorld *world, const Shape *shape, Pose start,
                                                              Vec3 displacement, QueryOptions options) {
    Cast cast = {shape, start, displacement, CAST_FREE};
    QueryFilter filter = filter_for(options);
    if (shape)
        cast.manner = query_manner_of(world->core, &cast, &filter);
    QueryHit nearest = {0};
    const QueryHit *found = &nearest;
    int32_t count;
    if (options.flags & PHYSICS_ALL) {
        if (!query_cast_all(world->core, &cast, &filter, &world->found))
            return command_fail_memory();
        found = world->found.items;
        count = world->found.count;
    } else {
        count = query_cast_nearest(world->core, &cast, &filter, &nearest);
    }
    if (found != &nearest && count)
        nearest = *found;
    count = keep_found(world, found, count, vec3_length(displacement), &world->hits);
    if (options.flags & PHYSICS_SOFTS && !command_has_failed())
        count = add_soft_hits(world, &cast, options, &nearest);
    trace_cast(world, &cast, count ? &nearest : NULL);
    return count;
}

int32_t physics_cast(PhysicsWorld *world, const Shape *shape, Pose start, Vec3 displacement, QueryOptions options) {
    if (options.flags & PHYSICS_PARENT_SPACE)
        return command_fail("flags has PHYSICS_PARENT_SPACE, which only PhysicsRayCast and PhysicsBodyRayCast take; "
                            "leave it out");
    return run_cast(world, shape, start, displacement, options);
}

int32_t physics_overlap(PhysicsWorld *world, const Shape *shape, Pose pose, QueryOptions options) {
    QueryFilter filter = filter_for(options);
    if (!query_overlap(world->core, shape, pose, &filter, &world->found))
        return command_fail_memory();
    return keep_found(world, world->found.items, world->found.count, 1, &world->overlaps);
}

// The matrix of the space that PHYSICS_PARENT_SPACE asks for, or NULL for the world's.
static const Affine *ray_space(QueryOptions options) {
    if (!(options.flags & PHYSICS_PARENT_SPACE) || !options.ignore_body.world)
        return NULL;
    const Entity *entity = link_entity_of(options.ignore_body.world, options.ignore_body.id);
    return entity && entity->parent ? entity_world_matrix(entity->parent) : NULL;
}

// The origin is in the world already.
static int32_t cast_ray(PhysicsWorld *world, Vec3 origin, Vec3 displacement, const Affine *space,
                        QueryOptions options) {
    options.flags &= ~PHYSICS_PARENT_SPACE;
    if (!space)
        return physics_cast(world, NULL, (Pose){origin, QUAT_IDENTITY}, displacement, options);
    Vec3 in_world = mat3_apply(space->linear, displacement);
    if (!vec3_is_finite(origin) || !isfinite(vec3_length(in_world)))
        return command_fail("flags has PHYSICS_PARENT_SPACE, but the parent's scale makes the ray too long");
    int32_t count = physics_cast(world, NULL, (Pose){origin, QUAT_IDENTITY}, in_world, options);
    Affine back = affine_inverse(*space);
    for (int32_t i = 0; i < count; i++) {
        PhysicsHit *hit = &world->hits.items[i];
        hit->point = affine_apply(back, hit->point);
        hit->normal = vec3_normalize(mat3_apply_transposed(space->linear, hit->normal));
        if (hit->distance > 0)
            hit->distance *= vec3_length(displacement) / vec3_length(in_world);
    }
    return count;
}

static int32_t cast_sized(Ref world, ShapeKind kind, Vec3 size, Pose start, Vec3 displacement, QueryOptions options) {
    Shape shape;
    return physics_sized_shape(world.world, kind, size, &shape)
               ? physics_cast(world.world, &shape, start, displacement, options)
               : 0;
}

static int32_t overlap_sized(Ref world, ShapeKind kind, Vec3 size, Pose pose, QueryOptions options) {
    Shape shape;
    return physics_sized_shape(world.world, kind, size, &shape) ? physics_overlap(world.world, &shape, pose, options)
                                                                : 0;
}

/*: topic Queries */

/*: PhysicsRayCast(world:world, x#, y#, z#, dx#, dy#, dz#, mask=-1, ignore_body:body=0, flags=0) -> int
    Finds what a line meets, and returns the number of hits, nearest first. It ignores a shape that it starts inside.
    world: The world to search.
    x, y, z: {length} flat(z) Where it starts.
    dx, dy, dz: {length} flat(dz) The whole way from there to its end.
    mask: Only shapes whose category meets this are found.
    ignore_body: A body to pass through, or 0.
    flags: [0..15] Any of PHYSICS_ALL, PHYSICS_SENSORS, PHYSICS_PARENT_SPACE and PHYSICS_SOFTS.
    @in2d PhysicsRayCast2D
    @see PhysicsHitBody, PhysicsHitX, PhysicsBodyRayCast, PhysicsSphereCast
    @fails flags has PHYSICS_PARENT_SPACE and ignore_body is 0
 */
int32_t do_PhysicsRayCast(Ref world, float x, float y, float z, float dx, float dy, float dz, int32_t mask,
                          Ref ignore_body, int32_t flags) {
    if ((flags & PHYSICS_PARENT_SPACE) && !ignore_body.world)
        return command_fail(
            "flags has PHYSICS_PARENT_SPACE, but ignore_body is 0; pass the body whose parent is meant");
    QueryOptions options = {mask, ignore_body, flags};
    if (!(flags & PHYSICS_PARENT_SPACE))
        return run_cast(world.world, NULL, (Pose){{x, y, z}, QUAT_IDENTITY}, vec3(dx, dy, dz), options);
    const Affine *space = ray_space(options);
    Vec3 origin = space ? affine_apply(*space, vec3(x, y, z)) : vec3(x, y, z);
    return cast_ray(world.world, origin, vec3(dx, dy, dz), space, options);
}

/*: PhysicsBodyRayCast(body:body, dx#, dy#, dz#, mask=-1, flags=0) -> int
    Casts a ray from a body's origin, passing through the body itself. Returns the number of hits.
    body: Where it starts.
    dx, dy, dz: {length} flat(dz) The whole way to its end, in the world's axes.
    mask: Only shapes whose category meets this are found.
    flags: [0..15] Any of PHYSICS_ALL, PHYSICS_SENSORS, PHYSICS_PARENT_SPACE and PHYSICS_SOFTS.
    @see PhysicsRayCast
 */
int32_t do_PhysicsBodyRayCast(Ref body, float dx, float dy, float dz, int32_t mask, int32_t flags) {
    QueryOptions options = {mask, body, flags};
    return cast_ray(body.world, body_of(body)->pose.position, vec3(dx, dy, dz), ray_space(options), options);
}

/*: PhysicsSphereCast(world:world, x#, y#, z#, dx#, dy#, dz#, diameter#, mask=-1, ignore_body:body=0, flags=0) -> int
    Slides a ball through the world, and returns the number of hits, nearest first.
    world: The world to search.
    x, y, z: {length} Where its centre starts.
    dx, dy, dz: {length} The whole way that it moves.
    diameter: [0.001..100000] {length} Its full width.
    mask: Only shapes whose category meets this are found.
    ignore_body: A body to pass through, or 0.
    flags: [0..11] Any of PHYSICS_ALL, PHYSICS_SENSORS and PHYSICS_SOFTS.
    @3d PhysicsCircleCast
    @see PhysicsHitBody, PhysicsHitDistance
 */
int32_t do_PhysicsSphereCast(Ref world, float x, float y, float z, float dx, float dy, float dz, float diameter,
                             int32_t mask, Ref ignore_body, int32_t flags) {
    Pose pose = {{x, y, z}, QUAT_IDENTITY};
    return cast_sized(world, SHAPE_SPHERE, vec3(diameter, 0, 0), pose, vec3(dx, dy, dz),
                      (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsBoxCast(world:world, x#, y#, z#, dx#, dy#, dz#, width#, height#, depth#, pitch#=0, yaw#=0, roll#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Slides a box through the world, and returns the number of hits, nearest first.
    world: The world to search.
    x, y, z: {length} Where its centre starts.
    dx, dy, dz: {length} The whole way that it moves.
    width, height, depth: [0.001..100000] {length} Its full size.
    pitch, yaw, roll: {degrees} Its rotation.
    mask: Only shapes whose category meets this are found.
    ignore_body: A body to pass through, or 0.
    flags: [0..11] Any of PHYSICS_ALL, PHYSICS_SENSORS and PHYSICS_SOFTS.
    @3d PhysicsRectCast
    @see PhysicsHitBody, PhysicsHitDistance
 */
int32_t do_PhysicsBoxCast(Ref world, float x, float y, float z, float dx, float dy, float dz, float width, float height,
                          float depth, float pitch, float yaw, float roll, int32_t mask, Ref ignore_body,
                          int32_t flags) {
    Pose pose = {{x, y, z}, quat_from_euler(pitch, yaw, roll)};
    return cast_sized(world, SHAPE_BOX, vec3(width, height, depth), pose, vec3(dx, dy, dz),
                      (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsCapsuleCast(world:world, x#, y#, z#, dx#, dy#, dz#, diameter#, height#, pitch#=0, yaw#=0, roll#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Slides a capsule through the world, and returns the number of hits, nearest first.
    world: The world to search.
    x, y, z: {length} Where its centre starts.
    dx, dy, dz: {length} The whole way that it moves.
    diameter, height: [0.001..100000] {length} Its full width, and its length from end to end along its own Y.
    pitch, yaw, roll: {degrees} Its rotation.
    mask: Only shapes whose category meets this are found.
    ignore_body: A body to pass through, or 0.
    flags: [0..11] Any of PHYSICS_ALL, PHYSICS_SENSORS and PHYSICS_SOFTS.
    @3d PhysicsCapsuleCast2D
    @see PhysicsHitBody, PhysicsHitDistance
    @fails height is less than diameter
 */
int32_t do_PhysicsCapsuleCast(Ref world, float x, float y, float z, float dx, float dy, float dz, float diameter,
                              float height, float pitch, float yaw, float roll, int32_t mask, Ref ignore_body,
                              int32_t flags) {
    Pose pose = {{x, y, z}, quat_from_euler(pitch, yaw, roll)};
    return cast_sized(world, SHAPE_CAPSULE, vec3(diameter, height, 0), pose, vec3(dx, dy, dz),
                      (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsSphereOverlap(world:world, x#, y#, z#, diameter#, mask=-1, ignore_body:body=0, flags=0) -> int
    Returns how many shapes a ball overlaps, and lists them nearest first.
    world: The world to search.
    x, y, z: {length} Where its centre is.
    diameter: [0.001..100000] {length} Its full width.
    mask: Only shapes whose category meets this are found.
    ignore_body: A body to pass through, or 0.
    flags: [0..3] PHYSICS_SENSORS finds sensors too.
    @3d PhysicsCircleOverlap
    @see PhysicsOverlapBody
 */
int32_t do_PhysicsSphereOverlap(Ref world, float x, float y, float z, float diameter, int32_t mask, Ref ignore_body,
                                int32_t flags) {
    Pose pose = {{x, y, z}, QUAT_IDENTITY};
    return overlap_sized(world, SHAPE_SPHERE, vec3(diameter, 0, 0), pose, (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsBoxOverlap(world:world, x#, y#, z#, width#, height#, depth#, pitch#=0, yaw#=0, roll#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Returns how many shapes a box overlaps, and lists them nearest first.
    world: The world to search.
    x, y, z: {length} Where its centre is.
    width, height, depth: [0.001..100000] {length} Its full size.
    pitch, yaw, roll: {degrees} Its rotation.
    mask: Only shapes whose category meets this are found.
    ignore_body: A body to pass through, or 0.
    flags: [0..3] PHYSICS_SENSORS finds sensors too.
    @3d PhysicsRectOverlap
    @see PhysicsOverlapBody
 */
int32_t do_PhysicsBoxOverlap(Ref world, float x, float y, float z, float width, float height, float depth, float pitch,
                             float yaw, float roll, int32_t mask, Ref ignore_body, int32_t flags) {
    Pose pose = {{x, y, z}, quat_from_euler(pitch, yaw, roll)};
    return overlap_sized(world, SHAPE_BOX, vec3(width, height, depth), pose, (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsCapsuleOverlap(world:world, x#, y#, z#, diameter#, height#, pitch#=0, yaw#=0, roll#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Returns how many shapes a capsule overlaps, and lists them nearest first.
    world: The world to search.
    x, y, z: {length} Where its centre is.
    diameter, height: [0.001..100000] {length} Its full width, and its length from end to end along its own Y.
    pitch, yaw, roll: {degrees} Its rotation.
    mask: Only shapes whose category meets this are found.
    ignore_body: A body to pass through, or 0.
    flags: [0..3] PHYSICS_SENSORS finds sensors too.
    @3d PhysicsCapsuleOverlap2D
    @see PhysicsOverlapBody
    @fails height is less than diameter
 */
int32_t do_PhysicsCapsuleOverlap(Ref world, float x, float y, float z, float diameter, float height, float pitch,
                                 float yaw, float roll, int32_t mask, Ref ignore_body, int32_t flags) {
    Pose pose = {{x, y, z}, quat_from_euler(pitch, yaw, roll)};
    return overlap_sized(world, SHAPE_CAPSULE, vec3(diameter, height, 0), pose,
                         (QueryOptions){mask, ignore_body, flags});
}
