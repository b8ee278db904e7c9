// The handles of one kind that have been given out, so that whatever a program leaves unfreed can be freed for it.
#pragma once

#include "commands/command.h"
#include "core/base/array.h"

typedef struct {
    HandleKind kind;
    const char *noun; // "an image"
    void (*destroy)(void *object);
    IntArray handles; // stale ones are dropped when it is full
} Owned;

// A handle for a new object, which is NULL if there was no memory. On failure the object is destroyed, the running
// command is refused, and the result is 0.
int32_t owned_add(Owned *owned, void *object);
// As in Blitz3D, freeing 0 or freeing twice does nothing. A number that never was of this kind refuses the command.
void owned_free(Owned *owned, int32_t handle);
void owned_free_all(Owned *owned);
