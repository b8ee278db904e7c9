// Writes a BASIC program to stdout, a passage at a time. Passages that repeat become a For loop. Whatever bytes a
// string holds, they stay a string.
#pragma once

#include "core/replay/bytes.h"

typedef struct {
    ByteWriter passage, previous;
    int64_t repeats;                 // of `previous`, which is not yet printed
    int32_t first_frame;             // that it leads to
    int64_t printed_size, data_size; // of all, and of the strings in Data
    int32_t data_count;
    bool has_too_long_string;
    bool has_failed; // for want of memory
} BasicWriter;

__attribute__((format(printf, 2, 3))) void basic_write(BasicWriter *writer, const char *format, ...);
// A literal that reads back as the same bits. A float must be finite.
void basic_write_value(BasicWriter *writer, ValueType type, Value value);
// A statement with the bytes in its midst, as a string in base64. It is read from Data by a function.
void basic_write_packed(BasicWriter *writer, const char *before, ByteReader bytes, const char *after);
// So far, without the strings in Data.
int64_t basic_code_size(const BasicWriter *writer);
// Whether what has been written is within the language's limits.
bool basic_fits(const BasicWriter *writer);
// The passage is headed with the frame that it leads to.
void basic_end_passage(BasicWriter *writer, int32_t frame);
// Prints the rest, with that function if it is needed, and frees the writer. False if memory ran out at any time.
bool basic_finish(BasicWriter *writer);
