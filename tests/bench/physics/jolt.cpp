// The adapter for Jolt, with one collision step and its default iterations. Equal shapes are shared between bodies.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "tests/bench/physics/engine.h"

namespace {

enum Layer : JPH::ObjectLayer { SCENERY, MOVING, GHOST, LAYER_COUNT };

struct Layers {
    JPH::BroadPhaseLayerInterfaceTable trees{LAYER_COUNT, LAYER_COUNT};
    JPH::ObjectLayerPairFilterTable pairs{LAYER_COUNT};

    Layers() {
        for (JPH::uint8 layer = 0; layer < LAYER_COUNT; layer++)
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
        pairs.EnableCollision(MOVING, MOVING);
        pairs.EnableCollision(MOVING, SCENERY);
    }
};

// A limb's group is its parent's number, and its sub-group is its own.
struct LimbFilter : JPH::GroupFilter {
    bool CanCollide(const JPH::CollisionGroup &a, const JPH::CollisionGroup &b) const override {
        return !a.GetGroupFilter() || !b.GetGroupFilter() ||
               (a.GetGroupID() != b.GetSubGroupID() && b.GetGroupID() != a.GetSubGroupID());
    }
};

struct Simulation {
    JPH::Ref<LimbFilter> limb_filter = new LimbFilter;
    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilterTable searched{layers.trees, LAYER_COUNT, layers.pairs, LAYER_COUNT};
    JPH::TempAllocatorImpl scratch;
    JPH::JobSystemThreadPool jobs;
    JPH::PhysicsSystem world;
    std::map<std::tuple<int, float, float, float>, JPH::Ref<JPH::Shape>> shapes;
    std::vector<JPH::Body *> bodies;
    std::vector<JPH::WheeledVehicleController *> cars;
    bool sleeps, has_stepped = false;

    explicit Simulation(EngineOptions options)
        : scratch(size_t{1} << 30), jobs(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, options.threads - 1),
          sleeps(options.sleeps) {
        auto limit = static_cast<JPH::uint>(options.body_limit) + 64;
        world.Init(limit, 0, 16 * limit, 8 * limit, layers.trees, searched, layers.pairs);
        world.SetGravity({0, options.weightless ? 0 : -ENGINE_GRAVITY, 0});
    }
};

std::unique_ptr<Simulation> simulation;

JPH::Vec3 to_jolt(Triple v) {
    return {v.x, v.y, v.z};
}

Triple from_jolt(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

JPH::Body &body_at(int body) {
    return *simulation->bodies[static_cast<size_t>(body)];
}

JPH::Ref<JPH::Shape> shape_of_hulls(const HullsRecipe &hulls) {
    JPH::StaticCompoundShapeSettings compound;
    JPH::Ref<JPH::Shape> hull;
    for (int i = 0; i < hulls.hull_count; i++) {
        JPH::Array<JPH::Vec3> points;
        for (int k = 0; k < hulls.points_per_hull; k++)
            points.push_back(to_jolt(hulls.points[i * hulls.points_per_hull + k]));
        hull = JPH::ConvexHullShapeSettings(points).Create().Get();
        compound.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), hull);
    }
    return hulls.hull_count == 1 ? hull : compound.Create().Get();
}

// Jolt's own density is the scenes' 1000.
JPH::Ref<JPH::Shape> shape_of(const BodyRecipe &recipe) {
    if (recipe.form == FORM_HULLS)
        return shape_of_hulls(recipe.hulls);
    JPH::Vec3 half = to_jolt(recipe.size) / 2;
    auto &shape = simulation->shapes[{recipe.form, recipe.size.x, recipe.size.y, recipe.size.z}];
    if (!shape && recipe.form == FORM_SPHERE)
        shape = new JPH::SphereShape(half.GetX());
    else if (!shape && recipe.form == FORM_CAPSULE)
        shape = new JPH::CapsuleShape(half.GetY() - half.GetX(), half.GetX());
    else if (!shape && recipe.form == FORM_CYLINDER)
        shape = new JPH::CylinderShape(half.GetY(), half.GetX());
    else if (!shape)
        shape = new JPH::BoxShape(half, std::min(JPH::cDefaultConvexRadius, half.ReduceMin()));
    return shape;
}

JPH::Body *add(const JPH::Shape *shape, const BodyRecipe &recipe) {
    JPH::BodyCreationSettings settings(shape, to_jolt(recipe.position),
                                       JPH::Quat::sRotation(JPH::Vec3::sAxisZ(), recipe.roll),
                                       recipe.is_static      ? JPH::EMotionType::Static
                                       : recipe.is_kinematic ? JPH::EMotionType::Kinematic
                                                             : JPH::EMotionType::Dynamic,
                                       recipe.is_ghost    ? GHOST
                                       : recipe.is_static ? SCENERY
                                                          : MOVING);
    settings.mLinearVelocity = to_jolt(recipe.velocity);
    settings.mAngularVelocity = to_jolt(recipe.spin);
    settings.mFriction = recipe.is_slippery ? 0 : ENGINE_FRICTION;
    settings.mRestitution = recipe.restitution;
    settings.mLinearDamping = settings.mAngularDamping = 0;
    settings.mAllowSleeping = simulation->sleeps;
    if (recipe.is_bullet)
        settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    if (recipe.mass > 0 || recipe.density > 0) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = recipe.mass > 0 ? recipe.mass : shape->GetVolume() * recipe.density;
    }
    JPH::BodyInterface &bodies = simulation->world.GetBodyInterfaceNoLock();
    JPH::Body *body = bodies.CreateBody(settings);
    bodies.AddBody(body->GetID(), recipe.is_static ? JPH::EActivation::DontActivate : JPH::EActivation::Activate);
    return body;
}

} // namespace

void engine_open(EngineOptions options) {
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    simulation = std::make_unique<Simulation>(options);
}

void engine_close(void) {
    simulation.reset();
}

int engine_add_body(const BodyRecipe *recipe) {
    simulation->bodies.push_back(add(shape_of(*recipe), *recipe));
    return static_cast<int>(simulation->bodies.size()) - 1;
}

void engine_add_mesh(const MeshRecipe *recipe) {
    JPH::TriangleList triangles;
    for (const int *corners = recipe->indices; corners < recipe->indices + 3 * recipe->triangle_count; corners += 3)
        triangles.emplace_back(to_jolt(recipe->vertices[corners[0]]), to_jolt(recipe->vertices[corners[1]]),
                               to_jolt(recipe->vertices[corners[2]]));
    BodyRecipe ground = {};
    ground.is_static = true;
    ground.is_slippery = recipe->is_slippery;
    add(JPH::MeshShapeSettings(triangles).Create().Get(), ground);
}

void engine_add_ball_joint(int body_a, int body_b, Triple pivot) {
    JPH::PointConstraintSettings ball;
    ball.mPoint1 = ball.mPoint2 = to_jolt(pivot);
    simulation->world.AddConstraint(ball.Create(body_at(body_a), body_at(body_b)));
}

void engine_add_limb_joint(int parent, int limb, Triple pivot, LimbLimits limits) {
    JPH::SwingTwistConstraintSettings ball;
    ball.mPosition1 = ball.mPosition2 = to_jolt(pivot);
    ball.mTwistAxis1 = ball.mTwistAxis2 = to_jolt(limits.axis);
    ball.mPlaneAxis1 = ball.mPlaneAxis2 = to_jolt(limits.axis).GetNormalizedPerpendicular();
    ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = limits.cone;
    ball.mTwistMinAngle = -limits.twist;
    ball.mTwistMaxAngle = limits.twist;
    simulation->world.AddConstraint(ball.Create(body_at(parent), body_at(limb)));
    for (int body : {parent, limb}) {
        body_at(body).GetCollisionGroup().SetGroupFilter(simulation->limb_filter);
        body_at(body).GetCollisionGroup().SetSubGroupID(static_cast<JPH::uint32>(body));
    }
    body_at(limb).GetCollisionGroup().SetGroupID(static_cast<JPH::uint32>(parent));
}

// The springs, travel, lock and power are near to what Tumble works out for the same car.
void engine_add_car(const CarRecipe *recipe) {
    BodyRecipe box = {};
    box.size = recipe->size;
    box.position = recipe->position;
    box.mass = recipe->mass;
    JPH::Body &chassis = body_at(engine_add_body(&box));
    JPH::VehicleConstraintSettings settings;
    auto *controller = new JPH::WheeledVehicleControllerSettings;
    settings.mController = controller;
    controller->mEngine.mMaxTorque = 0.12f * recipe->mass;
    float travel = recipe->wheel_diameter / 4;
    for (int axle = 0; axle < 2; axle++) {
        for (float side : {1.0f, -1.0f}) {
            auto *wheel = new JPH::WheelSettingsWV;
            wheel->mPosition = {side * recipe->hub.x, recipe->hub.y + travel, axle ? -recipe->hub.z : recipe->hub.z};
            wheel->mSuspensionMinLength = 0;
            wheel->mSuspensionMaxLength = 2 * travel;
            wheel->mRadius = recipe->wheel_diameter / 2;
            wheel->mWidth = recipe->wheel_width;
            wheel->mMaxSteerAngle = axle ? 0 : 0.6f;
            settings.mWheels.push_back(wheel);
        }
        JPH::VehicleDifferentialSettings differential;
        JPH::VehicleAntiRollBar bar;
        differential.mLeftWheel = bar.mLeftWheel = 2 * axle;
        differential.mRightWheel = bar.mRightWheel = 2 * axle + 1;
        differential.mEngineTorqueRatio = 0.5f;
        controller->mDifferentials.push_back(differential);
        settings.mAntiRollBars.push_back(bar);
    }
    auto *car = new JPH::VehicleConstraint(chassis, settings);
    if (recipe->has_ray_wheels)
        car->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(MOVING));
    else
        car->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterCastCylinder(MOVING));
    simulation->world.AddConstraint(car);
    simulation->world.AddStepListener(car);
    simulation->cars.push_back(static_cast<JPH::WheeledVehicleController *>(car->GetController()));
}

// Jolt's axes are right-handed, so its right is the scenes' -X.
void engine_drive_car(int car, float throttle, float steer) {
    simulation->cars[static_cast<size_t>(car)]->SetDriverInput(throttle, steer, 0, 0);
}

void engine_step(void) {
    // Its manual asks for this once, after bodies were added one at a time.
    if (!simulation->has_stepped)
        simulation->world.OptimizeBroadPhase();
    simulation->has_stepped = true;
    if (simulation->world.Update(ENGINE_STEP, 1, &simulation->scratch, &simulation->jobs) !=
        JPH::EPhysicsUpdateError::None)
        std::abort(); // it dropped contacts, so its time would mean nothing
}

Triple engine_point(int body, Triple local) {
    return from_jolt(body_at(body).GetWorldTransform() * to_jolt(local));
}

Triple engine_velocity(int body) {
    return from_jolt(body_at(body).GetLinearVelocity());
}

float engine_cast_ray(Triple origin, Triple displacement) {
    JPH::RayCastResult nearest;
    bool has_hit =
        simulation->world.GetNarrowPhaseQueryNoLock().CastRay({to_jolt(origin), to_jolt(displacement)}, nearest);
    return has_hit ? nearest.mFraction * to_jolt(displacement).Length() : -1;
}
