#include "commands/tools/run/error_page.h"

#include <string.h>

#include "commands/graphics/polling.h"
#include "commands/graphics/state.h"
#include "core/base/encoding.h"
#include "core/os/interrupt.h"

enum { TEXT_SIZE = 4096, MARGIN = 12, LINE_HEIGHT = 17, WAITING_SECONDS = 10, ESCAPE_KEY = 1 };

static const Pixel PAPER = 0xFF401818, INK = 0xFFFFFFFF;

// The bytes of the longest start of a text that fits so many cells, ending between words if it can.
static size_t fit_line(const char *text, int32_t columns) {
    size_t length = strcspn(text, "\n"), end = 0, last_space = 0;
    for (int32_t column = 0; column < columns && end < length; column++) {
        encoding_next(text, length, &end);
        last_space = text[end] == ' ' ? end : last_space;
    }
    return end < length && last_space > 0 ? last_space : end;
}

static void draw_page(PixelBuffer *buffer, const char *text) {
    const Canvas canvas = canvas_of(buffer);
    canvas_fill_rect(&canvas, 0, 0, buffer->width, buffer->height, PAPER);
    Font *font = font_open_default(&graphics.display.installed_fonts);
    if (!font)
        return;
    int32_t columns = max_int((buffer->width - 2 * MARGIN) / FONT_DEFAULT_WIDTH, 1);
    for (int32_t y = MARGIN; *text; y += LINE_HEIGHT) {
        size_t length = fit_line(text, columns);
        font_draw(font, &canvas, MARGIN, y, (StringView){text, (int32_t)length}, INK);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    font_free(font);
}

// A screenshot is of what the program drew, so the page is left out of a run that saves one.
static bool show(const BasicProgram *program, const char *advice) {
    Presenter *presenter = &graphics.session.presenter;
    Screen *screen = graphics.mode.screen;
    if (presenter->is_headless || !presenter->window || !window_is_open(presenter->window) || !screen ||
        session_saves_screenshot())
        return false;
    char text[TEXT_SIZE];
    basic_summarise_error(program, text, sizeof text);
    snprintf(text + strlen(text), sizeof text - strlen(text), "\n\n%s", advice);
    screen_discard(screen, screen_front(screen));
    draw_page(screen_front(screen), text);
    presenter_show(presenter, session_time(), false);
    return true;
}

void error_page_show(const BasicProgram *program) {
    show(program, "Save the program to run it again.");
}

// The program has ended, so these keys are no part of its recording.
static void apply_unrecorded(InputEvent event) {
    input_apply(&graphics.session.input, event);
}

void error_page_show_and_wait(const BasicProgram *program) {
    if (!show(program, "Press Esc to close."))
        return;
    SessionState *session = &graphics.session;
    int32_t hits = session->input.keys.buttons[ESCAPE_KEY].hits;
    Clock clock = clock_begin(false);
    while (clock_now(&clock) < WAITING_SECONDS * CLOCK_SECOND && session->input.keys.buttons[ESCAPE_KEY].hits == hits &&
           !presenter_is_closed(&session->presenter) && !interrupt_is_pending()) {
        clock_wait_until(&clock, clock_now(&clock) + PRESENTER_INTERVAL);
        presenter_service(&session->presenter, session_time(), false);
        presenter_read_devices(&session->presenter, &session->input, apply_unrecorded);
    }
}
