// The declarations as data, and the way in to every handler for BASIC, C and logs.
#pragma once

#include "commands/command.h"
#include "commands/vocabulary.h"
#include "core/os/export.h"

typedef struct {
    const char *name;
    const char *noun;   // "a physics body"
    const char *makers; // "CreatePhysicsBody"
    HandleKind id;
    HandleKind base;  // what its handles are issued as: an entity, for a camera
    bool is_in_world; // its object is a world: see gate.h
} KindInfo;

typedef struct {
    const char *name, *help;
    ValueType type;
    bool has_default;
    Value default_value;
    const UnitInfo *unit; // or NULL
    bool is_zero_in_2d;
    bool allows_non_finite;
    bool has_range;
    double low, high;         // inclusive, and in metres where a 2D world takes pixels
    float least, most;        // the same for a float, or else the widest finite range
    const KindInfo *kinds[3]; // a handle's kinds, ending with NULL
    bool allows_no_handle;
} ParameterInfo;

// An argument as its handler gets it: handles looked up, and pixels turned to metres.
typedef union {
    Value value;
    Ref ref;
} CheckedValue;

typedef struct CommandInfo {
    const char *name;
    const char *signature; // as a BASIC programmer would write it
    const char *help;
    const char *topic;
    const char *see_also;
    const char *refusals; // what its handler refuses, beyond the declared checks; or NULL
    CommandLibrary library;
    const ParameterInfo *parameters;
    int32_t parameter_count, required_count;
    ValueType result_type;
    const UnitInfo *result_unit; // or NULL
    const KindInfo *result_kind; // or NULL
    int32_t log_number;          // 0 if it is not written to logs
    bool changes_world;          // so a replay's world refuses it
    bool frees;                  // its first argument is stale afterwards
    CommandWorlds worlds;
    const char *other_world_remedy;   // what to use in the other kind of world, or NULL
    const struct CommandInfo *setter; // for a generated reader, the command whose values it reads
    int32_t setter_value;             // which of that command's parameters; 0 if the argument n says
    // For a setter with generated readers, the reader of each parameter but the first, which may be NULL; else NULL.
    const struct CommandInfo *const *readers;
    void (*run)(const CheckedValue *arguments, Value *result);
} CommandInfo;

typedef struct {
    const char *name, *help;
    int32_t value;
} ConstantInfo;

typedef enum {
    COMMAND_DONE,
    COMMAND_FAILED,       // refused, and the error mode says to go on; the result is 0 or ""
    COMMAND_STOPS,        // refused, and the program must stop with command_last_error
    COMMAND_ENDS_PROGRAM, // done, and the program is to end normally
} CommandStatus;

// Takes every argument, defaults filled in. A string result lasts until this thread's next command.
CommandStatus command_call(const CommandInfo *command, const Value *arguments, Value *result);
// The same for our own code, such as a log's player: a refusal is only returned, whatever the error mode, and it does
// not refuse the command that is running.
bool command_try(const CommandInfo *command, const Value *arguments, Value *result);
// What a public C function calls. It prints the message and exits if the error mode says to stop.
Value command_call_from_c(const CommandInfo *command, const Value *arguments);
// The calling thread's last message, "" if there is none.
const char *command_last_error(void);

typedef enum { ERROR_MODE_STOP, ERROR_MODE_PRINT, ERROR_MODE_SILENT } ErrorMode;
void command_set_error_mode(ErrorMode mode);
ErrorMode command_error_mode(void);
void command_clear_error(void);
// Replaces how messages that do not stop the program are printed; NULL puts the plain way back. For before threads start.
void command_set_printer(void (*print)(void *context, const char *message), void *context);

// Generated, by HandleKind. A kind that narrows another has a test.
extern const KindInfo kinds[KIND_COUNT];
extern bool (*const kind_tests[KIND_COUNT])(Ref ref);

static inline bool is_of_kind(Ref ref, const KindInfo *kind) {
    return ref.kind == (int32_t)kind->base && (kind->id == kind->base || kind_tests[kind->id](ref));
}

// Generated. Sorted by name, ignoring case; all_commands is linked only into the tumble program and the tests.
extern const CommandInfo *const all_commands[];
extern const int32_t all_command_count;
extern const ConstantInfo all_constants[];
extern const int32_t all_constant_count;
// The commands that logs hold, by rising log number.
extern const CommandInfo *const logged_commands[];
extern const int32_t logged_command_count;
// Those of physics.h, sorted by name, and the one with a name in any letter case, or NULL.
extern const CommandInfo *const library_commands[];
extern const int32_t library_command_count;
const CommandInfo *library_command_named(const char *name);
// In any letter case, among commands that are in order of name. NULL if there is none.
const CommandInfo *command_named_among(const CommandInfo *const *commands, int32_t count, const char *name);

static inline const CommandInfo *command_named(const char *name) {
    return command_named_among(all_commands, all_command_count, name);
}
