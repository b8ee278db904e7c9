// Reading, writing and keeping scene files.
#include <unistd.h>

#include "commands/tools/editor/model/edits.h"
#include "tests/unit/editor/scenes.h"

static const char HAND_WRITTEN[] = "\xEF\xBB\xBF; my level\r\n"
                                   "Global World = createphysicsworld2d( 32 )\r\n"
                                   "\r\n"
                                   "\tcrate% = CreatePhysicsBody2D(world,1.50,-2)   ; keep me\r\n"
                                   "PhysicsBodyRect(crate, $10, +8.)\r\n"
                                   "PhysicsBodyBullet crate,true";

static const char *saved_text(void) {
    ASSERT_THAT(scene_file_save(&scene_file, &model), "%s", model.message);
    return read_whole_file(scene_file.path, NULL);
}

static void move_crate(void) {
    edit_place(&model, object_named("crate"), (Pose){{5, 6, 0}, QUAT_IDENTITY});
    commit();
}

TEST(opening_and_saving_changes_no_byte) {
    open_scene(HAND_WRITTEN);
    ASSERT_NEAR(PhysicsBodyMaxX(handle_named("crate")), 9.5, 1e-4);
    ck_assert_str_eq(saved_text(), HAND_WRITTEN);
    move_crate();
    ASSERT(model_undo(&model));
    ck_assert_str_eq(saved_text(), HAND_WRITTEN);
}

TEST(an_edit_changes_one_line_and_keeps_its_comment) {
    open_scene(HAND_WRITTEN);
    move_crate();
    ck_assert_str_eq(saved_text(), "; my level\r\nGlobal World = createphysicsworld2d( 32 )\r\n\r\n"
                                   "\tcrate = CreatePhysicsBody2D(World, 5, 6)   ; keep me\r\n"
                                   "PhysicsBodyRect(crate, $10, +8.)\r\nPhysicsBodyBullet crate,true\r\n");
}

static const char *const OTHER_CODE[] = {
    "Print \"hello\"",
    "PhysicsBodyMass crate, 2 * 3",
    "PhysicsBodyMass crate, 2 : End",
    "StepPhysics world",
    "PhysicsBodyMass stranger, 2",
    "crate = 5",
    "second = CreatePhysicsWorld()",
    "PhysicsBodyCircle crate, -1",
    "PhysicsBodyMass crate, 1e3",
    "PhysicsBodyName crate, \"open",
    "FreePhysicsBody crate",
    "Include \"more.bb\"",
    "PhysicsBodyMass crate, 2 : Include \"more.bb\"",
    "Step = CreatePhysicsBody2D(world, 0, 0)",
    "b# = CreatePhysicsBody2D(world, 0, 0)",
    "Global a = CreatePhysicsBody2D(world, 0, 0), b",
    "Global b",
    "b\\c = CreatePhysicsBody2D(world, 0, 0)",
    "PhysicsBodyTag crate, 1.5",
    "PhysicsBodyMass crate, (2",
};

TEST_EACH(a_file_with_other_code_is_not_overwritten, COUNT_OF(OTHER_CODE)) {
    const char *text = test_format(WORLD_2D "crate = CreatePhysicsBody2D(world, 0, 0)\n%s\n", OTHER_CODE[_i]);
    char name[64];
    open_scene(text);
    move_crate();
    ASSERT(!scene_file_save(&scene_file, &model));
    ASSERT_CONTAINS(model.message, "Line 3 of scene.bb");
    ASSERT(!scene_file_save_as(&scene_file, &model, "scene.bb"));
    scene_file_suggest_name(&scene_file, name, sizeof name);
    ASSERT(scene_file_save_as(&scene_file, &model, name));
    ck_assert_str_eq(read_whole_file(scratch_path("scene.bb"), NULL), text);
    ck_assert_str_eq(read_whole_file(scratch_path("scene-scene.bb"), NULL),
                     WORLD_2D "crate = CreatePhysicsBody2D(world, 5, 6)\n");
}

static const char *const SPELLINGS[] = {
    "PhysicsBodyTag crate, %101",  "PhysicsBodyTag (crate), -(-5)",          "PhysicsBodyTag\302\240crate,\302\2405",
    "\xA0PhysicsBodyTag crate, 5", "PhysicsBodyTag crate,\342\200\2575\r\r",
};

TEST_EACH(what_the_compiler_reads_the_editor_reads_alike, COUNT_OF(SPELLINGS)) {
    open_scene(test_format(WORLD_2D "crate = CreatePhysicsBody2D(world, 0, 0)\n%s\n", SPELLINGS[_i]));
    ck_assert_str_eq(scene_file.objection, "");
    ck_assert_int_eq(GetPhysicsBodyTag(handle_named("crate")), 5);
    ck_assert_str_eq(run_basic("Include \"scene.bb\"\nPrint GetPhysicsBodyTag(crate)", "").out, "5\n");
}

TEST_EACH(a_no_break_space_in_a_name_means_what_it_does_to_a_program, 2) {
    const char *name = _i ? "a b" : "a\302\240b";
    open_scene(test_format(WORLD_2D
                           "crate =%sCreatePhysicsBody2D(world, 0, 0)\nPhysicsBodyName crate, \"a\302\240b\"\n",
                           _i ? "\xC2\xA0" : " "));
    ck_assert_str_eq(GetPhysicsBodyName(handle_named("crate")), name);
    move_crate();
    open_scene(saved_text());
    ck_assert_str_eq(GetPhysicsBodyName(handle_named("crate")), name);
}

TEST(a_long_scene_is_read_to_its_end) {
    run_shell("(echo 'w = CreatePhysicsWorld2D()'; seq -f 'b = CreatePhysicsBody2D(w, %%g, 0)' 2500) >'%s'",
              scratch_path("a.bb"));
    ASSERT(open_path(scratch_path("a.bb"), -1) && !*scene_file.objection);
    ASSERT(CountPhysicsBodies(handle_named("w")) == 2500);
}

TEST(what_another_program_wrote_is_not_overwritten) {
    open_scene(HAND_WRITTEN);
    move_crate();
    scratch_write("scene.bb", "Print 1", 7);
    scratch_write("game.bb", "Print 2", 7);
    ASSERT(!scene_file_save(&scene_file, &model));
    ASSERT_CONTAINS(model.message, "Another program has changed scene.bb");
    ASSERT(!scene_file_save_as(&scene_file, &model, "game"));
    ASSERT(!scene_file_save_as(&scene_file, &model, "no/such/folder.bb"));
    ck_assert_str_eq(read_whole_file(scratch_path("scene.bb"), NULL), "Print 1");
    ck_assert_str_eq(read_whole_file(scratch_path("game.bb"), NULL), "Print 2");
}

static const char *const NAMES[][2] = {
    {"left wheel", "left_wheel"},  {"\" : End ; x", "End_x"},
    {"a\nPrint 1\r", "a_Print_1"}, {"T\xC3\xBCr \xE2\x82\xAC", "T_r"},
    {"\xFF\xC3", "body"},          {"Next", "Next_body"},
    {"color", "color_body"},       {"2nd", "body_2nd"},
    {"WORLD", "WORLD2"},
};

TEST_EACH(a_name_stays_text_and_gives_a_variable, COUNT_OF(NAMES)) {
    open_scene(WORLD_2D "crate = CreatePhysicsBody2D(world, 0, 0)\n");
    SceneLine line = line_about("PhysicsBodyName", object_named("crate"));
    line.arguments[1].s = string_view(NAMES[_i][0]);
    edit_set(&model, line);
    commit();
    open_scene(saved_text());
    ck_assert_str_eq(scene_file.objection, "");
    ck_assert_str_eq(GetPhysicsBodyName(handle_named(NAMES[_i][1])), NAMES[_i][0]);
    ProgramRun run = run_basic(test_format("Include \"scene.bb\"\nn$ = GetPhysicsBodyName(%s)\n"
                                           "For i = 1 To Len(n) : Write Asc(Mid(n, i, 1)) + \" \" : Next",
                                           NAMES[_i][1]),
                               "");
    const char *codes = "";
    for (const char *at = NAMES[_i][0]; *at; at++)
        codes = test_format("%s%d ", codes, (uint8_t)*at);
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, codes);
}

TEST(a_variable_that_is_used_twice_ends_with_its_last_object) {
    open_scene(WORLD_2D
               "b = CreatePhysicsBody2D(world, 1, 0)\nPhysicsBodyTag b, 1\nb = CreatePhysicsBody2D(world, 2, 0)\n");
    ASSERT_NEAR(PhysicsBodyX(handle_named("b")), 2, 1e-5);
    ck_assert_int_eq(GetPhysicsBodyTag(handle_named("b2")), 1);
    ASSERT(!scene_file_is_changed(&scene_file, &model));
}

TEST(a_global_variable_that_is_used_twice_stays_global) {
    open_scene(WORLD_2D "Global b = CreatePhysicsBody2D(world, 1, 0)\nb = CreatePhysicsBody2D(world, 2, 0)\n");
    ASSERT_CONTAINS(scene_text(), "\nGlobal b = CreatePhysicsBody2D(world, 2, 0)\n");
}

TEST(objects_that_shared_a_variable_get_the_lowest_free_numbers) {
    open_scene(WORLD_2D "b = CreatePhysicsBody2D(world,1,0)\ns = PhysicsBodyCircle(b,1)\nPhysicsShapeFriction s,1\n"
                        "b = CreatePhysicsBody2D(world,2,0)\ns = PhysicsBodyCircle(b,2)\nPhysicsShapeFriction s,2\n"
                        "b = CreatePhysicsBody2D(world,3,0)\nb3 = CreatePhysicsBody2D(world,4,0)\n");
    ck_assert_str_eq(
        scene_text(),
        WORLD_2D "b2 = CreatePhysicsBody2D(world, 1, 0)\ns2 = PhysicsBodyCircle(b2, 1)\nPhysicsShapeFriction s2, 1\n"
                 "b4 = CreatePhysicsBody2D(world, 2, 0)\ns = PhysicsBodyCircle(b4, 2)\nPhysicsShapeFriction s,2\n"
                 "b = CreatePhysicsBody2D(world,3,0)\nb3 = CreatePhysicsBody2D(world,4,0)\n");
    edit_delete(&model, object_named("b2"));
    int32_t added = edit_add_body(&model, "b", VEC3_ZERO, BODY_DYNAMIC);
    ck_assert_int_eq(added, object_named("b2"));
    document_rename(&model.document, object_named("b4"), "b");
    document_rename(&model.document, object_named("b3"), "other");
    added = edit_add_body(&model, "b", VEC3_ZERO, BODY_DYNAMIC);
    ck_assert_int_eq(added, object_named("b3"));
}

TEST(a_variable_that_the_editor_makes_up_is_not_one_that_the_file_set) {
    open_scene(WORLD_2D "b = CreatePhysicsBody2D(world, 1, 0)\nb = CreatePhysicsBody2D(world, 2, 0)\n"
                        "PhysicsBodyTag b2, 1\n");
    ASSERT_CONTAINS(scene_file.objection, "Line 4 of scene.bb is other code");
    ck_assert_int_eq(GetPhysicsBodyTag(handle_named("b2")), 0);
}

TEST(lines_that_need_a_refused_one_are_left_out_and_counted) {
    open_scene(WORLD_2D "b = CreatePhysicsBody2D(world, 1, 0)\n\ns = PhysicsBodyCircle(b, -1)\n"
                        "PhysicsShapeFriction s, 1\n\nPhysicsBodyRect b, 0, 0\nPhysicsBodyTag b, 7\n");
    ASSERT_CONTAINS(scene_file.objection, "Line 4 of scene.bb is refused (PhysicsBodyCircle");
    ASSERT_CONTAINS(scene_file.objection, "leaves out 3 lines");
    ck_assert_str_eq(scene_text(), WORLD_2D "b = CreatePhysicsBody2D(world, 1, 0)\n\nPhysicsBodyTag b, 7\n");
}

TEST(unsaved_work_is_kept_until_it_is_saved) {
    open_scene(HAND_WRITTEN);
    move_crate();
    ASSERT(scene_file_keep_work(&scene_file, &model));
    ASSERT(open_path(scratch_path("scene.bb"), -1) && scene_file_find_work(&scene_file));
    ASSERT(scene_file_recover_work(&scene_file, &model));
    ASSERT_NEAR(PhysicsBodyX(handle_named("crate")), 5, 1e-5);
    ASSERT(model_undo(&model) && !scene_file_is_changed(&scene_file, &model) && model_redo(&model));
    ASSERT_CONTAINS(saved_text(), "5, 6");
    ASSERT(access(scratch_path("scene.bb.unsaved"), F_OK) != 0);
}

// Opens scene.bb again, as after being killed, and recovers.
static void recover(void) {
    ASSERT(open_path(scratch_path("scene.bb"), -1) && scene_file_find_work(&scene_file));
    ASSERT_THAT(scene_file_recover_work(&scene_file, &model), "%s", model.message);
}

TEST(recovered_work_never_replaces_lines_that_were_added_since) {
    open_scene(HAND_WRITTEN);
    move_crate();
    ASSERT(scene_file_keep_work(&scene_file, &model));
    const char *longer = test_format("%s\r\nlater = CreatePhysicsBody2D(world, 7, 7)", HAND_WRITTEN);
    scratch_write("scene.bb", longer, strlen(longer));
    for (int32_t kills = 0; kills < 2; kills++) {
        recover();
        ASSERT_NEAR(PhysicsBodyX(handle_named("crate")), 5 + kills, 1e-5);
        ASSERT(!scene_file_save(&scene_file, &model));
        ASSERT_CONTAINS(model.message, "scene.bb may have changes that the recovered work lacks");
        edit_place(&model, object_named("crate"), (Pose){{6, 6, 0}, QUAT_IDENTITY});
        commit();
        ASSERT(scene_file_keep_work(&scene_file, &model));
    }
    ASSERT(scene_file_save_as(&scene_file, &model, "mine") && !strstr(saved_text(), "Unsaved"));
    ck_assert_str_eq(read_whole_file(scratch_path("scene.bb"), NULL), longer);
    ASSERT(access(scratch_path("scene.bb.unsaved"), F_OK) != 0);
}

TEST(work_that_does_not_say_what_it_began_from_is_recovered_whole_and_replaces_nothing) {
    static const char WORK[] = WORLD_2D "crate = CreatePhysicsBody2D(world, 3, 0)\n";
    open_scene(WORLD_2D);
    scratch_write("scene.bb.unsaved", WORK, sizeof WORK - 1);
    recover();
    ck_assert_str_eq(scene_text(), WORK);
    ASSERT(!scene_file_save(&scene_file, &model));
}

typedef enum { OTHER_SAVES, OTHER_DISCARDS, OTHER_RECOVERS } OtherEditor;

TEST_EACH(whatever_another_editor_does_unsaved_work_is_kept, 3) {
    open_scene(HAND_WRITTEN);
    move_crate();
    ASSERT(scene_file_keep_work(&scene_file, &model));
    Model other = {0};
    SceneFile others_file = {0};
    ASSERT(scene_file_open(&others_file, &other, scene_file.path, -1) && scene_file_find_work(&others_file));
    if (_i == OTHER_DISCARDS)
        unsaved_drop(&others_file.offered);
    ASSERT(_i != OTHER_RECOVERS || scene_file_recover_work(&others_file, &other));
    edit_place(&other, document_variable(&other.document, "crate"), (Pose){{9, 9, 0}, QUAT_IDENTITY});
    ASSERT(model_commit(&other) && scene_file_keep_work(&others_file, &other));
    ASSERT(unsaved_is_lost(&scene_file.kept) == (_i != OTHER_SAVES) && scene_file_keep_work(&scene_file, &model));
    ASSERT_CONTAINS(read_whole_file(others_file.kept.path, NULL), "9, 9");
    ASSERT(scene_file_save(&others_file, &other));
    model_close(&other);
    scene_file_free(&others_file);
    recover();
    ASSERT_NEAR(PhysicsBodyX(handle_named("crate")), 5, 1e-5);
}

TEST(wrong_words_are_explained) {
    ASSERT_CONTAINS(run_shell("$TUMBLE edit").err, "usage: tumble edit");
    ck_assert_int_eq(run_shell("$TUMBLE edit a.bb --frame x").status, 2);
    ASSERT_CONTAINS(run_shell("$TUMBLE edit missing.tumble").err, "there is no \"missing.tumble\"");
    ASSERT_CONTAINS(run_shell("$TUMBLE edit .").err, "is not a file");
    open_scene(WORLD_2D);
    ASSERT_CONTAINS(run_shell("$TUMBLE edit '%s' --3d", scene_file.path).err, "is not a 3D scene");
    ASSERT_CONTAINS(run_shell("$TUMBLE edit '%s'", scene_file.path).err, "no display");
}

// Each is as that release's editor wrote it, and is kept for good.
static const struct {
    const char *name;
    bool is_planar;
    int bodies, joints, softs;
} released_scenes[] = {
    {"solids-release1", false, 38, 0, 0},   {"joints-release1", false, 32, 26, 0}, {"planar-release1", true, 17, 3, 0},
    {"vehicles-release2", false, 22, 2, 0}, {"rope-release2", true, 3, 0, 1},
};

TEST_EACH(scenes_of_every_release_open_whole_and_load, COUNT_OF(released_scenes)) {
    const char *path = test_format("tests/unit/editor/fixtures/%s.bb", released_scenes[_i].name);
    open_scene(read_whole_file(path, NULL));
    ck_assert_str_eq(scene_file.objection, "");
    ck_assert_str_eq(scene_text(), read_whole_file(path, NULL));
    int loaded = released_scenes[_i].is_planar ? CreatePhysicsWorld2D(50, 0, 9.8f) : CreatePhysicsWorld(0, -9.8f, 0);
    Value count, arguments[] = {{.i = loaded}, {.s = string_view(path)}, {.f = 0}, {.f = 0}, {.f = 0}};
    ASSERT_THAT(command_try(command_named("LoadPhysicsScene"), arguments, &count), "%s", command_last_error());
    const int worlds[] = {handle_named("world"), loaded};
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(CountPhysicsBodies(worlds[i]), released_scenes[_i].bodies);
        ck_assert_int_eq(CountPhysicsJoints(worlds[i]), released_scenes[_i].joints);
        ck_assert_int_eq(CountPhysicsSofts(worlds[i]), released_scenes[_i].softs);
    }
    FreePhysicsWorld(loaded);
}
