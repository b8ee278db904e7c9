// Linked only into libtumble_graphics, in place of the code that holds libtumble's state.
#include <stdio.h>

#include "commands/bridge/table.h"

// Every graphics command starts here, so nothing else in the table is reached if the libraries differ.
Value command_call_from_c(const CommandInfo *command, const Value *arguments) {
    if (strcmp(tumble_private_table.sources, sources_checksum) == 0)
        return tumble_private_table.command_call_from_c(command, arguments);
    fprintf(stderr, "%s: libtumble and libtumble_graphics are from different builds; install them together\n",
            command->name);
    return command->result_type == VALUE_STRING ? (Value){.s = string_view("")} : (Value){.i = 0};
}

// NOLINTBEGIN(bugprone-macro-parentheses): definitions
#define FORWARD_FUNCTION(Result, name, parameters, arguments)                                                          \
    Result name parameters {                                                                                           \
        return tumble_private_table.name arguments;                                                                    \
    }
#define FORWARD_PROCEDURE(Result, name, parameters, arguments)                                                         \
    Result name parameters {                                                                                           \
        tumble_private_table.name arguments;                                                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

SHARED_FUNCTIONS(FORWARD_FUNCTION, FORWARD_PROCEDURE)
