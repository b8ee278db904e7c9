// The keyboard.
#include "generated/graphics/keyboard.h"

#include "commands/graphics/polling.h"
#include "core/base/encoding.h"
#include "core/desktop/keys.h"

/*: topic Keyboard and mouse */

// A C host is not ended when its window closes. It sees Esc instead, which is what its loop waits for.
static bool stands_for_closing(int32_t key) {
    return key == KEY_ESCAPE && session_is_over();
}

/*: KeyDown(key) -> int
    Whether a key is held down. A tap too short to be seen otherwise counts once.
    key: A scancode, which names a place on the keyboard: Esc 1, Enter 28, Space 57, Up 200, Left 203, Right 205,
    Down 208, W 17, A 30, S 31, D 32.
    @see KeyHit
 */
int32_t do_KeyDown(int32_t key) {
    return buttons_is_down(&session_input()->keys, key) || stands_for_closing(key);
}

/*: KeyHit(key) -> int
    How many times a key has been pressed since the last time that this was asked.
    key: A scancode, as for KeyDown.
    @see KeyDown, FlushKeys
 */
int32_t do_KeyHit(int32_t key) {
    int32_t hits = buttons_take_hits(&session_input()->keys, key);
    return hits ? hits : stands_for_closing(key);
}

// Characters that do not fit in a byte are passed over.
static int32_t take_character(ButtonSet *keys) {
    for (int32_t character; (character = buttons_take_next(keys)) != 0;) {
        int32_t byte = encoding_windows_1252_byte((uint32_t)character);
        if (byte > 0)
            return byte;
    }
    return 0;
}

/*: GetKey() -> int
    The next character that was typed, in Windows-1252, or 0 if there is none. Up, down, right and left give 28 to 31;
    Home, End, Insert, Delete, Page Up and Page Down give 1 to 6. A key that is held does not repeat.
    @see WaitKey, FlushKeys
 */
int32_t do_GetKey(void) {
    return take_character(&session_input()->keys);
}

/*: WaitKey() -> int
    As GetKey, but waits for a character. Without a window it returns 0 at once, unless --keys has a press to come.
    @see GetKey
 */
int32_t do_WaitKey(void) {
    ButtonSet *keys = &session_input()->keys;
    int32_t character = take_character(keys);
    while (!character && session_await_input(true))
        character = take_character(keys);
    return character;
}

/*: FlushKeys()
    Forgets the presses that KeyHit, GetKey and WaitKey have not yet returned.
 */
void do_FlushKeys(void) {
    buttons_flush(&session_input()->keys);
}

/*: EnableDirectInput(enable)
    Has no effect: there is one way of reading the keyboard and mouse.
    enable: Ignored.
 */
void do_EnableDirectInput(int32_t enable) {
    (void)enable;
}

/*: DirectInputEnabled() -> int
    Always False.
 */
int32_t do_DirectInputEnabled(void) {
    return false;
}
