// The ways in to a command, its messages and its string result. All state is per thread but the error mode and the
// printer.
#include "commands/dispatch/call.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/memory.h"

_Thread_local ThreadState this_thread;

static struct {
    _Atomic ErrorMode mode;
    void (*print)(void *context, const char *message); // or NULL
    void *print_context;
} errors = {.mode = ERROR_MODE_PRINT};

static void print_message(const char *message) {
    if (errors.print)
        errors.print(errors.print_context, message);
    else
        fprintf(stderr, "%s\n", message);
}

void command_set_printer(void (*print)(void *context, const char *message), void *context) {
    errors.print = print;
    errors.print_context = context;
}

void command_set_error_mode(ErrorMode mode) {
    errors.mode = mode;
}

ErrorMode command_error_mode(void) {
    return errors.mode;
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
    if (kind == REPORT_WARNING && errors.mode != ERROR_MODE_SILENT)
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

void command_forget_taken_handles(void) {
    this_thread.taken_count = 0;
}

void command_note_taken_handle(int32_t handle) {
    if (this_thread.taken_count < TAKEN_HANDLE_LIMIT)
        this_thread.taken_handles[this_thread.taken_count++] = handle;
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

void call_keep_string(ThreadState *thread, StringView *string) {
    if (!string->bytes) {
        *string = string_view("");
        return;
    }
    const StringBuffer *buffer = &thread->strings[thread->free_string];
    if (string->bytes == buffer->short_bytes || string->bytes == buffer->long_bytes)
        return;
    char *bytes = command_string_buffer((size_t)string->length);
    if (bytes)
        string->bytes = memcpy(bytes, string->bytes, (size_t)string->length);
}

static CommandStatus report_refusal(const CommandInfo *command) {
    // The language's own commands always stop, as they do in Blitz3D.
    if (errors.mode == ERROR_MODE_STOP || command->library == LIBRARY_RUNTIME)
        return COMMAND_STOPS;
    if (errors.mode == ERROR_MODE_PRINT)
        print_message(this_thread.message);
    return COMMAND_FAILED;
}

CommandStatus command_call(const CommandInfo *command, const Value *arguments, Value *result) {
    Call call = call_run(command, arguments, result, true);
    if (!call.has_failed)
        return call.ends_program ? COMMAND_ENDS_PROGRAM : COMMAND_DONE;
    return call.caller ? COMMAND_FAILED : report_refusal(command);
}

bool command_try(const CommandInfo *command, const Value *arguments, Value *result) {
    return !call_run(command, arguments, result, false).has_failed;
}

void call_report_to_host(const CommandInfo *refused) {
    if (report_refusal(refused) != COMMAND_STOPS)
        return;
    fprintf(stderr, "%s\n", this_thread.message);
    exit(EXIT_FAILURE);
}

Value command_call_from_c(const CommandInfo *command, const Value *arguments) {
    return call_from_c(command, arguments);
}
