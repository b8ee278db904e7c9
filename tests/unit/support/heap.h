// Watches the memory of the code under test. tests/soak/soak.mk has the linker flags that this needs.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The bytes in blocks that are allocated now. Only differences mean anything.
int64_t heap_bytes(void);
// The most that heap_bytes has been since the last call.
int64_t heap_take_peak(void);
// While this is on, each new handle makes a request for memory, so that memory_fail_request can refuse it.
void heap_charge_for_handles(bool is_on);
