// The Blitz3D language: compiles a program and runs it. It has no commands of its own; the host hands it a table.
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "core/base/value.h"

enum { BASIC_COMMAND_PARAMETER_LIMIT = 32 };

// Commands that the machine does itself, since a call would cost more than the work.
typedef enum {
    BASIC_NOT_INTRINSIC,
    BASIC_SQUARE_ROOT,
    BASIC_SINE,
    BASIC_COSINE,
    BASIC_FLOOR,
    BASIC_STRING_LENGTH,
} BasicIntrinsic;

typedef struct {
    ValueType type;
    Value default_value;
} BasicParameter;

typedef struct {
    const char *name, *signature;
    const BasicParameter *parameters;
    int32_t parameter_count, required_count;
    ValueType result_type;
    BasicIntrinsic intrinsic;
    const void *target; // for the host's `call`
} BasicCommand;

typedef struct {
    const char *name;
    int32_t value;
} BasicConstant;

typedef enum { BASIC_GOES_ON, BASIC_ENDS, BASIC_FAILS } BasicStatus;

typedef struct {
    const BasicCommand *commands;
    const BasicConstant *constants;
    const char *const *unsupported_commands; // Blitz3D has them and this host does not; each with its result's tag
    const BasicCommand
        *stop_command; // one of `commands`, which fails with its one string; with NULL those do not compile
    int32_t command_count, constant_count, unsupported_count;
    // Gets every argument, defaults filled in. A string result must last until the next call.
    BasicStatus (*call)(const void *target, const Value *arguments, Value *result);
    const char *(*last_error)(void); // why a call gave BASIC_FAILS
    bool (*heartbeat)(void);         // called now and then while the program computes; false ends it normally
    int32_t heartbeat_period;        // how many jumps and calls lie between two heartbeats
} BasicHost;

typedef struct BasicProgram BasicProgram;

// NULL if there is no memory. Otherwise a program, which may hold an error and no code. The host must outlive it.
BasicProgram *basic_compile(const BasicHost *host, const char *path);
// A file as an editor has it, saved or not.
typedef struct {
    const char *path, *text;
} BasicDraft;
// The same for an editor: drafts stand in for their files, and the program gets its symbols and links. The drafts end
// with a zeroed one.
BasicProgram *basic_analyse(const BasicHost *host, const char *path, const BasicDraft *drafts);
void basic_free(BasicProgram *program);

// The path of a source file that was read, counting from 0 for the main one, or NULL past the last.
const char *basic_source_path(const BasicProgram *program, int32_t index);
// The strings that the program spells out, Data included. They have no NUL after them.
int32_t basic_string_count(const BasicProgram *program);
StringView basic_string(const BasicProgram *program, int32_t index);
// Whether the program calls the host's command of exactly this name anywhere.
bool basic_calls_command(const BasicProgram *program, const char *name);

typedef enum { BASIC_NEVER_CALLED, BASIC_RUNS_ONCE, BASIC_MAY_REPEAT } BasicCommandUse;
// Of the host's command with this index. A call may repeat in a loop, in a Function, or anywhere beside a label.
BasicCommandUse basic_command_use(const BasicProgram *program, int32_t command);

// A place in the code that calls a command: above 0, and below basic_site_count.
typedef int32_t BasicSite;
int32_t basic_site_count(const BasicProgram *program);

// Is told of each call of some commands, once it has returned and if the program goes on.
typedef struct {
    const bool *is_watched; // by the command's index; NULL for none
    void (*after_command)(void *context, int32_t command, const Value *arguments, const Value *result, BasicSite site);
    void *context;
} BasicObserver;
void basic_observe(BasicProgram *program, BasicObserver observer);

// Runs a program without an error from its start. False if it stopped with one.
bool basic_run(BasicProgram *program);

// Of the call of a command that is in progress, or zeroed. `file` is its index for basic_source_path, plus 1.
typedef struct {
    int32_t file, number;
} BasicLine;
BasicLine basic_running_line(const BasicProgram *program);
// Prints `file:line: message` for the call of a command that is in progress.
void basic_print_during_command(const BasicProgram *program, const char *message, FILE *stream);

bool basic_has_error(const BasicProgram *program);
// `file:line: message`, and on a second line the variables' values, cut to fit.
void basic_summarise_error(const BasicProgram *program, char *text, size_t size);
// Each prints `file:line: message`, the source line with a caret, and whatever other places explain it.
void basic_print_error(const BasicProgram *program, FILE *stream);
void basic_print_warnings(const BasicProgram *program, bool only_urgent, FILE *stream);
// The warnings that tell of a program which plainly does not do what was meant.
void basic_print_compiler_hints(const BasicProgram *program, FILE *stream);
void basic_print_hint(const BasicProgram *program, BasicSite site, const char *text, FILE *stream);
