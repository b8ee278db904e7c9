// Parses a text a line at a time, for a tool that edits lines and leaves alone those that it does not understand.
// Nothing is checked or resolved, and a line with a mistake does not affect the next.
#pragma once

#include "core/basic/compiler/compiler.h"

// Zeroed at first.
typedef struct {
    BasicProgram program;
    Compiler compiler;
    int32_t line_count;
} LineParser;

typedef enum {
    LINE_EMPTY, // or only a comment
    LINE_PARSED,
    LINE_OTHER, // other code, a mistake, or something that the compiler warns of
    LINE_NO_MEMORY,
} LineKind;

// It lasts until the next line is parsed. Offsets are into the line's text.
typedef struct {
    LineKind kind;
    const Statement *statement; // a call, an assignment, or a Global or Local of one variable
    const Expression *value;    // in place of that, from line_parse_value
    int32_t end;                // where the comment starts, or else the line's length
} ParsedLine;

// `text` is as source_tidy_text leaves it, without its line ending, and must have a NUL after it.
ParsedLine line_parse_statement(LineParser *parser, const char *text, int32_t length);
ParsedLine line_parse_value(LineParser *parser, const char *text, int32_t length);
void line_parser_free(LineParser *parser);
