// What a command's handler works with. docs/declaring-commands.md explains the declarations from which the checks,
// the C functions and the tables are generated.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/base/handle.h"
#include "core/base/value.h"
#include "generated/kinds.h"

// A checked handle of something that lives in its owner's arrays, or of one of several kinds. All zero for handle 0.
typedef struct {
    union {
        void *object;
        struct PhysicsWorld *world; // the owner of a body, shape or joint, or the world itself
    };
    int32_t id;
    int32_t kind;
} Ref;

// Refuses the running command, which must have changed nothing. The command's name and a colon are put in front of
// the message, and whatever the handler returns becomes 0 or "". Returns 0, for `return command_fail(...)`.
__attribute__((format(printf, 1, 2))) int32_t command_fail(const char *format, ...);
int32_t command_fail_memory(void);
// Whether the running command has been refused, by itself or by a command that it called.
bool command_has_failed(void);
// Tells the user of trouble that the program can outlive, such as a log that cannot be written. It never stops it.
__attribute__((format(printf, 1, 2))) void command_warn(const char *format, ...);

// Ends a BASIC program normally once the running command returns. A C host's program goes on.
void command_end_program(void);

// Keeps the running command out of the log, because the commands that it calls say all that it does.
void command_skip_log(void);

// A new handle, or 0 after refusing the running command.
int32_t command_new_handle(HandleKind kind, void *object, int32_t id);

// For restoring a snapshot: the first starts the list afresh, and the second adds a handle that the restore freed.
void command_forget_taken_handles(void);
void command_note_taken_handle(int32_t handle);

// Room for a string result of `length` bytes, with the NUL after them in place, or NULL after refusing the running
// command. A handler may instead return bytes that it owns. It never overlaps the running command's arguments.
char *command_string_buffer(size_t length);
// A string result from text that will not outlast the handler.
StringView command_copy_string(const char *text);
