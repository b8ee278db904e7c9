// Writes a document's lines: those that were read as they were, and the rest in one tidy form.
#include <math.h>

#include "commands/tools/editor/model/text.h"
#include "core/base/encoding.h"

static void put_text(ByteWriter *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

void scene_text_write_float(float value, char text[NUMBER_TEXT_SIZE]) {
    size_t length = number_write_float_exactly(value + 0.0f, text);
    if (fabsf(value) <= 1e9f && strcmp(text + length - 2, ".0") == 0)
        text[length - 2] = '\0';
}

// The length of the character that starts here, if it may stand between quotes; else 0.
static size_t quotable_length(StringView string, size_t at) {
    size_t end = at;
    uint32_t character = encoding_next(string.bytes, (size_t)string.length, &end);
    bool is_plain = end - at > 1 ? character >= 0xA0 : (uint8_t)string.bytes[at] <= '~' && character >= ' ';
    return is_plain && character != '"' ? end - at : 0;
}

static void write_int(ByteWriter *out, int32_t value) {
    char number[NUMBER_TEXT_SIZE];
    number_write_int(value, number);
    put_text(out, value == INT32_MIN ? "$80000000" : number);
}

static void write_string(ByteWriter *out, StringView string) {
    size_t at = 0, length = (size_t)string.length;
    do {
        put_text(out, at > 0 ? " + " : "");
        if (at < length && !quotable_length(string, at)) {
            put_text(out, "Chr$(");
            write_int(out, (uint8_t)string.bytes[at++]);
            put_text(out, ")");
            continue;
        }
        put_text(out, "\"");
        for (size_t size; at < length && (size = quotable_length(string, at)); at += size)
            put_bytes(out, string.bytes + at, size);
        put_text(out, "\"");
    } while (at < length);
}

static void write_argument(const Document *document, const ParameterInfo *parameter, Value value, ByteWriter *out) {
    char number[NUMBER_TEXT_SIZE];
    const ConstantInfo *choices[CHOICE_LIMIT];
    if (parameter->kinds[0]) {
        put_text(out, value.i ? document_maker(document, value.i)->variable : "0");
    } else if (parameter->type == VALUE_STRING) {
        write_string(out, value.s);
    } else if (parameter->type == VALUE_FLOAT) {
        scene_text_write_float(value.f, number);
        put_text(out, number);
    } else if (parameter_is_flag(parameter)) {
        put_text(out, value.i ? "True" : "False");
    } else if (value.i >= 0 && value.i < parameter_choices(parameter, choices)) {
        put_text(out, choices[value.i]->name);
    } else {
        write_int(out, value.i);
    }
}

// Defaults at the end are left off, but not from the middle of a vector, unless that is a 2D world's z.
static int32_t arguments_to_write(const SceneLine *line, bool is_planar) {
    const CommandInfo *command = line->command;
    int32_t count = 0;
    for (int32_t first = 0, size; first < command->parameter_count; first += size) {
        size = parameter_group_size(command, first);
        for (int32_t i = first; i < first + size; i++) {
            const ParameterInfo *parameter = &command->parameters[i];
            if (!parameter->has_default || parameter->type == VALUE_STRING ||
                line->arguments[i].i != parameter->default_value.i)
                count = is_planar && !command->parameters[first].has_default ? i + 1 : first + size;
        }
    }
    return count;
}

static void write_call(const Document *document, const SceneLine *line, bool is_planar, ByteWriter *out) {
    put_text(out, line->opening);
    put_text(out, line->variable);
    put_text(out, *line->variable ? " = " : "");
    put_text(out, line->command->name);
    put_text(out, *line->variable ? "(" : "");
    for (int32_t i = 0, count = arguments_to_write(line, is_planar); i < count; i++) {
        put_text(out, i > 0 ? ", " : *line->variable ? "" : " ");
        write_argument(document, &line->command->parameters[i], line->arguments[i], out);
    }
    put_text(out, *line->variable ? ")" : "");
    put_text(out, line->comment);
}

void scene_text_write(const Document *document, bool ends_with_crlf, ByteWriter *out) {
    const SceneLine *world = document_maker(document, document_world(document));
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (*line->text || !line->command)
            put_text(out, line->text);
        else
            write_call(document, line, world && command_is(world->command, "CreatePhysicsWorld2D"), out);
        put_text(out, ends_with_crlf ? "\r\n" : "\n");
    }
}
