#include "commands/bridge/table.h"

#define SHARED_ENTRY(Result, name, parameters, arguments) name,

const SharedTable tumble_private_table = {sources_checksum, command_call_from_c,
                                          SHARED_FUNCTIONS(SHARED_ENTRY, SHARED_ENTRY)};
