// What the log and world targets do with an input, and with the worlds that come of it.
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The path of a file that holds these bytes, until the next call.
const char *input_as_file(const uint8_t *bytes, size_t size);
// The key of the closing chunk, which readers ignore. Other changes to the input thus keep its script of commands.
uint64_t script_seed_of(const uint8_t *bytes, size_t size);

// Reads, queries and draws any world.
void inspect_world(int world);
// Steps and changes a live world, and aborts unless it can then be saved and loaded again to the same hash.
void exercise_world(int world, uint64_t script_seed);
