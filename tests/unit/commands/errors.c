// Messages, error modes and the lifetime of results. declarations.c tries every argument of every command.
#include <fenv.h>
#include <pthread.h>

#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"
#include "tumble/scene.h"

TEST(messages_name_the_command_argument_value_and_remedy) {
    int world = world_without_ground(), body = cube_at(world, VEC3_ZERO),
        other = cube_at(world_without_ground(), VEC3_ZERO);
    ASSERT_REFUSED(PhysicsBodySphere(body, -1, 1),
                   "PhysicsBodySphere: diameter must be between 0.001 and 100000, not -1");
    ASSERT_REFUSED(PhysicsBodyBox(CreateCube(0), 1, 1, 1, 1),
                   "PhysicsBodyBox: body is an entity, not a physics body; pass the result of CreatePhysicsBody");
    ASSERT_REFUSED(StepPhysics(world, 0, 4), "1/60 is 0 in BASIC");
    ASSERT_REFUSED(PhysicsBodyIgnore(body, other, 1), "a and b are in different physics worlds");
    ASSERT_REFUSED(PhysicsBodyCapsule(body, 2, 1, 1), "at least the diameter (2), not 1");
    ASSERT_REFUSED(PhysicsBodyPlane(body), "body is dynamic");
    ASSERT_REFUSED(PhysicsCharacterLimits(CreatePhysicsCharacter(world, 0, 1, 2), 45, 0),
                   "convert degrees with PhysicsRadians");
    ASSERT_REFUSED(PhysicsBodyFit(body, PHYSICS_HULL, 1), "PhysicsBodyFit: body has no entity");
    ASSERT_REFUSED(PhysicsBodyQuat(body, 0, 0, 0, 0), "no rotation");
    ASSERT_REFUSED(PhysicsShapeSize(first_shape(body), 1, 1, 0), "z must be between 0.001 and 100000 for this shape");
    PhysicsBodyName(body, "named");
    PhysicsBodyName(body, NULL);
    ck_assert_str_eq(GetPhysicsBodyName(body), "");
    ASSERT_REFUSED(LoadPhysicsWorld(NULL), "file is empty");
    ASSERT_REFUSED(PhysicsBodyName(body, test_format("%200s", "")), "at most 127 bytes");
    ASSERT_REFUSED(AddPhysicsTriangle(CreatePhysicsGeometry(), 0, 1, 2), "v0 must be below the number of vertices (0)");
    FreePhysicsBody(body);
    ASSERT_REFUSED(PhysicsBodyX(body), "a physics body that has been freed");
    ck_assert_str_eq(PhysicsError(), "");
}

TEST(an_argument_off_a_2d_worlds_plane_is_told_why) {
    int body = CreatePhysicsBody2D(CreatePhysicsWorld2D(50, 0, 10), 0, 0, PHYSICS_DYNAMIC);
    ASSERT_REFUSED(
        ApplyPhysicsImpulse(body, 1, 1, PHYSICS_IGNORE_MASS, 0),
        "z must be 0 in a 2D world, not 2, because everything lies in the XY plane; pass 0 for it, and then mode");
    ASSERT_REFUSED(PhysicsBodyRotation(body, 0, 30, 0),
                   "yaw must be 0 in a 2D world, not 30, because bodies turn only about Z; use PhysicsBodyAngle");
}

TEST(motion_that_a_body_ignores_gets_one_warning_and_the_program_goes_on) {
    ProgramRun run = run_basic("w=CreatePhysicsWorld() : wall=CreatePhysicsBody(w,0,PHYSICS_STATIC)\n"
                               "lift=CreatePhysicsBody(w,0,PHYSICS_KINEMATIC) : PhysicsBodyVelocity lift,1,0\n"
                               "PhysicsBodyVelocity wall,0,0 : ApplyPhysicsForce wall,0,0\n"
                               "PhysicsBodyVelocity wall,1,0\n"
                               "ApplyPhysicsImpulse lift,1,0\n"
                               "PhysicsBodyAngularVelocity wall,1,0,0 : ApplyPhysicsTorque wall,1,0,0\n"
                               "Print PhysicsBodySpeed(wall)+PhysicsBodySpeed(lift)\n",
                               "");
    ck_assert_str_eq(run.out, "1.0\n");
    ASSERT_CONTAINS(run.err, "program.bb:4: PhysicsBodyVelocity: body is static, so it stays still");
    ASSERT_CONTAINS(run.err, "program.bb:5: ApplyPhysicsImpulse: body is kinematic, so it ignores forces");
    ASSERT(run.status == 0 && !strstr(run.err, "bb:3") && !strstr(run.err, "bb:6"));
}

static int geometry_of(const Vec3 *points, int count) {
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i < count; i++)
        AddPhysicsVertex(geometry, points[i].x, points[i].y, points[i].z, 0);
    return geometry;
}

TEST(a_geometry_that_makes_no_shape_is_told_why) {
    static const Vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {0, 0, 1}, {0, 2e6f, 0}};
    int world = world_with_ground(), ground = GetPhysicsBody(world, 1),
        body = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    ASSERT_REFUSED(PhysicsBodyHull(body, geometry_of(points, 3), 1), "source has too few different vertices");
    ASSERT_REFUSED(PhysicsBodyHull(body, geometry_of(points, 4), 1), "on one line");
    ASSERT_REFUSED(PhysicsBodyHull(body, geometry_of(points, 5), 1), "in one plane");
    ASSERT_REFUSED(PhysicsBodyHull(body, geometry_of(points, 6), 1), "more than 1000000 metres from the body");
    ASSERT_REFUSED(PhysicsBodyMesh(body, geometry_of(points, 5), 1), "source has no triangle with any area");
    ASSERT_REFUSED(PhysicsBodyHeightfield(ground, geometry_of(points, 5), 2), "geometry is not a grid");
    ASSERT_REFUSED(PhysicsBodyHeightfield(body, geometry_of(points, 4), 2), "body is dynamic");
    ASSERT_REFUSED(PhysicsBodyTerrain(ground, 0), "body's entity is not a terrain");
    PhysicsBodyPlane(ground);
    ASSERT_REFUSED(PhysicsBodyType(ground, PHYSICS_DYNAMIC), "a body with a plane or a terrain");
    ASSERT(CountPhysicsShapes(body) == 0 && GetPhysicsBodyType(ground) == PHYSICS_STATIC);
}

TEST(a_program_stops_prints_or_goes_on_as_its_mode_says) {
    ProgramRun run = run_basic("PhysicsErrorMode 2 : Print PhysicsBodyX(0) : Print Left(PhysicsError(), 13)\n"
                               "PhysicsErrorMode 1 : FreePhysicsWorld 0\n"
                               "PhysicsErrorMode 0 : FreePhysicsBody 0 : Print \"not reached\"\n",
                               "");
    ASSERT(run.status == 1 && !strstr(run.err, "PhysicsBodyX"));
    ck_assert_str_eq(run.out, "0.0\nPhysicsBodyX:\n");
    ASSERT_CONTAINS(run.err, "FreePhysicsWorld: world is 0");
    ASSERT_CONTAINS(run.err, "program.bb:3: FreePhysicsBody: body is 0");
}

static void *fail_on_own_thread(void *result) {
    PhysicsBodyX(0);
    return result;
}

TEST(each_thread_has_its_own_message) {
    pthread_t thread;
    PhysicsErrorMode(2);
    ASSERT(pthread_create(&thread, NULL, fail_on_own_thread, NULL) == 0 && pthread_join(thread, NULL) == 0);
    ck_assert_str_eq(PhysicsError(), "");
}

TEST(a_returned_string_outlives_its_source_and_can_be_passed_on) {
    int world = world_without_ground(), first = cube_at(world, VEC3_ZERO), second = cube_at(world, VEC3_ZERO);
    PhysicsBodyName(first, "Crate");
    const char *name = GetPhysicsBodyName(first);
    FreePhysicsBody(first);
    PhysicsBodyName(second, name);
    ASSERT(FindPhysicsBody(world, "crate") == second && FindPhysicsBody(world, "") == 0);
}

TEST(a_material_gives_its_values_and_may_be_freed) {
    int shape = first_shape(cube_at(world_without_ground(), VEC3_ZERO)), rubber = CreatePhysicsMaterial(1, 0.75f);
    PhysicsShapeMaterial(shape, rubber);
    ASSERT(GetPhysicsShapeMaterial(shape) == rubber);
    FreePhysicsMaterial(rubber);
    ASSERT(GetPhysicsShapeFriction(shape) == 1 && GetPhysicsShapeRestitution(shape) == 0.75f &&
           !GetPhysicsShapeMaterial(shape));
}

TEST(the_hosts_rounding_mode_changes_nothing_and_is_kept) {
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        int world = world_with_ground(), cube = cube_at(world, vec3(0, 2, 0)), mode = i ? FE_UPWARD : FE_TONEAREST;
        fesetround(mode);
        PhysicsBodyRotation(cube, 10, 20, 30);
        for (int step = 0; step < 60; step++)
            StepPhysics(world, STEP, 4);
        volatile float one = 1, tiny = 1e-20f;
        ASSERT((one + tiny > one) == (mode == FE_UPWARD));
        ends[i] = position_of(cube);
    }
    ASSERT(vec3_equal(ends[0], ends[1]));
}
