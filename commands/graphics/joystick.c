// Joysticks and game pads. A port with nothing in it reads as a joystick at rest.
#include "generated/graphics/joystick.h"

#include "commands/graphics/polling.h"
#include "commands/graphics/state.h"

/*: topic Joysticks */

static Joystick *joystick_at(int32_t port) {
    InputState *input = session_joystick_input();
    return port >= 0 && port < INPUT_JOYSTICK_COUNT ? &input->joysticks[port] : &graphics.session.absent_joystick;
}

static float axis_at(int32_t port, int32_t axis) {
    return (float)joystick_at(port)->axes[axis] / INPUT_AXIS_REACH;
}

/*: JoyType(port=0) -> int
    0 if there is no joystick, 1 for one with only buttons, 2 for one with axes.
    port: Which joystick, from 0.
 */
int32_t do_JoyType(int32_t port) {
    return joystick_at(port)->type;
}

/*: Joy{X,Y,Z,U,V}(port=0) -> float
    One of a joystick's first five axes, from -1 (left or up) to 1. On a game pad X and Y are the left stick, Z is the
    left trigger less the right one, and U and V are the right stick.
    port: Which joystick, from 0.
 */
float do_JoyXYZUV(int32_t port, int32_t which) {
    return axis_at(port, which);
}

/*: Joy{XDir,YDir,ZDir,UDir,VDir}(port=0) -> int
    -1 or 1 if that axis is more than a third of the way out, and otherwise 0.
    port: Which joystick, from 0.
 */
int32_t do_JoyXDirYDirZDirUDirVDir(int32_t port, int32_t which) {
    float axis = axis_at(port, which);
    return (axis > 1.0f / 3) - (axis < -1.0f / 3);
}

/*: Joy{Pitch,Yaw,Roll}(port=0) -> float
    A joystick's fourth, fifth or sixth axis, from -180 to 180. On a game pad Pitch and Yaw are the right stick.
    port: Which joystick, from 0.
 */
float do_JoyPitchYawRoll(int32_t port, int32_t which) {
    return axis_at(port, 3 + which) * 180;
}

/*: JoyHat(port=0) -> int
    Which way the hat is pushed, in degrees clockwise from up, or -1 if it is centred.
    port: Which joystick, from 0.
 */
int32_t do_JoyHat(int32_t port) {
    int32_t hat = joystick_at(port)->hat;
    return hat ? (hat - 1) * 45 : -1;
}

/*: JoyDown(button, port=0) -> int
    Whether a joystick button is held down.
    button: Which one, from 1.
    port: Which joystick, from 0.
 */
int32_t do_JoyDown(int32_t button, int32_t port) {
    return buttons_is_down(&joystick_at(port)->buttons, button);
}

/*: JoyHit(button, port=0) -> int
    How many times a joystick button has been pressed since the last time that this was asked.
    button: Which one, from 1.
    port: Which joystick, from 0.
 */
int32_t do_JoyHit(int32_t button, int32_t port) {
    return buttons_take_hits(&joystick_at(port)->buttons, button);
}

/*: GetJoy(port=0) -> int
    The next joystick button that was pressed, or 0 if there is none.
    port: Which joystick, from 0.
 */
int32_t do_GetJoy(int32_t port) {
    return buttons_take_next(&joystick_at(port)->buttons);
}

/*: WaitJoy(port=0) -> int
    Waits for a joystick button, and returns which. Without that joystick it returns 0 at once.
    port: Which joystick, from 0.
 */
int32_t do_WaitJoy(int32_t port) {
    Joystick *joystick = joystick_at(port);
    return joystick->type ? session_await_button(&joystick->buttons) : 0;
}

/*: JoyWait(port=0) -> int
    Another name for WaitJoy.
    port: Which joystick, from 0.
 */
int32_t do_JoyWait(int32_t port) {
    return do_WaitJoy(port);
}

/*: FlushJoy()
    Forgets the presses of all joysticks that JoyHit, GetJoy and WaitJoy have not yet returned.
 */
void do_FlushJoy(void) {
    InputState *input = session_joystick_input();
    for (int32_t port = 0; port < INPUT_JOYSTICK_COUNT; port++)
        buttons_flush(&input->joysticks[port].buttons);
}
