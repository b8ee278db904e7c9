// Strings, files and fatal errors for the generator.
#pragma once

#include <stdbool.h>

#include "commands/generate/model.h"

__attribute__((noreturn, format(printf, 2, 3))) void fail_at(Place place, const char *message, ...);
// Ends the generator unless an allocation worked.
void need_memory(bool worked);
void *copy_of(const void *bytes, size_t size);

__attribute__((format(printf, 1, 2))) char *format(const char *pattern, ...);
char *upper_case(const char *text);
// As a C string literal; "NULL" for NULL.
const char *c_string(const char *text);

// These move `*cursor` past what they take, and past the spaces after it.
bool take(const char **cursor, const char *expected);
const char *take_name(const char **cursor);                     // "" if none is there
const char *take_until(const char **cursor, const char *stops); // trimmed, and leaves the stop

const char *read_file(const char *path);

typedef ARRAY(char) Output;
__attribute__((format(printf, 2, 3))) void put(Output *output, const char *pattern, ...);
// Makes the folders, and leaves a file that already says this untouched, so that nothing is compiled again.
void save(const Output *output, const char *path);
