// Snapshots, copies, saved worlds and the hash, through the commands.
#include <sys/stat.h>
#include <unistd.h>

#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"
#include "tumble/scene.h"

TEST_EACH(rollback_gives_the_same_bits_from_any_frame, GOLDEN_CROWD) {
    int world = golden_scenes[_i].build();
    // Through impacts, frees, new bodies, a break and the first sleepers.
    for (int frame = 0; frame < 150; frame += 15) {
        int snapshot = CreatePhysicsSnapshot(world), events = CountPhysicsEvents(world);
        SavePhysicsWorld(world, scratch_path("world"));
        int others[] = {CopyPhysicsWorld(world), LoadPhysicsWorld(scratch_path("world"))};
        golden_play(world, frame, frame + 15);
        uint64_t hash = hash_of(world);
        for (int i = 0; i < 2; i++) {
            ck_assert_int_eq(CountPhysicsEvents(others[i]), events);
            golden_play(others[i], frame, frame + 15);
            ASSERT_THAT(hash_of(others[i]) == hash, "the %s differs from frame %d", i ? "loaded world" : "copy", frame);
            FreePhysicsWorld(others[i]);
        }
        RestorePhysicsSnapshot(world, snapshot);
        ck_assert_int_eq(CountPhysicsEvents(world), events);
        golden_play(world, frame, frame + 15);
        ASSERT(hash_of(world) == hash);
        FreePhysicsSnapshot(snapshot);
    }
    ASSERT_NO_ERROR();
    FreePhysicsWorld(world);
}

TEST(handles_and_entities_follow_a_restore) {
    int world = CreatePhysicsWorld(0, -10, 0), entities[] = {CreatePivot(0), CreatePivot(0), CreatePivot(0)};
    int kept = CreatePhysicsBody(world, entities[0], PHYSICS_DYNAMIC);
    int orphan = CreatePhysicsBody(world, entities[1], PHYSICS_DYNAMIC), shape = PhysicsBodySphere(orphan, 1, 20);
    int joint = CreatePhysicsWeldJoint(kept, orphan, 0, 0, 0), ragdoll = CreatePhysicsRagdoll(world, 9, 0, 0, 0, 2, 70);
    int before = CreatePhysicsSnapshot(world);
    FreeEntity(entities[1]);
    FreePhysicsRagdoll(ragdoll);
    int later = CreatePhysicsBody(world, entities[2], PHYSICS_DYNAMIC);
    StepPhysics(world, 0.5f, 4);
    int after = CreatePhysicsSnapshot(world);
    float fallen = EntityY(entities[0], true);
    ASSERT(fallen < -1);
    for (int pass = 0; pass < 2; pass++) {
        RestorePhysicsSnapshot(world, before);
        ASSERT(PhysicsExists(orphan) && PhysicsExists(joint) && PhysicsExists(ragdoll) && !PhysicsExists(later));
        ASSERT(PhysicsShapeBody(shape) == orphan && PhysicsBodyEntity(orphan) == 0 && !EntityPhysicsBody(entities[2]));
        ASSERT(EntityY(entities[0], true) == 0 && EntityPhysicsBody(entities[0]) == kept);
        RestorePhysicsSnapshot(world, after);
        ASSERT(!PhysicsExists(orphan) && !PhysicsExists(shape) && PhysicsBodyEntity(later) == entities[2]);
        ASSERT(EntityY(entities[0], true) == fallen);
    }
    ASSERT_NO_ERROR();
    expect_errors();
    int copy = CopyPhysicsWorld(world);
    ASSERT(GetPhysicsBody(copy, 1) != kept && PhysicsBodyEntity(GetPhysicsBody(copy, 1)) == 0);
    RestorePhysicsSnapshot(copy, before);
    ASSERT_CONTAINS(PhysicsError(), "snapshot was made of another world");
    FreePhysicsWorld(copy);
    ASSERT(PhysicsExists(kept));
    FreePhysicsWorld(world);
    FreePhysicsSnapshot(before);
    FreePhysicsSnapshot(after);
    ASSERT_NO_ERROR();
}

TEST(pending_forces_and_carried_time_are_kept) {
    int world = CreatePhysicsWorld(0, 0, 0), body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    ck_assert_int_eq(UpdatePhysics(world, 0.01f), 0);
    ApplyPhysicsForce(body, 100, 0, 0, 0);
    int snapshot = CreatePhysicsSnapshot(world);
    SavePhysicsWorld(world, scratch_path("world"));
    int worlds[] = {world, world, LoadPhysicsWorld(scratch_path("world"))};
    float speeds[3];
    for (int i = 0; i < 3; i++) {
        RestorePhysicsSnapshot(world, snapshot);
        ck_assert_int_eq(UpdatePhysics(worlds[i], 0.01f), 1);
        speeds[i] = PhysicsBodyVelocityX(GetPhysicsBody(worlds[i], 1));
        ASSERT(speeds[i] > 0.5f && speeds[i] == speeds[0]);
    }
    FreePhysicsSnapshot(snapshot);
    FreePhysicsWorld(world);
    FreePhysicsWorld(worlds[2]);
}

TEST(the_hash_leaves_out_labels_and_nothing_else) {
    int world = golden_scenes[GOLDEN_JOINTS].build(), body = GetPhysicsBody(world, 2);
    uint64_t hash = hash_of(world);
    PhysicsBodyName(body, "named");
    PhysicsBodyTag(body, 7);
    PhysicsLayerName(world, 3, "enemy");
    PhysicsWorldThreads(world, 3);
    ASSERT(hash_of(world) == hash);
    SavePhysicsWorld(world, scratch_path("world"));
    int loaded = LoadPhysicsWorld(scratch_path("world"));
    ASSERT(GetPhysicsBodyTag(FindPhysicsBody(loaded, "named")) == 7 && FindPhysicsJoint(loaded, "crank"));
    ck_assert_int_eq(PhysicsLayerMask(loaded, "enemy"), 8);
    PhysicsShapeFriction(GetPhysicsShape(body, 1), 0.61f);
    ASSERT(hash_of(world) != hash && hash_of(loaded) == hash);
    FreePhysicsWorld(world);
    FreePhysicsWorld(loaded);
}

TEST_EACH(another_simulation_version_loads_a_world_whole, GOLDEN_CROWD) {
    int world = golden_scenes[_i].build();
    golden_play(world, 0, 100);
    SavePhysicsWorld(world, scratch_path("world"));
    int loaded =
        LoadPhysicsWorld(rewrite_file(scratch_path("world"), CONTAINER_WORLD, SIMULATION_VERSION + 1, NULL, NULL));
    ASSERT_NO_ERROR();
    ASSERT(hash_of(loaded) != hash_of(world)); // it has no caches
    ck_assert_int_eq(CountPhysicsJoints(loaded), CountPhysicsJoints(world));
    ck_assert_int_eq(CountAwakePhysicsBodies(loaded), CountAwakePhysicsBodies(world));
    for (int steps = 0; steps < 2; steps++) {
        for (int i = 1; i <= CountPhysicsBodies(world); i++) {
            int ours = GetPhysicsBody(loaded, i), theirs = GetPhysicsBody(world, i);
            ASSERT(steps > 0 || CountPhysicsContacts(ours) == CountPhysicsContacts(theirs));
            ASSERT(GetPhysicsBodyMass(ours) == GetPhysicsBodyMass(theirs));
            ASSERT_NEAR(PhysicsBodyY(ours), PhysicsBodyY(theirs), steps * (golden_is_planar(_i) ? 1 : 0.02));
        }
        golden_play(world, 100, 101);
        golden_play(loaded, 100, 101);
    }
    FreePhysicsWorld(world);
    FreePhysicsWorld(loaded);
}

TEST(saving_follows_links_and_replaces_only_files) {
    int world = CreatePhysicsWorld(0, -3, 0);
    const char *real = scratch_write("real", "old", 3), *link = scratch_path("link"), *pipe = scratch_path("pipe");
    ASSERT(symlink(real, link) == 0 && chmod(real, 0600) == 0 && mkfifo(pipe, 0600) == 0);
    SavePhysicsWorld(world, link);
    struct stat status;
    ASSERT(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    ASSERT(stat(real, &status) == 0 && (status.st_mode & 0777) == 0600 && status.st_size > 3);
    expect_errors();
    SavePhysicsWorld(world, pipe);
    ASSERT_CONTAINS(PhysicsError(), "not a file");
    FreePhysicsWorld(world);
}
