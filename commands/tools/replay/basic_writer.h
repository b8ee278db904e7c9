// Writes a BASIC program to stdout, a passage at a time. Passages that repeat become a For loop. Whatever bytes a
// string holds, they stay a string.
#pragma once

#include "core/replay/bytes.h"

typedef struct {
    ByteWriter passage, previous;
    int64_t repeats;     // of `previous`, which is not yet printed
    int32_t first_frame; // that it leads to
    bool has_failed;     // for want of memory
} BasicWriter;

__attribute__((format(printf, 2, 3))) void basic_write(BasicWriter *writer, const char *format, ...);
// A literal that reads back as the same bits. A float must be finite.
void basic_write_value(BasicWriter *writer, ValueType type, Value value);
// Data statements that hold the bytes as ints, after one that counts them. Zeros fill the last.
void basic_write_data(BasicWriter *writer, ByteReader bytes);
// The passage is headed with the frame that it leads to.
void basic_end_passage(BasicWriter *writer, int32_t frame);
// Prints the rest and frees the writer. False if memory ran out at any time.
bool basic_finish(BasicWriter *writer);
