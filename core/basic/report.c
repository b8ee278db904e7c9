// Prints a program's error and warnings.
#include "core/basic/program.h"

enum { LIKELY_CAUSE_LIMIT = 3 };

static void print_place(const BasicProgram *program, SourcePlace place, FILE *stream) {
    if (place.file == 0)
        fputs(program->path, stream);
    else
        fprintf(stream, "%s:%d", program->files.items[place.file - 1].path, source_line_number(&program->files, place));
}

static void print_message(const BasicProgram *program, const Message *message, const char *label, FILE *stream) {
    print_place(program, message->place, stream);
    fprintf(stream, ": %s%s\n", label, message->text);
    if (message->place.file != 0)
        source_print_excerpt(&program->files, message->place, stream);
}

static void print_call(const BasicProgram *program, const ShownCall *call, FILE *stream) {
    SourceName name = source_name_at(&program->files, call->place);
    fprintf(stream, "  in %s %.*s, called from ", call->is_gosub ? "Gosub" : "Function", name.length, name.bytes);
    print_place(program, call->place, stream);
    if (call->repeats > 1)
        fprintf(stream, " (%d times)", call->repeats);
    fputc('\n', stream);
}

BasicLine basic_running_line(const BasicProgram *program) {
    const Instruction *call = program->running_command;
    SourcePlace place = call ? program->places.items[call - program->code.items] : (SourcePlace){0};
    return (BasicLine){place.file, place.file ? source_line_number(&program->files, place) : 0};
}

void basic_print_during_command(const BasicProgram *program, const char *message, FILE *stream) {
    const Instruction *call = program->running_command;
    print_place(program, call ? program->places.items[call - program->code.items] : (SourcePlace){0}, stream);
    fprintf(stream, ": %s\n", message);
}

bool basic_has_error(const BasicProgram *program) {
    return program->error.message.text[0] != '\0';
}

static bool is_on_line_of(const BasicProgram *program, SourcePlace a, SourcePlace b) {
    return a.file == b.file && source_line_number(&program->files, a) == source_line_number(&program->files, b);
}

// A handle that is 0 mostly comes from a slip that `tumble check` knows of.
static void print_likely_causes(const BasicProgram *program, FILE *stream) {
    int32_t shown = 0;
    for (int32_t i = 0; i < program->warnings.count && shown < LIKELY_CAUSE_LIMIT; i++) {
        const Warning *warning = &program->warnings.items[i];
        if (warning->reaches_far || is_on_line_of(program, warning->message.place, program->error.message.place)) {
            print_message(program, &warning->message, "note: ", stream);
            shown++;
        }
    }
}

void basic_summarise_error(const BasicProgram *program, char *text, size_t size) {
    const ProgramError *error = &program->error;
    SourcePlace place = error->message.place;
    if (place.file == 0)
        snprintf(text, size, "%s: %s", program->path, error->message.text);
    else
        snprintf(text, size, "%s:%d: %s%s%s", program->files.items[place.file - 1].path,
                 source_line_number(&program->files, place), error->message.text, error->values[0] ? "\nwhere " : "",
                 error->values);
}

void basic_print_error(const BasicProgram *program, FILE *stream) {
    const ProgramError *error = &program->error;
    print_message(program, &error->message, "", stream);
    if (error->values[0])
        fprintf(stream, "  where %s\n", error->values);
    if (error->note.text[0])
        print_message(program, &error->note, "note: ", stream);
    for (int32_t i = 0; i < error->call_count; i++)
        print_call(program, &error->calls[i], stream);
    if (error->hidden_call_count > 0)
        fprintf(stream, "  and %d more calls\n", error->hidden_call_count);
    print_likely_causes(program, stream);
}

void basic_print_warnings(const BasicProgram *program, bool only_urgent, FILE *stream) {
    for (int32_t i = 0; i < program->warnings.count; i++)
        if (!only_urgent || program->warnings.items[i].is_urgent)
            print_message(program, &program->warnings.items[i].message, "warning: ", stream);
}

void basic_print_compiler_hints(const BasicProgram *program, FILE *stream) {
    for (int32_t i = 0; i < program->warnings.count; i++)
        if (program->warnings.items[i].is_hint)
            print_message(program, &program->warnings.items[i].message, "hint: ", stream);
}

void basic_print_hint(const BasicProgram *program, BasicSite site, const char *text, FILE *stream) {
    Message message = {.place = site > 0 ? program->places.items[site - 1] : (SourcePlace){0}};
    snprintf(message.text, sizeof message.text, "%s", text);
    print_message(program, &message, "hint: ", stream);
}
