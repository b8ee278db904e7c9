// File names as Blitz3D programs write them: in any letter case, with either slash, in UTF-8 or Windows-1252.
// Relative names start from the current folder, which `tumble run` sets to the program's own.
// Each function that returns `char *` gives a string for memory_free, or NULL when there is no memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// The path to open, for reading or for writing. Each part that exists is spelt as it is on disk, an exact match first,
// and the rest stays as written. A NUL among the bytes gives "", which opens nothing.
char *path_find(const char *name, size_t length);
// The same for a name that is relative to the folder that holds `file`, such as a model's texture.
char *path_find_beside(const char *file, const char *name, size_t length);

// Whether it starts with a slash or a drive.
bool path_is_absolute(const char *path);
// What follows the last slash of either kind. The bytes before it are the folder.
const char *path_file_name(const char *path);
// Whether it ends in `extension` (".png"), in any case.
bool path_has_extension(const char *path, const char *extension);
// The same file, named so that a change of folder does not matter. It need not exist.
char *path_make_absolute(const char *path);

typedef enum { PATH_ABSENT, PATH_FILE, PATH_FOLDER } PathKind;
PathKind path_kind(const char *path);
