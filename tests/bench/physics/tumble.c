// The adapter for Tumble, through its public commands alone.
#include <stdio.h>
#include <stdlib.h>

#include "tests/bench/physics/engine.h"
#include "tumble/physics.h"

static int world;

static int *bodies, body_count;

void engine_open(EngineOptions options) {
    world = CreatePhysicsWorld(0, options.weightless ? 0 : -ENGINE_GRAVITY, 0);
    PhysicsWorldThreads(world, options.threads);
    PhysicsWorldSleep(world, options.sleeps);
    bodies = calloc((size_t)options.body_limit, sizeof *bodies);
    body_count = 0;
}

void engine_close(void) {
    FreePhysicsWorld(world);
    free(bodies);
    const char *error = PhysicsError();
    if (*error) {
        fprintf(stderr, "a command failed: %s\n", error);
        abort();
    }
}

static int add_shape(int body, const BodyRecipe *recipe) {
    if (recipe->form == FORM_SPHERE)
        return PhysicsBodySphere(body, recipe->size.x, ENGINE_DENSITY);
    if (recipe->form == FORM_CAPSULE)
        return PhysicsBodyCapsule(body, recipe->size.x, recipe->size.y, ENGINE_DENSITY);
    return PhysicsBodyBox(body, recipe->size.x, recipe->size.y, recipe->size.z, ENGINE_DENSITY);
}

int engine_add_body(const BodyRecipe *recipe) {
    int body = CreatePhysicsBody(world, 0, recipe->is_static ? PHYSICS_STATIC : PHYSICS_DYNAMIC);
    PhysicsBodyPosition(body, recipe->position.x, recipe->position.y, recipe->position.z);
    if (recipe->is_ghost)
        PhysicsBodyFilter(body, 1, 0, 0);
    int shape = add_shape(body, recipe);
    PhysicsShapeFriction(shape, recipe->is_slippery ? 0 : ENGINE_FRICTION);
    PhysicsShapeRestitution(shape, recipe->restitution);
    if (!recipe->is_static) {
        PhysicsBodyMass(body, recipe->mass);
        PhysicsBodyVelocity(body, recipe->velocity.x, recipe->velocity.y, recipe->velocity.z);
        PhysicsBodyBullet(body, recipe->is_bullet);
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
