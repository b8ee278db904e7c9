// A document as BASIC, both ways. Other code is left out and reported.
#pragma once

#include "commands/tools/editor/model/document.h"
#include "core/base/number.h"
#include "core/replay/bytes.h"

typedef struct {
    int32_t count;    // of lines that were left out
    int32_t first;    // the number of the first
    char reason[512]; // why that one was
    bool ends_with_crlf;
} TextReading;

// Replaces the document's lines with those of a text, which has a NUL after it, and is overwritten.
TextReading scene_text_read(Document *document, char *text, size_t length);
// Notes a line that is left out.
void reading_leave_out(TextReading *reading, int32_t number, const char *reason);
// One argument as someone would type it: a string is taken as it is, and must outlive the value. False if it is not one.
bool scene_text_read_value(const Document *document, const ParameterInfo *parameter, const char *text, Value *value);

void scene_text_write(const Document *document, bool ends_with_crlf, ByteWriter *out);
// The fewest digits that read back as the same number.
void scene_text_write_float(float value, char text[NUMBER_TEXT_SIZE]);
