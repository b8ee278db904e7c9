// What the tumble program needs of the commands that only BASIC has.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// What CommandLine gives. False if there is no memory.
bool runtime_begin(int word_count, char *const *words);
// Notes that the current folder is the program's own.
void runtime_note_folder(void);
// Closes and frees all that the program left open. False after printing that a file could not be written.
bool runtime_end(void);

// Blitz3D's commands that Tumble lacks.
extern const char *const unsupported_commands[];
extern const int32_t unsupported_command_count;
