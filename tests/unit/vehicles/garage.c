#include "tests/unit/vehicles/garage.h"

#include "tumble/scene.h"

int level_world(void) {
    int world = world_without_ground();
    PhysicsWorldGravity(world, 0, -9.81f, 0);
    PhysicsBodyPlane(body_at(world, PHYSICS_STATIC, VEC3_ZERO));
    return world;
}

static void fit_to_entity(Built *built, Vec3 size) {
    int entity = CreateCube(0);
    built->diameter = 0.16f * size.z;
    built->wheelbase = 0.64f * size.z;
    built->height = (built->diameter + size.y) / 2;
    ScaleEntity(entity, size.x / 2, size.y / 2, size.z / 2, false);
    PositionEntity(entity, 0, built->height, 0, false);
    built->vehicle = CreatePhysicsCar(built->world, entity, built->mass);
    built->body = PhysicsVehicleBody(built->vehicle);
}

// A box whose centre of mass is left in its middle, however tall it is.
static void make_chassis(Built *built, int kind, Vec3 size) {
    built->height = 0.45f * built->diameter + size.y / 2;
    built->body = box_at(built->world, PHYSICS_DYNAMIC, vec3(0, built->height, 0), size);
    PhysicsBodyMass(built->body, built->mass);
    built->vehicle = CreatePhysicsVehicle(built->body, kind);
}

static int flags_of(int kind, int axle, int drive) {
    if (kind == PHYSICS_TRACKED)
        return PHYSICS_DRIVEN;
    bool is_driven = kind == PHYSICS_BIKE ? axle > 0 : drive == 0 || (drive == 1) == (axle > 0);
    return (is_driven ? PHYSICS_DRIVEN : 0) | (axle == 0 ? PHYSICS_STEERED : PHYSICS_HANDBRAKE);
}

static void add_wheels(const Built *built, int kind, float track, TestRandom *random) {
    int axles = kind == PHYSICS_TRACKED                     ? test_random_int(random, 3, 7)
                : kind == PHYSICS_CAR && built->mass > 8000 ? 3
                                                            : 2;
    int drive = test_random_int(random, 0, axles == 2 ? 2 : 1); // all, rear or front
    float front = built->wheelbase * test_random_float(random, 0.44f, 0.56f);
    for (int axle = 0; axle < axles; axle++) {
        float back = kind == PHYSICS_CAR && axle == 1 && axles == 3 ? 0.8f : (float)axle / (float)(axles - 1);
        for (int side = 0; side < (kind == PHYSICS_BIKE ? 1 : 2); side++)
            AddPhysicsWheel(built->vehicle, 0, kind == PHYSICS_BIKE ? 0 : ((float)side - 0.5f) * track,
                            built->diameter / 2 - built->height, front - back * built->wheelbase, built->diameter,
                            built->diameter * (kind == PHYSICS_BIKE ? 0.2f : 0.3f), flags_of(kind, axle, drive));
    }
}

Built build_vehicle(int world, int kind, int number) {
    TestRandom random = {(uint64_t)(1000 * kind + number)};
    float place = (float)number / (GARAGE_SIZE - 1);
    Built built = {world, GetPhysicsBody(world, 1), .mass = 20 * powf(kind == PHYSICS_BIKE ? 25 : 2000, place)};
    built.length = kind == PHYSICS_BIKE ? 0.8f * powf(3, place) : 0.7f * powf(15, place);
    built.length *= test_random_float(&random, 0.85f, 1.2f);
    Vec3 size = {.z = built.length};
    size.x = built.length *
             (kind == PHYSICS_BIKE ? 0.17f : (0.5f - 0.22f * place) * test_random_float(&random, 0.9f, 1.15f));
    size.y =
        kind == PHYSICS_BIKE ? 0.35f * built.length : size.x * test_random_float(&random, 0.4f, 0.7f + 0.6f * place);
    if (kind == PHYSICS_CAR && number % 3 == 0) {
        fit_to_entity(&built, size);
        return built;
    }
    built.diameter = built.length * (kind == PHYSICS_BIKE ? 0.3f : 0.2f - 0.09f * place);
    built.diameter *= test_random_float(&random, 0.85f, 1.15f);
    built.wheelbase = built.length * test_random_float(&random, 0.58f, 0.72f);
    make_chassis(&built, kind, size);
    add_wheels(&built, kind, 0.9f * size.x, &random);
    return built;
}

Built build_saloon(int world) {
    Built built = {world, GetPhysicsBody(world, 1), .mass = 1200, .length = 4};
    fit_to_entity(&built, vec3(1.8f, 0.9f, 4));
    return built;
}

Vec3 axis_of(int body, Vec3 local) {
    return quat_rotate(
        (Quat){PhysicsBodyQuatX(body), PhysicsBodyQuatY(body), PhysicsBodyQuatZ(body), PhysicsBodyQuatW(body)}, local);
}

void launch(const Built *built, float speed) {
    Vec3 velocity = axis_of(built->body, vec3(0, 0, speed));
    for (int step = 0; step <= 30; step++) {
        if (step > 0)
            StepPhysics(built->world, STEP, 4);
        PhysicsBodyVelocity(built->body, velocity.x, velocity.y, velocity.z);
    }
}

float drift_of(const Built *built) {
    Vec3 velocity = velocity_of(built->body);
    return atan2f(fabsf(vec3_dot(velocity, axis_of(built->body, vec3(1, 0, 0)))),
                  vec3_dot(velocity, axis_of(built->body, vec3(0, 0, 1))));
}

float greatest_skid(const Built *built) {
    float skid = 0;
    for (int i = 1; i <= CountPhysicsWheels(built->vehicle); i++)
        skid = fmaxf(skid, PhysicsWheelSkid(GetPhysicsWheel(built->vehicle, i)));
    return skid;
}

int wheels_on_ground(const Built *built) {
    int count = 0;
    for (int i = 1; i <= CountPhysicsWheels(built->vehicle); i++)
        count += PhysicsWheelGround(GetPhysicsWheel(built->vehicle, i)) != 0;
    return count;
}
