// Many softs in one world: its tree, its ties and the gaps that freed softs leave must change no answer.
#include "commands/physics/world.h"
#include "core/dynamics/soft/soft.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/softs/samples.h"
#include "tumble/scene.h"

static void change_at_random(int world, TestRandom *random) {
    Vec3 at = test_random_vec3(random, 4), way = test_random_vec3(random, 1);
    int soft = GetPhysicsSoft(world, test_random_int(random, 1, CountPhysicsSofts(world)));
    int body = GetPhysicsBody(world, test_random_int(random, 1, CountPhysicsBodies(world)));
    switch (test_random_int(random, 0, 9)) {
    case 0:
        FreePhysicsSoft(soft);
        rope_between(world, at, vec3_add(at, way), 0, 0.2f);
        break;
    case 1:
        FreePhysicsSoft(soft);
        hammock_at(world, at, 1, 3);
        break;
    case 2:
        FreePhysicsBody(body);
        box_at(world, PHYSICS_STATIC, at, vec3(1, 1, 1));
        break;
    case 3: PhysicsBodyPosition(body, at.x, at.y, at.z); break;
    case 4: CutPhysicsSofts(world, at.x, at.y, at.z, -at.x, way.y, -at.z, 0.3f); break;
    case 5: PhysicsExplosion(world, at.x, at.y, at.z, 2, 0.1f, -1); break;
    case 6: UnpinPhysicsSoft(soft, 1); break;
    case 7: StepPhysics(world, STEP, 1); break;
    default: PinPhysicsSoft(soft, test_random_int(random, 1, 3), body);
    }
}

static int scattered_softs(TestRandom *random) {
    int world = world_without_ground();
    PhysicsWorldGravity(world, 0, 0, 0);
    for (int i = 0; i < 40; i++)
        hammock_at(world, test_random_vec3(random, 4), 1, 3);
    for (int i = 0; i < 6; i++)
        box_at(world, PHYSICS_STATIC, test_random_vec3(random, 4), vec3(1, 1, 1));
    return world;
}

// The twin is read from a file again and again, and so has no gaps, and a tree and ties without history.
TEST(a_world_with_a_history_carries_on_like_one_that_was_just_loaded) {
    TestRandom random = {1};
    int world = scattered_softs(&random), twin = CopyPhysicsWorld(world);
    for (int round = 0; round < 40; round++) {
        TestRandom same = random;
        for (int i = 0; i < 15; i++) {
            change_at_random(world, &random);
            change_at_random(twin, &same);
        }
        SavePhysicsWorld(twin, scratch_path("twin"));
        FreePhysicsWorld(twin);
        twin = LoadPhysicsWorld(scratch_path("twin"));
    }
    ASSERT(hash_of(world) == hash_of(twin));
}

TEST(a_cast_finds_what_asking_each_soft_finds) {
    TestRandom random = {2};
    int world = scattered_softs(&random), total = 0;
    const World *core = ((PhysicsWorld *)handle_find(world).object)->core;
    for (int round = 0; round < 300; round++) {
        change_at_random(world, &random);
        Vec3 from = test_random_vec3(&random, 4), way = vec3_scale(from, -2);
        Cast cast = {&(Shape){SHAPE_SPHERE, .radius = 0.25f}, {from, QUAT_IDENTITY}, way, CAST_FREE};
        int count = 0, nearest = 0;
        float least = FLT_MAX;
        for (int32_t age = 0; age < core->soft_order.count; age++) {
            const Soft *soft = world_soft(core, core->soft_order.items[age]);
            QueryHit hit;
            if (!soft_cast(core, soft, &cast, &hit))
                continue;
            count++;
            nearest = hit.fraction < least ? soft->handle : nearest;
            least = min_float(hit.fraction, least);
        }
        for (int all = 0; all < 2; all++) {
            int hits = PhysicsSphereCast(world, from.x, from.y, from.z, way.x, way.y, way.z, 0.5f, -1, 0,
                                         PHYSICS_SOFTS | all * PHYSICS_ALL);
            int first = 0, of_softs = 0;
            for (int i = hits; i > 0; i--) {
                first = PhysicsHitSoft(world, i) ? PhysicsHitSoft(world, i) : first;
                of_softs += PhysicsHitSoft(world, i) != 0;
            }
            if (all)
                ASSERT(first == nearest && of_softs == count);
            else
                ASSERT(first       ? first == nearest
                       : hits == 0 ? count == 0
                                   : PhysicsHitDistance(world, 1) <= least * vec3_length(way));
        }
        total += count;
    }
    ASSERT(total > 100);
}

// The youngest takes the lowest id, and each makes the tree anew a little.
TEST(softs_that_are_equally_far_are_hit_oldest_first) {
    int world = world_without_ground();
    for (int i = 0; i < 20; i++)
        hammock_at(world, VEC3_ZERO, 1, 2);
    FreePhysicsSoft(GetPhysicsSoft(world, 1));
    hammock_at(world, VEC3_ZERO, 1, 2);
    ck_assert_int_eq(PhysicsRayCast(world, 0.1f, 1, 0.2f, 0, -2, 0, -1, 0, PHYSICS_SOFTS | PHYSICS_ALL), 20);
    for (int i = 1; i <= 20; i++)
        ASSERT(PhysicsHitSoft(world, i) == GetPhysicsSoft(world, i));
    PhysicsRayCast(world, 0.1f, 1, 0.2f, 0, -2, 0, -1, 0, PHYSICS_SOFTS);
    ASSERT(PhysicsHitSoft(world, 1) == GetPhysicsSoft(world, 1));
}

// The hook has no shape, so only its pins can wake the ropes.
TEST(a_body_wakes_the_softs_that_are_pinned_to_it_or_lie_in_its_way_and_no_others) {
    enum { COUNT = 12 };
    int world = world_without_ground(), hook = body_at(world, PHYSICS_STATIC, VEC3_ZERO), ropes[COUNT];
    PhysicsWorldGravity(world, 0, 0, 0);
    for (int i = 0; i < COUNT; i++) {
        ropes[i] = rope_between(world, vec3((float)(3 * i), 0, 0), vec3((float)(3 * i), 1, 0), 0, 0.1f);
        PinPhysicsSoft(ropes[i], 1, hook);
        PinPhysicsSoft(ropes[i], 2, hook);
    }
    for (int i = 0; i < COUNT; i++)
        for (int particle = 1; particle <= i % 3; particle++)
            UnpinPhysicsSoft(ropes[i], particle);
    run_for(world, 2);
    PhysicsBodyPosition(hook, 0, 0, 1);
    box_at(world, PHYSICS_STATIC, vec3(15, 0, 0), vec3(1, 1, 1));
    for (int i = 0; i < COUNT; i++)
        ck_assert_int_eq(PhysicsSoftAwake(ropes[i]), i % 3 < 2 || i == 5);
}

TEST(a_log_plays_from_its_pose_track_after_a_soft_is_freed) {
    int world = world_without_ground(), ropes[5];
    for (int i = 0; i < 5; i++)
        ropes[i] = rope_between(world, vec3((float)i, 0, 0), vec3((float)i, 0, 1), 0, 0.1f);
    StartPhysicsRecording(world, scratch_path("log"));
    run_for(world, 5 * STEP);
    FreePhysicsSoft(ropes[1]);
    run_for(world, 5 * STEP);
    StopPhysicsRecording(world);
    expect_errors();
    int replay = OpenPhysicsReplay(rewrite_file(scratch_path("log"), CONTAINER_LOG, 1, NULL, NULL));
    SeekPhysicsReplay(replay, 10);
    ASSERT_VEC3_NEAR(particle_at(GetPhysicsSoft(PhysicsReplayWorld(replay, 1), 4), 1), particle_at(ropes[4], 1), 0.001);
    FreePhysicsReplay(replay);
}

TEST(an_entity_shows_one_soft_at_a_time_whatever_snapshots_bring_back) {
    int world = world_without_ground(), mesh = CreateCube(0), other = CreateCube(0);
    CreatePhysicsSoftBody(world, other, 1);
    int first = CreatePhysicsSoftBody(world, mesh, 1), snapshot = CreatePhysicsSnapshot(world);
    FreePhysicsSoft(first);
    CreatePhysicsSoftBody(world, mesh, 1);
    RestorePhysicsSnapshot(world, snapshot);
    FreeEntity(other);
    StepPhysics(world, STEP, 4);
    ASSERT(CountPhysicsSofts(world) == 1 && PhysicsSoftEntity(first) == mesh);
    ASSERT_REFUSED(CreatePhysicsSoftBody(world, mesh, 1), "already shows a soft");
    FreePhysicsSnapshot(snapshot);
}
