// Print, Write and Input. Text goes to standard output and to the front buffer alike. A line is typed in the window
// if there is one, and otherwise read from standard input.
#include "generated/graphics/console.h"

#include <stdio.h>

#include "commands/graphics/polling.h"
#include "commands/graphics/state.h"
#include "core/base/array.h"
#include "core/base/encoding.h"
#include "core/base/scalar.h"
#include "core/os/file.h"

/*: topic Text */

enum { TYPED_LINE_LIMIT = 1024, PRINTING_WORK = 20 };

// A file gets the program's own bytes, and a terminal gets UTF-8.
static void write_out(StringView text) {
    SessionState *session = &graphics.session;
    if (!session->knows_output)
        session->prints_to_terminal = file_is_terminal(stdout);
    session->knows_output = true;
    if (!session->prints_to_terminal) {
        fwrite(text.bytes, 1, (size_t)text.length, stdout);
        return;
    }
    for (size_t position = 0; position < (size_t)text.length;) {
        char bytes[UTF8_LENGTH_LIMIT];
        fwrite(bytes, 1, encoding_write_utf8(encoding_next(text.bytes, (size_t)text.length, &position), bytes), stdout);
    }
}

// NULL if nobody could see the text, which spares a program that only prints from loading a font.
static Font *console_font(void) {
    bool is_seen =
        display_exists() || session_saves_screenshot() || (!session_is_headless() && window_may_have_display());
    return is_seen && display_screen() ? display_font() : NULL;
}

// Scrolls up, if need be, to make room for a line at the cursor. False after refusing the running command.
static bool make_room(const Canvas *front, int32_t line_height) {
    Pen *pen = display_pen();
    PixelBuffer *buffer = front->buffer;
    int32_t excess = min_int(pen->cursor_y + line_height - buffer->height, pen->cursor_y);
    if (excess <= 0)
        return true;
    if (!display_readable(buffer))
        return false;
    canvas_copy(front, 0, -excess, buffer, pixels_bounds(buffer));
    canvas_fill_rect(front, 0, buffer->height - excess, buffer->width, excess, pen->clear_color);
    pen->cursor_y -= excess;
    return true;
}

static void draw_at_cursor(StringView text, bool ends_line) {
    session_count_work(PRINTING_WORK);
    Font *font = console_font();
    if (!font)
        return;
    const Canvas front = canvas_of(screen_front(display_screen()));
    if (!make_room(&front, font_height(font)))
        return;
    Pen *pen = display_pen();
    font_draw(font, &front, pen->cursor_x, pen->cursor_y, text, pen->color);
    pen->cursor_x = ends_line ? 0 : pen->cursor_x + min_int(font_text_width(font, text), INT32_MAX - pen->cursor_x);
    pen->cursor_y += ends_line ? font_height(font) : 0;
}

/*: Write(text$)
    As Print, but what follows goes on the same line.
    text: UTF-8 or Windows-1252.
    @see Print
 */
void do_Write(StringView text) {
    write_out(text);
    draw_at_cursor(text, false);
}

/*: Print(text$="")
    Writes a line to standard output, and at the cursor on the front buffer, which scrolls when it is full.
    text: UTF-8 or Windows-1252.
    @see Write, Locate, Text
 */
void do_Print(StringView text) {
    write_out(text);
    putchar('\n');
    draw_at_cursor(text, true);
}

/*: Locate(x, y)
    Moves the cursor of Print, Write and Input.
    x, y: In pixels from the top left of the screen.
 */
void do_Locate(int32_t x, int32_t y) {
    display_pen()->cursor_x = clamp_int(x, 0, display_width());
    display_pen()->cursor_y = clamp_int(y, 0, display_height());
}

typedef struct {
    uint32_t characters[TYPED_LINE_LIMIT];
    int32_t count, caret;
    char utf8[TYPED_LINE_LIMIT * UTF8_LENGTH_LIMIT + 1];
} TypedLine;

static StringView encode_start(TypedLine *line, int32_t count) {
    size_t length = 0;
    for (int32_t i = 0; i < count; i++)
        length += encoding_write_utf8(line->characters[i], line->utf8 + length);
    line->utf8[length] = 0;
    return (StringView){line->utf8, (int32_t)length};
}

static void remove_character(TypedLine *line, int32_t index) {
    if (index < 0 || index >= line->count)
        return;
    uint32_t *place = &line->characters[index];
    memmove(place, place + 1, (size_t)(--line->count - index) * sizeof *place);
    line->caret = index;
}

static void insert_character(TypedLine *line, int32_t character) {
    if (character < ' ' || line->count == TYPED_LINE_LIMIT)
        return;
    uint32_t *place = &line->characters[line->caret];
    memmove(place + 1, place, (size_t)(line->count++ - line->caret++) * sizeof *place);
    *place = (uint32_t)character;
}

static void edit(TypedLine *line, int32_t character) {
    switch (character) {
    case CHARACTER_HOME: line->caret = 0; break;
    case CHARACTER_END: line->caret = line->count; break;
    case CHARACTER_LEFT: line->caret = max_int(line->caret - 1, 0); break;
    case CHARACTER_RIGHT: line->caret = min_int(line->caret + 1, line->count); break;
    case CHARACTER_BACKSPACE: remove_character(line, line->caret - 1); break;
    case CHARACTER_DELETE: remove_character(line, line->caret); break;
    case CHARACTER_ESCAPE: line->count = line->caret = 0; break;
    default: insert_character(line, character); break;
    }
}

// `under` is what the cursor's row of the screen held before typing began.
static void show_typing(TypedLine *line, const Canvas *front, const PixelBuffer *under) {
    const Pen *pen = display_pen();
    Font *font = display_font();
    canvas_copy(front, 0, pen->cursor_y, under, pixels_bounds(under));
    if (!line || !font)
        return;
    font_draw(font, front, pen->cursor_x, pen->cursor_y, encode_start(line, line->count), pen->color);
    int32_t caret = min_int(font_text_width(font, encode_start(line, line->caret)), INT32_MAX - pen->cursor_x);
    canvas_fill_rect(front, pen->cursor_x + caret, pen->cursor_y, 1, under->height, pen->color);
}

// False after refusing the running command.
static bool read_typed_line(ByteArray *bytes) {
    PixelBuffer *buffer = display_screen() ? display_readable(screen_front(display_screen())) : NULL, under;
    if (!buffer)
        return false;
    const Canvas front = canvas_of(buffer);
    int32_t top = min_int(display_pen()->cursor_y, buffer->height - 1);
    int32_t height = min_int(display_font() ? font_height(display_font()) : 1, buffer->height - top);
    if (!pixels_create_copy(&under, buffer, pixel_rect(0, top, buffer->width, height)))
        return command_fail_memory();
    TypedLine line = {0};
    session_set_typing(true);
    session_use_input_method(true);
    ButtonSet *keys = &session_input()->keys;
    show_typing(&line, &front, &under);
    for (int32_t typed; (typed = buttons_take_next(keys)) != CHARACTER_ENTER && (typed || session_await_input(true));) {
        edit(&line, typed);
        if (typed)
            show_typing(&line, &front, &under);
    }
    session_set_typing(false);
    session_use_input_method(false);
    show_typing(NULL, &front, &under);
    pixels_free(&under);
    StringView text = encode_start(&line, line.count);
    for (int32_t i = 0; i < text.length; i++)
        if (!ARRAY_PUSH(bytes, (uint8_t)text.bytes[i]))
            return command_fail_memory();
    write_out(text);
    putchar('\n');
    return true;
}

static bool read_standard_input(ByteArray *bytes) {
    fflush(stdout);
    for (int32_t byte; (byte = session_standard_input()) != EOF && byte != '\n';) {
        if (byte != '\r' && !ARRAY_PUSH(bytes, (uint8_t)byte))
            return command_fail_memory();
        // The byte order mark of a file that the shell feeds in.
        if (bytes->count == 3 && memcmp(bytes->items, "\xEF\xBB\xBF", 3) == 0)
            bytes->count = 0;
    }
    return true;
}

/*: Input(prompt$="") -> string
    Waits for a line to be typed in the window, at Print's cursor. Without a window it reads standard input, and
    returns "" once that has ended.
    prompt: Written first.
    @see Print, Locate
 */
StringView do_Input(StringView prompt) {
    do_Write(prompt);
    ByteArray bytes = {0};
    bool is_read = session_has_user() ? read_typed_line(&bytes) : read_standard_input(&bytes);
    char *result = is_read ? command_string_buffer((size_t)bytes.count) : NULL;
    StringView line = {result, result ? bytes.count : 0};
    if (line.length > 0)
        memcpy(result, bytes.items, (size_t)bytes.count);
    ARRAY_FREE(&bytes);
    if (result)
        draw_at_cursor(line, true);
    return line;
}
