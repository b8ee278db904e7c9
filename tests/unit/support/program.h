// Running programs and keeping files, for tests that use Tumble from outside. Tests run in the repository's root, each
// in its own process; what these return lasts until that process ends.
#pragma once

#include <stddef.h>

typedef struct {
    int status; // 128 plus the signal's number if one killed it
    const char *out, *err;
} ProgramRun;

// Runs a shell command with no input and no display. $TUMBLE is the tumble program, and $BUILD its folder.
__attribute__((format(printf, 1, 2))) ProgramRun run_shell(const char *format, ...);
// Saves `source` as program.bb in the scratch folder, and runs it with --headless and these further options.
ProgramRun run_basic(const char *source, const char *options);

// A path in a folder that belongs to this test alone.
const char *scratch_path(const char *name);
// Writes a file there, and returns its path.
const char *scratch_write(const char *name, const void *bytes, size_t size);
// A file's bytes with a NUL after them. `size` may be NULL.
char *read_whole_file(const char *path, size_t *size);
__attribute__((format(printf, 1, 2))) char *test_format(const char *format, ...);

// For the runner: makes and removes the folder that holds all the scratch folders.
void scratch_open(void);
void scratch_close(void);
