// The declarations as the generator holds them. It is a short-lived tool: nothing is freed, and any fault ends it.
#pragma once

#include "commands/vocabulary.h"
#include "core/base/array.h"
#include "core/base/value.h"

typedef struct {
    const char *file;
    int32_t line;
} Place;

typedef struct {
    const char *path; // "commands/physics/shapes.c"
    const char *stem; // "physics/shapes"
    CommandLibrary library;
} Source;

typedef struct {
    const char *name, *noun, *makers;
    const char *c_type;    // NULL if it narrows another kind
    const char *base_name; // NULL unless it does
    bool is_in_world;
    const Source *source;
    Place place;
} Kind;

typedef struct {
    const char *name, *help;
    int32_t value;
    const Source *source;
    Place place;
} Constant;

typedef struct {
    const char *name, *help;
    ValueType type;
    const char *default_text; // or NULL
    const char *unit;         // or NULL
    bool is_zero_in_2d, allows_non_finite, allows_no_handle, has_range;
    double low, high;
    const char *kinds[2];
} Parameter;

typedef enum { READS_NOTHING, READS_ONE_VALUE, READS_NTH_VALUE } ReaderKind;

typedef struct Command {
    const char *name, *help, *topic, *see_also;
    const char *handler; // without its do_ or read_
    Parameter parameters[COMMAND_PARAMETER_LIMIT];
    int32_t parameter_count;
    ValueType result_type;
    const char *result_unit, *result_kind;
    int32_t log_number;
    bool changes_world, frees;
    CommandWorlds worlds;
    const char *other_world_remedy;
    const char *refusals;     // what its handler refuses, beyond the declared checks; or NULL
    const char *reader_names; // NULL if it has no readers, "" for the usual names
    bool is_variant;          // one of Name{X,Y,Z}
    int32_t which;            // the variant, or the setter's parameter that it reads
    ReaderKind reading;
    const struct Command *setter;
    const Source *source;
    Place place;
} Command;

typedef struct {
    ARRAY(Source *) sources;
    ARRAY(Kind) kinds;
    ARRAY(Constant) constants;
    ARRAY(Command *) commands; // in order of declaration
} CommandModel;

const Kind *find_kind(const CommandModel *model, const char *name);
const Kind *base_kind(const CommandModel *model, const Kind *kind);
const Constant *find_constant(const CommandModel *model, const char *name);
const Command *find_command(const CommandModel *model, const char *name);
const UnitInfo *find_unit(const char *name);
// A default with True, False or a constant replaced by its number.
const char *default_number(const CommandModel *model, const char *text);
// "PhysicsBodyX#(body)", or "FreePhysicsBody body".
const char *basic_signature(const Command *command);
