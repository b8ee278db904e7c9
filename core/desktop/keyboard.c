#include "core/desktop/keyboard.h"

#include <SDL.h>

#include "core/base/encoding.h"
#include "core/desktop/keys.h"

void keyboard_set_typing(Keyboard *keyboard, bool is_typing) {
    keyboard->is_typing = is_typing;
    keyboard->may_repeat = false;
}

static void emit_character(const Keyboard *keyboard, int32_t character, InputSink *emit) {
    if (!keyboard->is_repeating || keyboard->may_repeat)
        emit((InputEvent){INPUT_CHARACTER, 0, character});
}

// sdl2-compat, which numbers its patches from 50, stands on SDL 3. That gives no text unless the input method is on.
static bool gives_layout_text(void) {
    SDL_version version;
    SDL_GetVersion(&version);
    return version.patch < 50;
}

// Without text input SDL knows only what the layout gives unshifted. Symbols are shifted as on a US keyboard.
static int32_t character_without_text_input(SDL_Keysym key, int32_t scancode) {
    bool is_shifted = key.mod & KMOD_SHIFT;
    if (key.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI))
        return 0;
    if (key.sym >= 'a' && key.sym <= 'z')
        return is_shifted != !!(key.mod & KMOD_CAPS) ? ascii_upper((char)key.sym) : key.sym;
    return is_shifted || key.sym & SDLK_SCANCODE_MASK ? keys_character(scancode, is_shifted) : key.sym;
}

static void read_key(Keyboard *keyboard, const SDL_KeyboardEvent *key, InputSink *emit) {
    int32_t scancode = keys_from_sdl((int32_t)key->keysym.scancode), character = keys_character(scancode, false);
    keyboard->is_repeating = key->repeat;
    if (scancode && !key->repeat)
        emit((InputEvent){INPUT_KEY, scancode, key->state == SDL_PRESSED});
    if (key->state != SDL_PRESSED)
        return;
    if (!key->repeat)
        keyboard->may_repeat = keyboard->is_typing;
    if (character >= ' ')
        character = !keyboard->is_input_method_off || gives_layout_text()
                        ? 0
                        : character_without_text_input(key->keysym, scancode);
    if (character > 0)
        emit_character(keyboard, character, emit);
}

void keyboard_read(Keyboard *keyboard, const SDL_Event *event, InputSink *emit) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        read_key(keyboard, &event->key, emit);
        return;
    }
    for (size_t position = 0, length = strlen(event->text.text); position < length;)
        emit_character(keyboard, (int32_t)encoding_next(event->text.text, length, &position), emit);
}

static bool may_give_text(SDL_Keysym key) {
    if (keys_character(keys_from_sdl((int32_t)key.scancode), false) >= ' ')
        return true;
    return !(key.sym & SDLK_SCANCODE_MASK) && (key.sym == SDLK_UNKNOWN || (key.sym >= ' ' && key.sym != SDLK_DELETE));
}

// SDL has one switch for both the input method and the layout's text. It offers a key to the input method, then reports
// the key, and then its text, so the switch is on only between the last two. Turning it off drops every SDL_TEXTINPUT
// that is waiting, which is why they get another type.
static int SDLCALL pass_input_method_by(void *unused, SDL_Event *event) {
    (void)unused;
    if (event->type == SDL_TEXTINPUT)
        event->type = KEYBOARD_LAYOUT_TEXT;
    else if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP)
        return 0;
    SDL_EventState(SDL_TEXTINPUT, event->type == SDL_KEYDOWN && may_give_text(event->key.keysym));
    return 0;
}

void keyboard_settle(Keyboard *keyboard) {
    SDL_DelEventWatch(pass_input_method_by, NULL);
    if (keyboard->wants_input_method && (keyboard->is_input_method_off || !SDL_IsTextInputActive()))
        SDL_StartTextInput();
    // Only once, since it also forgets a dead key.
    if (!keyboard->wants_input_method && !keyboard->is_input_method_off)
        SDL_StopTextInput();
    keyboard->is_input_method_off = !keyboard->wants_input_method;
    if (keyboard->is_input_method_off && gives_layout_text()) {
        SDL_EventState(SDL_TEXTINPUT, SDL_DISABLE);
        SDL_AddEventWatch(pass_input_method_by, NULL);
    }
}
