// The one reader of a subcommand's words. Options and operands may come in any order. A value is the next word, or
// follows an equals sign.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/array.h"

typedef struct {
    const char *tool;                // "run"
    const char *synopsis;            // what follows "tumble run" in the usage line
    const char *unknown_option_hint; // or NULL
} Usage;

typedef ARRAY(const char *) OptionTexts;

// It has one of the four pointers, and what that points to is left alone unless the option is given.
typedef struct {
    const char *name; // without its dashes
    bool *flag;
    const char **text;
    OptionTexts *texts; // for one that may be given again and again; the caller frees it
    int32_t *number;
    int32_t least; // of the number
    char letter;   // of a short form, which only an option with a value may have
} Option;

typedef struct {
    char **items;
    int count;
    int before_dashes; // how many came before a `--`; all, if there was none
} Operands;

typedef enum { OPTIONS_READ, OPTIONS_ASK_FOR_HELP, OPTIONS_WRONG } OptionsResult;

// argv[0] is the subcommand. The operands are gathered after it, over the other words. `options` ends with a zeroed one.
// It has printed the usage unless the result is OPTIONS_READ.
OptionsResult options_read(Usage usage, const Option *options, int argc, char **argv, Operands *operands);
// The status to exit with, after any result but OPTIONS_READ.
int options_status(OptionsResult result);
// Prints a complaint and the usage line, and returns OPTIONS_WRONG.
__attribute__((format(printf, 2, 3))) OptionsResult options_refuse(Usage usage, const char *format, ...);
