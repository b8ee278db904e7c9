// Commands as logs hold them, for any declaration. Handles are stored as ids within their world, geometry by value, and
// anything else that belongs to the program, such as an entity, as nothing.
#pragma once

#include "commands/physics/geometry.h"
#include "commands/physics/world.h"
#include "core/base/trouble.h"
#include "core/replay/bytes.h"
#include "core/replay/log.h"

enum { LOG_NUMBER_STEP = 1, LOG_NUMBER_UPDATE = 2 };

// The numbers are stored in files.
typedef enum {
    LOGGED_NOTHING,
    LOGGED_INT,
    LOGGED_FLOAT,
    LOGGED_STRING,
    LOGGED_WORLD,
    LOGGED_BODY,
    LOGGED_SHAPE,
    LOGGED_JOINT,
    LOGGED_GEOMETRY,
    LOGGED_VEHICLE,
    LOGGED_WHEEL,
    LOGGED_SOFT,
} LoggedType;

typedef struct {
    LoggedType type;
    Value value; // an id for what has a codec_object_kind
    ByteReader geometry;
} LoggedValue;

// It borrows from the bytes that it was taken from.
typedef struct {
    const CommandInfo *info;
    LoggedValue arguments[COMMAND_PARAMETER_LIMIT]; // parameters that the log lacks have their defaults
    LoggedValue result;
    CommandPlace place;
} LoggedCommand;

static inline bool codec_makes_steps(const CommandInfo *command) {
    return command->log_number == LOG_NUMBER_STEP || command->log_number == LOG_NUMBER_UPDATE;
}

// KIND_NONE unless values of this type are ids within a world.
HandleKind codec_object_kind(LoggedType type);

// The bytes that the command's geometry would take, if it has any.
int64_t codec_geometry_size(const CommandInfo *command, const CheckedValue *checked);
void codec_put_command(ByteWriter *out, const CommandInfo *command, const Value *arguments, const CheckedValue *checked,
                       Value result, CommandPlace place);
// On success each argument has a type that its parameter takes.
bool codec_take_command(ByteReader in, LoggedCommand *command, Trouble *trouble);
// Fills a zeroed geometry, with the checks of AddPhysicsVertex and AddPhysicsTriangle. It is to be cleared in any case.
bool codec_take_geometry(ByteReader in, Geometry *geometry, Trouble *trouble);

// Takes the start of a RECORD_ORIGIN, and gives the empty world that its commands build on. NULL after trouble.
PhysicsWorld *codec_take_origin(ByteReader *in, Trouble *trouble);

// Runs it through the same checks as a program's call. False if it was refused, which command_last_error explains, or
// with trouble.
bool codec_run(PhysicsWorld *world, const LoggedCommand *command, Value *result, Trouble *trouble);
