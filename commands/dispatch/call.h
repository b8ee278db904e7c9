// Runs one command: checks, calls the handler, and tells the world of a change. A handler may call other commands;
// their refusal is its refusal. It is in line, like the checks, because a getter does little else than pass through it.
#pragma once

#include "commands/dispatch/check.h"
#include "commands/report.h"
#include "core/base/float_mode.h"

enum { SHORT_STRING_SIZE = REPORT_SIZE, TAKEN_HANDLE_LIMIT = 64 };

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
    // The first of the handles that the last restore freed, to explain a later use of one.
    int32_t taken_handles[TAKEN_HANDLE_LIMIT], taken_count;
} ThreadState;

extern _Thread_local ThreadState this_thread;

INLINE ThreadState *find_this_thread(void) {
    ThreadState *thread = &this_thread;
    // Hides where the pointer came from, or the compiler would ask the loader for it again at each use.
    __asm__("" : "+r"(thread));
    return thread;
}

// Copies a handler's string, which a C caller needs for longer than whatever the handler took it from may last.
void call_keep_string(ThreadState *thread, StringView *string);
// Prints this thread's message, ends the process, or does neither, as the error mode says.
__attribute__((cold)) void call_report_to_host(const CommandInfo *refused);

INLINE void convert_result(const CommandInfo *command, const Value *arguments, float pixels_per_metre, Value *result) {
    bool reads_nth = command->setter && !command->setter_value;
    const UnitInfo *unit = reads_nth ? command->setter->parameters[arguments[1].i].unit : command->result_unit;
    if (unit && unit->is_pixels_in_2d)
        result->f *= pixels_per_metre;
}

INLINE void check_and_run(ThreadState *thread, const Call *call, const CommandInfo *command, const Value *arguments,
                          Value *result) {
    CheckedValue checked[COMMAND_PARAMETER_LIMIT];
    CallWorld world;
    if (!check_arguments(command, arguments, checked, &world))
        return;
    command->run(checked, result);
    if (command->result_type == VALUE_STRING && !call->has_failed)
        call_keep_string(thread, &result->s);
    if (command->result_type == VALUE_FLOAT && world.pixels_per_metre != 0)
        convert_result(command, arguments, world.pixels_per_metre, result);
    // Only a logged command is sure to have left its world alive.
    if (world.object && command->log_number)
        gate_after_change(world.object, command, arguments, checked, result, !call->has_failed && !call->skips_log);
}

INLINE Call call_run(const CommandInfo *command, const Value *arguments, Value *result, bool reports_to_caller) {
    ThreadState *thread = find_this_thread();
    Call *interrupted = thread->running;
    Call call = {.command = command, .caller = reports_to_caller ? interrupted : NULL};
    FloatMode host_mode = RARELY(interrupted) ? 0 : float_mode_enter();
    thread->running = &call;
    check_and_run(thread, &call, command, arguments, result);
    thread->running = interrupted;
    if (RARELY(call.has_failed))
        *result = command->result_type == VALUE_STRING ? (Value){.s = string_view("")} : (Value){.i = 0};
    if (!RARELY(interrupted)) {
        thread->free_string ^= command->result_type == VALUE_STRING;
        float_mode_leave(host_mode);
    }
    return call;
}

// command_call_from_c, in line.
INLINE Value call_from_c(const CommandInfo *command, const Value *arguments) {
    Value result = {0};
    Call call = call_run(command, arguments, &result, true);
    if (call.has_failed && !call.caller)
        call_report_to_host(command);
    // Reading more than the handler wrote would stall the processor.
    return command->result_type == VALUE_STRING ? result : (Value){.i = result.i};
}
