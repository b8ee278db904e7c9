// Making, driving and tuning vehicles.
#include "generated/physics/vehicle/vehicles.h"

#include "commands/physics/limits.h"
#include "commands/physics/vehicle/vehicles.h"
#include "core/dynamics/vehicle/tuning.h"

/*: topic Vehicles */

/*: kind vehicle Ref
    @noun a physics vehicle
    @from CreatePhysicsCar or CreatePhysicsVehicle
    @in_world
 */
/*: const PHYSICS_CAR = 1   A vehicle that stands on its wheels and steers with them. */
/*: const PHYSICS_BIKE = 2   A vehicle that is kept upright, and leans into turns. */
/*: const PHYSICS_TRACKED = 3   A vehicle whose driven wheels form two tracks, which steer it. */

/*: CreatePhysicsVehicle(chassis:body, kind=PHYSICS_CAR) -> vehicle
    Makes a body into a vehicle, which then needs wheels. Its engine, gears, brakes and springs follow from the body's mass
    and the wheels' places until they are set. A vehicle with no driven wheel is a trailer.
    chassis: A dynamic body that faces +Z, with +Y up.
    kind: [1..3] PHYSICS_CAR, PHYSICS_BIKE or PHYSICS_TRACKED.
    @log 730
    @3d CreatePhysicsWheelJoint2D
    @fails chassis is not dynamic, is a character, or is a vehicle already
    @see AddPhysicsWheel, CreatePhysicsCar, DrivePhysicsVehicle
 */
int32_t do_CreatePhysicsVehicle(Ref chassis, int32_t kind) {
    World *core = chassis.world->core;
    if (body_of(chassis)->vehicle)
        return command_fail("chassis is a vehicle already; FindPhysicsVehicle returns that");
    if (body_of(chassis)->character)
        return command_fail("chassis is a character; pass the result of CreatePhysicsBody");
    if (body_of(chassis)->type != BODY_DYNAMIC)
        return command_fail("chassis must be a dynamic body; use PhysicsBodyType chassis,PHYSICS_DYNAMIC");
    if (!physics_check_room(core->vehicle_ids.count, WORLD_VEHICLE_LIMIT, "vehicles"))
        return 0;
    int32_t handle = command_new_handle(KIND_VEHICLE, chassis.world, id_set_lowest_absent(&core->vehicle_ids));
    if (handle && vehicle_create(core, chassis.id, (VehicleKind)kind, handle) == NO_ID) {
        handle_free(handle);
        return command_fail_memory();
    }
    return handle;
}

/*: FreePhysicsVehicle(vehicle:vehicle)
    Frees a vehicle and its wheels, and leaves its chassis and the entities. Freeing the chassis frees the vehicle too.
    vehicle: The vehicle to free.
    @log 731
    @frees
 */
void do_FreePhysicsVehicle(Ref vehicle) {
    vehicle_destroy(vehicle.world->core, vehicle.id);
}

/*: DrivePhysicsVehicle(vehicle:vehicle, throttle#, steer#, brake#=0, handbrake#=0)
    Works a vehicle's controls, which stay as they are until the next call. One that comes to rest in gear with no
    throttle holds itself there.
    vehicle: The vehicle to drive.
    throttle: [-1..1] Positive drives forward. Negative brakes, and then reverses.
    steer: [-1..1] Positive is left.
    brake: [0..1] On all the wheels.
    handbrake: [0..1] On those with PHYSICS_HANDBRAKE.
    @log 732
    @readers PhysicsVehicleThrottle PhysicsVehicleSteer PhysicsVehicleBrake PhysicsVehicleHandbrake
    @see PhysicsVehicleAssists
 */
void do_DrivePhysicsVehicle(Ref vehicle, float throttle, float steer, float brake, float handbrake) {
    vehicle_drive(vehicle.world->core, vehicle_of(vehicle), (VehicleControls){throttle, steer, brake, handbrake});
}

void read_DrivePhysicsVehicle(Ref vehicle, float *throttle, float *steer, float *brake, float *handbrake) {
    VehicleControls controls = vehicle_of(vehicle)->controls;
    *throttle = controls.throttle;
    *steer = controls.steer;
    *brake = controls.brake;
    *handbrake = controls.handbrake;
}

/*: PhysicsVehicleBody(vehicle:vehicle) -> body
    Returns a vehicle's chassis, which is an ordinary body.
    vehicle: The vehicle to ask.
 */
int32_t do_PhysicsVehicleBody(Ref vehicle) {
    return body_handle(vehicle.world, vehicle_of(vehicle)->body);
}

/*: FindPhysicsVehicle(body:body) -> vehicle
    Returns the vehicle whose chassis a body is, or 0. This is how to find one in a loaded world or a replay.
    body: Any body.
    @see FindPhysicsBody
 */
int32_t do_FindPhysicsVehicle(Ref body) {
    const Vehicle *vehicle = vehicle_of_body(body.world->core, body.id);
    return vehicle ? vehicle->handle : 0;
}

/*: PhysicsVehicleKind(vehicle:vehicle) -> int
    Returns PHYSICS_CAR, PHYSICS_BIKE or PHYSICS_TRACKED.
    vehicle: The vehicle to ask.
 */
int32_t do_PhysicsVehicleKind(Ref vehicle) {
    return (int32_t)vehicle_of(vehicle)->kind;
}

/*: PhysicsVehicleSpeed(vehicle:vehicle) -> float {speed}
    Returns how fast a vehicle is going forward over what it stands on; negative backward. Times 3.6 is km/h.
    vehicle: The vehicle to ask.
 */
float do_PhysicsVehicleSpeed(Ref vehicle) {
    return vehicle_speed(vehicle.world->core, vehicle_of(vehicle));
}

/*: PhysicsVehicleRPM(vehicle:vehicle) -> float
    Returns the engine's turns a minute, which change smoothly enough to set the pitch of a sound.
    vehicle: The vehicle to ask.
    @see PhysicsVehicleEngine
 */
float do_PhysicsVehicleRPM(Ref vehicle) {
    return vehicle_of(vehicle)->rpm;
}

/*: PhysicsVehicleGear(vehicle:vehicle) -> int
    Returns the gear that a vehicle is in: -1 for reverse, 0 for neutral, or from 1.
    vehicle: The vehicle to ask.
    @see ShiftPhysicsVehicle
 */
int32_t do_PhysicsVehicleGear(Ref vehicle) {
    return vehicle_of(vehicle)->gear;
}

/*: PhysicsVehicleEngine(vehicle:vehicle, torque#, max_rpm#)
    Sets the engine. At first it turns at up to 6500 rpm, and takes a car or a bike to 100 km/h in 9 seconds. Gears whose
    ratios have not been set keep their top speeds, so power is the product of the two values.
    vehicle: The vehicle to change.
    torque: [0..1e9] {torque} At its peak, which is at 60% of `max_rpm`.
    max_rpm: [1..1e6] Turns a minute.
    @log 733
    @readers
 */
void do_PhysicsVehicleEngine(Ref vehicle, float torque, float max_rpm) {
    Vehicle *target = vehicle_to_change(vehicle);
    target->engine_torque = torque;
    target->rpm = clamp_float(target->rpm * (max_rpm / target->max_rpm), IDLE_SHARE * max_rpm, max_rpm);
    target->max_rpm = max_rpm;
}

void read_PhysicsVehicleEngine(Ref vehicle, float *torque, float *max_rpm) {
    VehicleLayout layout = layout_of(vehicle);
    *torque = layout_engine_torque(&layout);
    *max_rpm = layout.vehicle->max_rpm;
}

/*: PhysicsVehicleGearRatio(vehicle:vehicle, gear, ratio#)
    Sets, adds or removes a gear. At first there are five, which reach 50, 88, 126, 164 and 202 km/h, and reverse.
    vehicle: The vehicle to change.
    gear: [-1..18] -1 for reverse, or from 1 to one more than it has.
    ratio: [0..10000] Turns of the engine for one of the wheels, final drive included. 0 removes this gear and those above.
    @log 734
    @fails gear is 0, or would leave a gap
    @fails reverse or first gear would be removed
    @see GetPhysicsVehicleGearRatio
 */
void do_PhysicsVehicleGearRatio(Ref vehicle, int32_t gear, float ratio) {
    int32_t count = vehicle_of(vehicle)->gear_count;
    if (gear == GEAR_NEUTRAL) {
        command_fail("gear 0 is neutral, which has no ratio; pass -1 for reverse, or from 1");
    } else if (gear > count + 1) {
        command_fail("gear must be at most %d, not %d, since the vehicle has %d; add gears in order", count + 1, gear,
                     count);
    } else if (ratio < LEAST_GEAR_RATIO && (ratio != 0 || gear <= 1)) {
        command_fail("ratio must be at least %g, not %g; only the gears from 2 up can be removed, with 0",
                     (double)LEAST_GEAR_RATIO, (double)ratio);
    } else if (ratio == 0) {
        Vehicle *target = vehicle_to_change(vehicle);
        target->gear_count = gear - 1;
        target->gear = min_int(target->gear, target->gear_count);
    } else {
        vehicle_to_change(vehicle)->gear_ratios[max_int(gear, 0)] = ratio;
        vehicle_of(vehicle)->gear_count = max_int(gear, count);
    }
}

/*: GetPhysicsVehicleGearRatio(vehicle:vehicle, gear) -> float
    Returns a gear's ratio, or 0 for neutral and for a gear that the vehicle does not have.
    vehicle: The vehicle to ask.
    gear: [-1..18] -1 for reverse, or from 1.
 */
float do_GetPhysicsVehicleGearRatio(Ref vehicle, int32_t gear) {
    VehicleLayout layout = layout_of(vehicle);
    return gear == GEAR_NEUTRAL || gear > layout.vehicle->gear_count ? 0 : layout_gear_ratio(&layout, gear);
}

/*: PhysicsVehicleAutomatic(vehicle:vehicle, enable)
    Lets the gearbox choose its gears, as it does at first. Without that, negative throttle only brakes in a forward gear,
    and either throttle drives backward in reverse.
    vehicle: The vehicle to change.
    enable: True or False.
    @log 735
    @readers
    @see ShiftPhysicsVehicle
 */
void do_PhysicsVehicleAutomatic(Ref vehicle, int32_t enable) {
    vehicle_to_change(vehicle)->is_automatic = enable != 0;
}

void read_PhysicsVehicleAutomatic(Ref vehicle, int32_t *enable) {
    *enable = vehicle_of(vehicle)->is_automatic;
}

/*: ShiftPhysicsVehicle(vehicle:vehicle, gear)
    Changes gear. An automatic goes on from there, and stays in neutral until it has throttle. In neutral a vehicle rolls freely.
    vehicle: The vehicle to change.
    gear: [-1..18] -1 for reverse, 0 for neutral, or from 1.
    @log 736
    @fails the vehicle has no such gear
    @see PhysicsVehicleAutomatic, PhysicsVehicleGear
 */
void do_ShiftPhysicsVehicle(Ref vehicle, int32_t gear) {
    int32_t count = vehicle_of(vehicle)->gear_count;
    if (gear > count)
        command_fail("gear must be between -1 and %d, not %d; PhysicsVehicleGearRatio adds gears", count, gear);
    else if (gear != vehicle_of(vehicle)->gear)
        vehicle_shift(vehicle_to_change(vehicle), gear);
}

/*: PhysicsVehicleSteering(vehicle:vehicle, max_angle#)
    Sets full lock, which is 0.6 at first. The inner wheel turns a little farther, and the outer a little less.
    vehicle: The vehicle to change.
    max_angle: [0..1.5] {radians} Of a wheel midway between the two.
    @log 737
    @readers
 */
void do_PhysicsVehicleSteering(Ref vehicle, float max_angle) {
    vehicle_to_change(vehicle)->max_steering_angle = max_angle;
}

void read_PhysicsVehicleSteering(Ref vehicle, float *max_angle) {
    *max_angle = vehicle_of(vehicle)->max_steering_angle;
}

/*: PhysicsVehicleBrakes(vehicle:vehicle, torque#, handbrake_torque#)
    Sets the brakes. At first each is just strong enough to lock its wheels on ordinary ground.
    vehicle: The vehicle to change.
    torque: [0..1e9] {torque} Of all the wheels together, which share it by their loads.
    handbrake_torque: [0..1e9] {torque} Of those with PHYSICS_HANDBRAKE together.
    @log 738
    @readers
 */
void do_PhysicsVehicleBrakes(Ref vehicle, float torque, float handbrake_torque) {
    vehicle_to_change(vehicle)->brake_torque = torque;
    vehicle_of(vehicle)->handbrake_torque = handbrake_torque;
}

void read_PhysicsVehicleBrakes(Ref vehicle, float *torque, float *handbrake_torque) {
    VehicleLayout layout = layout_of(vehicle);
    *torque = layout_brake_torque(&layout);
    *handbrake_torque = layout_handbrake_torque(&layout);
}

/*: PhysicsVehicleDifferential(vehicle:vehicle, lock#)
    Sets how the driven wheels share the engine. It is 0.5 at first.
    vehicle: The vehicle to change.
    lock: [0..1] 0 gives each the same torque. 1 gives it to those that have grip, and keeps their speeds together.
    @log 739
    @readers
 */
void do_PhysicsVehicleDifferential(Ref vehicle, float lock) {
    vehicle_to_change(vehicle)->differential_lock = lock;
}

void read_PhysicsVehicleDifferential(Ref vehicle, float *lock) {
    *lock = vehicle_of(vehicle)->differential_lock;
}

/*: PhysicsVehicleAntiRoll(vehicle:vehicle, stiffness#)
    Sets the bars that tie the two wheels of each axle, so that it leans less in turns. It is 0.5 at first.
    vehicle: The vehicle to change.
    stiffness: [0..10] As a multiple of the springs' own against roll: 0 for no bars, and 1 to halve the lean.
    @log 740
    @readers
 */
void do_PhysicsVehicleAntiRoll(Ref vehicle, float stiffness) {
    vehicle_to_change(vehicle)->anti_roll = stiffness;
}

void read_PhysicsVehicleAntiRoll(Ref vehicle, float *stiffness) {
    *stiffness = vehicle_of(vehicle)->anti_roll;
}

/*: PhysicsVehicleAssists(vehicle:vehicle, anti_lock, traction, steering)
    Turns the driver's aids on or off. All are on at first, which suits keys.
    vehicle: The vehicle to change.
    anti_lock: True eases the brakes before the wheels lock.
    traction: True eases the drive before they spin.
    steering: True turns them smoothly, no farther than they can grip at this speed, and into a slide.
    @log 741
    @readers
 */
void do_PhysicsVehicleAssists(Ref vehicle, int32_t anti_lock, int32_t traction, int32_t steering) {
    Vehicle *target = vehicle_to_change(vehicle);
    target->has_anti_lock = anti_lock != 0;
    target->has_traction_control = traction != 0;
    target->has_steering_assist = steering != 0;
}

void read_PhysicsVehicleAssists(Ref vehicle, int32_t *anti_lock, int32_t *traction, int32_t *steering) {
    *anti_lock = vehicle_of(vehicle)->has_anti_lock;
    *traction = vehicle_of(vehicle)->has_traction_control;
    *steering = vehicle_of(vehicle)->has_steering_assist;
}
