// Handles that have been given out, so that whatever a program leaves unfreed can be freed for it.
#pragma once

#include "commands/command.h"
#include "core/base/array.h"

typedef struct {
    HandleKind kind;
    void (*destroy)(void *object);
} OwnedKind;

typedef struct {
    int32_t handle;
    const OwnedKind *kind;
} OwnedHandle;

// Stale ones are dropped when it is full.
typedef ARRAY(OwnedHandle) Owned;

// A handle for a new object, which is NULL if there was no memory. On failure the object is destroyed, the running
// command is refused, and the result is 0.
int32_t owned_add(Owned *owned, const OwnedKind *kind, void *object);
// As in Blitz3D, freeing 0 or freeing twice does nothing. A number that never was of this kind refuses the command.
void owned_free(const OwnedKind *kind, int32_t handle);
void owned_free_all(Owned *owned);
