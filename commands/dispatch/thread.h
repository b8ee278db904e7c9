// What each thread knows of the commands that it is running.
#pragma once

#include "commands/report.h"
#include "commands/table.h"

enum { SHORT_STRING_SIZE = REPORT_SIZE };

typedef struct Call {
    const CommandInfo *command;
    struct Call *caller; // the command whose handler made this call, if a refusal passes on to it
    bool has_failed, skips_log, ends_program;
} Call;

typedef struct {
    char short_bytes[SHORT_STRING_SIZE];
    char *long_bytes;
} StringBuffer;

typedef struct {
    Call *running;
    char message[REPORT_SIZE];
    // Two, because a C caller may pass one command's result straight to the next.
    StringBuffer strings[2];
    int32_t free_string;
} ThreadState;

extern _Thread_local ThreadState this_thread;

// For the way that every call takes: a getter does little else than pass through these.
#define INLINE static inline __attribute__((always_inline))

INLINE ThreadState *find_this_thread(void) {
    ThreadState *thread = &this_thread;
    // Hides where the pointer came from, or the compiler would ask the loader for it again at each use.
    __asm__("" : "+r"(thread));
    return thread;
}

// Prints this thread's message, ends the process, or does neither, as the error mode says.
void command_report_to_host(const CommandInfo *refused);
