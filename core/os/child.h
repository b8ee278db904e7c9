// A child process for work that may crash, loop or take all the memory there is. The work gets nothing but two
// streams, so a system without fork can start the program again for it.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// It runs in the child, which ends when it returns. What it prints goes nowhere.
typedef void ChildWork(FILE *requests, FILE *answers);

typedef struct {
    FILE *answers; // which end when the child does
    intptr_t process;
    intptr_t requests; // on a system where they have a pipe of their own
} Child;

// False, with errno set, if there is none to end.
bool child_start(Child *child, ChildWork *work);
// False if the child has ended.
bool child_send(const Child *child, const void *bytes, size_t size);
// Whatever it is doing.
void child_end(Child *child);

// A system without fork starts the tumble program with this one word, and its main function then calls child_serve.
#define CHILD_WORD "--as-child"
void child_serve(ChildWork *work);

// For the work to call: from now the child may use so much more processor time and memory.
void child_limit(int64_t seconds, int64_t megabytes);
