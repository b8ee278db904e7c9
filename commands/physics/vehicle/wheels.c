// A vehicle's wheels.
#include "generated/physics/vehicle/wheels.h"

#include "commands/physics/limits.h"
#include "commands/physics/link.h"
#include "commands/physics/vehicle/vehicles.h"
#include "commands/physics/vehicle/wheel_entities.h"
#include "core/base/elementary.h"
#include "core/scene/transform.h"

/*: topic Vehicles' wheels */

/*: kind wheel Ref
    @noun a vehicle's wheel
    @from AddPhysicsWheel or GetPhysicsWheel
    @in_world
 */
/*: const PHYSICS_DRIVEN = 1   A wheel that the engine turns. */
/*: const PHYSICS_STEERED = 2   A wheel that steers. */
/*: const PHYSICS_HANDBRAKE = 4   A wheel that the handbrake holds. */

static bool check_entity(Ref vehicle, const Entity *entity) {
    if (entity && entity->body)
        return command_fail("entity has a physics body, but a vehicle's wheels are not bodies; pass one without");
    const Entity *chassis = link_entity_of(vehicle.world, vehicle_of(vehicle)->body);
    return !entity || !chassis || !entity_is_within(chassis, entity) ||
           command_fail("entity holds the chassis's own entity; pass one that shows only the wheel");
}

// The entity's rotation is kept as the way that it stands on its hub.
static void attach(Ref wheel, Entity *entity) {
    int32_t body = vehicle_of(wheel_vehicle(wheel))->body;
    Pose offset = POSE_IDENTITY;
    if (entity) {
        Entity *chassis = link_entity_of(wheel.world, body);
        wheel_entity_straighten(entity);
        offset.rotation = entity_drawn_pose(entity).rotation;
        if (chassis && entity_is_within(entity, chassis))
            offset.rotation = quat_mul(quat_conjugate(entity_drawn_pose(chassis).rotation), offset.rotation);
    }
    wheel_entity_set(wheel.world, wheel_of(wheel), entity, offset);
    wheel_entities_follow(wheel.world, body, world_body(wheel.world->core, body)->pose, 1);
}

/*: AddPhysicsWheel(vehicle:vehicle, entity:entity?, x#, y#, z#, diameter#, width#=0.2, flags=PHYSICS_DRIVEN) -> wheel
    Gives a vehicle a wheel, which is a cylinder that is cast down from the chassis in each step, and not a body.
    vehicle: The vehicle, which may have 32.
    entity: What shows it, or 0. Its origin follows the hub. Turn it first as it should look on a vehicle that faces +Z.
    x, y, z: [-1000..1000] {length} The hub, in the chassis's space, as it stands at rest.
    diameter: [0.01..100] {length} Of the tyre.
    width: [0.001..100] {length} Of the tread.
    flags: [0..7] The sum of any of PHYSICS_DRIVEN, PHYSICS_STEERED and PHYSICS_HANDBRAKE.
    @log 750
    @fails entity has a body, or holds the chassis's entity
    @see PhysicsWheelSuspension, PhysicsWheelGrip
 */
int32_t do_AddPhysicsWheel(Ref vehicle, Entity *entity, float x, float y, float z, float diameter, float width,
                           int32_t flags) {
    World *core = vehicle.world->core;
    if (vehicle_of(vehicle)->wheel_count == VEHICLE_WHEEL_LIMIT)
        return command_fail("vehicle has %d wheels, which is the most; put more on a trailer", VEHICLE_WHEEL_LIMIT);
    if (!physics_check_room(core->wheel_ids.count, WORLD_WHEEL_LIMIT, "wheels") || !check_entity(vehicle, entity))
        return 0;
    if (entity && !wheel_entities_reserve(&vehicle.world->wheel_entities, 1))
        return command_fail_memory();
    int32_t id = id_set_lowest_absent(&core->wheel_ids), handle = command_new_handle(KIND_WHEEL, vehicle.world, id);
    if (handle && wheel_create(core, vehicle.id, vec3(x, y, z), diameter / 2, width, (uint8_t)flags, handle) == NO_ID) {
        handle_free(handle);
        return command_fail_memory();
    }
    if (handle && entity)
        attach((Ref){.world = vehicle.world, .id = id}, entity);
    return handle;
}

/*: AttachPhysicsWheelEntity(wheel:wheel, entity:entity?)
    Gives a wheel another entity, as AddPhysicsWheel would. It is allowed in a replay's world. AttachPhysicsEntity does
    this by itself for the children of a chassis's entity whose names start with "wheel".
    wheel: The wheel whose entity is replaced. The old entity stays where it is.
    entity: One that has no body, or 0 for none.
    @fails entity has a body, or holds the chassis's entity
 */
void do_AttachPhysicsWheelEntity(Ref wheel, Entity *entity) {
    if (!check_entity(wheel_vehicle(wheel), entity))
        return;
    if (wheel_entities_reserve(&wheel.world->wheel_entities, 1))
        attach(wheel, entity);
    else
        command_fail_memory();
}

/*: PhysicsWheelEntity(wheel:wheel) -> entity
    Returns the entity that a wheel moves, or 0.
    wheel: The wheel to ask.
 */
int32_t do_PhysicsWheelEntity(Ref wheel) {
    const Entity *entity = wheel_entity_of(wheel.world, wheel_of(wheel));
    return entity ? entity->handle : 0;
}

/*: CountPhysicsWheels(vehicle:vehicle) -> int
    Returns how many wheels a vehicle has.
    vehicle: The vehicle to ask.
    @see GetPhysicsWheel
 */
int32_t do_CountPhysicsWheels(Ref vehicle) {
    return vehicle_of(vehicle)->wheel_count;
}

/*: GetPhysicsWheel(vehicle:vehicle, index) -> wheel
    Returns one of a vehicle's wheels, oldest first.
    vehicle: The vehicle to ask.
    index: From 1 to CountPhysicsWheels.
    @fails index is not in the list
 */
int32_t do_GetPhysicsWheel(Ref vehicle, int32_t index) {
    const World *core = vehicle.world->core;
    if (!physics_check_index("index", index, vehicle_of(vehicle)->wheel_count, "CountPhysicsWheels"))
        return 0;
    return world_wheel(core, vehicle_wheel_at(core, vehicle_of(vehicle), index - 1))->handle;
}

/*: PhysicsWheelFlags(wheel:wheel, flags)
    Changes what a wheel does, as to give a car rear-wheel drive.
    wheel: The wheel to change.
    flags: [0..7] The sum of any of PHYSICS_DRIVEN, PHYSICS_STEERED and PHYSICS_HANDBRAKE.
    @log 751
    @readers
 */
void do_PhysicsWheelFlags(Ref wheel, int32_t flags) {
    vehicle_to_change(wheel_vehicle(wheel));
    wheel_of(wheel)->flags = (uint8_t)flags;
}

void read_PhysicsWheelFlags(Ref wheel, int32_t *flags) {
    *flags = wheel_of(wheel)->flags;
}

/*: PhysicsWheelSuspension(wheel:wheel, travel#, hertz#, damping#)
    Sets a wheel's spring, for the share of the chassis that it carries. The height at rest stays as it was built.
    wheel: The wheel to change.
    travel: [0.001..100] {length} How far it can move up, and down, from there. At first about a quarter of its diameter.
    hertz: [0.1..100] {hertz} How often the chassis would bounce each second. A car has about 1.5 at first.
    damping: [0..10] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting. 0.55 at first.
    @log 752
    @readers
 */
void do_PhysicsWheelSuspension(Ref wheel, float travel, float hertz, float damping) {
    vehicle_to_change(wheel_vehicle(wheel));
    wheel_of(wheel)->travel = travel;
    wheel_of(wheel)->hertz = hertz;
    wheel_of(wheel)->damping = damping;
}

void read_PhysicsWheelSuspension(Ref wheel, float *travel, float *hertz, float *damping) {
    VehicleLayout layout = layout_of(wheel_vehicle(wheel));
    *travel = layout_travel(&layout, wheel_of(wheel));
    *hertz = layout_hertz(&layout, wheel_of(wheel));
    *damping = wheel_of(wheel)->damping;
}

/*: PhysicsWheelGrip(wheel:wheel, along#, across#)
    Sets the most force that a tyre gives, as a multiple of its load, on ground with the usual friction of 0.6. On other
    ground it is in proportion.
    wheel: The wheel to change.
    along: [0..100] For driving and braking; 1 at first.
    across: [0..100] For turning. At first 1 ahead of the centre of mass, 1.2 behind it, and 0.8 on tracks.
    @log 753
    @readers
 */
void do_PhysicsWheelGrip(Ref wheel, float along, float across) {
    vehicle_to_change(wheel_vehicle(wheel));
    wheel_of(wheel)->grip_along = along;
    wheel_of(wheel)->grip_across = across;
}

void read_PhysicsWheelGrip(Ref wheel, float *along, float *across) {
    VehicleLayout layout = layout_of(wheel_vehicle(wheel));
    *along = wheel_of(wheel)->grip_along;
    *across = layout_grip_across(&layout, wheel_of(wheel));
}

/*: PhysicsWheelGround(wheel:wheel) -> body
    Returns the body that a wheel was pressing on as the last step ended, or 0 if it was in the air.
    wheel: The wheel to ask.
 */
int32_t do_PhysicsWheelGround(Ref wheel) {
    return wheel_of(wheel)->load > 0 ? body_handle(wheel.world, wheel_of(wheel)->ground) : 0;
}

/*: PhysicsWheelLoad(wheel:wheel) -> float {force}
    Returns how hard a wheel was pressing on the ground as the last step ended.
    wheel: The wheel to ask.
 */
float do_PhysicsWheelLoad(Ref wheel) {
    return wheel_of(wheel)->load;
}

/*: PhysicsWheelSkid(wheel:wheel) -> float
    Returns how much a tyre is sliding, for smoke and sound: 0 while it grips or is in the air, rising to 1 when it is
    locked, spinning or going sideways.
    wheel: The wheel to ask.
 */
float do_PhysicsWheelSkid(Ref wheel) {
    return wheel_of(wheel)->skid;
}

/*: PhysicsWheelSlipAngle(wheel:wheel) -> float {radians}
    Returns how far to the left of its travel a wheel points. A tyre has all its grip at about 0.1.
    wheel: The wheel to ask.
 */
float do_PhysicsWheelSlipAngle(Ref wheel) {
    return atan2_float(wheel_of(wheel)->side_slip, 1);
}

/*: PhysicsWheelSpin(wheel:wheel) -> float {spin}
    Returns how fast a wheel turns on its axle. Positive is forward.
    wheel: The wheel to ask.
 */
float do_PhysicsWheelSpin(Ref wheel) {
    return wheel_of(wheel)->spin;
}

static Pose pose_of(Ref wheel) {
    const Body *chassis = world_body(wheel.world->core, vehicle_of(wheel_vehicle(wheel))->body);
    return pose_mul(chassis->pose, wheel_local_pose(wheel_of(wheel), 1));
}

/*: PhysicsWheel{X,Y,Z}(wheel:wheel) -> float {length}
    Returns where a wheel's hub is in the world.
    wheel: The wheel to ask.
 */
float do_PhysicsWheelXYZ(Ref wheel, int32_t which) {
    return vec3_component(pose_of(wheel).position, which);
}

/*: PhysicsWheelQuat{X,Y,Z,W}(wheel:wheel) -> float
    Returns a wheel's rotation in the world, steered and rolled, for a program that draws it itself. Its axle is its X.
    wheel: The wheel to ask.
 */
float do_PhysicsWheelQuatXYZW(Ref wheel, int32_t which) {
    Quat rotation = pose_of(wheel).rotation;
    return which == 3 ? rotation.w : vec3_component(quat_vector(rotation), which);
}
