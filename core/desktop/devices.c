#include "core/desktop/devices.h"

#include <SDL.h>

#include "core/desktop/keys.h"

void devices_stop(Devices *devices) {
    joysticks_stop(&devices->joysticks);
    *devices = (Devices){0};
}

static void read_mouse_button(const SDL_MouseButtonEvent *click, InputSink *emit) {
    int32_t button = click->button == SDL_BUTTON_RIGHT ? 2 : click->button == SDL_BUTTON_MIDDLE ? 3 : click->button;
    emit((InputEvent){INPUT_MOUSE, button, click->state == SDL_PRESSED});
}

static void report_pointer(SDL_Point pointer, const InputState *input, InputSink *emit) {
    if (pointer.x != input->pointer[0] || pointer.y != input->pointer[1])
        emit((InputEvent){INPUT_MOUSE_MOVE, input_change(input->pointer[0], pointer.x),
                          input_change(input->pointer[1], pointer.y)});
}

static SDL_Point pointer_after(SDL_Point before, const SDL_MouseMotionEvent *motion, const Window *window) {
    if (window_holds_pointer(window))
        return (SDL_Point){input_sum(before.x, motion->xrel), input_sum(before.y, motion->yrel)};
    SDL_Point after = {motion->x, motion->y};
    window_point_to_picture(window, &after.x, &after.y);
    return after;
}

int32_t devices_key_label(int32_t scancode) {
    for (int32_t place = SDL_SCANCODE_A; place <= SDL_SCANCODE_SLASH; place++) {
        SDL_Keycode label = SDL_GetKeyFromScancode((SDL_Scancode)place);
        if (keys_from_sdl(place) == scancode && label > ' ' && label <= '~')
            return label;
    }
    return keys_character(scancode, false);
}

void devices_read(Devices *devices, const Window *window, const InputState *input, InputSink *emit) {
    SDL_Event event;
    SDL_Point pointer = {input->pointer[0], input->pointer[1]};
    joysticks_find_first(&devices->joysticks, emit);
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_LASTEVENT) > 0) {
        // Runs of movements are merged, but a click or a key comes after the movement that led to it.
        if (event.type != SDL_MOUSEMOTION)
            report_pointer(pointer, input, emit);
        switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP:
        case KEYBOARD_LAYOUT_TEXT:
        case SDL_TEXTINPUT: keyboard_read(&devices->keyboard, &event, emit); break;
        case SDL_MOUSEMOTION: pointer = pointer_after(pointer, &event.motion, window); break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: read_mouse_button(&event.button, emit); break;
        case SDL_MOUSEWHEEL: emit((InputEvent){INPUT_WHEEL, 0, event.wheel.y}); break;
        case SDL_DROPFILE:
        case SDL_DROPTEXT: SDL_free(event.drop.file); break;
        default: joysticks_read(&devices->joysticks, &event, emit); break;
        }
    }
    report_pointer(pointer, input, emit);
    keyboard_settle(&devices->keyboard);
}
