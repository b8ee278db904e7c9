// A TextMate grammar for colouring programs, made from the language's keywords and the declarations.
#pragma once

#include <stdbool.h>

// To standard output. False if it could not be made or written.
bool grammar_print(void);
