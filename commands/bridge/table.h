// The private table through which libtumble_graphics reaches libtumble's state: the handles, the running command and
// the scene. Everything else that it needs holds no state, and it links its own copy.
#pragma once

#include "commands/gate.h"
#include "commands/report.h"
#include "commands/scene/current.h"
#include "commands/table.h"

// FUNCTION(result type, name, parameters, arguments), or PROCEDURE for one without a result.
#define SHARED_FUNCTIONS(FUNCTION, PROCEDURE)                                                                          \
    FUNCTION(HandleTarget, handle_find, (int32_t handle), (handle))                                                    \
    FUNCTION(int32_t, handle_issued_kind, (int32_t handle), (handle))                                                  \
    PROCEDURE(void, handle_free, (int32_t handle), (handle))                                                           \
    FUNCTION(int32_t, command_new_handle, (HandleKind kind, void *object, int32_t id), (kind, object, id))             \
    PROCEDURE(void, command_report, (ReportKind kind, const char *text), (kind, text))                                 \
    FUNCTION(bool, command_has_failed, (void), ())                                                                     \
    PROCEDURE(void, command_end_program, (void), ())                                                                   \
    PROCEDURE(void, command_skip_log, (void), ())                                                                      \
    FUNCTION(char *, command_string_buffer, (size_t length), (length))                                                 \
    FUNCTION(bool, command_try, (const CommandInfo *command, const Value *values, Value *result),                      \
             (command, values, result))                                                                                \
    FUNCTION(const char *, command_last_error, (void), ())                                                             \
    FUNCTION(const CommandInfo *, library_command_named, (const char *name), (name))                                   \
    FUNCTION(int32_t, gate_create_trial_world, (const void *like), (like))                                             \
    FUNCTION(Scene *, scene_current, (void), ())

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define SHARED_MEMBER(Result, name, parameters, arguments) Result(*name) parameters;

typedef struct {
    // The two libraries share struct layouts, so they must come from the same sources. This member never moves.
    const char *sources;
    Value (*command_call_from_c)(const CommandInfo *command, const Value *arguments);
    SHARED_FUNCTIONS(SHARED_MEMBER, SHARED_MEMBER)
} SharedTable;

// A checksum of the headers that the library was built from.
extern const char sources_checksum[];

COMMAND_EXPORT extern const SharedTable tumble_private_table;
