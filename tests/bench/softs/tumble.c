#include "tests/bench/softs/scene.h"
#include "tumble/physics.h"

static int world;

static int static_body_at(Place place) {
    int body = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    PhysicsBodyPosition(body, place.x, place.y, place.z);
    return body;
}

static void add_soft(const SoftScene *scene, Place at) {
    int geometry = CreatePhysicsGeometry();
    for (const Place *point = scene->points; point < scene->points + scene->point_count; point++)
        AddPhysicsVertex(geometry, at.x + point->x, at.y + point->y, at.z + point->z, 0);
    for (int i = 0; i < scene->triangle_count; i++)
        AddPhysicsTriangle(geometry, scene->triangles[i][0], scene->triangles[i][1], scene->triangles[i][2]);
    int soft = (scene->is_closed ? CreatePhysicsSoftBody : CreatePhysicsCloth)(world, geometry, 1);
    PhysicsSoftStiffness(soft, 1, GetPhysicsSoftStiffness(soft, 2));
    if (!scene->softs_collide)
        PhysicsSoftFilter(soft, 2, 1);
    FreePhysicsGeometry(geometry);
}

static void open_scene(const SoftScene *scene) {
    world = CreatePhysicsWorld(0, -9.81f, 0);
    PhysicsWorldThreads(world, 1);
    PhysicsWorldSleep(world, false);
    for (int i = 0; i < scene->box_count; i++)
        PhysicsBodyBox(static_body_at(scene->box_centers[i]), scene->box_sizes[i].x, scene->box_sizes[i].y,
                       scene->box_sizes[i].z, 1);
    if (scene->ball_diameter > 0)
        PhysicsBodySphere(static_body_at(scene->ball_center), scene->ball_diameter, 1);
    for (int i = 0; i < scene->soft_count; i++)
        add_soft(scene, scene->softs[i]);
}

static void step(void) {
    StepPhysics(world, 1.0f / 60, 4);
}

static Place point_of(int soft, int point) {
    int handle = GetPhysicsSoft(world, soft + 1);
    return (Place){PhysicsParticleX(handle, point + 1), PhysicsParticleY(handle, point + 1),
                   PhysicsParticleZ(handle, point + 1)};
}

static void close_scene(void) {
    FreePhysicsWorld(world);
}

const SoftEngine tumble_softs = {"Tumble", open_scene, step, point_of, close_scene};
