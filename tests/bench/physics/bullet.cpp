// The adapter for Bullet, with its default solver and iterations. Debian's build has no threads, so it always uses one.
// Equal shapes are shared between bodies, as its manual advises.
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <cstdlib>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "tests/bench/physics/engine.h"

namespace {

// In this order, so that the world goes first and what it refers to after it.
struct Simulation {
    std::map<std::tuple<int, float, float, float>, std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btTriangleMesh>> meshes;
    std::vector<std::unique_ptr<btCollisionShape>> mesh_shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies, mesh_bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
    bool sleeps = false;
};

std::unique_ptr<Simulation> simulation;

btVector3 to_bullet(Triple v) {
    return {v.x, v.y, v.z};
}

Triple from_bullet(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

btRigidBody &body_at(int body) {
    return *simulation->bodies[static_cast<size_t>(body)];
}

btCollisionShape *shape_of(const BodyRecipe &recipe) {
    Triple size = recipe.size;
    auto &shape = simulation->shapes[{recipe.form, size.x, size.y, size.z}];
    if (!shape && recipe.form == FORM_SPHERE)
        shape = std::make_unique<btSphereShape>(size.x / 2);
    else if (!shape && recipe.form == FORM_CAPSULE)
        shape = std::make_unique<btCapsuleShape>(size.x / 2, size.y - size.x);
    else if (!shape && recipe.form == FORM_CYLINDER)
        shape = std::make_unique<btCylinderShape>(to_bullet(size) / 2);
    else if (!shape)
        shape = std::make_unique<btBoxShape>(to_bullet(size) / 2);
    return shape.get();
}

float volume_of(const BodyRecipe &recipe) {
    Triple size = recipe.size;
    float disc = SIMD_PI * size.x * size.x / 4, ball = disc * size.x * 2 / 3;
    if (recipe.form == FORM_BOX)
        return size.x * size.y * size.z;
    if (recipe.form == FORM_CYLINDER)
        return disc * size.y;
    return recipe.form == FORM_SPHERE ? ball : ball + disc * (size.y - size.x);
}

// Bullet multiplies a pair's frictions, and their restitutions.
void set_surface(btRigidBody &body, bool is_slippery, float restitution) {
    body.setFriction(is_slippery ? 0 : std::sqrt(ENGINE_FRICTION));
    body.setRestitution(body.isStaticObject() ? 1 : restitution);
}

} // namespace

void engine_open(EngineOptions options) {
    simulation = std::make_unique<Simulation>();
    simulation->world.setGravity({0, options.weightless ? 0 : -ENGINE_GRAVITY, 0});
    simulation->sleeps = options.sleeps;
}

void engine_close(void) {
    for (auto &joint : simulation->joints)
        simulation->world.removeConstraint(joint.get());
    simulation.reset();
}

int engine_add_body(const BodyRecipe *recipe) {
    if (recipe->form == FORM_HULLS)
        std::exit(ENGINE_LACKS_SCENE); // Bullet does not work out a hull's mass or centre
    btCollisionShape *shape = shape_of(*recipe);
    float mass = recipe->is_static ? 0 : recipe->mass > 0 ? recipe->mass : recipe_density(recipe) * volume_of(*recipe);
    btVector3 inertia(0, 0, 0);
    shape->calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
    info.m_startWorldTransform = btTransform(btQuaternion({0, 0, 1}, recipe->roll), to_bullet(recipe->position));
    auto body = std::make_unique<btRigidBody>(info);
    set_surface(*body, recipe->is_slippery, recipe->restitution);
    body->setLinearVelocity(to_bullet(recipe->velocity));
    body->setAngularVelocity(to_bullet(recipe->spin));
    if (!simulation->sleeps && !recipe->is_static)
        body->setActivationState(DISABLE_DEACTIVATION);
    if (recipe->is_bullet) {
        body->setCcdMotionThreshold(recipe->size.x / 2);
        body->setCcdSweptSphereRadius(recipe->size.x / 2);
    }
    if (recipe->is_ghost)
        simulation->world.addRigidBody(body.get(), btBroadphaseProxy::DefaultFilter, 0);
    else
        simulation->world.addRigidBody(body.get());
    simulation->bodies.push_back(std::move(body));
    return static_cast<int>(simulation->bodies.size()) - 1;
}

void engine_add_mesh(const MeshRecipe *recipe) {
    auto mesh = std::make_unique<btTriangleMesh>();
    for (const int *corners = recipe->indices; corners < recipe->indices + 3 * recipe->triangle_count; corners += 3)
        mesh->addTriangle(to_bullet(recipe->vertices[corners[0]]), to_bullet(recipe->vertices[corners[1]]),
                          to_bullet(recipe->vertices[corners[2]]));
    auto shape = std::make_unique<btBvhTriangleMeshShape>(mesh.get(), true);
    auto body = std::make_unique<btRigidBody>(0.0f, nullptr, shape.get());
    set_surface(*body, recipe->is_slippery, 0);
    simulation->world.addRigidBody(body.get());
    simulation->meshes.push_back(std::move(mesh));
    simulation->mesh_shapes.push_back(std::move(shape));
    simulation->mesh_bodies.push_back(std::move(body));
}

void engine_add_ball_joint(int body_a, int body_b, Triple pivot) {
    btRigidBody &a = body_at(body_a), &b = body_at(body_b);
    auto joint = std::make_unique<btPoint2PointConstraint>(a, b, a.getWorldTransform().invXform(to_bullet(pivot)),
                                                           b.getWorldTransform().invXform(to_bullet(pivot)));
    simulation->world.addConstraint(joint.get(), true);
    simulation->joints.push_back(std::move(joint));
}

void engine_add_limb_joint(int parent, int limb, Triple pivot, LimbLimits limits) {
    btRigidBody &a = body_at(parent), &b = body_at(limb);
    btTransform frame(shortestArcQuat({1, 0, 0}, to_bullet(limits.axis)), to_bullet(pivot));
    auto joint = std::make_unique<btConeTwistConstraint>(a, b, a.getWorldTransform().inverseTimes(frame),
                                                         b.getWorldTransform().inverseTimes(frame));
    joint->setLimit(limits.cone, limits.cone, limits.twist);
    simulation->world.addConstraint(joint.get(), true);
    simulation->joints.push_back(std::move(joint));
}

void engine_add_car(const CarRecipe *) {
    std::exit(ENGINE_LACKS_SCENE);
}

void engine_drive_car(int, float, float) {}

void engine_step(void) {
    simulation->world.stepSimulation(ENGINE_STEP, 0);
}

Triple engine_point(int body, Triple local) {
    return from_bullet(body_at(body).getWorldTransform() * to_bullet(local));
}

Triple engine_velocity(int body) {
    return from_bullet(body_at(body).getLinearVelocity());
}

float engine_cast_ray(Triple origin, Triple displacement) {
    btVector3 from = to_bullet(origin), to = from + to_bullet(displacement);
    btCollisionWorld::ClosestRayResultCallback nearest(from, to);
    simulation->world.rayTest(from, to, nearest);
    return nearest.hasHit() ? nearest.m_closestHitFraction * to_bullet(displacement).length() : -1;
}
