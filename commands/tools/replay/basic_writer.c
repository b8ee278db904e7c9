#include "commands/tools/replay/basic_writer.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/base64.h"
#include "core/base/number.h"
#include "core/basic/limits.h"

enum { PIECE_SIZE = 512, BYTES_PER_LINE = 750 };

void basic_write(BasicWriter *writer, const char *format, ...) {
    char piece[PIECE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    put_bytes(&writer->passage, piece, strlen(piece));
}

static bool can_be_quoted(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"';
}

static void write_string(BasicWriter *writer, StringView string) {
    if (string.length == 0)
        basic_write(writer, "\"\"");
    for (int32_t at = 0; at < string.length;) {
        basic_write(writer, "%s", at > 0 ? " + " : "");
        if (!can_be_quoted(string.bytes[at])) {
            basic_write(writer, "Chr$(%d)", (unsigned char)string.bytes[at++]);
            continue;
        }
        put_u8(&writer->passage, '"');
        while (at < string.length && can_be_quoted(string.bytes[at]))
            put_u8(&writer->passage, (uint8_t)string.bytes[at++]);
        put_u8(&writer->passage, '"');
    }
}

void basic_write_value(BasicWriter *writer, ValueType type, Value value) {
    char number[NUMBER_TEXT_SIZE];
    if (type == VALUE_STRING)
        write_string(writer, value.s);
    else if (type == VALUE_FLOAT)
        put_bytes(&writer->passage, number, number_write_float_exactly(value.f, number));
    else if (value.i == INT32_MIN)
        basic_write(writer, "$80000000");
    else
        basic_write(writer, "%d", value.i);
}

static void write_base64(BasicWriter *writer, ByteReader *bytes) {
    size_t count = bytes_left(bytes) < BYTES_PER_LINE ? bytes_left(bytes) : BYTES_PER_LINE;
    put_u8(&writer->passage, '"');
    uint8_t *room = put_room(&writer->passage, base64_length(count));
    const uint8_t *taken = take_bytes(bytes, count);
    if (room && taken)
        base64_encode(taken, count, (char *)room);
    put_u8(&writer->passage, '"');
}

void basic_write_packed(BasicWriter *writer, const char *before, ByteReader bytes, const char *after) {
    size_t size = bytes_left(&bytes);
    writer->has_failed |= bytes.has_failed;
    writer->has_too_long_string |= base64_length(size) > STRING_LENGTH_LIMIT;
    writer->data_size += (int64_t)base64_length(size);
    writer->data_count++;
    basic_write(writer, "Restore data%d : %sPacked$()%s\n.data%d : Data %zu\n", writer->data_count, before, after,
                writer->data_count, (size + BYTES_PER_LINE - 1) / BYTES_PER_LINE);
    while (bytes_left(&bytes) > 0) {
        basic_write(writer, "Data ");
        write_base64(writer, &bytes);
        basic_write(writer, "\n");
    }
}

int64_t basic_code_size(const BasicWriter *writer) {
    return writer->printed_size + writer->previous.bytes.count + writer->passage.bytes.count - writer->data_size;
}

bool basic_fits(const BasicWriter *writer) {
    // The ending, and the heading and indents of the last passages.
    const int64_t allowance = MEBIBYTE;
    return basic_code_size(writer) + allowance <= SOURCE_SIZE_LIMIT && writer->data_size <= DATA_STRINGS_SIZE_LIMIT &&
           !writer->has_too_long_string;
}

// Returns how many bytes it printed.
static int64_t print_lines(const ByteArray *text, const char *indent) {
    int64_t size = text->count;
    for (int32_t at = 0; at < text->count;) {
        const uint8_t *line = text->items + at, *end = memchr(line, '\n', (size_t)(text->count - at));
        int32_t length = end ? (int32_t)(end - line) + 1 : text->count - at;
        fputs(indent, stdout);
        fwrite(line, 1, (size_t)length, stdout);
        size += (int64_t)strlen(indent);
        at += length;
    }
    return size;
}

static void print_previous(BasicWriter *writer) {
    if (writer->repeats == 0)
        return;
    // The opening passage has a heading of its own.
    if (writer->first_frame > 0)
        writer->printed_size += printf("\n; Frame %d%s\n", writer->first_frame, writer->repeats > 1 ? " and on" : "");
    if (writer->repeats > 1)
        writer->printed_size += printf("For i = 1 To %lld\n", (long long)writer->repeats);
    writer->printed_size += print_lines(&writer->previous.bytes, writer->repeats > 1 ? "    " : "");
    if (writer->repeats > 1)
        writer->printed_size += printf("Next\n");
}

void basic_end_passage(BasicWriter *writer, int32_t frame) {
    const ByteArray *passage = &writer->passage.bytes, *previous = &writer->previous.bytes;
    writer->has_failed |= writer->passage.has_failed;
    if (passage->count == 0)
        return;
    if (passage->count == previous->count && memcmp(passage->items, previous->items, (size_t)passage->count) == 0) {
        writer->repeats++;
    } else {
        print_previous(writer);
        ByteWriter spare = writer->previous;
        writer->previous = writer->passage;
        writer->passage = spare;
        writer->repeats = 1;
        writer->first_frame = frame;
    }
    byte_writer_clear(&writer->passage);
}

bool basic_finish(BasicWriter *writer) {
    if (writer->data_count > 0)
        basic_write(writer, "\n; Joins the strings that the next Data holds.\n"
                            "Function Packed$()\n"
                            "    Read count\n"
                            "    For i = 1 To count\n"
                            "        Read piece$\n"
                            "        whole$ = whole + piece\n"
                            "    Next\n"
                            "    Return whole\n"
                            "End Function\n");
    basic_end_passage(writer, 0);
    print_previous(writer);
    byte_writer_free(&writer->passage);
    byte_writer_free(&writer->previous);
    return !writer->has_failed;
}
