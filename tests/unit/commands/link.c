// Entities follow bodies, and bodies follow entities.
#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"
#include "tumble/scene.h"

static Vec3 place_of(int entity) {
    return vec3(EntityX(entity, 1), EntityY(entity, 1), EntityZ(entity, 1));
}

static Vec3 size_of(int body) {
    return vec3(PhysicsBodyMaxX(body) - PhysicsBodyMinX(body), PhysicsBodyMaxY(body) - PhysicsBodyMinY(body),
                PhysicsBodyMaxZ(body) - PhysicsBodyMinZ(body));
}

TEST(an_edit_changes_only_what_was_edited_and_keeps_velocity) {
    int world = world_without_ground(), entity = CreatePivot(0),
        body = CreatePhysicsBody(world, entity, PHYSICS_DYNAMIC);
    PhysicsBodyAngularVelocity(body, 0, -1, 0);
    UpdatePhysics(world, 0.21f);
    Vec3 position = position_of(body), velocity = velocity_of(body);
    RotateEntity(entity, 10, 20, 30, 0);
    ASSERT(vec3_equal(position_of(body), position) && vec3_equal(velocity_of(body), velocity));
    PositionEntity(entity, 1, 2, 3, 0);
    ASSERT_VEC3_NEAR(position_of(body), vec3(1, 2, 3), 0);
    ASSERT_VEC3_NEAR(vec3(PhysicsBodyPitch(body), PhysicsBodyYaw(body), PhysicsBodyRoll(body)), vec3(10, 20, 30), 1e-3);
    PhysicsBodyPosition(body, 4, 5, 6);
    ASSERT_VEC3_NEAR(place_of(entity), vec3(4, 5, 6), 0);
}

TEST(a_moved_parent_teleports_a_static_body_and_sends_a_kinematic_one) {
    int world = world_without_ground(), parent = CreatePivot(0);
    int wall = CreatePhysicsBody(world, CreatePivot(parent), PHYSICS_STATIC);
    int lift = CreatePhysicsBody(world, CreatePivot(parent), PHYSICS_KINEMATIC);
    PositionEntity(parent, 0, 1, 0, 0);
    TurnEntity(parent, 0, 20, 0, 0);
    ASSERT(PhysicsBodyY(wall) == 1 && PhysicsBodyY(lift) == 0);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyY(lift), 1, 1e-5);
    ASSERT_NEAR(PhysicsBodyYaw(lift), 20, 1e-2);
}

TEST(poses_that_physics_wrote_never_feed_back) {
    int linked = world_without_ground(), bare = world_without_ground(), parent = CreatePivot(0),
        child = CreatePivot(parent);
    for (int i = 0; i < 2; i++) {
        int world = i ? bare : linked;
        PhysicsBodyAngularVelocity(CreatePhysicsBody(world, i ? 0 : child, PHYSICS_DYNAMIC), 1, 2, 3);
        PhysicsBodyVelocity(CreatePhysicsBody(world, i ? 0 : parent, PHYSICS_DYNAMIC), 4, 5, 6);
        run_for(world, 1);
    }
    for (int i = 1; i <= 2; i++)
        ASSERT(vec3_equal(position_of(GetPhysicsBody(linked, i)), position_of(GetPhysicsBody(bare, i))));
    ASSERT_VEC3_NEAR(place_of(child), position_of(GetPhysicsBody(linked, 1)), 1e-5);
}

TEST(freeing_goes_from_entity_to_body_to_shapes_and_joints) {
    int world = world_without_ground(), parent = CreatePivot(0), kept = CreatePivot(0);
    int body = CreatePhysicsBody(world, CreateCube(parent), PHYSICS_DYNAMIC),
        shape = PhysicsBodyFit(body, PHYSICS_BOX, 1);
    int other = CreatePhysicsBody(world, kept, PHYSICS_DYNAMIC),
        joint = CreatePhysicsBallJoint(body, other, 0, 0, 0, 1, 0, 0);
    FreeEntity(parent);
    ASSERT(!PhysicsExists(body) && !PhysicsExists(shape) && !PhysicsExists(joint) && CountPhysicsBodies(world) == 1);
    FreePhysicsBody(other);
    ASSERT(PhysicsExists(kept) && !EntityPhysicsBody(kept));
    other = CreatePhysicsBody(world, kept, PHYSICS_DYNAMIC);
    FreePhysicsWorld(world);
    ASSERT(!PhysicsExists(other) && !EntityPhysicsBody(kept));
    PositionEntity(kept, 1, 1, 1, 0);
}

TEST(an_entity_has_one_body_and_can_be_swapped) {
    int world = world_without_ground(), first = CreatePivot(0), second = CreatePivot(0);
    int body = CreatePhysicsBody(world, first, PHYSICS_DYNAMIC);
    ASSERT_REFUSED(CreatePhysicsBody(world, first, PHYSICS_STATIC), "entity already has a physics body");
    PhysicsBodyPosition(body, 1, 2, 3);
    AttachPhysicsEntity(body, second);
    ASSERT(PhysicsBodyEntity(body) == second && !EntityPhysicsBody(first) &&
           vec3_equal(place_of(second), vec3(1, 2, 3)));
    PositionEntity(first, 3e9f, 0, 0, 0);
    ASSERT_REFUSED(CreatePhysicsBody(world, first, PHYSICS_STATIC), "CreatePhysicsBody: ");
    ASSERT(CountPhysicsBodies(world) == 1);
}

TEST(a_fit_lies_along_the_mesh) {
    int world = world_without_ground(), wheel = CreateCylinder(16, 1, 0), cone = CreateCone(16, 1, 0);
    ScaleMesh(wheel, 0.5f, 0.1f, 0.5f);
    RotateMesh(wheel, 0, 0, 90);
    PositionMesh(wheel, 0, 2, 0);
    int body = CreatePhysicsBody(world, wheel, PHYSICS_DYNAMIC), shape = PhysicsBodyFit(body, PHYSICS_CYLINDER, 1);
    ASSERT_VEC3_NEAR(size_of(body), vec3(0.2f, 1, 1), 1e-3);
    ASSERT(PhysicsShapeType(shape) == PHYSICS_CYLINDER);
    ASSERT_NEAR(PhysicsBodyCenterOfMassY(body), 2, 1e-4);
    RotateMesh(cone, -90, 0, 0); // the tip goes to -Z
    body = CreatePhysicsBody(world, cone, PHYSICS_DYNAMIC);
    PhysicsBodyFit(body, PHYSICS_CONE, 1);
    ASSERT_NEAR(PhysicsBodyCenterOfMassZ(body), 0.5, 1e-3);
}

TEST_EACH(shapes_from_a_mesh_include_its_scale, 3) {
    const int types[] = {PHYSICS_BOX, PHYSICS_HULL, PHYSICS_MESH};
    int world = world_without_ground(), pivot = CreatePivot(0);
    ScaleEntity(CreateCube(pivot), 1, 2, 3, 0);
    RotateEntity(pivot, 0, 90, 0, 0);
    int body = CreatePhysicsBody(world, pivot, PHYSICS_DYNAMIC);
    ASSERT(PhysicsShapeType(PhysicsBodyFit(body, types[_i], 1)) == types[_i]);
    ASSERT_VEC3_NEAR(size_of(body), vec3(6, 4, 2), 1e-3);
    ASSERT_NEAR(GetPhysicsBodyMass(body), 48, 0.01);
}

TEST(a_terrain_shape_matches_its_entity) {
    int world = world_without_ground(), terrain = CreateTerrain(16, 0);
    TestRandom random = {5};
    for (int i = 0; i < 256; i++)
        ModifyTerrain(terrain, i % 16, i / 16, test_random_float(&random, 0, 1), 0);
    ScaleEntity(terrain, 2, 5, 3, 0);
    PositionEntity(terrain, -16, 1, -24, 0);
    int body = CreatePhysicsBody(world, terrain, PHYSICS_STATIC);
    PhysicsBodyTerrain(body, 0);
    for (int i = 0; i < 200; i++) {
        Vec3 at = test_random_vec3(&random, 15);
        ASSERT(PhysicsRayCast(world, at.x, 10, at.z, 0, -20, 0, -1, 0, 0) == 1);
        ASSERT_NEAR(PhysicsHitY(world, 1), TerrainY(terrain, at.x, 0, at.z), 1e-3);
    }
    ASSERT_REFUSED(PhysicsBodyType(body, PHYSICS_DYNAMIC), "a plane or a terrain");
}

TEST(a_static_mesh_gains_mass_when_it_becomes_dynamic) {
    int world = world_with_ground(), entity = CreateCube(0);
    PositionEntity(entity, 0, 3, 0, 0);
    int body = CreatePhysicsBody(world, entity, PHYSICS_STATIC);
    PhysicsBodyMesh(body, 0, 2);
    PhysicsBodyType(body, PHYSICS_DYNAMIC);
    run_for(world, 2);
    ASSERT_NEAR(GetPhysicsBodyMass(body), 16, 0.01);
    ASSERT_NEAR(EntityY(entity, 1), 1, 0.01);
}

TEST(each_moving_mesh_gets_its_own_parts) {
    int world = world_without_ground();
    for (int i = 0; i < 4; i++) {
        int entity = CreateCube(0), height = 1 + i / 2;
        ScaleEntity(entity, 1, (float)height, 1, 0);
        int body = CreatePhysicsBody(world, entity, PHYSICS_DYNAMIC);
        PhysicsBodyMesh(body, 0, 1);
        ASSERT_NEAR(GetPhysicsBodyMass(body), 8 * height, 0.01);
        FreeEntity(entity);
    }
}

// Mirrored once, twice and three times, stretched, and both.
TEST_EACH(an_entity_is_drawn_on_its_body_under_any_parent, 6) {
    static const Vec3 scales[] = {{-1, 1, 1}, {2, -2, -2}, {-1, -1, -1}, {3, 1, 0.5f}, {1, -2, 4}, {1, 1, -1}};
    int world = CreatePhysicsWorld(0, 0, 0), house = CreatePivot(0), room = CreatePivot(house);
    int plank = CreateCube(room), tip = CreatePivot(plank);
    ScaleEntity(house, scales[_i].x, scales[_i].y, scales[_i].z, 0);
    RotateEntity(house, 10, 20, 30, 0);
    RotateEntity(room, 0, 40, 0, 0);
    ScaleEntity(room, _i == 5 ? -1 : 1, 1, 1, 0);
    RotateEntity(plank, 5, 0, 25, 0);
    PositionEntity(tip, 1, 0.5f, -1, 0);
    Vec3 at = place_of(tip);
    int body = CreatePhysicsBody(world, plank, PHYSICS_DYNAMIC);
    PhysicsBodyFit(body, PHYSICS_HULL, 20);
    ASSERT_VEC3_NEAR(place_of(tip), at, 1e-5);
    Vec3 local = {PhysicsBodyLocalX(body, at.x, at.y, at.z), PhysicsBodyLocalY(body, at.x, at.y, at.z),
                  PhysicsBodyLocalZ(body, at.x, at.y, at.z)};
    PhysicsBodyAngularVelocity(body, 0.3f, 0.5f, 0.8f);
    for (int change = 0; change < 3; change++) {
        run_for(world, 1);
        if (change == 1)
            TurnEntity(plank, 20, 30, 40, 0);
        if (change == 2)
            TurnEntity(house, 20, 30, 40, 0);
        at =
            vec3(PhysicsBodyPointX(body, local.x, local.y, local.z), PhysicsBodyPointY(body, local.x, local.y, local.z),
                 PhysicsBodyPointZ(body, local.x, local.y, local.z));
        ASSERT_VEC3_NEAR(place_of(tip), at, 1e-4);
        ASSERT(PhysicsSphereOverlap(world, at.x, at.y, at.z, 0.01f, -1, 0, 0) == 1);
    }
    FreePhysicsBody(body);
    PositionEntity(plank, 0, 0, 0, 0);
    ScaleEntity(plank, 2, 2, 2, 0);
    ScaleEntity(plank, 1, 1, 1, 0);
    ASSERT_VEC3_NEAR(place_of(tip), at, 1e-4);
}

TEST_EACH(a_turned_mesh_reaches_as_far_as_its_vertices, 2) {
    int world = world_without_ground(), entity = CreateSphere(16, 0);
    RotateEntity(entity, 30, 0, 45, 0);
    PositionEntity(entity, 5, 6, 7, 0);
    int body = CreatePhysicsBody(world, entity, _i);
    PhysicsBodyMesh(body, 0, 20);
    ASSERT_VEC3_NEAR(size_of(body), vec3(2, 2, 2), 0.012);
    ASSERT_NEAR(PhysicsBodyMaxY(body), 6.995, 0.005);
}

TEST_EACH(recording_and_saving_leave_the_colours_that_a_program_reads, 2) {
    int world = world_without_ground(), entities[] = {CreateCube(0), CreateCube(0)};
    int chosen = CreatePhysicsBody(world, entities[0], PHYSICS_STATIC),
        plain = CreatePhysicsBody(world, entities[1], PHYSICS_STATIC);
    int rope = CreatePhysicsRope(world, 0, 0, 0, 1, 0, 0, 0, 0.05f, 1);
    PhysicsBodyColor(chosen, 1, 2, 3);
    PhysicsSoftColor(rope, 4, 5, 6);
    PhysicsSoftEntity(rope);
    if (_i)
        StartPhysicsRecording(world, scratch_path("log"));
    run_for(world, STEP);
    EntityColor(entities[1], 7, 8, 9);
    SavePhysicsWorld(world, scratch_path("world"));
    ASSERT(GetPhysicsBodyColor(chosen, 1) == 1 && GetPhysicsSoftColor(rope, 1) == 4 && !GetPhysicsBodyColor(plain, 1));
    int loaded = LoadPhysicsWorld(scratch_path("world"));
    ASSERT(GetPhysicsBodyColor(GetPhysicsBody(loaded, 1), 3) == 3);
    ASSERT(GetPhysicsBodyColor(GetPhysicsBody(loaded, 2), 3) == 9);
    FreePhysicsWorld(loaded);
    FreePhysicsWorld(world);
}

static uint64_t digest_of_line_colors(int world) {
    uint64_t digest = 0;
    for (int i = CountPhysicsLines(world, PHYSICS_DRAW_SHAPES); i > 0; i--)
        digest = 31 * digest + (uint64_t)PhysicsLineColor(world, i);
    return digest;
}

TEST(recording_and_saving_leave_the_colours_of_the_lines) {
    int world = world_without_ground(), cube = CreateCube(0);
    PhysicsBodyBox(CreatePhysicsBody(world, cube, PHYSICS_STATIC), 1, 1, 1, 20);
    EntityColor(cube, 7, 8, 9);
    EntityColor(PhysicsSoftEntity(CreatePhysicsRope(world, 0, 5, 0, 1, 5, 0, 0, 0.05f, 1)), 1, 2, 3);
    uint64_t plain = digest_of_line_colors(world);
    StartPhysicsRecording(world, scratch_path("log"));
    EntityColor(cube, 7, 8, 10);
    run_for(world, STEP);
    StopPhysicsRecording(world);
    SavePhysicsWorld(world, scratch_path("world"));
    ASSERT(digest_of_line_colors(world) == plain && digest_of_line_colors(CopyPhysicsWorld(world)) == plain);

    int replay = OpenPhysicsReplay(scratch_path("log"));
    SeekPhysicsReplay(replay, 1);
    const int shown[] = {LoadPhysicsWorld(scratch_path("world")), PhysicsReplayWorld(replay, 1)};
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(PhysicsLineColor(shown[i], CountPhysicsLines(shown[i], PHYSICS_DRAW_SHAPES)), 0x010203);
        ck_assert_int_eq(PhysicsLineColor(shown[i], 1), 0x07080A);
    }
    FreePhysicsReplay(replay);
}
