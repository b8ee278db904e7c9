// A program's files, and places in them. A place is only an offset: lines and columns are counted when one is shown.
#pragma once

#include <stdio.h>

#include "core/base/array.h"
#include "core/os/file.h"

typedef struct {
    char *path;
    char *text; // UTF-8 or Windows-1252, every line ending a single LF, with a NUL after it
    int32_t length;
    int32_t data_length;  // how much of that is strings that open a line of Data
    int32_t *block_lines; // the line on which each block of the text starts
    FileIdentity identity;
} SourceFile;

typedef ARRAY(SourceFile) SourceFiles;

// `file` counts from 1, so a zeroed place is nowhere.
typedef struct {
    int32_t file, offset;
} SourcePlace;

typedef enum { SOURCE_ADDED, SOURCE_KNOWN, SOURCE_UNREADABLE, SOURCE_TOO_LARGE, SOURCE_NO_MEMORY } SourceStatus;

// Appends a file unless it is there already. After SOURCE_UNREADABLE, errno says why.
SourceStatus source_add(SourceFiles *files, const char *path);
// The same with this text in place of the file's, which need not exist.
SourceStatus source_add_draft(SourceFiles *files, const char *path, const char *text);
bool source_is_same_path(const char *a, const char *b);
void source_free(SourceFiles *files);
// Makes a file's text what the lexer reads, in place: lines end with LF, and a web page's no-break spaces are plain
// ones. The text has a NUL after it, before and after. Returns its new length.
size_t source_tidy_text(char *text, size_t length);

int32_t source_line_number(const SourceFiles *files, SourcePlace place);
// Prints the line, and under it a caret and the column.
void source_print_excerpt(const SourceFiles *files, SourcePlace place, FILE *stream);

// The name that starts at a place, for "%.*s".
typedef struct {
    int length;
    const char *bytes;
} SourceName;
SourceName source_name_at(const SourceFiles *files, SourcePlace place);

static inline bool is_letter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

static inline bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static inline bool is_name_character(char character) {
    return is_letter(character) || is_digit(character) || character == '_';
}
