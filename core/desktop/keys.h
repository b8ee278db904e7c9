// DirectInput's scancodes, which name a key by its place on the keyboard: PC set 1, with 128 added to extended keys.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { KEY_ESCAPE = 1, KEY_LEFT_SHIFT = 42, KEY_RIGHT_SHIFT = 54 };

// Both return 0 if there is none.
int32_t keys_from_sdl(int32_t sdl_scancode);
// As on a US keyboard, or "".
const char *keys_name(int32_t scancode);
// What the key types on a US keyboard, or its ControlCharacter.
int32_t keys_character(int32_t scancode, bool is_shifted);
