// The handles that a sequence has met.
#pragma once

#include "commands/table.h"

enum { HANDLE_LIST_LIMIT = 256 };

typedef struct {
    int32_t count, items[HANDLE_LIST_LIMIT];
} HandleList;

void remember_handle(int32_t handle);
void forget_handles(void);
// One of any kind, which may be stale, counting round; 0 if there is none.
int32_t remembered_handle(int32_t nth);
// The bodies, shapes or joints of every live world, or the remembered live handles of another kind.
void list_live_handles(HandleKind kind, HandleList *list);
