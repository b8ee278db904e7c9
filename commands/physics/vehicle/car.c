// A whole car from an entity. It changes a world only through other commands, which are what a log holds.
#include "generated/physics/vehicle/car.h"

#include <stdio.h>

#include "commands/physics/link.h"
#include "commands/physics/vehicle/car_model.h"
#include "core/scene/transform.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

// A saloon's proportions: its wheels' diameter and wheelbase over its length, and their width over their diameter.
#define DIAMETER_SHARE 0.16f
#define WHEELBASE_SHARE 0.64f
#define TREAD_SHARE 0.35f
// The box clears the ground by this share of the wheels' diameter, which is more than their travel.
#define CLEARANCE_SHARE 0.35f
// The centre of mass is this far up the box.
#define CENTER_HEIGHT_SHARE 0.3f
// So that it scrapes along a wall, and is not spun round by it.
#define PANEL_FRICTION 0.1f
// In metres.
#define SHORTEST_CAR 0.1f
#define LONGEST_CAR 500.0f

static float length_of(const CarModel *model) {
    Vec3 size = bounds_size(model->body);
    return max_float(size.x, size.z);
}

// They stand a little proud of the sides, with their hubs level with the underside.
static void invent_wheels(CarModel *model) {
    Vec3 size = bounds_size(model->body), middle = bounds_center(model->body);
    float diameter = DIAMETER_SHARE * length_of(model);
    float track = max_float(size.x - 0.6f * TREAD_SHARE * diameter, 2 * diameter);
    float wheelbase = max_float(WHEELBASE_SHARE * size.z, 2 * diameter);
    model->wheel_count = 4;
    for (int32_t i = 0; i < model->wheel_count; i++) {
        Vec3 hub = {middle.x + (i % 2 ? track : -track) / 2, model->body.min.y,
                    middle.z + (i < 2 ? wheelbase : -wheelbase) / 2};
        model->wheels[i] = (ModelWheel){NULL, {hub, hub}};
    }
}

// A wheel that is only a point takes the usual size.
static Vec3 size_of(const CarModel *model, const ModelWheel *wheel) {
    Vec3 size = bounds_size(wheel->bounds);
    float diameter = vec3_equal(size, VEC3_ZERO) ? DIAMETER_SHARE * length_of(model) : size.y;
    return vec3_equal(size, VEC3_ZERO) ? vec3(TREAD_SHARE * diameter, diameter, diameter) : size;
}

static bool check_model(const CarModel *model) {
    if (model->body.min.x > model->body.max.x)
        return command_fail("entity has no vertices%s; use a mesh, such as the result of CreateCube or LoadAnimMesh",
                            model->wheel_count ? " but its wheels'" : "");
    if (!(length_of(model) >= SHORTEST_CAR && length_of(model) <= LONGEST_CAR))
        return command_fail("entity must be between %g and %g metres long, not %g; use ScaleEntity first",
                            (double)SHORTEST_CAR, (double)LONGEST_CAR, (double)length_of(model));
    if (model->wheel_count == 1 || model->wheel_count > VEHICLE_WHEEL_LIMIT)
        return command_fail(
            "entity must have from 2 to %d children named \"wheel...\", or none, not %d; use NameEntity",
            VEHICLE_WHEEL_LIMIT, model->wheel_count);
    for (const ModelWheel *wheel = model->wheels; wheel < model->wheels + model->wheel_count; wheel++) {
        Vec3 size = size_of(model, wheel);
        if (!(min_float(size.y, size.z) > 0.75f * max_float(size.y, size.z)))
            return command_fail("entity's child \"%s\" is %g high and %g long, so it is not round from the side; turn "
                                "it so that its axle lies along X, in a car that faces +Z, or rename it",
                                wheel->entity->name, (double)size.y, (double)size.z);
    }
    return true;
}

static void shape_chassis(int32_t body, const CarModel *model, Bounds hubs, float kg) {
    Bounds box = model->body;
    for (const ModelWheel *wheel = model->wheels; wheel < model->wheels + model->wheel_count; wheel++) {
        float clear = bounds_center(wheel->bounds).y + (CLEARANCE_SHARE - 0.5f) * size_of(model, wheel).y;
        box.min.y = max_float(box.min.y, clear);
    }
    // Even a flat picture of a car needs some depth to collide with.
    float least = 0.02f * length_of(model);
    Vec3 size = vec3_max(bounds_size(box), vec3(least, least, least)), middle = bounds_center(box);
    middle.y = box.min.y + size.y / 2;
    PhysicsBodyFriction(body, PANEL_FRICTION);
    int32_t shape = PhysicsBodyBox(body, size.x, size.y, size.z, 1);
    if (!shape)
        return;
    PhysicsShapeOffset(shape, middle.x, middle.y, middle.z, 0, 0, 0);
    PhysicsBodyMass(body, kg);
    PhysicsBodyCenterOfMass(body, bounds_center(hubs).x, box.min.y + CENTER_HEIGHT_SHARE * size.y,
                            bounds_center(hubs).z);
}

static int32_t flags_for(float z, Bounds hubs, bool is_bike) {
    float wheelbase = hubs.max.z - hubs.min.z;
    if (z > hubs.max.z - wheelbase / 4)
        return PHYSICS_STEERED | (is_bike ? 0 : PHYSICS_DRIVEN);
    return PHYSICS_DRIVEN | (z <= hubs.min.z + wheelbase / 2 ? PHYSICS_HANDBRAKE : 0);
}

// A dark tyre with a pale bar across it, so that it is seen to turn. NULL after command_fail.
static Entity *make_wheel_entity(Entity *car, const CarModel *model, int32_t number) {
    const ModelWheel *wheel = &model->wheels[number];
    Vec3 half = vec3_scale(size_of(model, wheel), 0.5f);
    int32_t tyre = CreateCylinder(20, true, 0), bar = tyre ? CreateCube(tyre) : 0;
    if (bar) {
        char name[32];
        snprintf(name, sizeof name, "wheel%d", number + 1);
        NameEntity(tyre, name);
        RotateMesh(tyre, 0, 0, 90);
        ScaleMesh(tyre, half.x, half.y, half.z);
        ScaleMesh(bar, 1.05f * half.x, 0.6f * half.y, 0.15f * half.z);
        EntityColor(tyre, 40, 40, 44);
        EntityColor(bar, 200, 200, 205);
    }
    Entity *entity = handle_find(tyre).object;
    if (command_has_failed()) {
        if (entity)
            entity_free(entity);
        return NULL;
    }
    entity_follow_body(entity, pose_mul(model->pose, (Pose){bounds_center(wheel->bounds), QUAT_IDENTITY}));
    entity_set_parent(entity, car, SPACE_WORLD);
    return entity;
}

// 0 after command_fail.
static int32_t add_vehicle(int32_t body, const CarModel *model, float kg) {
    Bounds hubs = BOUNDS_EMPTY;
    for (int32_t i = 0; i < model->wheel_count; i++)
        hubs = bounds_include(hubs, bounds_center(model->wheels[i].bounds));
    bool is_bike = bounds_size(hubs).x < size_of(model, model->wheels).y / 2;
    shape_chassis(body, model, hubs, kg);
    int32_t vehicle = command_has_failed() ? 0 : CreatePhysicsVehicle(body, is_bike ? PHYSICS_BIKE : PHYSICS_CAR);
    for (int32_t i = 0; i < model->wheel_count && !command_has_failed(); i++) {
        Vec3 hub = bounds_center(model->wheels[i].bounds), size = size_of(model, &model->wheels[i]);
        AddPhysicsWheel(vehicle, 0, hub.x, hub.y, hub.z, size.y, max_float(size.x, size.y / 10),
                        flags_for(hub.z, hubs, is_bike));
    }
    return command_has_failed() ? 0 : vehicle;
}

/*: topic Vehicles */

/*: CreatePhysicsCar(world:world, entity:entity, kg#=1200) -> vehicle
    Makes an entity into a car: a box that fits it, on wheels that all drive, of which the front ones steer and the rear
    ones have the handbrake. Its descendants whose names start with "wheel" are the wheels, and if they lie in a line it
    is a bike. Without any, it is given four as children.
    world: The world to make it in.
    entity: A mesh or a model that faces +Z, already scaled to its size in metres.
    kg: [0.001..1e9] {mass} Of the whole car.
    @changes
    @3d CreatePhysicsWheelJoint2D
    @fails entity already has a body, has no vertices, or is not between 0.1 and 500 metres long
    @fails it has only one wheel, or one that is not round from the side
    @see DrivePhysicsVehicle, PhysicsVehicleBody, CreatePhysicsVehicle
 */
int32_t do_CreatePhysicsCar(Ref world, Entity *entity, float kg) {
    if (!link_check_new(world.world, entity))
        return 0;
    CarModel model;
    if (!car_model_read(entity, &model) || !check_model(&model))
        return 0;
    if (!wheel_entities_reserve(&world.world->wheel_entities, VEHICLE_WHEEL_LIMIT))
        return command_fail_memory();
    bool invents = model.wheel_count == 0;
    if (invents)
        invent_wheels(&model);
    int32_t body = CreatePhysicsBody(world.world->handle, entity->handle, PHYSICS_DYNAMIC);
    int32_t vehicle = body ? add_vehicle(body, &model, kg) : 0;
    for (int32_t i = 0; invents && i < model.wheel_count && !command_has_failed(); i++)
        model.wheels[i].entity = make_wheel_entity(entity, &model, i);
    if (command_has_failed()) {
        for (int32_t i = 0; invents && i < model.wheel_count && model.wheels[i].entity; i++)
            entity_free(model.wheels[i].entity);
        if (body)
            FreePhysicsBody(body);
        return 0;
    }
    const World *core = world.world->core;
    const Vehicle *made = world_vehicle(core, handle_find(vehicle).index);
    for (int32_t i = 0; i < model.wheel_count; i++)
        car_model_attach_wheel(world.world, &model, &model.wheels[i],
                               world_wheel(core, vehicle_wheel_at(core, made, i)));
    return vehicle;
}
