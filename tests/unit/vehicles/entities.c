// Cars made from entities, and the entities that follow wheels.
#include "tests/unit/vehicles/garage.h"
#include "tumble/scene.h"

static Vec3 place_of(int entity, Vec3 local) {
    TFormPoint(local.x, local.y, local.z, entity, 0);
    return vec3(TFormedX(), TFormedY(), TFormedZ());
}

static Vec3 hub_of(int wheel) {
    return vec3(PhysicsWheelX(wheel), PhysicsWheelY(wheel), PhysicsWheelZ(wheel));
}

static Vec3 on_wheel(int wheel, Vec3 local) {
    Quat turn = {PhysicsWheelQuatX(wheel), PhysicsWheelQuatY(wheel), PhysicsWheelQuatZ(wheel),
                 PhysicsWheelQuatW(wheel)};
    return pose_apply((Pose){hub_of(wheel), turn}, local);
}

// A cylinder of 0.6 by 0.2 m, turned on its side. Its vertices are 5 of its own units along Z from its origin.
static int add_tyre(int parent, const char *name, float x, float z) {
    int tyre = CreateCylinder(16, true, parent);
    NameEntity(tyre, name);
    PositionMesh(tyre, 0, 0, 5);
    ScaleEntity(tyre, 0.3f, 0.1f, 0.3f, false);
    RotateEntity(tyre, 0, 0, 90, false);
    PositionEntity(tyre, x, 0.3f, z - 1.5f, false);
    return tyre;
}

static int model_without_wheels(void) {
    int model = CreatePivot(0);
    FitMesh(CreateCube(model), -0.8f, 0.1f, -2, 1.6f, 1.2f, 4, false);
    return model;
}

TEST(a_models_wheels_are_found_by_name_and_turn_about_their_middles) {
    int world = level_world(), model = model_without_wheels(), group = CreatePivot(model), tyres[4];
    NameEntity(group, "Wheels");
    for (int i = 0; i < 4; i++)
        tyres[i] = add_tyre(group, i % 2 ? "WHEEL_right" : "wheel.l", i % 2 ? 0.8f : -0.8f, i < 2 ? -1.2f : 1.4f);
    NameEntity(CreatePivot(tyres[0]), "wheel_nut");
    RotateEntity(model, 0, 70, 0, false);
    Vec3 before = place_of(tyres[3], vec3(1, 1, 5));
    int car = CreatePhysicsCar(world, model, 900);
    ASSERT(CountPhysicsWheels(car) == 4 && GetPhysicsBodyMass(PhysicsVehicleBody(car)) == 900);
    ASSERT(GetPhysicsWheelFlags(GetPhysicsWheel(car, 1)) == PHYSICS_DRIVEN + PHYSICS_HANDBRAKE);
    ASSERT(GetPhysicsWheelFlags(GetPhysicsWheel(car, 4)) == PHYSICS_DRIVEN + PHYSICS_STEERED);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(place_of(tyres[3], vec3(1, 1, 5)), before, 0.001);
    DrivePhysicsVehicle(car, 1, 1, 0, 0);
    run_for(world, 1.3f);
    int ghost = CopyEntity(model, 0), copy = CopyPhysicsWorld(world), body = GetPhysicsBody(copy, 2);
    AttachPhysicsEntity(body, ghost);
    run_for(world, 0.5f);
    run_for(copy, 0.5f);
    for (int i = 0; i < 4; i++) {
        int wheel = GetPhysicsWheel(car, i + 1),
            ghost_tyre = PhysicsWheelEntity(GetPhysicsWheel(FindPhysicsVehicle(body), i + 1));
        ASSERT(PhysicsWheelEntity(wheel) == tyres[i] && ghost_tyre != tyres[i]);
        ASSERT_VEC3_NEAR(place_of(tyres[i], vec3(0, 1, 6)), on_wheel(wheel, vec3(-0.1f, 0, 0.3f)), 0.001);
        ASSERT_VEC3_NEAR(place_of(ghost_tyre, vec3(0, 1, 6)), on_wheel(wheel, vec3(-0.1f, 0, 0.3f)), 0.001);
    }
}

TEST(a_model_with_two_wheels_in_line_is_a_bike) {
    int world = level_world(), model = model_without_wheels();
    add_tyre(model, "wheel1", 0, 1);
    add_tyre(model, "wheel2", 0, -1);
    ck_assert_int_eq(PhysicsVehicleKind(CreatePhysicsCar(world, model, 200)), PHYSICS_BIKE);
}

TEST(the_wheels_made_for_a_stretched_cube_stay_round) {
    Built car = build_saloon(level_world());
    DrivePhysicsVehicle(car.vehicle, 1, 1, 0, 0);
    run_for(car.world, 1.1f);
    int wheel = GetPhysicsWheel(car.vehicle, 1), tyre = PhysicsWheelEntity(wheel);
    ASSERT(GetParent(tyre) == PhysicsBodyEntity(car.body));
    ASSERT_VEC3_NEAR(place_of(tyre, vec3(1, 2, 3)), on_wheel(wheel, vec3(1, 2, 3)), 0.001);
    FreeEntity(GetParent(tyre));
    ASSERT(!PhysicsExists(car.vehicle) && !PhysicsExists(tyre));
}

TEST(a_loose_entity_follows_through_teleports_updates_and_snapshots) {
    Built car = build_vehicle(level_world(), PHYSICS_CAR, 13);
    int wheel = GetPhysicsWheel(car.vehicle, 1), tyre = CreateCube(0);
    AttachPhysicsWheelEntity(wheel, tyre);
    PhysicsBodyPosition(car.body, 30, car.height, 0);
    ASSERT_VEC3_NEAR(place_of(tyre, VEC3_ZERO), hub_of(wheel), 1e-4);
    launch(&car, 20);
    UpdatePhysics(car.world, 1.5f * STEP);
    ASSERT_NEAR(EntityZ(tyre, true), PhysicsWheelZ(wheel) - 10 * STEP, 0.002);
    int snapshot = CreatePhysicsSnapshot(car.world);
    FreePhysicsBody(car.body);
    RestorePhysicsSnapshot(car.world, snapshot);
    run_for(car.world, 0.5f);
    ASSERT_VEC3_NEAR(place_of(tyre, VEC3_ZERO), hub_of(wheel), 1e-4);
    FreeEntity(tyre);
    run_for(car.world, 0.1f);
    ASSERT(PhysicsExists(wheel) && !PhysicsWheelEntity(wheel));
    FreePhysicsSnapshot(snapshot);
}

TEST(the_entities_made_for_a_world_show_its_wheels) {
    Built car = build_vehicle(level_world(), PHYSICS_CAR, 22);
    CreatePhysicsEntities(car.world);
    DrivePhysicsVehicle(car.vehicle, 1, 1, 0, 0);
    run_for(car.world, 1);
    for (int i = 1; i <= CountPhysicsWheels(car.vehicle); i++) {
        int wheel = GetPhysicsWheel(car.vehicle, i);
        ASSERT_VEC3_NEAR(place_of(PhysicsWheelEntity(wheel), vec3(0, 1, 1)), on_wheel(wheel, vec3(0, 1, 1)), 0.001);
    }
}

TEST(an_entity_that_cannot_be_a_car_is_refused_and_left_as_it_was) {
    int world = level_world(), model = model_without_wheels(), tiny = CreateCube(0);
    ASSERT_REFUSED(CreatePhysicsCar(world, CreatePivot(0), 1200), "has no vertices");
    ScaleEntity(tiny, 0.01f, 0.01f, 0.01f, false);
    ASSERT_REFUSED(CreatePhysicsCar(world, tiny, 1200), "use ScaleEntity");
    add_tyre(model, "wheel", 1, 1);
    ASSERT_REFUSED(CreatePhysicsCar(world, model, 1200), "or none, not 1");
    RotateEntity(add_tyre(model, "wheel_flat", -1, 1), 0, 0, 0, false);
    ASSERT_REFUSED(CreatePhysicsCar(world, model, 1200), "\"wheel_flat\" is 0.2 high and 0.6 long");
    ASSERT(CountPhysicsBodies(world) == 1 && CountChildren(tiny) == 0);
    Built car = build_saloon(world);
    ASSERT_REFUSED(CreatePhysicsCar(world, PhysicsBodyEntity(car.body), 1200), "already has a physics body");
    ASSERT_REFUSED(AddPhysicsWheel(car.vehicle, PhysicsBodyEntity(car.body), 0, 0, 0, 1, 1, 0),
                   "wheels are not bodies");
}
