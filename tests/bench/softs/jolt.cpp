// The adapter for Jolt. Its softs have no bending, and pass through each other.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

#include <memory>
#include <vector>

#include "tests/bench/softs/scene.h"

namespace {

constexpr float FRICTION = 0.6f;
// Pressure times volume: enough to keep a ball round under its own weight.
constexpr float GAS = 100;

struct Layers {
    JPH::BroadPhaseLayerInterfaceTable trees{1, 1};
    JPH::ObjectLayerPairFilterTable pairs{1};

    Layers() {
        trees.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        pairs.EnableCollision(0, 0);
    }
};

struct Simulation {
    Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilterTable searched{layers.trees, 1, layers.pairs, 1};
    JPH::TempAllocatorImpl scratch{size_t{1} << 26};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem world;
    std::vector<JPH::Body *> softs;
};

std::unique_ptr<Simulation> simulation;

JPH::Vec3 to_jolt(Place place) {
    return {place.x, place.y, place.z};
}

void add_static(const JPH::Shape *shape, Place place) {
    JPH::BodyCreationSettings settings(shape, to_jolt(place), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0);
    settings.mFriction = FRICTION;
    simulation->world.GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::DontActivate);
}

JPH::Ref<JPH::SoftBodySharedSettings> mesh_of(const SoftScene &scene) {
    JPH::Ref<JPH::SoftBodySharedSettings> mesh = new JPH::SoftBodySharedSettings;
    for (int i = 0; i < scene.point_count; i++)
        mesh->mVertices.emplace_back(JPH::Float3(scene.points[i].x, scene.points[i].y, scene.points[i].z),
                                     JPH::Float3(0, 0, 0), static_cast<float>(scene.point_count));
    for (int i = 0; i < scene.triangle_count; i++)
        mesh->AddFace(
            JPH::SoftBodySharedSettings::Face(scene.triangles[i][0], scene.triangles[i][1], scene.triangles[i][2]));
    JPH::SoftBodySharedSettings::VertexAttributes stiff(0, 0, FLT_MAX);
    mesh->CreateConstraints(&stiff, 1, JPH::SoftBodySharedSettings::EBendType::None);
    mesh->Optimize();
    return mesh;
}

void open_scene(const SoftScene *scene) {
    if (!JPH::Factory::sInstance) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    simulation = std::make_unique<Simulation>();
    simulation->world.Init(64, 0, 1024, 1024, simulation->layers.trees, simulation->searched, simulation->layers.pairs);
    for (int i = 0; i < scene->box_count; i++)
        add_static(new JPH::BoxShape(to_jolt(scene->box_sizes[i]) / 2), scene->box_centers[i]);
    if (scene->ball_diameter > 0)
        add_static(new JPH::SphereShape(scene->ball_diameter / 2), scene->ball_center);
    JPH::Ref<JPH::SoftBodySharedSettings> mesh = mesh_of(*scene);
    JPH::BodyInterface &bodies = simulation->world.GetBodyInterface();
    for (int i = 0; i < scene->soft_count; i++) {
        JPH::SoftBodyCreationSettings settings(mesh, to_jolt(scene->softs[i]), JPH::Quat::sIdentity(), 0);
        settings.mFriction = FRICTION;
        settings.mPressure = scene->is_closed ? GAS : 0;
        settings.mAllowSleeping = false;
        simulation->softs.push_back(bodies.CreateSoftBody(settings));
        bodies.AddBody(simulation->softs.back()->GetID(), JPH::EActivation::Activate);
    }
}

void step() {
    simulation->world.Update(1.0f / 60, 1, &simulation->scratch, &simulation->jobs);
}

Place point_of(int soft, int point) {
    const JPH::Body &body = *simulation->softs[static_cast<size_t>(soft)];
    const auto *motion = static_cast<const JPH::SoftBodyMotionProperties *>(body.GetMotionProperties());
    JPH::Vec3 place = body.GetCenterOfMassTransform() * motion->GetVertex(static_cast<JPH::uint>(point)).mPosition;
    return {place.GetX(), place.GetY(), place.GetZ()};
}

void close_scene() {
    simulation.reset();
}

} // namespace

const SoftEngine peer_softs = {"Jolt", open_scene, step, point_of, close_scene};
