// Changes to the unpacked content of a chunk that keep its nested sizes right, so that a reader gets past them.
#pragma once

#include "core/replay/bytes.h"
#include "tests/unit/support/test.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t size_limit);

// Changes a cell, a row or a column of one of the states in `content`. False if it found none.
bool mutate_state(TestRandom *random, ByteWriter *content);
// Changes a few bytes or one number, and keeps the size.
void mutate_in_place(TestRandom *random, uint8_t *bytes, int32_t size);
// A value that tends to break things, or one near `usual`.
float awkward_float(TestRandom *random, float usual);
int32_t awkward_int(TestRandom *random, int32_t usual);
