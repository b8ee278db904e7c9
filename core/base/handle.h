// The process-wide table from handles to objects. Any thread may use it.
//
// A number is issued once and never again, so a freed handle stays stale. Every handle is odd: a float keeps ints
// below 2^24 exactly and rounds larger ones to even numbers, so a rounded handle names nothing. Numbers are dealt in
// blocks of one kind, so even a stale handle knows its kind.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HANDLE_KIND_LIMIT = 128 }; // kinds run from 1; 0 is none

typedef struct {
    void *object;
    int32_t index; // which part of the object, for things that live in their owner's arrays
    int32_t kind;
} HandleTarget;

// 0 if memory or the numbers have run out.
int32_t handle_create(int32_t kind, void *object, int32_t index);
// All zero unless the handle is live.
HandleTarget handle_find(int32_t handle);
// The kind that the number was issued as, live or stale; 0 if it never was.
int32_t handle_issued_kind(int32_t handle);
// Does nothing to a handle that is not live.
void handle_free(int32_t handle);
// Points an issued handle at a target, whether it is live or stale: how a restored snapshot gets its handles back.
// False if there is no memory.
bool handle_rebind(int32_t handle, void *object, int32_t index);
// The lowest live handle of this kind above `after`, or 0.
int32_t handle_next(int32_t kind, int32_t after);
