// A list of short byte strings that mostly follow a pattern, such as the commands of a loop, kept in little memory and
// quick to add to. It is never stored in a file.
#pragma once

#include "core/base/key_map.h"
#include "core/replay/bytes.h"

// Zeroed at first.
typedef struct {
    ByteWriter packed;
    ARRAY(struct Pattern) patterns;
    KeyMap pattern_places; // from 1
    int64_t size;          // of what packed_list_unpack writes
} PackedList;

// False without memory, after which the list is only to be freed.
bool packed_list_add(PackedList *list, ByteReader item);
// Appends each item as a block.
void packed_list_unpack(const PackedList *list, ByteWriter *out);
// Leaves it empty and ready for use.
void packed_list_free(PackedList *list);
