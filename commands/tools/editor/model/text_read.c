// Reads a text into a document, and what is typed into a field.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/tools/editor/model/text.h"

static int32_t find_variable(const void *document, const char *name) {
    return document_variable(document, name);
}

void reading_leave_out(TextReading *reading, int32_t number, const char *reason) {
    if (reading->count++ > 0 && reading->first < number)
        return;
    reading->first = number;
    snprintf(reading->reason, sizeof reading->reason, "%s", reason);
}

TextReading scene_text_read(Document *document, char *text, size_t length) {
    TextReading reading = {.ends_with_crlf = strstr(text, "\r\n") != NULL};
    SceneReader reader = {.find_variable = find_variable, .context = document};
    const char *end_of_text = text + source_tidy_text(text, length);
    document_clear(document);
    for (int32_t number = 1; text < end_of_text && !document->has_failed; number++) {
        const char *end = memchr(text, '\n', (size_t)(end_of_text - text));
        int32_t size = (int32_t)((end ? end : end_of_text) - text);
        text[size] = '\0';
        SceneLine line;
        const char *reason = scene_reader_line(&reader, text, size, &line);
        line.text = text;
        line.number = number;
        if (reader.lacks_memory)
            document->has_failed = true;
        else if (reason)
            reading_leave_out(&reading, number, reason);
        else
            document_append(document, line);
        text += size + 1;
    }
    scene_reader_free(&reader);
    document_separate_variables(document);
    return reading;
}

// People type 1e6, and numbers too large for an int, which BASIC would not take.
static bool read_typed_float(const char *text, Value *value) {
    char *end;
    value->f = strtof(text, &end) + 0.0f;
    return end != text && !end[strspn(end, " ")] && isfinite(value->f);
}

bool scene_text_read_value(const Document *document, const ParameterInfo *parameter, const char *text, Value *value) {
    if (parameter->type == VALUE_STRING) {
        value->s = string_view(text);
        return true;
    }
    if (parameter->type == VALUE_FLOAT && read_typed_float(text, value))
        return true;
    SceneReader reader = {.find_variable = find_variable, .context = document};
    bool is_read = scene_reader_value(&reader, parameter, text, value);
    scene_reader_free(&reader);
    return is_read;
}
