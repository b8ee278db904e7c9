// The words and signs of the language.
#pragma once

#include "core/basic/source.h"

// clang-format off
#define KEYWORDS(X)                                                                                                    \
    X(ABS, "Abs") X(AFTER, "After") X(AND, "And") X(BEFORE, "Before") X(CASE, "Case") X(CONST, "Const")                \
    X(DATA, "Data") X(DEFAULT, "Default") X(DELETE, "Delete") X(DIM, "Dim") X(EACH, "Each") X(ELSE, "Else")            \
    X(ELSE_IF, "ElseIf") X(END_FUNCTION, "End Function") X(END_IF, "EndIf") X(END_SELECT, "End Select")                \
    X(END_TYPE, "End Type") X(EXIT, "Exit") X(FALSE, "False") X(FIELD, "Field") X(FIRST, "First") X(FLOAT, "Float")    \
    X(FOR, "For") X(FOREVER, "Forever") X(FUNCTION, "Function") X(GLOBAL, "Global") X(GOSUB, "Gosub") X(GOTO, "Goto")  \
    X(HANDLE, "Handle") X(IF, "If") X(INCLUDE, "Include") X(INSERT, "Insert") X(INT, "Int") X(LAST, "Last")            \
    X(LOCAL, "Local") X(MOD, "Mod") X(NEW, "New") X(NEXT, "Next") X(NOT, "Not") X(NULL, "Null") X(OBJECT, "Object")    \
    X(OR, "Or") X(PI, "Pi") X(READ, "Read") X(REPEAT, "Repeat") X(RESTORE, "Restore") X(RETURN, "Return")              \
    X(SAR, "Sar") X(SELECT, "Select") X(SGN, "Sgn") X(SHL, "Shl") X(SHR, "Shr") X(STEP, "Step") X(STR, "Str")          \
    X(THEN, "Then") X(TO, "To") X(TRUE, "True") X(TYPE, "Type") X(UNTIL, "Until") X(WEND, "Wend") X(WHILE, "While")    \
    X(XOR, "Xor")

// Those of two characters come first, so that the first match is the longest.
#define SIGNS(X)                                                                                                       \
    X(UNEQUAL, "<>") X(AT_MOST, "<=") X(AT_LEAST, ">=") X(EQUAL, "=") X(LESS, "<") X(GREATER, ">")                     \
    X(OPEN, "(") X(CLOSE, ")") X(COMMA, ",") X(BACKSLASH, "\\") X(PLUS, "+") X(MINUS, "-") X(TIMES, "*")               \
    X(DIVIDE, "/") X(POWER, "^") X(TILDE, "~") X(COLON, ":") X(DOT, ".") X(PERCENT, "%") X(HASH, "#") X(DOLLAR, "$")   \
    X(OPEN_SQUARE, "[") X(CLOSE_SQUARE, "]")

#define TOKEN_KIND(name, spelling) TOKEN_##name,
typedef enum {
    TOKEN_NAME,
    TOKEN_INT_LITERAL,
    TOKEN_FLOAT_LITERAL,
    TOKEN_STRING_LITERAL,
    TOKEN_END_OF_LINE,
    TOKEN_END_OF_FILE,
    SIGNS(TOKEN_KIND)
    KEYWORDS(TOKEN_KIND)
    TOKEN_KIND_COUNT,
    TOKEN_FIRST_SIGN = TOKEN_UNEQUAL,
    TOKEN_FIRST_KEYWORD = TOKEN_ABS,
} TokenKind;
// clang-format on

// How to speak of a kind of token in a message.
const char *token_spelling(TokenKind kind);
