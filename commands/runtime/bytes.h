// Numbers as banks and files hold them: little-endian.
#pragma once

#include "core/basic/operations.h"

static inline Number bytes_read_number(const uint8_t *bytes, int32_t size) {
    Number number = {0};
    for (int32_t i = 0; i < size; i++)
        number.u |= (uint32_t)bytes[i] << (8 * i);
    return number;
}

static inline void bytes_write_number(uint8_t *bytes, int32_t size, Number number) {
    for (int32_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number.u >> (8 * i));
}
