// The editor's window without a display, handed the events that a mouse and a keyboard would give.
#include "tests/unit/editor/hands.h"

TEST_EACH(panning_carries_the_scene_and_zooming_keeps_what_is_under_the_pointer, 2) {
    const char *text = _i ? ONE_BOX_3D : TWO_BOXES_2D;
    begin(text);
    float x = _i ? 0 : 100, y = _i ? 1 : 100, scale = view_scale(&editor.view);
    // The focus is the one depth at which the scene moves exactly with the pointer.
    CanvasPoint before = pixel_of(x, y, 0);
    drag(RIGHT, (CanvasPoint){300, 500}, (CanvasPoint){340, 470});
    ASSERT_AT(pixel_of(x, y, 0), before.x + 40, before.y - 30);
    point_at(pixel_of(x, y, 0));
    send_event(INPUT_WHEEL, 0, 2);
    ASSERT_NEAR(view_scale(&editor.view) / scale, 1.15 * 1.15, 1e-4);
    ASSERT_AT(pixel_of(x, y, 0), before.x + 40, before.y - 30);
    move_to(FIELD_X, 300);
    send_event(INPUT_WHEEL, 0, -1);
    ASSERT_NEAR(view_scale(&editor.view) / scale, 1.15 * 1.15, 1e-4);
    press('f');
    ASSERT_AT(pixel_of(x, y, 0), before.x, before.y);
    ck_assert_str_eq(edited_text(), text);
}

TEST(dragging_the_sky_orbits_and_never_goes_over_the_top) {
    begin(ONE_BOX_3D);
    View before = editor.view;
    drag(LEFT, (CanvasPoint){200, 60}, (CanvasPoint){250, 85});
    ASSERT_NEAR(editor.view.yaw, before.yaw - 20, 1e-4);
    ASSERT_NEAR(editor.view.pitch, before.pitch + 10, 1e-4);
    drag(LEFT, (CanvasPoint){200, 60}, (CanvasPoint){200, 640});
    ASSERT(editor.view.pitch == 89 && vec3_equal(editor.view.focus, before.focus));
    ck_assert_str_eq(edited_text(), ONE_BOX_3D);
}

// Where a ball that is dropped on the middle of the chain has got to.
static float height_of_dropped_ball(void) {
    int32_t world = editor.model.build.world->handle, ball = CreatePhysicsBody2D(world, 200, 150, PHYSICS_DYNAMIC);
    PhysicsBodyCircle(ball, 20, 10);
    for (int32_t step = 0; step < 90; step++)
        StepPhysics(world, 1.0f / 60, 4);
    float y = PhysicsBodyY(ball);
    FreePhysicsBody(ball);
    return y;
}

TEST(reverse_makes_a_chain_solid_from_below_and_loop_closes_it) {
    begin(WORLD_2D);
    choose_tool(SHAPE_TOOLS_TOP, 4);
    const float points[][2] = {{100, 200}, {300, 200}, {400, 100}};
    for (int32_t i = 0; i < 3; i++)
        click(pixel_of(points[i][0], points[i][1], 0));
    press(CHARACTER_BACKSPACE);
    click(pixel_of(300, 400, 0));
    click(pixel_of(300, 400, 0));
    ASSERT_CONTAINS(edited_text(), "points, 200, 0\nAddPhysicsVertex chain1_points, 200, 200\nPhysicsBodyChain");
    ASSERT_NEAR(height_of_dropped_ball(), 190, 1);
    type("/loop");
    click_panel_row(3);
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyChain chain1, chain1_points, False, True\n");
    ASSERT(height_of_dropped_ball() > 500);
    // The side that closes the loop now catches it from within.
    click_panel_row(2);
    frame_draw(&editor);
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyChain chain1, chain1_points, True, True\n");
    ASSERT_NEAR(height_of_dropped_ball(), 376, 3);
}

TEST(a_band_selects_and_keys_move_delete_and_undo) {
    begin(TWO_BOXES_2D);
    drag(LEFT, pixel_of(40, 40, 0), pixel_of(310, 160, 0));
    type("]");
    press(CHARACTER_RIGHT);
    ASSERT_CONTAINS(edited_text(), "a = CreatePhysicsBody2D(world, 120, 100)");
    ASSERT_CONTAINS(edited_text(), "b = CreatePhysicsBody2D(world, 300, 100)");
    send_event(INPUT_KEY, SHIFT, true);
    click(pixel_of(300, 100, 0));
    send_event(INPUT_KEY, SHIFT, false);
    ASSERT(editor.selection.count == 2);
    press(CHARACTER_ESCAPE);
    ASSERT(editor.selection.count == 0);
    press_with_control(KEY_A);
    press(CHARACTER_DELETE);
    ck_assert_str_eq(edited_text(), WORLD_2D);
    press_with_control(KEY_Z);
    press_with_control(KEY_Z);
    ck_assert_str_eq(edited_text(), TWO_BOXES_2D);
    press_with_control(KEY_Y);
    ASSERT_CONTAINS(edited_text(), "(world, 120, 100)");
}

TEST(each_of_two_bodies_that_overlap_is_dragged_by_its_middle) {
    begin(TWO_BOXES_2D);
    click(pixel_of(100, 100, 0));
    press_with_control(KEY_D);
    drag(LEFT, pixel_of(120, 120, 0), pixel_of(110, 120, 0));
    drag(LEFT, pixel_of(100, 100, 0), pixel_of(100, 200, 0));
    ASSERT_CONTAINS(edited_text(), "a = CreatePhysicsBody2D(world, 100, 200)");
    ASSERT_CONTAINS(edited_text(), "a2 = CreatePhysicsBody2D(world, 110, 120)");
}

TEST(escape_abandons_a_drag) {
    begin(TWO_BOXES_2D);
    point_at(pixel_of(100, 100, 0));
    send_event(INPUT_MOUSE, LEFT, true);
    point_at(pixel_of(100, 200, 0));
    ASSERT_CONTAINS(edited_text(), "(world, 100, 200)");
    press(CHARACTER_ESCAPE);
    send_event(INPUT_MOUSE, LEFT, false);
    ck_assert_str_eq(edited_text(), TWO_BOXES_2D);
}

TEST(a_field_is_edited_at_its_caret_and_refuses_what_is_no_number) {
    begin(TWO_BOXES_2D);
    click(pixel_of(100, 100, 0));
    send_event(INPUT_KEY, SCANCODE_F2, true);
    const int32_t keys[] = {'x',
                            0xE9,
                            't',
                            'q',
                            CHARACTER_BACKSPACE,
                            CHARACTER_LEFT,
                            CHARACTER_LEFT,
                            'b',
                            CHARACTER_HOME,
                            CHARACTER_DELETE,
                            CHARACTER_END,
                            'e',
                            CHARACTER_ENTER};
    for (int32_t i = 0; i < COUNT_OF(keys); i++)
        press(keys[i]);
    ASSERT_CONTAINS(edited_text(), ", \"b\xC3\xA9te\"\n");
    type("/friction\rrough\r");
    ASSERT_CONTAINS(editor.notice, "friction must be a number, such as 1.5, not \"rough\"");
}

TEST(two_hinges_to_the_world_are_geared_by_their_bodies) {
    enum { HINGE = 2, GEAR = 9 };
    begin(TWO_BOXES_2D);
    for (int32_t i = 0; i < 2; i++) {
        choose_tool(JOINT_TOOLS_TOP, HINGE);
        click(pixel_of(200, 300, 0));
        click(pixel_of(i ? 300 : 100, 100, 0));
    }
    choose_tool(JOINT_TOOLS_TOP, GEAR);
    click(pixel_of(200, 300, 0));
    ASSERT_CONTAINS(editor.notice, "Click a hinge or a slider");
    click(pixel_of(120, 120, 0));
    click(pixel_of(300, 100, 0));
    ASSERT_CONTAINS(edited_text(), "CreatePhysicsHingeJoint2D(0, b, 300, 100)");
    ASSERT_CONTAINS(edited_text(), "CreatePhysicsGearJoint(hinge_joint1, hinge_joint2)");
}

TEST(a_picture_becomes_a_body_and_is_fitted_again) {
    run_basic("i = CreateImage(40, 40) : SetBuffer ImageBuffer(i) : Rect 5, 15, 30, 10 : SaveImage i, \"bar.bmp\"", "");
    begin(WORLD_2D);
    choose_tool(SHAPE_TOOLS_TOP, 6);
    click(pixel_of(100, 100, 0));
    type("bar.png\r");
    ASSERT_CONTAINS(editor.dialog.text, "bar.png\" does not exist");
    type("\b\b\bbmp\r");
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyPolygon");
    click_in_panel(-100, "Replaces the body's shapes");
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyRect bar, 30, 10\n");
}

TEST(a_scene_is_saved_under_a_free_name_or_its_changes_are_discarded) {
    begin(TWO_BOXES_2D);
    click(pixel_of(100, 100, 0));
    press(CHARACTER_DOWN);
    scratch_write("taken.bb", "", 0);
    send_event(INPUT_KEY, SHIFT, true);
    press_with_control(KEY_S);
    send_event(INPUT_KEY, SHIFT, false);
    type("taken\r");
    ASSERT_CONTAINS(editor.dialog.text, "There is already a taken.bb");
    type("2\r");
    const char *saved = edited_text();
    press(CHARACTER_DOWN);
    press_with_control(KEY_Q);
    press(CHARACTER_ESCAPE);
    ASSERT(!editor.is_done);
    press_with_control(KEY_Q);
    press('d');
    ASSERT(editor.is_done);
    ck_assert_str_eq(read_whole_file(scratch_path("taken2.bb"), NULL), saved);
    ck_assert_str_eq(read_whole_file(scratch_path("scene.bb"), NULL), TWO_BOXES_2D);
}
