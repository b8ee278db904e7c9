// The adapter for Box3D, with 4 substeps and its own scheduler.
#include <box3d/box3d.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "tests/bench/physics/engine.h"

namespace {

// It has no round cylinder.
constexpr int CYLINDER_SIDES = 16;

b3WorldId world;
std::vector<b3BodyId> bodies;
std::vector<b3MeshData *> meshes;

b3Vec3 to_box3d(Triple v) {
    return {v.x, v.y, v.z};
}

Triple from_box3d(b3Vec3 v) {
    return {v.x, v.y, v.z};
}

b3BodyId body_at(int body) {
    return bodies[static_cast<size_t>(body)];
}

b3ShapeDef surface_of(bool is_slippery, float restitution) {
    b3ShapeDef surface = b3DefaultShapeDef();
    surface.density = ENGINE_DENSITY;
    surface.baseMaterial.friction = is_slippery ? 0 : ENGINE_FRICTION;
    surface.baseMaterial.restitution = restitution;
    return surface;
}

b3ShapeId add_hull(b3BodyId body, const b3ShapeDef &surface, b3HullData *hull) {
    if (!hull)
        std::abort();
    b3ShapeId shape = b3CreateHullShape(body, &surface, hull);
    b3DestroyHull(hull);
    return shape;
}

b3ShapeId add_shape(b3BodyId body, const BodyRecipe &recipe, int index) {
    b3ShapeDef surface = surface_of(recipe.is_slippery, recipe.restitution);
    surface.density = recipe_density(&recipe);
    if (recipe.is_ghost)
        surface.filter.maskBits = 0;
    float radius = recipe.size.x / 2, reach = recipe.size.y / 2 - radius;
    if (recipe.form == FORM_SPHERE) {
        b3Sphere ball = {{0, 0, 0}, radius};
        return b3CreateSphereShape(body, &surface, &ball);
    }
    if (recipe.form == FORM_CAPSULE) {
        b3Capsule pill = {{0, -reach, 0}, {0, reach, 0}, radius};
        return b3CreateCapsuleShape(body, &surface, &pill);
    }
    if (recipe.form == FORM_CYLINDER)
        return add_hull(body, surface, b3CreateCylinder(recipe.size.y, radius, -recipe.size.y / 2, CYLINDER_SIDES));
    if (recipe.form == FORM_HULLS) {
        int count = recipe.hulls.points_per_hull;
        std::vector<b3Vec3> points;
        for (int i = 0; i < count; i++)
            points.push_back(to_box3d(recipe.hulls.points[index * count + i]));
        return add_hull(body, surface, b3CreateHull(points.data(), count, count));
    }
    b3BoxHull block = b3MakeBoxHull(recipe.size.x / 2, recipe.size.y / 2, recipe.size.z / 2);
    return b3CreateHullShape(body, &surface, &block.base);
}

b3SphericalJointDef ball_joint_at(int body_a, int body_b, Triple pivot) {
    b3SphericalJointDef ball = b3DefaultSphericalJointDef();
    ball.base.bodyIdA = body_at(body_a);
    ball.base.bodyIdB = body_at(body_b);
    ball.base.localFrameA.p = b3Body_GetLocalPoint(body_at(body_a), to_box3d(pivot));
    ball.base.localFrameB.p = b3Body_GetLocalPoint(body_at(body_b), to_box3d(pivot));
    return ball;
}

} // namespace

void engine_open(EngineOptions options) {
    b3SetLogFcn([](const char *message) { std::fprintf(stderr, "box3d: %s\n", message); });
    b3WorldDef settings = b3DefaultWorldDef();
    settings.gravity = {0, options.weightless ? 0 : -ENGINE_GRAVITY, 0};
    settings.enableSleep = options.sleeps;
    settings.workerCount = static_cast<uint32_t>(options.threads);
    world = b3CreateWorld(&settings);
}

void engine_close(void) {
    b3DestroyWorld(world);
    for (b3MeshData *mesh : meshes)
        b3DestroyMesh(mesh);
    meshes.clear();
    bodies.clear();
}

int engine_add_body(const BodyRecipe *recipe) {
    b3BodyDef placement = b3DefaultBodyDef();
    placement.type = recipe->is_static ? b3_staticBody : recipe->is_kinematic ? b3_kinematicBody : b3_dynamicBody;
    placement.position = to_box3d(recipe->position);
    placement.rotation = b3MakeQuatFromAxisAngle({0, 0, 1}, recipe->roll);
    placement.isBullet = recipe->is_bullet;
    b3BodyId body = b3CreateBody(world, &placement);
    b3ShapeId shape = add_shape(body, *recipe, 0);
    for (int i = 1; i < recipe->hulls.hull_count; i++)
        add_shape(body, *recipe, i);
    b3Body_SetLinearVelocity(body, to_box3d(recipe->velocity));
    b3Body_SetAngularVelocity(body, to_box3d(recipe->spin));
    if (recipe->mass > 0 && !recipe->is_static)
        b3Shape_SetDensity(shape, recipe_density(recipe) * recipe->mass / b3Body_GetMass(body), true);
    bodies.push_back(body);
    return static_cast<int>(bodies.size()) - 1;
}

void engine_add_mesh(const MeshRecipe *recipe) {
    std::vector<b3Vec3> points;
    for (int i = 0; i < recipe->vertex_count; i++)
        points.push_back(to_box3d(recipe->vertices[i]));
    std::vector<int32_t> corners(recipe->indices, recipe->indices + 3 * recipe->triangle_count);
    b3MeshDef triangles = {};
    triangles.vertices = points.data();
    triangles.vertexCount = recipe->vertex_count;
    triangles.indices = corners.data();
    triangles.triangleCount = recipe->triangle_count;
    triangles.identifyEdges = true;
    meshes.push_back(b3CreateMesh(&triangles, nullptr, 0));
    b3BodyDef at_origin = b3DefaultBodyDef();
    b3ShapeDef surface = surface_of(recipe->is_slippery, 0);
    b3CreateMeshShape(b3CreateBody(world, &at_origin), &surface, meshes.back(), {1, 1, 1});
}

void engine_add_ball_joint(int body_a, int body_b, Triple pivot) {
    b3SphericalJointDef ball = ball_joint_at(body_a, body_b, pivot);
    b3CreateSphericalJoint(world, &ball);
}

void engine_add_limb_joint(int parent, int limb, Triple pivot, LimbLimits limits) {
    b3SphericalJointDef ball = ball_joint_at(parent, limb, pivot);
    b3Quat frame = b3ComputeQuatBetweenUnitVectors({0, 0, 1}, to_box3d(limits.axis));
    ball.base.localFrameA.q = b3InvMulQuat(b3Body_GetRotation(body_at(parent)), frame);
    ball.base.localFrameB.q = b3InvMulQuat(b3Body_GetRotation(body_at(limb)), frame);
    ball.enableConeLimit = ball.enableTwistLimit = true;
    ball.coneAngle = limits.cone;
    ball.lowerTwistAngle = -limits.twist;
    ball.upperTwistAngle = limits.twist;
    b3CreateSphericalJoint(world, &ball);
}

void engine_add_car(const CarRecipe *) {
    std::exit(ENGINE_LACKS_SCENE);
}

void engine_drive_car(int, float, float) {}

void engine_step(void) {
    b3World_Step(world, ENGINE_STEP, 4);
}

Triple engine_point(int body, Triple local) {
    return from_box3d(b3Body_GetWorldPoint(body_at(body), to_box3d(local)));
}

Triple engine_velocity(int body) {
    return from_box3d(b3Body_GetLinearVelocity(body_at(body)));
}

float engine_cast_ray(Triple origin, Triple displacement) {
    b3RayResult nearest =
        b3World_CastRayClosest(world, to_box3d(origin), to_box3d(displacement), b3DefaultQueryFilter());
    return nearest.hit ? nearest.fraction * b3Length(to_box3d(displacement)) : -1;
}
