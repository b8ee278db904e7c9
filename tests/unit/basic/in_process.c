#include "tests/unit/basic/in_process.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/tools/run/run.h"

// Returns what to give to `restore`.
static int redirect(FILE *stream, const char *path) {
    fflush(stream);
    int saved = dup(fileno(stream)), file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    ASSERT(saved >= 0 && file >= 0 && dup2(file, fileno(stream)) >= 0);
    close(file);
    return saved;
}

static void restore(FILE *stream, int saved) {
    fflush(stream);
    dup2(saved, fileno(stream));
    close(saved);
}

static ProgramRun call(int (*subcommand)(int argc, char **argv), int argc, const char *bytes, size_t size) {
    char name[] = "tumble", program[] = "p.bb", headless[] = "--headless", *argv[] = {name, program, headless};
    scratch_write(program, bytes, size);
    ASSERT(chdir(scratch_path("")) == 0);
    int out = redirect(stdout, scratch_path(".stdout")), err = redirect(stderr, scratch_path(".stderr"));
    int status = subcommand(argc, argv);
    restore(stdout, out);
    restore(stderr, err);
    return (ProgramRun){status, read_whole_file(scratch_path(".stdout"), NULL),
                        read_whole_file(scratch_path(".stderr"), NULL)};
}

ProgramRun run_source_bytes(const char *bytes, size_t size) {
    return call(cli_run, 3, bytes, size);
}

ProgramRun run_source(const char *source) {
    return run_source_bytes(source, strlen(source));
}

ProgramRun check_source(const char *source) {
    return call(cli_check, 2, source, strlen(source));
}

void assert_reports(ProgramRun run, int status, Mistake mistake) {
    const char *start = test_format("p.bb:%d: ", mistake.line);
    ASSERT_THAT(run.status == status && strncmp(run.err, start, strlen(start)) == 0 && strstr(run.err, mistake.message),
                "%.200s\nshould give \"%s\" at line %d, but gave status %d and:\n%.600s", mistake.source,
                mistake.message, mistake.line, run.status, run.err);
}

const char *repeat_between(const char *start, const char *middle, int count, const char *end) {
    size_t length = strlen(middle);
    char *text = test_format("%s%*s%s", start, (int)length * count, "", end), *next = text + strlen(start);
    for (size_t i = 0; i < length * (size_t)count; i++)
        next[i] = middle[i % length];
    return text;
}
