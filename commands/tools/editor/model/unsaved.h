// Files that keep an editor's unsaved work: the scene's name plus ".unsaved", and a number if that is taken. Several
// editors may have one scene open, so each replaces or deletes only a file that is still as it last saw it.
//
// The first line is a comment with the hash of the scene's file when the work began. The rest is the scene.
#pragma once

#include "core/base/trouble.h"
#include "core/os/file.h"
#include "core/replay/bytes.h"

// Zeroed for none.
typedef struct {
    char path[PATH_CAPACITY];
    FileStatus status;
} UnsavedFile;

// The first that there is. False, leaving it zeroed, if there is none.
bool unsaved_find(UnsavedFile *file, const char *scene);
// Whether there was one, which has since been replaced or deleted.
bool unsaved_is_lost(const UnsavedFile *file);
// Replaces it, or takes a free name if there is none or it is lost.
bool unsaved_write(UnsavedFile *file, const char *scene, uint64_t base_hash, ByteReader text, Trouble *trouble);
// Passes the first line of such a file's contents, and returns its hash. Without that line, the result is 0.
uint64_t unsaved_take_base_hash(ByteReader *contents);
// Leaves it zeroed.
void unsaved_drop(UnsavedFile *file);
