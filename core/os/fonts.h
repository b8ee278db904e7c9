// Where the system keeps the DejaVu fonts.
#pragma once

#include "core/os/file.h"

// What the system knows of its fonts, which takes some milliseconds to read. Zeroed at first.
typedef struct {
    void *config;
} InstalledFonts;

// The file of the face with this PostScript name. Never some other face in its place.
bool installed_fonts_find(InstalledFonts *installed, const char *postscript_name, char path[PATH_CAPACITY]);
void installed_fonts_free(InstalledFonts *installed);
