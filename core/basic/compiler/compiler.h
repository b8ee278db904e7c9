// What the compiler's passes share: parse, then check, then emit.
//
// The first error ends a compilation by longjmp, as does running out of memory. That is safe because everything that
// a pass allocates belongs to the Compiler or to the program.
#pragma once

#include <setjmp.h>

#include "core/base/key_map.h"
#include "core/basic/compiler/syntax.h"
#include "core/basic/limits.h"
#include "core/basic/program.h"

typedef struct {
    ARRAY(Name *) all;
    KeyMap places; // in `all`, from 1
} NameTable;

// What becomes a Mention once the variables have slots. `field` may be NULL.
typedef struct {
    SourcePlace place, field_place;
    const Variable *variable, *field;
} Reading;

typedef struct {
    BasicProgram *program;
    const BasicDraft *drafts; // NULL unless it is for an editor
    jmp_buf escape;
    Arena arena;
    NameTable names;
    size_t built_string_size;

    Function main;
    ARRAY(Function *) functions;
    ARRAY(Type *) types;
    Variables constants;
    Variables globals; // and Dim arrays
    Expressions data;
    ARRAY(Reading) readings;
} Compiler;

#define PRINTS(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

PRINTS(3) _Noreturn void compiler_fail(Compiler *compiler, SourcePlace place, const char *format, ...);
_Noreturn void compiler_fail_memory(Compiler *compiler);
// Gives the error that is about to be raised a second place.
PRINTS(3) void compiler_note(Compiler *compiler, SourcePlace place, const char *format, ...);
PRINTS(3) void compiler_warn(Compiler *compiler, SourcePlace place, const char *format, ...);
PRINTS(3) void compiler_hint(Compiler *compiler, SourcePlace place, const char *format, ...);
// A string that lasts as long as the arena, for a part of a message.
PRINTS(2) const char *compiler_format(Compiler *compiler, const char *format, ...);

void *compiler_allocate(Compiler *compiler, size_t size);
void *compiler_grow(Compiler *compiler, void *items, int32_t *capacity, size_t item_size);
// Adds a source file. False if it was there already. `written` is how the program or the user named it.
bool compiler_add_file(Compiler *compiler, const char *path, SourcePlace place, const char *written);
// Tells an editor where a name that is used was declared.
void compiler_link(Compiler *compiler, SourcePlace use, SourcePlace declaration);
// Frees the names and the syntax tree, but not the program.
void compiler_free(Compiler *compiler);

#define COMPILER_NEW(compiler, Item, ...)                                                                              \
    ((Item *)memcpy(compiler_allocate(compiler, sizeof(Item)), &(Item){__VA_ARGS__}, sizeof(Item)))
// For arrays of the syntax tree, which live in the arena.
#define SYNTAX_PUSH(compiler, array, ...)                                                                              \
    do {                                                                                                               \
        if ((array)->count == (array)->capacity)                                                                       \
            (array)->items = compiler_grow(compiler, (array)->items, &(array)->capacity, sizeof *(array)->items);      \
        ARRAY_PUSH_RESERVED(array, __VA_ARGS__);                                                                       \
    } while (0)
// For arrays of the program.
#define PROGRAM_PUSH(compiler, array, ...)                                                                             \
    (ARRAY_PUSH(&(compiler)->program->array, __VA_ARGS__) ? (void)0 : compiler_fail_memory(compiler))

void parse_program(Compiler *compiler);
void typecheck_program(Compiler *compiler);
void emit_program(Compiler *compiler);
