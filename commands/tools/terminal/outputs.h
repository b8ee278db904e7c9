// The files that options such as --record and --screenshot name. A slip of the shell's completion must not cost anyone
// a program or a log. Each of these is false after printing why not.
#pragma once

#include <stdbool.h>

typedef enum { OUTPUT_LOG, OUTPUT_PICTURE } OutputKind;

typedef struct {
    const char *tool, *option;
    const char *path; // NULL if the option was not given
    OutputKind kind;
} OutputOption;

// Only an empty file, or an older one of the same kind, may be replaced.
bool output_may_replace(OutputOption output);
// `other` is a file that the run also uses, or NULL.
bool output_spares(OutputOption output, const char *other);
