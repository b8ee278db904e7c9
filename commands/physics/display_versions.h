// What a snapshot keeps of the tile maps that its world collides with, and of the images that it carves. Those hold only
// the present. Each earlier version is one edit's difference from a neighbour, and they all lead to the present, so a
// version lasts only while a snapshot needs it. This is Baker's shallow binding.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The start of one block of memory, of which the library that knows maps and images knows the rest.
typedef struct DisplayEdit {
    // Puts what it holds in its place, and takes what was there.
    void (*exchange)(struct DisplayEdit *edit);
} DisplayEdit;

typedef struct DisplayVersion DisplayVersion;

// `present` is a world's own reference, which is NULL at first.

// A reference for a snapshot. NULL without memory.
DisplayVersion *display_version_keep(DisplayVersion **present);
// Takes NULL.
void display_version_release(DisplayVersion *version);
// Whether any snapshot needs changes to be noted.
bool display_version_is_kept(const DisplayVersion *present);
// With each change, the edit that would change it back, of `size` bytes, which is copied. False without memory.
bool display_version_note(DisplayVersion **present, const DisplayEdit *undoing, size_t size);
// Changes the cells and pixels, but no shapes: the snapshot has those.
void display_version_restore(DisplayVersion **present, DisplayVersion *version);
