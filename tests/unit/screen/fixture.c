#include "tests/unit/screen/fixture.h"

#include <stdlib.h>

#include "tumble/physics.h"

static const char letters[] = ".#rgb";
static const int32_t colors[] = {BLACK, WHITE, RED, GREEN, BLUE};

static void end_session(void) {
    session_end();
}

void screen_test_begin(SessionOptions options) {
    options.is_headless = true;
    ASSERT(!session_begin(&options));
    command_set_error_mode(ERROR_MODE_STOP);
    atexit(end_session);
}

void screen_test_graphics(int32_t width, int32_t height) {
    screen_test_begin((SessionOptions){0});
    Graphics(width, height, 0, 2);
}

void screen_test_expect_errors(void) {
    command_set_error_mode(ERROR_MODE_SILENT);
}

const char *screen_test_take_error(void) {
    return test_format("%s", PhysicsError());
}

int32_t color_at(int32_t x, int32_t y, int32_t buffer) {
    return ReadPixelFast(x, y, buffer) & WHITE;
}

int32_t count_lit_pixels(void) {
    int32_t count = 0, width = GraphicsWidth(), height = GraphicsHeight();
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            count += color_at(x, y, 0) != BLACK;
    return count;
}

void screen_test_assert_picture(const char *file, int line, const char *rows) {
    char *seen = test_format("%s", rows);
    int32_t stride = (int32_t)strcspn(rows, " ") + 1;
    for (int32_t i = 0; rows[i]; i++) {
        if (rows[i] == ' ')
            continue;
        seen[i] = '?';
        for (int32_t k = 0; letters[k]; k++)
            if (color_at(i % stride, i / stride, 0) == colors[k])
                seen[i] = letters[k];
    }
    if (strcmp(seen, rows) != 0)
        test_fail(file, line, "drew \"%s\", not \"%s\"", seen, rows);
}

int32_t image_from_rows(const char *rows) {
    int32_t stride = (int32_t)strcspn(rows, " ") + 1;
    int32_t image = CreateImage(stride - 1, ((int32_t)strlen(rows) + 1) / stride, 1);
    for (int32_t i = 0; rows[i]; i++)
        if (rows[i] != ' ')
            WritePixel(i % stride, i / stride, colors[strchr(letters, rows[i]) - letters], ImageBuffer(image, 0));
    return image;
}

const char *write_tone(const char *name, int32_t rate, int32_t frame_count, int32_t frames_a_cycle) {
    enum { HEADER_WORDS = 11, LOUDNESS = 10000 };
    int32_t size = frame_count * 2;
    const int32_t header[HEADER_WORDS] = {0x46464952, 36 + size, 0x45564157, 0x20746D66, 16,  0x00010001,
                                          rate,       rate * 2,  0x00100002, 0x61746164, size};
    int16_t *file = malloc(sizeof header + (size_t)size);
    ASSERT(file);
    memcpy(file, header, sizeof header);
    for (int32_t i = 0; i < frame_count; i++)
        file[2 * HEADER_WORDS + i] = i % frames_a_cycle < frames_a_cycle / 2 ? LOUDNESS : -LOUDNESS;
    const char *path = scratch_write(name, file, sizeof header + (size_t)size);
    free(file);
    return path;
}
