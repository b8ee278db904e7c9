// The generator's stages, in the order in which they run.
#pragma once

#include "commands/generate/model.h"
#include "commands/generate/text.h"

void parse_source(CommandModel *model, const char *path);
// Adds a command as declared: each of its {X,Y,Z} variants, and the readers that it asks for.
void add_declared_command(CommandModel *model, const Command *declared, const char *variants);
void verify_model(const CommandModel *model);

// Each writes under `folder`.
void write_handlers(const CommandModel *model, const Source *source, const char *folder);
void write_tables(const CommandModel *model, const char *folder);
void write_headers(const CommandModel *model, const char *folder);
void write_bindings(const CommandModel *model, const char *folder);
void write_reference(const CommandModel *model, const char *folder);

// The public C function of a command, which follows its description in the file that write_handlers writes.
void put_c_function(Output *out, const Command *command);
// The member of a Value that holds each ValueType.
extern const char *const value_members[];

typedef struct {
    const char *file, *text;
} Sample;

typedef ARRAY(Sample) SampleArray;

SampleArray read_samples(void);
// The shortest that uses the command or one of its variants, or NULL.
const Sample *find_sample(const SampleArray *samples, const CommandModel *model, const Command *command);

// "int TUMBLE_PHYSICS_CALL PhysicsExists(int handle)", as both the header and the definition have it.
const char *c_prototype(const Command *command, const char *calling_convention);
const char *c_parameter_name(const Parameter *parameter);
