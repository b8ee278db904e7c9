// Casts and overlaps in a 2D world. Their results are read with the same commands as in 3D.
#include "generated/physics/planar/queries.h"

#include "commands/physics/queries.h"
#include "commands/physics/shapes.h"

static Pose flat_pose(float x, float y, float angle) {
    return (Pose){{x, y, 0}, quat_from_axis_angle(vec3(0, 0, 1), angle)};
}

/*: topic 2D queries */

/*: PhysicsRayCast2D(world:world, x#, y#, dx#, dy#, mask=-1, ignore_body:body=0, flags=0) -> int
    Sends a ray, and returns the number of hits. It ignores a shape that it starts inside, and the back of a chain.
    world: Where to look.
    x, y: [-1000000..1000000] {length} Where it starts.
    dx, dy: [-10000000..10000000] {length} The whole way that it goes.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..11] PHYSICS_ALL keeps every hit, not only the nearest; PHYSICS_SENSORS and PHYSICS_SOFTS find those too.
    @2d PhysicsRayCast
    @see PhysicsHitBody, PhysicsHitX, PhysicsHitDistance
 */
int32_t do_PhysicsRayCast2D(Ref world, float x, float y, float dx, float dy, int32_t mask, Ref ignore_body,
                            int32_t flags) {
    return physics_cast(world.world, NULL, (Pose){{x, y, 0}, QUAT_IDENTITY}, vec3(dx, dy, 0),
                        (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsCircleCast(world:world, x#, y#, dx#, dy#, diameter#, mask=-1, ignore_body:body=0, flags=0) -> int
    Moves a circle along a line, and returns the number of hits.
    world: Where to look.
    x, y: [-1000000..1000000] {length} Where its centre starts.
    dx, dy: [-10000000..10000000] {length} The whole way that it goes.
    diameter: [0.001..100000] {length} Its full width.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..11] PHYSICS_ALL keeps every hit, not only the nearest; PHYSICS_SENSORS and PHYSICS_SOFTS find those too.
    @2d PhysicsSphereCast
    @see PhysicsHitBody, PhysicsHitX, PhysicsHitDistance
 */
int32_t do_PhysicsCircleCast(Ref world, float x, float y, float dx, float dy, float diameter, int32_t mask,
                             Ref ignore_body, int32_t flags) {
    Shape shape = {SHAPE_CIRCLE, .radius = diameter / 2};
    return physics_cast(world.world, &shape, (Pose){{x, y, 0}, QUAT_IDENTITY}, vec3(dx, dy, 0),
                        (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsRectCast(world:world, x#, y#, dx#, dy#, width#, height#, angle#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Moves a rectangle along a line, and returns the number of hits.
    world: Where to look.
    x, y: [-1000000..1000000] {length} Where its centre starts.
    dx, dy: [-10000000..10000000] {length} The whole way that it goes.
    width, height: [0.001..100000] {length} Its full size.
    angle: {radians} How far it is turned, clockwise.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..11] PHYSICS_ALL keeps every hit, not only the nearest; PHYSICS_SENSORS and PHYSICS_SOFTS find those too.
    @2d PhysicsBoxCast
    @see PhysicsHitBody, PhysicsHitX, PhysicsHitDistance
 */
int32_t do_PhysicsRectCast(Ref world, float x, float y, float dx, float dy, float width, float height, float angle,
                           int32_t mask, Ref ignore_body, int32_t flags) {
    Shape shape = {SHAPE_RECT, .half_size = {width / 2, height / 2, 0}};
    return physics_cast(world.world, &shape, flat_pose(x, y, angle), vec3(dx, dy, 0),
                        (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsCapsuleCast2D(world:world, x#, y#, dx#, dy#, diameter#, height#, angle#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Moves a capsule along a line, and returns the number of hits.
    world: Where to look.
    x, y: [-1000000..1000000] {length} Where its centre starts.
    dx, dy: [-10000000..10000000] {length} The whole way that it goes.
    diameter: [0.001..100000] {length} Its full width.
    height: [0.001..100000] {length} From end to end; at least the diameter.
    angle: {radians} How far it is turned from upright, clockwise.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..11] PHYSICS_ALL keeps every hit, not only the nearest; PHYSICS_SENSORS and PHYSICS_SOFTS find those too.
    @fails height is less than diameter
    @2d PhysicsCapsuleCast
    @see PhysicsHitBody, PhysicsHitX, PhysicsHitDistance
 */
int32_t do_PhysicsCapsuleCast2D(Ref world, float x, float y, float dx, float dy, float diameter, float height,
                                float angle, int32_t mask, Ref ignore_body, int32_t flags) {
    Shape shape;
    if (!physics_sized_shape(world.world, SHAPE_CAPSULE_2D, vec3(diameter, height, 0), &shape))
        return 0;
    return physics_cast(world.world, &shape, flat_pose(x, y, angle), vec3(dx, dy, 0),
                        (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsPointOverlap(world:world, x#, y#, mask=-1, ignore_body:body=0, flags=0) -> int
    Returns the number of shapes that cover a point.
    world: Where to look.
    x, y: [-1000000..1000000] {length} The point.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..3] PHYSICS_SENSORS finds sensors too.
    @2d PhysicsSphereOverlap
    @see PhysicsOverlapBody, PhysicsOverlapShape
 */
int32_t do_PhysicsPointOverlap(Ref world, float x, float y, int32_t mask, Ref ignore_body, int32_t flags) {
    Shape shape = {SHAPE_CIRCLE, .radius = 0};
    return physics_overlap(world.world, &shape, (Pose){{x, y, 0}, QUAT_IDENTITY},
                           (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsCircleOverlap(world:world, x#, y#, diameter#, mask=-1, ignore_body:body=0, flags=0) -> int
    Returns the number of shapes that a circle overlaps.
    world: Where to look.
    x, y: [-1000000..1000000] {length} Its centre.
    diameter: [0.001..100000] {length} Its full width.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..3] PHYSICS_SENSORS finds sensors too.
    @2d PhysicsSphereOverlap
    @see PhysicsOverlapBody, PhysicsOverlapShape
 */
int32_t do_PhysicsCircleOverlap(Ref world, float x, float y, float diameter, int32_t mask, Ref ignore_body,
                                int32_t flags) {
    Shape shape = {SHAPE_CIRCLE, .radius = diameter / 2};
    return physics_overlap(world.world, &shape, (Pose){{x, y, 0}, QUAT_IDENTITY},
                           (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsRectOverlap(world:world, x#, y#, width#, height#, angle#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Returns the number of shapes that a rectangle overlaps.
    world: Where to look.
    x, y: [-1000000..1000000] {length} Its centre.
    width, height: [0.001..100000] {length} Its full size.
    angle: {radians} How far it is turned, clockwise.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..3] PHYSICS_SENSORS finds sensors too.
    @2d PhysicsBoxOverlap
    @see PhysicsOverlapBody, PhysicsOverlapShape
 */
int32_t do_PhysicsRectOverlap(Ref world, float x, float y, float width, float height, float angle, int32_t mask,
                              Ref ignore_body, int32_t flags) {
    Shape shape = {SHAPE_RECT, .half_size = {width / 2, height / 2, 0}};
    return physics_overlap(world.world, &shape, flat_pose(x, y, angle), (QueryOptions){mask, ignore_body, flags});
}

/*: PhysicsCapsuleOverlap2D(world:world, x#, y#, diameter#, height#, angle#=0, mask=-1, ignore_body:body=0, flags=0) -> int
    Returns the number of shapes that a capsule overlaps.
    world: Where to look.
    x, y: [-1000000..1000000] {length} Its centre.
    diameter: [0.001..100000] {length} Its full width.
    height: [0.001..100000] {length} From end to end; at least the diameter.
    angle: {radians} How far it is turned from upright, clockwise.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..3] PHYSICS_SENSORS finds sensors too.
    @fails height is less than diameter
    @2d PhysicsCapsuleOverlap
    @see PhysicsOverlapBody, PhysicsOverlapShape
 */
int32_t do_PhysicsCapsuleOverlap2D(Ref world, float x, float y, float diameter, float height, float angle, int32_t mask,
                                   Ref ignore_body, int32_t flags) {
    Shape shape;
    if (!physics_sized_shape(world.world, SHAPE_CAPSULE_2D, vec3(diameter, height, 0), &shape))
        return 0;
    return physics_overlap(world.world, &shape, flat_pose(x, y, angle), (QueryOptions){mask, ignore_body, flags});
}
