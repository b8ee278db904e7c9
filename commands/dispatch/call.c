// Runs commands: checks, calls the handler, records, and deals with a refusal. All state is per thread but the error
// mode. A handler may call other commands; their refusal is its refusal.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/dispatch/check.h"
#include "commands/dispatch/thread.h"
#include "commands/physics/world.h"
#include "commands/report.h"
#include "core/base/float_mode.h"
#include "core/base/memory.h"

_Thread_local ThreadState this_thread;
static _Atomic ErrorMode error_mode = ERROR_MODE_PRINT;

static void print_plainly(const char *message) {
    fprintf(stderr, "%s\n", message);
}

static void (*print_message)(const char *message) = print_plainly;

void command_set_printer(void (*print)(const char *message)) {
    print_message = print ? print : print_plainly;
}

void command_set_error_mode(ErrorMode mode) {
    error_mode = mode;
}

ErrorMode command_error_mode(void) {
    return error_mode;
}

const char *command_last_error(void) {
    return this_thread.message;
}

void command_clear_error(void) {
    this_thread.message[0] = '\0';
}

void command_report(ReportKind kind, const char *text) {
    // The first cause of a refusal is the one worth telling.
    if (kind == REPORT_REFUSAL && command_has_failed())
        return;
    const char *name = "Tumble";
    for (Call *call = this_thread.running; call; call = call->caller) {
        name = call->command->name;
        call->has_failed |= kind == REPORT_REFUSAL;
    }
    snprintf(this_thread.message, REPORT_SIZE, "%.60s: %.960s", name, text);
    if (kind == REPORT_WARNING && error_mode != ERROR_MODE_SILENT)
        print_message(this_thread.message);
}

bool command_has_failed(void) {
    for (const Call *call = this_thread.running; call; call = call->caller)
        if (call->has_failed)
            return true;
    return false;
}

void command_end_program(void) {
    for (Call *call = this_thread.running; call; call = call->caller)
        call->ends_program = true;
}

void command_skip_log(void) {
    this_thread.running->skips_log = true;
}

int32_t command_new_handle(HandleKind kind, void *object, int32_t id) {
    int32_t handle = handle_create((int32_t)kind, object, id);
    return handle ? handle
                  : command_fail("no handle is left for %s: memory or the numbers have run out", kinds[kind].noun);
}

char *command_string_buffer(size_t length) {
    StringBuffer *buffer = &this_thread.strings[this_thread.free_string];
    char *bytes = buffer->short_bytes;
    memory_free(buffer->long_bytes);
    buffer->long_bytes = NULL;
    if (length >= SHORT_STRING_SIZE)
        bytes = buffer->long_bytes = length < INT32_MAX ? memory_resize(NULL, length + 1) : NULL;
    if (bytes)
        bytes[length] = '\0';
    else
        command_fail("there is not enough memory for a string of %.0f characters", (double)length);
    return bytes;
}

// A C caller's string must outlive whatever the handler took it from.
static void keep_string(ThreadState *thread, StringView *string) {
    const StringBuffer *buffer = &thread->strings[thread->free_string];
    if (string->bytes == buffer->short_bytes || string->bytes == buffer->long_bytes)
        return;
    char *bytes = command_string_buffer((size_t)string->length);
    if (bytes)
        string->bytes = memcpy(bytes, string->bytes, (size_t)string->length);
}

static void convert_result(const CommandInfo *command, const Value *arguments, float pixels_per_metre, Value *result) {
    bool reads_nth = command->setter && !command->setter_value;
    const UnitInfo *unit = reads_nth ? command->setter->parameters[arguments[1].i].unit : command->result_unit;
    if (unit && unit->is_pixels_in_2d)
        result->f *= pixels_per_metre;
}

INLINE void check_and_run(ThreadState *thread, Call *call, const Value *arguments, Value *result) {
    const CommandInfo *command = call->command;
    CheckedValue checked[COMMAND_PARAMETER_LIMIT];
    PhysicsWorld *world;
    if (!check_arguments(command, arguments, checked, &world))
        return;
    float pixels_per_metre = world ? world->pixels_per_metre : 0;
    command->run(checked, result);
    if (command->result_type == VALUE_STRING && !call->has_failed) {
        if (result->s.bytes)
            keep_string(thread, &result->s);
        else
            result->s = string_view("");
    }
    if (command->result_type == VALUE_FLOAT && pixels_per_metre != 0)
        convert_result(command, arguments, pixels_per_metre, result);
    // Only a logged command is sure to have left its world alive.
    if (world && command->log_number && (world->recorder || world->core->out_of_memory))
        physics_world_after_change(world, command, arguments, checked, result, !call->has_failed && !call->skips_log);
}

INLINE Call run(const CommandInfo *command, const Value *arguments, Value *result, bool reports_to_caller) {
    ThreadState *thread = find_this_thread();
    Call *interrupted = thread->running;
    Call call = {.command = command, .caller = reports_to_caller ? interrupted : NULL};
    FloatMode host_mode = interrupted ? 0 : float_mode_enter();
    thread->running = &call;
    check_and_run(thread, &call, arguments, result);
    thread->running = interrupted;
    if (call.has_failed)
        *result = command->result_type == VALUE_STRING ? (Value){.s = string_view("")} : (Value){.i = 0};
    if (!interrupted) {
        thread->free_string ^= command->result_type == VALUE_STRING;
        float_mode_leave(host_mode);
    }
    return call;
}

static CommandStatus report_refusal(const CommandInfo *command) {
    // The language's own commands always stop, as they do in Blitz3D.
    if (error_mode == ERROR_MODE_STOP || command->library == LIBRARY_RUNTIME)
        return COMMAND_STOPS;
    if (error_mode == ERROR_MODE_PRINT)
        print_message(this_thread.message);
    return COMMAND_FAILED;
}

CommandStatus command_call(const CommandInfo *command, const Value *arguments, Value *result) {
    Call call = run(command, arguments, result, true);
    if (!call.has_failed)
        return call.ends_program ? COMMAND_ENDS_PROGRAM : COMMAND_DONE;
    return call.caller ? COMMAND_FAILED : report_refusal(command);
}

bool command_try(const CommandInfo *command, const Value *arguments, Value *result) {
    return !run(command, arguments, result, false).has_failed;
}

void command_report_to_host(const CommandInfo *refused) {
    if (report_refusal(refused) != COMMAND_STOPS)
        return;
    fprintf(stderr, "%s\n", this_thread.message);
    exit(EXIT_FAILURE);
}

Value command_call_from_c(const CommandInfo *command, const Value *arguments) {
    Value result = {0};
    Call call = run(command, arguments, &result, true);
    if (call.has_failed && !call.caller)
        command_report_to_host(command);
    // Reading more than the handler wrote would stall the processor.
    return command->result_type == VALUE_STRING ? result : (Value){.i = result.i};
}
