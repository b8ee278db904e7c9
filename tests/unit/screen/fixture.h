// A headless session in the test's own process, and ways to look at what was drawn in it.
#pragma once

#include "commands/graphics/session.h"
#include "commands/table.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"
#include "tumble/graphics.h"

enum { BLACK = 0x000000, WHITE = 0xFFFFFF, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF };

// Errors then stop the test, until screen_test_expect_errors.
void screen_test_begin(SessionOptions options);
// The same with a screen of this size.
void screen_test_graphics(int32_t width, int32_t height);
void screen_test_expect_errors(void);
// Fails unless a command was refused since the last time, with this in its message.
#define ASSERT_REFUSED(part) ASSERT_CONTAINS(screen_test_take_error(), part)
const char *screen_test_take_error(void);

// Without alpha. A buffer of 0 is the current one.
int32_t color_at(int32_t x, int32_t y, int32_t buffer);
// How many pixels of the current buffer, in the screen's area, are not black.
int32_t count_lit_pixels(void);

// Pictures are rows of '.' black, '#' white, 'r', 'g' and 'b', with a space between rows.
#define ASSERT_PICTURE(rows) screen_test_assert_picture(__FILE__, __LINE__, rows)
// Compares the top left of the current buffer.
void screen_test_assert_picture(const char *file, int line, const char *rows);
int32_t image_from_rows(const char *rows);

// A 16-bit mono WAV file of a square wave, in the scratch folder.
const char *write_tone(const char *name, int32_t rate, int32_t frame_count, int32_t frames_a_cycle);
