// The mouse.
#include "generated/graphics/mouse.h"

#include "commands/graphics/display.h"
#include "commands/graphics/polling.h"
#include "core/base/scalar.h"

/*: topic Keyboard and mouse */

/*: Mouse{X,Y,Z}() -> int
    Where the pointer is, in pixels from the screen's top left. Z counts the wheel's clicks away from the user.
    @see MouseXSpeed, MoveMouse
 */
int32_t do_MouseXYZ(int32_t which) {
    return session_input()->pointer[which];
}

/*: Mouse{XSpeed,YSpeed,ZSpeed}() -> int
    How far the pointer or wheel has moved since the last time that this was asked, or since MoveMouse.
    @see MouseX, MoveMouse
 */
int32_t do_MouseXSpeedYSpeedZSpeed(int32_t which) {
    InputState *input = session_input();
    int32_t change = input_change(input->pointer_reported[which], input->pointer[which]);
    input->pointer_reported[which] = input->pointer[which];
    return change;
}

/*: MoveMouse(x, y)
    Moves the pointer, which does not count towards MouseXSpeed and MouseYSpeed. Moving it to the middle in every frame
    lets those go on without limit.
    x, y: In pixels from the screen's top left.
 */
void do_MoveMouse(int32_t x, int32_t y) {
    InputState *input = session_input();
    input->pointer[0] = input->pointer_reported[0] = clamp_int(x, 0, display_width() - 1);
    input->pointer[1] = input->pointer_reported[1] = clamp_int(y, 0, display_height() - 1);
    session_move_pointer(input->pointer[0], input->pointer[1]);
}

/*: MouseDown(button) -> int
    Whether a mouse button is held down. A click too short to be seen otherwise counts once.
    button: 1 left, 2 right, 3 middle.
    @see MouseHit
 */
int32_t do_MouseDown(int32_t button) {
    return buttons_is_down(&session_input()->mouse, button);
}

/*: MouseHit(button) -> int
    How many times a mouse button has been pressed since the last time that this was asked.
    button: 1 left, 2 right, 3 middle.
    @see MouseDown, FlushMouse
 */
int32_t do_MouseHit(int32_t button) {
    return buttons_take_hits(&session_input()->mouse, button);
}

/*: GetMouse() -> int
    The next button that was pressed, or 0 if there is none.
    @see WaitMouse
 */
int32_t do_GetMouse(void) {
    return buttons_take_next(&session_input()->mouse);
}

/*: WaitMouse() -> int
    Waits for a mouse button, and returns which. Without a window it returns 0 at once.
    @see GetMouse
 */
int32_t do_WaitMouse(void) {
    return session_await_button(&session_input()->mouse);
}

/*: MouseWait() -> int
    Another name for WaitMouse.
 */
int32_t do_MouseWait(void) {
    return do_WaitMouse();
}

/*: FlushMouse()
    Forgets the presses that MouseHit, GetMouse and WaitMouse have not yet returned.
 */
void do_FlushMouse(void) {
    buttons_flush(&session_input()->mouse);
}

static void show_pointer(bool is_shown) {
    Window *window = session_window();
    if (window)
        window_show_pointer(window, is_shown);
}

/*: HidePointer()
    Hides the mouse pointer while it is over the window.
    @see ShowPointer
 */
void do_HidePointer(void) {
    show_pointer(false);
}

/*: ShowPointer()
    Undoes HidePointer.
 */
void do_ShowPointer(void) {
    show_pointer(true);
}
