#include "core/desktop/input.h"

#include <string.h>

#include "core/base/scalar.h"

// A tap may begin just after the program has asked, so it must outlast the frame that follows.
enum { TAP_FRAMES = 2 };

static Button *find_button(ButtonSet *set, int32_t button) {
    return button >= 1 && button < INPUT_BUTTON_COUNT ? &set->buttons[button] : NULL;
}

static void enqueue(ButtonSet *set, int32_t entry) {
    if (entry > 0 && set->queued < INPUT_QUEUE_SIZE)
        set->queue[set->queued++] = entry;
}

// True for a new press.
static bool set_button(ButtonSet *set, int32_t code, bool is_down) {
    Button *button = find_button(set, code);
    if (!button || button->is_down == is_down)
        return false;
    button->lingers = !is_down && button->is_unseen ? TAP_FRAMES : 0;
    button->is_down = button->is_unseen = is_down;
    button->hits = input_sum(button->hits, is_down);
    return is_down;
}

static void apply_to_joystick(InputState *input, InputEvent event) {
    bool has_part = event.kind == INPUT_JOY_BUTTON || event.kind == INPUT_JOY_AXIS;
    int32_t port = has_part ? event.code / 256 : event.code, part = event.code % 256;
    if (event.code < 0 || port >= INPUT_JOYSTICK_COUNT)
        return;
    Joystick *joystick = &input->joysticks[port];
    if (event.kind == INPUT_JOYSTICK)
        *joystick = (Joystick){.type = clamp_int(event.value, 0, 2)};
    else if (event.kind == INPUT_JOY_HAT)
        joystick->hat = clamp_int(event.value, 0, 8);
    else if (event.kind == INPUT_JOY_AXIS && part < INPUT_AXIS_COUNT)
        joystick->axes[part] = clamp_int(event.value, -INPUT_AXIS_REACH, INPUT_AXIS_REACH);
    else if (event.kind == INPUT_JOY_BUTTON && set_button(&joystick->buttons, part, event.value))
        enqueue(&joystick->buttons, part);
}

void input_apply(InputState *input, InputEvent event) {
    switch (event.kind) {
    case INPUT_KEY: set_button(&input->keys, event.code, event.value); break;
    case INPUT_CHARACTER: enqueue(&input->keys, event.value <= 0x10FFFF ? event.value : 0); break;
    case INPUT_MOUSE:
        if (set_button(&input->mouse, event.code, event.value))
            enqueue(&input->mouse, event.code);
        break;
    case INPUT_MOUSE_MOVE:
        input->pointer[0] = input_sum(input->pointer[0], event.code);
        input->pointer[1] = input_sum(input->pointer[1], event.value);
        break;
    case INPUT_WHEEL: input->pointer[2] = input_sum(input->pointer[2], event.value); break;
    case INPUT_JOYSTICK:
    case INPUT_JOY_BUTTON:
    case INPUT_JOY_AXIS:
    case INPUT_JOY_HAT: apply_to_joystick(input, event); break;
    default: break;
    }
}

static void age_taps(ButtonSet *set) {
    for (int32_t i = 0; i < INPUT_BUTTON_COUNT; i++) {
        set->buttons[i].is_unseen = false;
        if (set->buttons[i].lingers)
            set->buttons[i].lingers--;
    }
}

void input_next_frame(InputState *input) {
    age_taps(&input->keys);
    age_taps(&input->mouse);
    for (int32_t port = 0; port < INPUT_JOYSTICK_COUNT; port++)
        if (input->joysticks[port].type)
            age_taps(&input->joysticks[port].buttons);
}

bool buttons_is_down(ButtonSet *set, int32_t button) {
    Button *found = find_button(set, button);
    if (!found)
        return false;
    bool is_down = found->is_down || found->lingers;
    found->is_unseen = false;
    found->lingers = 0;
    return is_down;
}

int32_t buttons_take_hits(ButtonSet *set, int32_t button) {
    Button *found = find_button(set, button);
    if (!found)
        return 0;
    int32_t hits = found->hits;
    found->hits = 0;
    return hits;
}

int32_t buttons_take_next(ButtonSet *set) {
    if (set->queued == 0)
        return 0;
    int32_t entry = set->queue[0];
    memmove(set->queue, set->queue + 1, (size_t)--set->queued * sizeof *set->queue);
    // The program has seen the tap this way, and must not meet it again as a key that is down.
    for (int32_t i = 0; i < INPUT_BUTTON_COUNT; i++)
        buttons_is_down(set, i);
    return entry;
}

void buttons_flush(ButtonSet *set) {
    for (int32_t i = 0; i < INPUT_BUTTON_COUNT; i++)
        set->buttons[i] = (Button){.is_down = set->buttons[i].is_down};
    set->queued = 0;
}
