#include "core/desktop/keyboard.h"

#include <SDL.h>

#include "core/base/encoding.h"
#include "core/desktop/keys.h"
#include "core/os/clock.h"

// A program that asks for both every frame must not turn text input on and off all the time.
#define CHARACTER_PATIENCE (CLOCK_SECOND / 2)

void keyboard_note_key_asked(Keyboard *keyboard, int32_t scancode, int64_t now) {
    if (now >= keyboard->wants_characters_until && keys_character(scancode, false) >= ' ')
        keyboard->uses_letters_as_buttons = true;
}

void keyboard_note_characters_asked(Keyboard *keyboard, int64_t now) {
    keyboard->uses_letters_as_buttons = false;
    keyboard->wants_characters_until = now + CHARACTER_PATIENCE;
}

void keyboard_set_typing(Keyboard *keyboard, bool is_typing) {
    keyboard->is_typing = is_typing;
    keyboard->may_repeat = false;
}

static void emit_character(const Keyboard *keyboard, int32_t character, InputSink *emit) {
    if (!keyboard->is_repeating || keyboard->may_repeat)
        emit((InputEvent){INPUT_CHARACTER, 0, character});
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
        character = SDL_IsTextInputActive() ? 0 : character_without_text_input(key->keysym, scancode);
    if (character > 0)
        emit_character(keyboard, character, emit);
}

void keyboard_read(Keyboard *keyboard, const SDL_Event *event, InputSink *emit) {
    if (event->type != SDL_TEXTINPUT) {
        read_key(keyboard, &event->key, emit);
        return;
    }
    for (size_t position = 0, length = strlen(event->text.text); position < length;)
        emit_character(keyboard, (int32_t)encoding_next(event->text.text, length, &position), emit);
}

void keyboard_settle(const Keyboard *keyboard) {
    bool wants_text = keyboard->is_typing || !keyboard->uses_letters_as_buttons;
    if (wants_text && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!wants_text && SDL_IsTextInputActive())
        SDL_StopTextInput();
}
