// Saved worlds, frames of logs, and images, as scenes.
#include <stdlib.h>

#include "commands/tools/editor/model/pictures.h"
#include "tests/unit/editor/scenes.h"

static const char PENDULUM[] =
    "StartPhysicsRecording w, \"run.tumble\"\n"
    "PhysicsBodyPosition a, 2 * m, 0 : PhysicsBodyPosition b, 4 * m, 0 : PhysicsBodyPosition floor, 0, -9 * m\n"
    "PhysicsBodyName a, \"upper arm\" : PhysicsBodyMass b, 3 : PhysicsShapeFriction GetPhysicsShape(a, 1), 0.25\n"
    "j = CreatePhysicsHingeJoint(0, a, 0, 0, 0, 0, 0, 1) : PhysicsHingeJointLimit j, True, -0.9, 0.9\n"
    "j = CreatePhysicsDistanceJoint(a, b, 2 * m, 0, 0, 4 * m, 0, 0) : PhysicsDistanceJointSpring j, True, 2, 0.5\n"
    "PhysicsBodyIgnore a, floor, True : PhysicsLayerCollision w, 1, 2, False\n"
    "For i = 1 To 60\nStepPhysics w\nIf i = 20 Then SavePhysicsWorld w, \"saved.world\"\nNext\n"
    "Print PhysicsBodyX(b) / m : Print PhysicsBodyY(b) / m\n";

static const char *const BODIES[] = {
    "w = CreatePhysicsWorld2D(40) : m# = 40\n"
    "a = CreatePhysicsBody2D(w, 0, 0) : PhysicsBodyCapsule2D a, 10, 30\n"
    "g = CreatePhysicsGeometry() : AddPhysicsVertex g, 0, 0 : AddPhysicsVertex g, 9, 0 : AddPhysicsVertex g, 0, 9\n"
    "b = CreatePhysicsBody2D(w, 0, 0) : PhysicsBodyPolygon b, g : PhysicsShapeOffset PhysicsBodyCircle(b, 5), 3, 4\n"
    "floor = CreatePhysicsBody2D(w, 0, 0, 0) : PhysicsBodyChain floor, g, True : PhysicsBodyEdge floor, 0, 0, 5, 5\n",
    "w = CreatePhysicsWorld() : m# = 1\n"
    "a = CreatePhysicsBody(w, 0) : PhysicsBodyCone a, 1, 2\n"
    "b = CreatePhysicsBody(w, CreateCube()) : PhysicsBodyMesh b : PhysicsShapeOffset PhysicsBodySphere(b, 1), 0, 1, 0\n"
    "floor = CreatePhysicsBody(w, CreateCube(), 0) : PhysicsBodyMesh floor : PhysicsBodyPlane floor\n",
};

TEST_EACH(a_saved_world_or_a_frame_carries_on_as_the_original_did, 4) {
    ProgramRun run = run_basic(test_format("%s%s", BODIES[_i / 2], PENDULUM), "");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_THAT(_i % 2 ? open_path(scratch_path("run.tumble"), 20) : open_path(scratch_path("saved.world"), -1), "%s",
                model.message);
    ASSERT(!scene_file_save(&scene_file, &model) && scene_file_save_as(&scene_file, &model, "scene.bb"));
    ASSERT(open_path(scratch_path("scene.bb"), -1) && !*scene_file.objection);
    int32_t world = handle_named("world"), b = handle_named("body2");
    ASSERT_NEAR(GetPhysicsShapeFriction(GetPhysicsShape(handle_named("upper_arm"), 1)), 0.25, 0);
    ASSERT(!GetPhysicsLayerCollision(world, 2, 1) && CountPhysicsShapes(handle_named("body3")) == 2);
    for (int32_t i = 20; i < 60; i++)
        StepPhysics(world, 1.0f / 60, 4);
    char *rest;
    ASSERT_NEAR(PhysicsBodyX(b) / model_scale(&model), strtod(run.out, &rest), 0.02);
    ASSERT_NEAR(PhysicsBodyY(b) / model_scale(&model), strtod(rest, NULL), 0.02);
    ASSERT(!open_path(scratch_path("run.tumble"), 61));
    ASSERT_CONTAINS(model.message, "between 0 and 60");
}

TEST(a_saved_car_keeps_its_gear_and_a_cable_car_its_anchor) {
    ProgramRun run = run_basic(
        "w = CreatePhysicsWorld() : PhysicsBodyPlane CreatePhysicsBody(w, 0, 0)\n"
        "e = CreateCube() : ScaleEntity e, 0.9, 0.4, 2 : PositionEntity e, 0, 0.72, 0 : car = CreatePhysicsCar(w, e)\n"
        "PhysicsVehicleGearRatio car, 2, 12 : PhysicsVehicleGearRatio car, 3, 0 : PhysicsVehicleAutomatic car, False\n"
        "ShiftPhysicsVehicle car, 2 : PhysicsWheelGrip GetPhysicsWheel(car, 2), 0.3, 0.4 : DrivePhysicsVehicle car, 1, "
        "0.5\n"
        "g = CreatePhysicsGeometry() : For i = 0 To 4 : AddPhysicsVertex g, 9 * Cos(i * 72), 5, 9 * Sin(i * 72) : "
        "Next\n"
        "deck = CreatePhysicsBody(w, 0, 1) : tram = CreatePhysicsBody(w, 0) : PhysicsBodyBox tram, 1, 1, 1\n"
        "PhysicsPathJointMotor CreatePhysicsPathJoint(deck, tram, g, True), True, 3, 900\n"
        "PhysicsBodyPosition deck, 30, 0, 0 : PhysicsBodyPosition tram, 39, 4, 0 : PhysicsJointFrame "
        "GetPhysicsJoint(w, 1), 1, 0, 1, 0, 0, 90, 0\n"
        " SavePhysicsWorld w, "
        "\"saved.world\"\n"
        "For i = 1 To 120 : StepPhysics w : Next : Print EntityX(e) : Print PhysicsBodyX(tram)\n",
        "--no-hints");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_THAT(open_path(scratch_path("saved.world"), -1), "%s", model.message);
    ASSERT(scene_file_save_as(&scene_file, &model, "scene.bb"));
    ASSERT(open_path(scratch_path("scene.bb"), -1) && !*scene_file.objection);
    ASSERT(!strstr(scene_text(), "PhysicsVehicleEngine") &&
           GetPhysicsVehicleGearRatio(FindPhysicsVehicle(handle_named("body2")), 3) == 0);
    for (int32_t i = 0; i < 120; i++)
        StepPhysics(handle_named("world"), 1.0f / 60, 4);
    char *rest;
    ASSERT_NEAR(PhysicsBodyX(handle_named("body2")), strtod(run.out, &rest), 0.02);
    ASSERT_NEAR(PhysicsBodyX(handle_named("body4")), strtod(rest, NULL), 0.02);
    ASSERT_NEAR(PhysicsBodyY(handle_named("body4")), 4, 0.01);
}

TEST(a_shape_fits_an_image_and_keeps_its_settings) {
    run_basic("i = CreateImage(40, 40) : SetBuffer ImageBuffer(i) : Rect 10, 10, 30, 10 : SaveImage i, \"bar.bmp\"",
              "");
    open_scene(WORLD_2D
               "b = CreatePhysicsBody2D(world, 100, 100)\ns = PhysicsBodyCircle(b, 5, 3)\nPhysicsShapeFriction s, 2\n");
    command_set_error_mode(ERROR_MODE_SILENT);
    ASSERT(!edit_set_image(&model, object_named("b"), "absent.png"));
    ASSERT_CONTAINS(model.message, "absent.png\" does not exist");
    document_revert(&model.document);
    ASSERT(edit_set_image(&model, object_named("b"), "bar.bmp"));
    for (int32_t type = PHYSICS_BOX; type <= PHYSICS_HULL; type += PHYSICS_HULL - PHYSICS_BOX) {
        ASSERT_THAT(edit_fit_to_image(&model, object_named("b"), type), "%s", model.message);
        commit();
        int32_t body = handle_named("b");
        ck_assert_int_eq(CountPhysicsShapes(body), 1);
        ASSERT_NEAR(PhysicsBodyMinX(body), 90, 1);
        ASSERT_NEAR(PhysicsBodyMaxY(body), 100, 1);
        ASSERT_NEAR(GetPhysicsShapeFriction(GetPhysicsShape(body, 1)), 2, 0);
        ASSERT_NEAR(GetPhysicsShapeDensity(GetPhysicsShape(body, 1)), 3, 0);
    }
    edit_delete(&model, object_named("b"));
    ck_assert_str_eq(scene_text(), WORLD_2D);
}

TEST(a_scene_that_is_saved_in_another_folder_keeps_its_pictures) {
    run_basic("SaveImage CreateImage(40, 40), \"bar.bmp\" : CreateDir \"levels\"", "");
    open_scene(WORLD_2D "picture = LoadImage(\"bar.bmp\")\n");
    ASSERT(!scene_file_save_as(&scene_file, &model, "absent/one"));
    ASSERT_CONTAINS(scene_text(), "(\"bar.bmp\")");
    ASSERT_THAT(scene_file_save_as(&scene_file, &model, "levels/one"), "%s", model.message);
    ASSERT(!scene_file_is_changed(&scene_file, &model));
    ASSERT(open_path(scratch_path("levels/one.bb"), -1) && handle_named("picture"));
    ASSERT_CONTAINS(scene_text(), "(\"../bar.bmp\")");
}

TEST(a_saved_world_keeps_its_vehicles_and_paths) {
    open_scene(WORLD_3D "a = CreatePhysicsBody(world, 0)\nPhysicsBodyBox a, 2, 1, 4\nv = CreatePhysicsVehicle(a)\n"
                        "w = AddPhysicsWheel(v, 0, 1, 0, 2, 0.8, 0.3, 3)\nAddPhysicsWheel v, 0, -1, 0, -2, 0.8\n"
                        "PhysicsWheelGrip w, 2, 3\nPhysicsVehicleGearRatio v, 2, 7\nPhysicsVehicleGearRatio v, -1, "
                        "5\nPhysicsVehicleAntiRoll v, 0.25\n"
                        "g = CreatePhysicsGeometry()\nAddPhysicsVertex g, 0, 5, 0\nAddPhysicsVertex g, 9, 5, "
                        "0\nAddPhysicsVertex g, 9, 5, 9\n"
                        "b = CreatePhysicsBody(world, 0)\nCreatePhysicsPathJoint 0, b, g, True\n");
    SavePhysicsWorld(model.build.world->handle, scratch_path("saved.world"));
    ASSERT_THAT(open_path(scratch_path("saved.world"), -1), "%s", model.message);
    static const char *const parts[] = {
        "0, 1, 0, 2, 0.8, 0.3, 3)\n", ", 2, 3\n",         "GearRatio vehicle1, 2, 7\n", "GearRatio vehicle1, -1, 5\n",
        "AntiRoll vehicle1, 0.25\n",  "path1, 9, 5, 9\n", "(0, body2, path1, True)"};
    for (int32_t i = 0; i < COUNT_OF(parts); i++)
        ASSERT_CONTAINS(scene_text(), parts[i]);
    ASSERT(!strstr(scene_text(), "Engine") && !strstr(scene_text(), "Suspension"));
}

TEST_EACH(a_saved_world_keeps_a_rope_that_hangs_freely_and_says_that_a_cut_one_is_left_out, 2) {
    ProgramRun run = run_basic(
        test_format("%s%s", BODIES[_i],
                    "PhysicsBodyPosition a, 3 * m, 0 : PhysicsBodyPosition b, 50 * m, 0\n"
                    "PhysicsBodyPosition floor, 0, -90 * m : PhysicsBodyName a, \"load\"\n"
                    "r = CreatePhysicsRope(w, 0, 0, 0, 3 * m, 0, 0, 0, 0.1 * m, 2) : PhysicsSoftFriction r, 0.25\n"
                    "PinPhysicsSoft r, 1 : PinPhysicsSoft r, CountPhysicsParticles(r), a\n"
                    "CreatePhysicsRope w, 9 * m, 0, 0, 12 * m, 0, 0 : CutPhysicsSofts w, 10 * m, -m, 0, 10 * m, m, 0\n"
                    "For i = 1 To 60\nStepPhysics w\nIf i = 30 Then SavePhysicsWorld w, \"saved.world\"\nNext\n"
                    "Print PhysicsBodyX(a) / m : Print PhysicsBodyY(a) / m\n"),
        "");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_THAT(open_path(scratch_path("saved.world"), -1), "%s", model.message);
    ASSERT_CONTAINS(scene_file.objection, "1 of its ropes, cloths and soft bodies is left out");
    ASSERT_NEAR(GetPhysicsSoftFriction(handle_named("rope1")), 0.25, 0);
    for (int32_t i = 30; i < 60; i++)
        StepPhysics(handle_named("world"), 1.0f / 60, 4);
    // The rope starts again with one velocity for all its particles, so the swing is not quite the same.
    char *rest;
    float x = PhysicsBodyX(handle_named("load")) / model_scale(&model);
    float y = PhysicsBodyY(handle_named("load")) / model_scale(&model);
    ASSERT_NEAR(hypotf(x, y), 3, 0.1);
    ASSERT_NEAR(x, strtod(run.out, &rest), 0.3);
    ASSERT_NEAR(y, strtod(rest, NULL), 0.1);
}
