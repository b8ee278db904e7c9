// Runs `tumble run` and `tumble check` inside the test's own process, which is far quicker than starting the program.
#pragma once

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// Each saves the source as p.bb in the scratch folder, which becomes the current one.
ProgramRun run_source(const char *source);
ProgramRun run_source_bytes(const char *bytes, size_t size);
ProgramRun check_source(const char *source);

// A program that must stop, the line that it must name, and a part of what it must say.
typedef struct {
    const char *source;
    int line;
    const char *message;
} Mistake;

void assert_reports(ProgramRun run, int status, Mistake mistake);
// `middle` that many times, between the other two.
const char *repeat_between(const char *start, const char *middle, int count, const char *end);
