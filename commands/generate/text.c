#include "commands/generate/text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/os/folder.h"
#include "core/os/save.h"

void fail_at(Place place, const char *message, ...) {
    va_list arguments;
    va_start(arguments, message);
    fprintf(stderr, "%s:%d: error: ", place.file, place.line);
    vfprintf(stderr, message, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void need_memory(bool worked) {
    if (!worked)
        fail_at((Place){"generate", 0}, "out of memory");
}

void *copy_of(const void *bytes, size_t size) {
    void *copy = memory_duplicate(bytes, size);
    need_memory(copy);
    return copy;
}

__attribute__((format(printf, 2, 0))) static void put_list(Output *output, const char *pattern, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, pattern, again);
    va_end(again);
    need_memory(ARRAY_RESERVE(output, output->count + length + 1));
    output->count += vsnprintf(output->items + output->count, (size_t)length + 1, pattern, arguments);
}

void put(Output *output, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    put_list(output, pattern, arguments);
    va_end(arguments);
}

char *format(const char *pattern, ...) {
    Output output = {0};
    va_list arguments;
    va_start(arguments, pattern);
    put_list(&output, pattern, arguments);
    va_end(arguments);
    return output.items;
}

char *upper_case(const char *text) {
    char *upper = format("%s", text);
    for (char *letter = upper; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return upper;
}

const char *c_string(const char *text) {
    if (!text)
        return "NULL";
    Output literal = {0};
    put(&literal, "\"");
    for (; *text; text++)
        put(&literal, "%s%c", strchr("\"\\?", *text) ? "\\" : "", *text);
    put(&literal, "\"");
    return literal.items;
}

static const char *take_bytes(const char **cursor, size_t length) {
    const char *start = *cursor;
    *cursor += length + strspn(start + length, " ");
    while (length && start[length - 1] == ' ')
        length--;
    return format("%.*s", (int)length, start);
}

bool take(const char **cursor, const char *expected) {
    return strncmp(*cursor, expected, strlen(expected)) == 0 && take_bytes(cursor, strlen(expected));
}

const char *take_name(const char **cursor) {
    size_t length = 0;
    while (isalnum((unsigned char)(*cursor)[length]) || (*cursor)[length] == '_')
        length++;
    return take_bytes(cursor, length);
}

const char *take_until(const char **cursor, const char *stops) {
    return take_bytes(cursor, strcspn(*cursor, stops));
}

const char *read_file(const char *path) {
    FILE *file = file_open(path);
    if (!file)
        return NULL;
    Output contents = {0};
    char block[8192];
    size_t count;
    do {
        count = fread(block, 1, sizeof block, file);
        put(&contents, "%.*s", (int)count, block);
    } while (count == sizeof block);
    fclose(file);
    return contents.items;
}

void save(const Output *output, const char *path) {
    const char *before = read_file(path);
    if (before && strcmp(before, output->items) == 0)
        return;
    folder_create_for(path);
    Trouble trouble = {0};
    if (!save_bytes(path, output->items, strlen(output->items), &trouble))
        fail_at((Place){path, 0}, "cannot be written: %s", save_trouble_text(trouble));
}
