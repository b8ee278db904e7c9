#include "core/desktop/joysticks.h"

#include <SDL.h>
#include <string.h>

#include "core/base/memory.h"

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_PITCH, AXIS_YAW };
enum { PARTS_A_PORT = 256, TYPE_DIGITAL = 1, TYPE_ANALOGUE };

bool joysticks_start(Joysticks *joysticks) {
    if (joysticks->has_started)
        return false;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    return joysticks->has_started = true;
}

void joysticks_stop(Joysticks *joysticks) {
    if (joysticks->has_started)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    *joysticks = (Joysticks){0};
}

static int32_t port_of(const Joysticks *joysticks, SDL_JoystickID id) {
    for (int32_t port = 0; port < INPUT_JOYSTICK_COUNT; port++)
        if (joysticks->ids[port] == id + 1)
            return port;
    return -1;
}

static void plug_in(Joysticks *joysticks, int index, InputSink *emit) {
    SDL_JoystickID id = SDL_JoystickGetDeviceInstanceID(index);
    int32_t port = port_of(joysticks, -1);
    if (port < 0 || port_of(joysticks, id) >= 0)
        return;
    SDL_Joystick *joystick = SDL_IsGameController(index) ? SDL_GameControllerGetJoystick(SDL_GameControllerOpen(index))
                                                         : SDL_JoystickOpen(index);
    if (!joystick)
        return;
    joysticks->ids[port] = id + 1;
    emit((InputEvent){INPUT_JOYSTICK, port, SDL_JoystickNumAxes(joystick) > 0 ? TYPE_ANALOGUE : TYPE_DIGITAL});
}

void joysticks_find_first(Joysticks *joysticks, InputSink *emit) {
    if (!joysticks->has_started || joysticks->has_found_first)
        return;
    joysticks->has_found_first = true;
    for (int index = 0; index < SDL_NumJoysticks(); index++)
        plug_in(joysticks, index, emit);
}

static int32_t hat_direction(int bits) {
    static const uint8_t clockwise[] = {SDL_HAT_UP,   SDL_HAT_RIGHTUP,  SDL_HAT_RIGHT, SDL_HAT_RIGHTDOWN,
                                        SDL_HAT_DOWN, SDL_HAT_LEFTDOWN, SDL_HAT_LEFT,  SDL_HAT_LEFTUP};
    for (int32_t i = 0; i < COUNT_OF(clockwise); i++)
        if (clockwise[i] == bits)
            return i + 1;
    return 0;
}

static void read_plain_joystick(int32_t port, const SDL_Event *event, InputSink *emit) {
    if (event->type == SDL_JOYAXISMOTION)
        emit((InputEvent){INPUT_JOY_AXIS, port * PARTS_A_PORT + event->jaxis.axis, event->jaxis.value});
    else if (event->type == SDL_JOYHATMOTION && event->jhat.hat == 0)
        emit((InputEvent){INPUT_JOY_HAT, port, hat_direction(event->jhat.value)});
    else if ((event->type == SDL_JOYBUTTONDOWN || event->type == SDL_JOYBUTTONUP) &&
             event->jbutton.button < PARTS_A_PORT - 1)
        emit((InputEvent){INPUT_JOY_BUTTON, port * PARTS_A_PORT + event->jbutton.button + 1, event->jbutton.state});
}

static void read_pad_axis(SDL_GameController *pad, int32_t port, const SDL_ControllerAxisEvent *motion,
                          InputSink *emit) {
    static const int32_t axes[SDL_CONTROLLER_AXIS_MAX] = {
        [SDL_CONTROLLER_AXIS_LEFTX] = AXIS_X,       [SDL_CONTROLLER_AXIS_LEFTY] = AXIS_Y,
        [SDL_CONTROLLER_AXIS_RIGHTX] = AXIS_PITCH,  [SDL_CONTROLLER_AXIS_RIGHTY] = AXIS_YAW,
        [SDL_CONTROLLER_AXIS_TRIGGERLEFT] = AXIS_Z, [SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = AXIS_Z};
    int32_t axis = axes[motion->axis], value = motion->value;
    if (axis == AXIS_Z)
        value = SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT) -
                SDL_GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    emit((InputEvent){INPUT_JOY_AXIS, port * PARTS_A_PORT + axis, value});
}

static void read_pad_button(SDL_GameController *pad, int32_t port, const SDL_ControllerButtonEvent *press,
                            InputSink *emit) {
    static const uint8_t in_order[] = {SDL_CONTROLLER_BUTTON_A,
                                       SDL_CONTROLLER_BUTTON_B,
                                       SDL_CONTROLLER_BUTTON_X,
                                       SDL_CONTROLLER_BUTTON_Y,
                                       SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
                                       SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                                       SDL_CONTROLLER_BUTTON_BACK,
                                       SDL_CONTROLLER_BUTTON_START,
                                       SDL_CONTROLLER_BUTTON_LEFTSTICK,
                                       SDL_CONTROLLER_BUTTON_RIGHTSTICK,
                                       SDL_CONTROLLER_BUTTON_GUIDE};
    const uint8_t *found = memchr(in_order, press->button, sizeof in_order);
    if (found) {
        emit((InputEvent){INPUT_JOY_BUTTON, port * PARTS_A_PORT + (int32_t)(found - in_order) + 1, press->state});
        return;
    }
    int hat = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_UP) * SDL_HAT_UP |
              SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT) * SDL_HAT_RIGHT |
              SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN) * SDL_HAT_DOWN |
              SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT) * SDL_HAT_LEFT;
    emit((InputEvent){INPUT_JOY_HAT, port, hat_direction(hat)});
}

void joysticks_read(Joysticks *joysticks, const SDL_Event *event, InputSink *emit) {
    if (event->type < SDL_JOYAXISMOTION || event->type > SDL_CONTROLLERBUTTONUP)
        return;
    // All of these events start with the same fields.
    SDL_JoystickID id = event->jdevice.which;
    if (event->type == SDL_JOYDEVICEADDED) {
        plug_in(joysticks, id, emit);
        return;
    }
    int32_t port = port_of(joysticks, id);
    if (port < 0)
        return;
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(id);
    if (event->type == SDL_JOYDEVICEREMOVED) {
        if (pad)
            SDL_GameControllerClose(pad);
        else
            SDL_JoystickClose(SDL_JoystickFromInstanceID(id));
        joysticks->ids[port] = 0;
        emit((InputEvent){INPUT_JOYSTICK, port, 0});
    } else if (!pad) {
        read_plain_joystick(port, event, emit);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        read_pad_axis(pad, port, &event->caxis, emit);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        read_pad_button(pad, port, &event->cbutton, emit);
    }
}
