#include "core/desktop/devices.h"

#include <SDL.h>

#include "core/base/encoding.h"
#include "core/desktop/keys.h"

typedef void Emit(InputEvent event);

void devices_start_joysticks(Devices *devices) {
    if (!devices->has_joysticks) {
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_InitSubSystem(SDL_INIT_JOYSTICK);
    }
    devices->has_joysticks = true;
}

void devices_stop(Devices *devices) {
    if (devices->has_joysticks)
        SDL_QuitSubSystem(SDL_INIT_JOYSTICK);
    *devices = (Devices){0};
}

static void read_key(const SDL_KeyboardEvent *key, Emit *emit) {
    int32_t scancode = keys_from_sdl((int32_t)key->keysym.scancode), character = keys_character(scancode, false);
    if (scancode && !key->repeat)
        emit((InputEvent){INPUT_KEY, scancode, key->state == SDL_PRESSED});
    // Printable characters come as text, in the user's own layout.
    if (key->state == SDL_PRESSED && character > 0 && character < ' ')
        emit((InputEvent){INPUT_CHARACTER, 0, character});
}

static void read_text(const char *text, Emit *emit) {
    for (size_t position = 0, length = strlen(text); position < length;)
        emit((InputEvent){INPUT_CHARACTER, 0, (int32_t)encoding_next(text, length, &position)});
}

static void read_mouse_button(const SDL_MouseButtonEvent *click, Emit *emit) {
    int32_t button = click->button == SDL_BUTTON_RIGHT ? 2 : click->button == SDL_BUTTON_MIDDLE ? 3 : click->button;
    emit((InputEvent){INPUT_MOUSE, button, click->state == SDL_PRESSED});
}

static int32_t port_of(const Devices *devices, SDL_JoystickID id) {
    for (int32_t port = 0; port < INPUT_JOYSTICK_COUNT; port++)
        if (devices->joystick_ids[port] == id + 1)
            return port;
    return -1;
}

static void plug_in(Devices *devices, int index, Emit *emit) {
    int32_t port = port_of(devices, -1);
    SDL_Joystick *joystick = port >= 0 ? SDL_JoystickOpen(index) : NULL;
    if (!joystick || port_of(devices, SDL_JoystickInstanceID(joystick)) >= 0)
        return;
    devices->joystick_ids[port] = SDL_JoystickInstanceID(joystick) + 1;
    emit((InputEvent){INPUT_JOYSTICK, port, SDL_JoystickNumAxes(joystick) > 0 ? 2 : 1});
}

static int32_t hat_direction(uint8_t bits) {
    static const uint8_t clockwise[] = {SDL_HAT_UP,   SDL_HAT_RIGHTUP,  SDL_HAT_RIGHT, SDL_HAT_RIGHTDOWN,
                                        SDL_HAT_DOWN, SDL_HAT_LEFTDOWN, SDL_HAT_LEFT,  SDL_HAT_LEFTUP};
    for (int32_t i = 0; i < 8; i++)
        if (clockwise[i] == bits)
            return i + 1;
    return 0;
}

// Every joystick event starts with the same fields.
static void read_joystick(Devices *devices, const SDL_Event *event, Emit *emit) {
    int32_t port = port_of(devices, event->jdevice.which);
    if (port < 0)
        return;
    if (event->type == SDL_JOYDEVICEREMOVED) {
        SDL_JoystickClose(SDL_JoystickFromInstanceID(event->jdevice.which));
        devices->joystick_ids[port] = 0;
        emit((InputEvent){INPUT_JOYSTICK, port, 0});
    } else if (event->type == SDL_JOYAXISMOTION) {
        emit((InputEvent){INPUT_JOY_AXIS, port * 256 + event->jaxis.axis, event->jaxis.value});
    } else if (event->type == SDL_JOYHATMOTION) {
        emit((InputEvent){INPUT_JOY_HAT, port, hat_direction(event->jhat.value)});
    } else if (event->jbutton.button < 255) {
        emit((InputEvent){INPUT_JOY_BUTTON, port * 256 + event->jbutton.button + 1, event->jbutton.state});
    }
}

static void report_pointer(SDL_Point pointer, const InputState *input, Emit *emit) {
    if (pointer.x != input->pointer[0] || pointer.y != input->pointer[1])
        emit((InputEvent){INPUT_MOUSE_MOVE, input_change(input->pointer[0], pointer.x),
                          input_change(input->pointer[1], pointer.y)});
}

int32_t devices_key_label(int32_t scancode) {
    for (int32_t place = SDL_SCANCODE_A; place <= SDL_SCANCODE_SLASH; place++) {
        SDL_Keycode label = SDL_GetKeyFromScancode((SDL_Scancode)place);
        if (keys_from_sdl(place) == scancode && label > ' ' && label <= '~')
            return label;
    }
    return keys_character(scancode, false);
}

void devices_read(Devices *devices, const Window *window, const InputState *input, Emit *emit) {
    SDL_Event event;
    SDL_Point pointer = {input->pointer[0], input->pointer[1]};
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_KEYDOWN, SDL_LASTEVENT) > 0) {
        // Runs of movements are merged, but a click or a key comes after the movement that led to it.
        if (event.type != SDL_MOUSEMOTION)
            report_pointer(pointer, input, emit);
        switch (event.type) {
        case SDL_KEYDOWN:
        case SDL_KEYUP: read_key(&event.key, emit); break;
        case SDL_TEXTINPUT: read_text(event.text.text, emit); break;
        case SDL_MOUSEMOTION:
            pointer = (SDL_Point){event.motion.x, event.motion.y};
            window_point_to_picture(window, &pointer.x, &pointer.y);
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: read_mouse_button(&event.button, emit); break;
        case SDL_MOUSEWHEEL: emit((InputEvent){INPUT_WHEEL, 0, event.wheel.y}); break;
        case SDL_JOYDEVICEADDED: plug_in(devices, event.jdevice.which, emit); break;
        case SDL_JOYDEVICEREMOVED:
        case SDL_JOYAXISMOTION:
        case SDL_JOYHATMOTION:
        case SDL_JOYBUTTONDOWN:
        case SDL_JOYBUTTONUP: read_joystick(devices, &event, emit); break;
        case SDL_DROPFILE:
        case SDL_DROPTEXT: SDL_free(event.drop.file); break;
        default: break;
        }
    }
    report_pointer(pointer, input, emit);
}
