// Compiles an input as a program, runs it for a bounded while, and prints whatever it has to say. What follows the
// first form feed is a second file, other.bb. A first line of ";fail N" makes the Nth allocation fail.
//
// The runtime's commands are the real ones, held to a scratch folder. All others do nothing and give 0 or "".
#include <sanitizer/allocator_interface.h>
#include <sanitizer/asan_interface.h>
#include <stdlib.h>

#include "commands/runtime/runtime.h"
#include "commands/table.h"
#include "commands/tools/run/host.h"
#include "core/base/array.h"
#include "tests/fuzz/basic/scratch.h"

enum {
    JUMP_BUDGET = 1000,
    BYTE_BUDGET = 4 << 20, // allocated, or passed to commands
    SIZE_CEILING = 1 << 16,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static BasicHost full_host, small_host;
static const BasicProgram *running_program;
static size_t spent_bytes;

// A huge Dim then finds no memory, in place of taking a second.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier): ASan's name
    return "allocator_may_return_null=1:max_allocation_size_mb=32";
}

static void count_allocation(const volatile void *block, size_t size) {
    (void)block;
    if (running_program && (spent_bytes += size) > BYTE_BUDGET)
        memory_fail_request(1);
}

static void ignore_free(const volatile void *block) {
    (void)block;
}

static bool is_one_of(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}
#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

// The first three would reach the process, and the others want a session.
static bool is_real(const CommandInfo *command) {
    return command->library == LIBRARY_RUNTIME &&
           !IS_ONE_OF(command->name, "ChangeDir", "GetEnv", "SetEnv", "CurrentDate", "CurrentTime");
}

// A file's name goes into the scratch folder, and a large size shrinks. Sizes past every limit stay, to be refused.
static Value confine(const CommandInfo *command, const ParameterInfo *parameter, Value argument, ScratchPath *path) {
    if (parameter->type == VALUE_STRING) {
        spent_bytes += (size_t)argument.s.length;
        if (strcmp(command->topic, "Files") != 0 || strcmp(parameter->name, "text") == 0)
            return argument;
        *path = scratch_path(argument.s);
        return (Value){.s = string_view(path->text)};
    }
    bool is_size = IS_ONE_OF(parameter->name, "size", "repeat") && argument.i <= 1 << 30;
    if (is_size || strcmp(parameter->name, "position") == 0)
        argument.i %= SIZE_CEILING;
    return argument;
}

static BasicStatus call_confined(const void *target, const Value *arguments, Value *result) {
    const CommandInfo *command = target;
    if (!is_real(command)) {
        *result = command->result_type == VALUE_STRING ? (Value){.s = string_view("")} : (Value){.i = 0};
        return BASIC_GOES_ON;
    }
    Value confined[COMMAND_PARAMETER_LIMIT];
    ScratchPath paths[COMMAND_PARAMETER_LIMIT];
    for (int32_t i = 0; i < command->parameter_count; i++)
        confined[i] = confine(command, &command->parameters[i], arguments[i], &paths[i]);
    CommandStatus status = spent_bytes > BYTE_BUDGET ? COMMAND_ENDS_PROGRAM : command_call(command, confined, result);
    return status == COMMAND_STOPS ? BASIC_FAILS : status == COMMAND_ENDS_PROGRAM ? BASIC_ENDS : BASIC_GOES_ON;
}

static bool end_program(void) {
    return false;
}

static void print_with_line(void *context, const char *message) {
    (void)context;
    basic_print_during_command(running_program, message, stderr);
}

// Entering every command's name takes most of a small program's time, so only programs with graphics get them all.
static void make_hosts(void) {
    static HostedProgram hosted;
    static ARRAY(BasicCommand) few_commands;
    if (!cli_make_host(&hosted))
        abort();
    full_host = hosted.host;
    full_host.call = call_confined;
    full_host.heartbeat = end_program;
    full_host.heartbeat_period = JUMP_BUDGET;
    for (int32_t i = 0; i < full_host.command_count; i++) {
        const BasicCommand *command = &full_host.commands[i];
        bool is_kept = ((const CommandInfo *)command->target)->library == LIBRARY_RUNTIME ||
                       IS_ONE_OF(command->name, "Print", "Write", "MilliSecs", "Color", "GetColor");
        if (is_kept && !ARRAY_PUSH(&few_commands, *command))
            abort();
    }
    small_host = full_host;
    small_host.stop_command = NULL;
    small_host.commands = few_commands.items;
    small_host.command_count = few_commands.count;
    small_host.constant_count = small_host.unsupported_count = 2;
    command_set_printer(print_with_line, NULL);
    __sanitizer_install_malloc_and_free_hooks(count_allocation, ignore_free);
}

static void run(BasicProgram *program) {
    basic_print_warnings(program, false, stderr);
    runtime_begin(0, NULL);
    spent_bytes = 0;
    running_program = program;
    basic_run(program);
    running_program = NULL;
    runtime_end();
}

static void compile_and_run(const char *text) {
    static const char failure[] = ";fail ";
    if (strncmp(text, failure, strlen(failure)) == 0)
        memory_fail_request((int16_t)strtol(text + strlen(failure), NULL, 10));
    const BasicHost *host = strstr(text, "Graphics") ? &full_host : &small_host;
    BasicProgram *program = basic_compile(host, scratch_path(string_view("main.bb")).text);
    if (program && !basic_has_error(program))
        run(program);
    if (program && basic_has_error(program))
        basic_print_error(program, stderr);
    basic_free(program);
    memory_fail_request(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!full_host.call)
        make_hosts();
    char *text = memory_allocate(size + 1);
    if (!text)
        abort();
    memcpy(text, bytes, size);
    const char *feed = memchr(text, '\f', size);
    int32_t main_length = (int32_t)(feed ? (size_t)(feed - text) : size);
    scratch_clear();
    if (scratch_save_source("main.bb", (StringView){text, main_length}) &&
        (!feed || scratch_save_source("other.bb", (StringView){feed + 1, (int32_t)size - main_length - 1})))
        compile_and_run(text);
    memory_free(text);
    return 0;
}
