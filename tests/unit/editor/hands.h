// Works the editor's window without a display, by the events that a mouse and a keyboard would give.
#pragma once

#include "commands/tools/editor/fields.h"
#include "commands/tools/editor/frame.h"
#include "commands/tools/editor/lens.h"
#include "tests/unit/editor/scenes.h"
#include "tests/unit/screen/fixture.h"

enum { LEFT = 1, RIGHT = 2, SHIFT = 42, CONTROL = 29 };
enum { KEY_A = 30, KEY_C = 46, KEY_D = 32, KEY_Q = 16, KEY_S = 31, KEY_V = 47, KEY_X = 45, KEY_Y = 21, KEY_Z = 44 };
enum { SHAPE_TOOLS_TOP = 72, JOINT_TOOLS_TOP = 216 };
enum { RECTANGLE_TOOL, CIRCLE_TOOL, POLYGON_TOOL = 3, IMAGE_TOOL = 6, CHARACTER_TOOL, CAR_TOOL, ROPE_TOOL };
enum { DISTANCE_TOOL, HINGE_TOOL = 2, SLIDER_TOOL, WHEEL_TOOL = 5 };
#define FIELD_X (scene_right() + 130)

#define ASSERT_AT(pixel, across, down) (ASSERT_NEAR((pixel).x, across, 0.6), ASSERT_NEAR((pixel).y, down, 0.6))
#define TWO_BOXES_2D                                                                                                   \
    WORLD_2D "a = CreatePhysicsBody2D(world, 100, 100)\nPhysicsBodyRect a, 60, 60\n"                                   \
             "b = CreatePhysicsBody2D(world, 300, 100)\nPhysicsBodyRect b, 60, 60\n"
#define ONE_BOX_3D                                                                                                     \
    WORLD_3D "a = CreatePhysicsBody(world, 0)\nPhysicsBodyPosition a, 0, 1, 0\nPhysicsBodyBox a, 1, 1, 1\n"

extern Editor editor;

// Each closes what was open. The first calls the file scene.bb.
void begin(const char *text);
void begin_named(const char *name, const char *text);

void send_event(InputKind kind, int32_t code, int32_t value);
CanvasPoint pixel_of(float x, float y, float z);
void move_to(int32_t x, int32_t y);
void point_at(CanvasPoint pixel);
void click(CanvasPoint pixel);
void select_too(CanvasPoint pixel);
void drag(int32_t button, CanvasPoint from, CanvasPoint to);
void press(int32_t character);
void type(const char *text);
void press_with_control(int32_t scancode);
// Tools count from 0, along the rows.
void choose_tool(int32_t top, int32_t index);
void click_panel_row(int32_t row);
// The first thing whose hint has these words. `across` is from FIELD_X.
void click_in_panel(int32_t across, const char *hint);
void click_in_bar(const char *hint);
// In the browser.
void click_picture(const char *name);

const char *edited_text(void);
// The handle that a variable has in the edited world, and stepping that world.
int32_t edited(const char *variable);
void run_edited(int32_t steps);
