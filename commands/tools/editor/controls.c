#include "commands/tools/editor/controls.h"

#include "commands/graphics/polling.h"
#include "core/desktop/devices.h"
#include "core/desktop/keys.h"

enum { LEFT_BUTTON = 1, RIGHT_BUTTON };
enum { LEFT_CONTROL = 29, RIGHT_CONTROL = 157, LEFT_ALT = 56, RIGHT_ALT = 184 };

// Without memory the event is lost.
static void hear(void *context, SessionEvent event) {
    Controls *controls = context;
    if (event.kind <= INPUT_WHEEL)
        (void)ARRAY_PUSH(&controls->queue, event);
}

void controls_listen(Controls *controls) {
    session_capture(hear, controls);
    session_set_typing(true);
}

void controls_free(Controls *controls) {
    ARRAY_FREE(&controls->queue);
}

static void take_key(Controls *controls, int32_t scancode, bool is_down) {
    bool *is_held = controls->is_held;
    is_held[scancode] = is_down;
    controls->is_shifted = is_held[KEY_LEFT_SHIFT] || is_held[KEY_RIGHT_SHIFT];
    controls->has_control = is_held[LEFT_CONTROL] || is_held[RIGHT_CONTROL];
    controls->has_alt = is_held[LEFT_ALT] || is_held[RIGHT_ALT];
    controls->scancode = is_down ? scancode : 0;
    controls->shortcut = is_down && controls->has_control ? devices_key_label(scancode) : 0;
}

static void take_button(Controls *controls, int32_t button, bool is_down) {
    Pointer *pointer = &controls->pointer;
    if (button != LEFT_BUTTON) {
        pointer->is_panning = is_down;
        controls->was_right_pressed = is_down && button == RIGHT_BUTTON;
        return;
    }
    pointer->was_pressed = is_down;
    pointer->was_released = pointer->is_down && !is_down;
    pointer->is_down = is_down;
    if (is_down) {
        pointer->press_x = pointer->x;
        pointer->press_y = pointer->y;
        pointer->press_is_claimed = false;
    }
}

static void take_movements(Controls *controls) {
    Pointer *pointer = &controls->pointer;
    for (; controls->taken < controls->queue.count && controls->queue.items[controls->taken].kind == INPUT_MOUSE_MOVE;
         controls->taken++) {
        pointer->dx += controls->queue.items[controls->taken].code;
        pointer->dy += controls->queue.items[controls->taken].value;
    }
    pointer->x += pointer->dx;
    pointer->y += pointer->dy;
}

bool controls_next(Controls *controls) {
    Pointer *pointer = &controls->pointer;
    pointer->dx = pointer->dy = pointer->wheel = controls->character = controls->shortcut = controls->scancode = 0;
    pointer->was_pressed = pointer->was_released = pointer->is_over_panel = controls->was_right_pressed = false;
    if (controls->taken == controls->queue.count) {
        controls->taken = controls->queue.count = 0;
        return false;
    }
    SessionEvent event = controls->queue.items[controls->taken];
    controls->taken += event.kind != INPUT_MOUSE_MOVE;
    switch (event.kind) {
    case INPUT_KEY: take_key(controls, event.code, event.value); break;
    case INPUT_CHARACTER: controls->character = controls->has_control ? 0 : event.value; break;
    case INPUT_MOUSE: take_button(controls, event.code, event.value); break;
    case INPUT_WHEEL: pointer->wheel = event.value; break;
    default: take_movements(controls);
    }
    return true;
}
