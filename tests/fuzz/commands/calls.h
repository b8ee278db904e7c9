// Calls that abort on a result which is not finite. With TUMBLE_FUZZ_TRACE set, they are printed as a BASIC program.
#pragma once

#include "commands/table.h"

// Whether it was carried out.
bool checked_call(const CommandInfo *command, const Value *arguments, Value *result);
// Takes every argument as a double, and returns an int result.
#define CALL(name, ...) call_by_name(#name, (const double[COMMAND_PARAMETER_LIMIT]){__VA_ARGS__})
int32_t call_by_name(const char *name, const double *numbers);
const CommandInfo *find_command(const char *name);

// These abort unless all is finite: the first in each world's bodies and query results, the second in all that the
// readers of live handles give.
void check_worlds(void);
void check_readers(void);
// Aborts unless the world can be saved, and loads again as the same world.
void check_saving(int32_t world);
