// A fuzzer's bytes, read as choices. One byte is one choice, so a mutation changes one argument.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    size_t left;
} Input;

// 0 once the input has run out.
static inline int32_t next_byte(Input *input) {
    if (!input->left)
        return 0;
    input->left--;
    return *input->bytes++;
}
