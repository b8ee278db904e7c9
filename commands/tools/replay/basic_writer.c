#include "commands/tools/replay/basic_writer.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/number.h"

enum { PIECE_SIZE = 512, INTS_PER_LINE = 10 };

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

void basic_write_data(BasicWriter *writer, ByteReader bytes) {
    basic_write(writer, "Data %zu", (bytes_left(&bytes) + 3) / 4);
    for (int32_t count = 0; bytes_left(&bytes) > 0; count++) {
        uint32_t word = 0;
        for (int32_t shift = 0; shift < 32 && bytes_left(&bytes) > 0; shift += 8)
            word |= (uint32_t)take_u8(&bytes) << shift;
        basic_write(writer, "%s$%08X", count % INTS_PER_LINE ? ", " : "\nData ", (unsigned)word);
    }
    basic_write(writer, "\n");
}

static void print_lines(const ByteArray *text, const char *indent) {
    for (int32_t at = 0; at < text->count; at++) {
        if (at == 0 || text->items[at - 1] == '\n')
            fputs(indent, stdout);
        putchar(text->items[at]);
    }
}

static void print_previous(BasicWriter *writer) {
    if (writer->repeats == 0)
        return;
    // The opening passage has a heading of its own.
    if (writer->first_frame > 0)
        printf("\n; Frame %d%s\n", writer->first_frame, writer->repeats > 1 ? " and on" : "");
    if (writer->repeats > 1)
        printf("For i = 1 To %lld\n", (long long)writer->repeats);
    print_lines(&writer->previous.bytes, writer->repeats > 1 ? "    " : "");
    if (writer->repeats > 1)
        puts("Next");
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
    basic_end_passage(writer, 0);
    print_previous(writer);
    byte_writer_free(&writer->passage);
    byte_writer_free(&writer->previous);
    return !writer->has_failed;
}
