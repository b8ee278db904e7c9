// Turns a file's text into tokens, one at a time. To look ahead, copy the lexer.
#pragma once

#include "core/basic/compiler/compiler.h"

typedef struct {
    TokenKind kind;
    SourcePlace place;
    union {
        Name *name;
        Number number;
        StringView string;
    };
} Token;

typedef struct {
    Compiler *compiler;
    const char *text;
    int32_t length;
    SourcePlace next;
    Token token;
} Lexer;

// A lexer at the first token of the newest file.
Lexer lexer_start(Compiler *compiler);
void lexer_advance(Lexer *lexer);
