#include "tests/unit/editor/hands.h"

#include <stdio.h>

#include "commands/tools/editor/browser.h"
#include "commands/tools/editor/model/text.h"
#include "commands/tools/editor/viewing.h"

Editor editor;

void begin_named(const char *name, const char *text) {
    if (editor.file.path) {
        stage_close(&editor.stage);
        model_close(&editor.model);
        scene_file_free(&editor.file);
        browser_forget(&editor.browser);
        controls_free(&editor.controls);
        ARRAY_FREE(&editor.selection);
        ARRAY_FREE(&editor.grips);
        ARRAY_FREE(&editor.tool.points);
    } else {
        screen_test_begin((SessionOptions){0});
        screen_test_expect_errors();
    }
    editor = EDITOR_AT_FIRST;
    snprintf(editor.clipboard, sizeof editor.clipboard, "%s", scratch_path("clipboard"));
    ASSERT(scene_file_open(&editor.file, &editor.model, scratch_write(name, text, strlen(text)), -1));
    ASSERT_THAT(!*editor.file.objection, "%s", editor.file.objection);
    ASSERT(frame_open(&editor, EDITOR_LEAST_WIDTH, EDITOR_LEAST_HEIGHT));
    editor_frame_scene(&editor);
    frame_draw(&editor);
}

void send_event(InputKind kind, int32_t code, int32_t value) {
    ASSERT(ARRAY_PUSH(&editor.controls.queue, (SessionEvent){.kind = (int32_t)kind, .code = code, .value = value}));
    while (frame_take_event(&editor))
        continue;
}

void move_to(int32_t x, int32_t y) {
    send_event(INPUT_MOUSE_MOVE, x - editor.controls.pointer.x, y - editor.controls.pointer.y);
}

CanvasPoint pixel_of(float x, float y, float z) {
    CanvasPoint pixel;
    view_place_camera(&editor.view, editor.stage.camera);
    ASSERT(lens_project(&editor, vec3(x, y, z), &pixel));
    return pixel;
}

void point_at(CanvasPoint pixel) {
    move_to((int32_t)lroundf(pixel.x), (int32_t)lroundf(pixel.y));
}

void click(CanvasPoint pixel) {
    point_at(pixel);
    send_event(INPUT_MOUSE, LEFT, true);
    send_event(INPUT_MOUSE, LEFT, false);
}

void drag(int32_t button, CanvasPoint from, CanvasPoint to) {
    point_at(from);
    send_event(INPUT_MOUSE, button, true);
    point_at(to);
    frame_draw(&editor);
    send_event(INPUT_MOUSE, button, false);
}

void press(int32_t character) {
    send_event(INPUT_CHARACTER, 0, character);
}

void type(const char *text) {
    while (*text)
        press(*text++);
}

void press_with_control(int32_t scancode) {
    send_event(INPUT_KEY, CONTROL, true);
    send_event(INPUT_KEY, scancode, true);
    send_event(INPUT_KEY, scancode, false);
    send_event(INPUT_KEY, CONTROL, false);
}

void choose_tool(int32_t top, int32_t index) {
    int32_t row = index / 2;
    click((CanvasPoint){index % 2 ? 124 : 46, (float)(top + 24 * row)});
}

void click_panel_row(int32_t row) {
    click((CanvasPoint){(float)FIELD_X, (float)(PANEL_TOP + row * PANEL_ROW + 10)});
}

const char *edited_text(void) {
    ByteWriter out = {0};
    scene_text_write(&editor.model.document, false, &out);
    put_u8(&out, 0);
    const char *text = test_format("%s", (const char *)out.bytes.items);
    byte_writer_free(&out);
    return text;
}

void begin(const char *text) {
    begin_named("scene.bb", text);
}

static bool seek_hint(int32_t x, int32_t y, const char *words) {
    move_to(x, y);
    return strstr(editor.hint, words) != NULL;
}

void click_in_panel(int32_t across, const char *hint) {
    int32_t y = PANEL_TOP + PANEL_ROW / 2;
    for (; !seek_hint(FIELD_X + across, y, hint); y += PANEL_ROW)
        ASSERT_THAT(y < scene_bottom(), "nothing in the panel has the hint %s", hint);
    click((CanvasPoint){(float)(FIELD_X + across), (float)y});
}

void click_in_bar(const char *hint) {
    int32_t x = 20;
    for (; !seek_hint(x, SCENE_TOP / 2, hint); x += 30)
        ASSERT_THAT(x < ui_width(), "no button has the hint %s", hint);
    click((CanvasPoint){(float)x, SCENE_TOP / 2.0f});
}

void click_picture(const char *name) {
    frame_draw(&editor);
    int32_t place = 0;
    while (strcmp(editor.browser.entries.items[place].name, name) != 0)
        ASSERT_THAT(++place < editor.browser.entries.count, "the browser lacks %s", name);
    int32_t row = place / 5, left = ui_width() / 2 - 230;
    click((CanvasPoint){(float)(left + place % 5 * BROWSER_CELL_WIDTH), (float)(170 + row * BROWSER_CELL_HEIGHT)});
}

void select_too(CanvasPoint pixel) {
    send_event(INPUT_KEY, SHIFT, true);
    click(pixel);
    send_event(INPUT_KEY, SHIFT, false);
}

int32_t edited(const char *variable) {
    int32_t handle = build_handle(&editor.model.build, document_variable(&editor.model.document, variable));
    ASSERT_THAT(handle, "there is no %s in\n%s", variable, edited_text());
    return handle;
}

void run_edited(int32_t steps) {
    for (int32_t i = 0; i < steps; i++)
        StepPhysics(editor.model.build.world->handle, 1.0f / 60, 4);
}
