// The adapter for Tumble, through its public commands alone.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/physics/engine.h"
#include "tumble/physics.h"

static int world;

static int *bodies, body_count;
static int *cars, car_count;

void engine_open(EngineOptions options) {
    world = CreatePhysicsWorld(0, options.weightless ? 0 : -ENGINE_GRAVITY, 0);
    PhysicsWorldThreads(world, options.threads);
    PhysicsWorldSleep(world, options.sleeps);
    bodies = calloc((size_t)options.body_limit, sizeof *bodies);
    cars = calloc((size_t)options.body_limit, sizeof *cars);
    body_count = car_count = 0;
}

void engine_close(void) {
    FreePhysicsWorld(world);
    free(bodies);
    free(cars);
    const char *error = PhysicsError();
    if (*error) {
        fprintf(stderr, "a command failed: %s\n", error);
        abort();
    }
}

static int add_hull(int body, const Triple *points, int count, float density) {
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < count; i++)
        AddPhysicsVertex(geometry, points[i].x, points[i].y, points[i].z, 0);
    int shape = PhysicsBodyHull(body, geometry, density);
    FreePhysicsGeometry(geometry);
    return shape;
}

static int add_shape(int body, const BodyRecipe *recipe, int index) {
    float density = recipe_density(recipe);
    int points = recipe->hulls.points_per_hull;
    switch (recipe->form) {
    case FORM_SPHERE: return PhysicsBodySphere(body, recipe->size.x, density);
    case FORM_CAPSULE: return PhysicsBodyCapsule(body, recipe->size.x, recipe->size.y, density);
    case FORM_CYLINDER: return PhysicsBodyCylinder(body, recipe->size.x, recipe->size.y, density);
    case FORM_HULLS: return add_hull(body, recipe->hulls.points + index * points, points, density);
    default: return PhysicsBodyBox(body, recipe->size.x, recipe->size.y, recipe->size.z, density);
    }
}

int engine_add_body(const BodyRecipe *recipe) {
    int type = recipe->is_static ? PHYSICS_STATIC : recipe->is_kinematic ? PHYSICS_KINEMATIC : PHYSICS_DYNAMIC;
    int body = CreatePhysicsBody(world, 0, type);
    PhysicsBodyPosition(body, recipe->position.x, recipe->position.y, recipe->position.z);
    PhysicsBodyQuat(body, 0, 0, sinf(recipe->roll / 2), cosf(recipe->roll / 2));
    if (recipe->is_ghost)
        PhysicsBodyFilter(body, 1, 0, 0);
    for (int i = 0; i < (recipe->form == FORM_HULLS ? recipe->hulls.hull_count : 1); i++) {
        int shape = add_shape(body, recipe, i);
        PhysicsShapeFriction(shape, recipe->is_slippery ? 0 : ENGINE_FRICTION);
        PhysicsShapeRestitution(shape, recipe->restitution);
    }
    if (type == PHYSICS_DYNAMIC) {
        PhysicsBodyMass(body, recipe->mass);
        PhysicsBodyBullet(body, recipe->is_bullet);
    }
    if (type != PHYSICS_STATIC) {
        PhysicsBodyVelocity(body, recipe->velocity.x, recipe->velocity.y, recipe->velocity.z);
        PhysicsBodyAngularVelocity(body, recipe->spin.x, recipe->spin.y, recipe->spin.z);
    }
    bodies[body_count] = body;
    return body_count++;
}

void engine_add_mesh(const MeshRecipe *recipe) {
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < recipe->vertex_count; i++)
        AddPhysicsVertex(geometry, recipe->vertices[i].x, recipe->vertices[i].y, recipe->vertices[i].z, 0);
    for (const int *corners = recipe->indices; corners < recipe->indices + 3 * recipe->triangle_count; corners += 3)
        AddPhysicsTriangle(geometry, corners[0], corners[1], corners[2]);
    int shape = PhysicsBodyMesh(CreatePhysicsBody(world, 0, PHYSICS_STATIC), geometry, ENGINE_DENSITY);
    PhysicsShapeFriction(shape, recipe->is_slippery ? 0 : ENGINE_FRICTION);
    FreePhysicsGeometry(geometry);
}

void engine_add_ball_joint(int body_a, int body_b, Triple pivot) {
    CreatePhysicsBallJoint(bodies[body_a], bodies[body_b], pivot.x, pivot.y, pivot.z, 1, 0, 0);
}

void engine_add_limb_joint(int parent, int limb, Triple pivot, LimbLimits limits) {
    Triple axis = limits.axis;
    int joint = CreatePhysicsBallJoint(bodies[parent], bodies[limb], pivot.x, pivot.y, pivot.z, axis.x, axis.y, axis.z);
    PhysicsBallJointConeLimit(joint, true, limits.cone);
    PhysicsBallJointTwistLimit(joint, true, -limits.twist, limits.twist);
}

void engine_add_car(const CarRecipe *recipe) {
    int body = engine_add_body(&(BodyRecipe){.size = recipe->size, .position = recipe->position, .mass = recipe->mass});
    int car = cars[car_count++] = CreatePhysicsVehicle(bodies[body], PHYSICS_CAR);
    PhysicsVehicleAssists(car, true, true, false); // so that all engines steer by the same angle
    for (int i = 0; i < 4; i++)
        AddPhysicsWheel(car, 0, i % 2 ? recipe->hub.x : -recipe->hub.x, recipe->hub.y,
                        i < 2 ? recipe->hub.z : -recipe->hub.z, recipe->wheel_diameter, recipe->wheel_width,
                        PHYSICS_DRIVEN + (i < 2 ? PHYSICS_STEERED : 0));
}

void engine_drive_car(int car, float throttle, float steer) {
    DrivePhysicsVehicle(cars[car], throttle, steer, 0, 0);
}

void engine_step(void) {
    StepPhysics(world, ENGINE_STEP, 4);
}

Triple engine_point(int body, Triple local) {
    return (Triple){PhysicsBodyPointX(bodies[body], local.x, local.y, local.z),
                    PhysicsBodyPointY(bodies[body], local.x, local.y, local.z),
                    PhysicsBodyPointZ(bodies[body], local.x, local.y, local.z)};
}

Triple engine_velocity(int body) {
    return (Triple){PhysicsBodyVelocityX(bodies[body]), PhysicsBodyVelocityY(bodies[body]),
                    PhysicsBodyVelocityZ(bodies[body])};
}

float engine_cast_ray(Triple origin, Triple displacement) {
    int hits =
        PhysicsRayCast(world, origin.x, origin.y, origin.z, displacement.x, displacement.y, displacement.z, -1, 0, 0);
    return hits ? PhysicsHitDistance(world, 1) : -1;
}
