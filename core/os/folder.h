// Folders, by the system's own paths in UTF-8. Whatever fails sets errno.
#pragma once

#include "core/base/array.h"
#include "core/os/file.h"

// EEXIST if the name is taken.
bool folder_create(const char *path);
// Makes the folders that lead to a file. One that cannot be made shows when the file is written.
void folder_create_for(const char *file);
// Only an empty one.
bool folder_delete(const char *path);

// The folder that relative paths start from. Its path ends in a slash.
bool folder_enter(const char *path);
bool folder_current(char path[PATH_CAPACITY]);

// Calls `visit` with each name in a folder, "." and ".." too, in no particular order.
bool folder_visit(const char *path, void (*visit)(void *context, const char *name), void *context);

typedef ARRAY(char *) NameArray;
// Fills an empty array in the order that Windows gives: "." and "..", then alphabetically. ENOMEM without memory.
bool folder_list(const char *path, NameArray *names);
void folder_free_names(NameArray *names);
