// Runs the passes, and gives them memory and a way to fail.
#include "core/basic/compiler/compiler.h"

#include <errno.h>
#include <stdarg.h>

#include "core/base/encoding.h"
#include "core/base/float_mode.h"
#include "core/basic/compiler/names.h"

#define FORMAT_MESSAGE(text, format)                                                                                   \
    do {                                                                                                               \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        vsnprintf(text, MESSAGE_SIZE, format, arguments);                                                              \
        va_end(arguments);                                                                                             \
    } while (0)

void compiler_fail(Compiler *compiler, SourcePlace place, const char *format, ...) {
    Message *message = &compiler->program->error.message;
    message->place = place;
    FORMAT_MESSAGE(message->text, format);
    longjmp(compiler->escape, 1);
}

void compiler_fail_memory(Compiler *compiler) {
    compiler->program->error.note = (Message){0};
    compiler_fail(compiler, (SourcePlace){0}, "there is not enough memory to compile the program");
}

void compiler_note(Compiler *compiler, SourcePlace place, const char *format, ...) {
    Message *note = &compiler->program->error.note;
    note->place = place;
    FORMAT_MESSAGE(note->text, format);
}

void compiler_warn(Compiler *compiler, SourcePlace place, const char *format, ...) {
    Warning warning = {.message.place = place};
    FORMAT_MESSAGE(warning.message.text, format);
    if (compiler->program->warnings.count < WARNING_LIMIT)
        PROGRAM_PUSH(compiler, warnings, warning);
}

void compiler_hint(Compiler *compiler, SourcePlace place, const char *format, ...) {
    Warning warning = {.message.place = place, .is_hint = true};
    FORMAT_MESSAGE(warning.message.text, format);
    if (compiler->program->warnings.count < WARNING_LIMIT)
        PROGRAM_PUSH(compiler, warnings, warning);
}

const char *compiler_format(Compiler *compiler, const char *format, ...) {
    char text[MESSAGE_SIZE];
    FORMAT_MESSAGE(text, format);
    size_t size = strlen(text) + 1;
    return memcpy(compiler_allocate(compiler, size), text, size);
}

void *compiler_allocate(Compiler *compiler, size_t size) {
    void *piece = arena_allocate(&compiler->arena, size);
    if (!piece)
        compiler_fail_memory(compiler);
    return piece;
}

void *compiler_grow(Compiler *compiler, void *items, int32_t *capacity, size_t item_size) {
    size_t size = (size_t)*capacity * item_size;
    *capacity = *capacity > 0 ? 2 * *capacity : 2;
    void *grown = compiler_allocate(compiler, (size_t)*capacity * item_size);
    return size > 0 ? memcpy(grown, items, size) : grown;
}

bool compiler_add_file(Compiler *compiler, const char *path, SourcePlace place, const char *written) {
    const BasicDraft *draft = compiler->drafts;
    while (draft && draft->path && !source_is_same_path(draft->path, path))
        draft++;
    SourceFiles *files = &compiler->program->files;
    SourceStatus status = draft && draft->path ? source_add_draft(files, path, draft->text) : source_add(files, path);
    if (status == SOURCE_UNREADABLE)
        compiler_fail(compiler, place, "cannot read %s: %s", written, strerror(errno));
    if (status == SOURCE_TOO_LARGE)
        compiler_fail(compiler, place,
                      "the program is too large: the limit is %d MiB of source, and %d MiB of strings in Data",
                      SOURCE_SIZE_LIMIT / MEBIBYTE, DATA_STRINGS_SIZE_LIMIT / MEBIBYTE);
    if (status == SOURCE_NO_MEMORY)
        compiler_fail_memory(compiler);
    return status == SOURCE_ADDED;
}

void compiler_link(Compiler *compiler, SourcePlace use, SourcePlace declaration) {
    if (compiler->drafts)
        PROGRAM_PUSH(compiler, links, (NameLink){use, declaration});
}

void compiler_free(Compiler *compiler) {
    key_map_free(&compiler->names.places);
    arena_free(&compiler->arena);
}

// A remark is no code, so it can fail in any way. `rem` is also a fair name for a variable or a Function.
static void blame_remark(BasicProgram *program) {
    Message *message = &program->error.message;
    if (message->place.file == 0)
        return;
    const char *text = program->files.items[message->place.file - 1].text;
    int32_t at = message->place.offset;
    while (at > 0 && text[at - 1] != '\n')
        at--;
    for (; at <= message->place.offset; at++) {
        at += (int32_t)strspn(text + at, " \t");
        const char *word = text + at;
        if (ascii_lower(word[0]) == 'r' && ascii_lower(word[1]) == 'e' && ascii_lower(word[2]) == 'm' &&
            (word[3] == ' ' || word[3] == '\t') && !strchr("=(", word[3 + strspn(word + 3, " \t")])) {
            *message = (Message){{message->place.file, at},
                                 "REM does not start a comment; in this BASIC, write ; before a comment"};
            program->error.note.text[0] = '\0';
            return;
        }
        at += (int32_t)strcspn(word, ":;\"\n");
        if (text[at] != ':')
            return;
    }
}

static void run_passes(Compiler *compiler) {
    if (setjmp(compiler->escape) != 0) {
        blame_remark(compiler->program);
        return;
    }
    compiler_add_file(compiler, compiler->program->path, (SourcePlace){0}, "the program");
    for (int32_t i = 0; i < compiler->program->host->command_count; i++)
        PROGRAM_PUSH(compiler, command_uses, BASIC_NEVER_CALLED);
    names_add_built_ins(compiler);
    parse_program(compiler);
    typecheck_program(compiler);
    emit_program(compiler);
}

// Without memory it is left out.
static void add_symbol(BasicProgram *program, const Name *name, SymbolKind kind, SourcePlace place) {
    char *text = place.file != 0 ? arena_allocate(&program->built_strings, (size_t)name->length + 1) : NULL;
    if (text)
        (void)ARRAY_PUSH(&program->symbols, (Symbol){memcpy(text, name->text, (size_t)name->length + 1), kind, place});
}

static void list_symbols(const Compiler *compiler) {
    for (int32_t i = 0; i < compiler->names.all.count; i++) {
        const Name *name = compiler->names.all.items[i];
        const Variable *variable = name->global ? name->global : name->main_local ? name->main_local : name->local;
        if (variable && variable->kind != VARIABLE_FIELD)
            add_symbol(compiler->program, name, SYMBOL_VARIABLE, variable->place);
        if (name->function)
            add_symbol(compiler->program, name, SYMBOL_FUNCTION, name->function->place);
        if (!name->type || !name->type->is_declared)
            continue;
        add_symbol(compiler->program, name, SYMBOL_TYPE, name->type->place);
        const Variables *fields = &name->type->fields;
        for (int32_t k = 0; k < fields->count; k++)
            add_symbol(compiler->program, fields->items[k]->name, SYMBOL_FIELD, fields->items[k]->place);
    }
}

BasicProgram *basic_compile(const BasicHost *host, const char *path) {
    return basic_analyse(host, path, NULL);
}

BasicProgram *basic_analyse(const BasicHost *host, const char *path, const BasicDraft *drafts) {
    BasicProgram *program = memory_allocate(sizeof *program);
    if (!program || !(program->path = memory_duplicate_string(path))) {
        memory_free(program);
        return NULL;
    }
    program->host = host;
    Compiler compiler = {.program = program, .drafts = drafts};
    FloatMode mode = float_mode_enter();
    run_passes(&compiler);
    float_mode_leave(mode);
    if (drafts)
        list_symbols(&compiler);
    compiler_free(&compiler);
    return program;
}

const char *basic_source_path(const BasicProgram *program, int32_t index) {
    return index < program->files.count ? program->files.items[index].path : NULL;
}

int32_t basic_string_count(const BasicProgram *program) {
    return program->string_constants.count;
}

StringView basic_string(const BasicProgram *program, int32_t index) {
    return program->string_constants.items[index];
}

bool basic_calls_command(const BasicProgram *program, const char *name) {
    for (int32_t i = 0; i < program->code.count; i++) {
        const Instruction *instruction = &program->code.items[i];
        if (instruction->opcode == OP_CALL_COMMAND && strcmp(program->host->commands[instruction->b].name, name) == 0)
            return true;
    }
    return false;
}

BasicCommandUse basic_command_use(const BasicProgram *program, int32_t command) {
    return (BasicCommandUse)program->command_uses.items[command];
}

// A site is its instruction's position plus 1.
int32_t basic_site_count(const BasicProgram *program) {
    return program->code.count + 1;
}

void basic_observe(BasicProgram *program, BasicObserver observer) {
    program->observer = observer;
}

void basic_free(BasicProgram *program) {
    if (!program)
        return;
    memory_free(program->path);
    source_free(&program->files);
    ARRAY_FREE(&program->warnings);
    ARRAY_FREE(&program->command_uses);
    ARRAY_FREE(&program->mentions);
    ARRAY_FREE(&program->symbols);
    ARRAY_FREE(&program->links);
    ARRAY_FREE(&program->code);
    ARRAY_FREE(&program->places);
    ARRAY_FREE(&program->argument_lists);
    ARRAY_FREE(&program->functions);
    ARRAY_FREE(&program->types);
    ARRAY_FREE(&program->fields);
    ARRAY_FREE(&program->data);
    ARRAY_FREE(&program->number_constants);
    ARRAY_FREE(&program->string_constants);
    arena_free(&program->built_strings);
    memory_free(program);
}
