#include "tests/unit/support/program.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/support/test.h"

static char scratch_root[] = "/tmp/tumble-test-XXXXXX";

// Blocks stay on a list, so that tests need not free them and the leak checker does not mind.
typedef struct Kept {
    struct Kept *next;
    char bytes[];
} Kept;
static Kept *volatile kept_blocks;

static char *allocate_kept(size_t size) {
    Kept *block = calloc(1, sizeof *block + size);
    ASSERT(block);
    block->next = kept_blocks;
    kept_blocks = block;
    return block->bytes;
}

__attribute__((format(printf, 1, 0))) static char *format_kept(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = allocate_kept(size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *test_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_kept(format, arguments);
    va_end(arguments);
    return text;
}

void scratch_open(void) {
    char *build = realpath(BUILD_FOLDER, NULL);
    if (!build || !mkdtemp(scratch_root)) {
        perror("The tests run from the repository's root, and need a folder in /tmp");
        exit(EXIT_FAILURE);
    }
    setenv("BUILD", build, 1);
    setenv("TUMBLE", test_format("%s/tumble", build), 1);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    free(build);
}

void scratch_close(void) {
    if (system(test_format("rm -rf '%s'", scratch_root)) != 0)
        fprintf(stderr, "Could not remove %s\n", scratch_root);
}

const char *scratch_path(const char *name) {
    const char *folder = test_format("%s/%ld", scratch_root, (long)getpid());
    mkdir(folder, 0700);
    return test_format("%s/%s", folder, name);
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    ASSERT_THAT(file, "cannot write %s", path);
    ASSERT(fwrite(bytes, 1, size, file) == size);
    ASSERT(fclose(file) == 0);
    return path;
}

char *read_whole_file(const char *path, size_t *size) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    ASSERT_THAT(file && fstat(fileno(file), &status) == 0, "cannot read %s", path);
    char *bytes = allocate_kept((size_t)status.st_size + 1);
    size_t count = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    if (size)
        *size = count;
    return bytes;
}

ProgramRun run_shell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *command = format_kept(format, arguments);
    va_end(arguments);
    const char *out = scratch_path(".stdout"), *err = scratch_path(".stderr");
    int status = system(test_format("(%s\n) </dev/null >'%s' 2>'%s'", command, out, err));
    return (ProgramRun){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_whole_file(out, NULL),
                        read_whole_file(err, NULL)};
}

ProgramRun run_basic(const char *source, const char *options) {
    scratch_write("program.bb", source, strlen(source));
    return run_shell("cd '%s' && \"$TUMBLE\" run program.bb --headless %s", scratch_path(""), options);
}
